import { merge } from "./merging";
import type { Rows } from "./protocol";
import { difference, type Header, headerRow, type Row, sameRow } from "./rows";

const MAX_VERSIONS = 400;

/**
 * What a file has held while this page was open. A program that opened the file earlier may save
 * its old copy over later edits, and only these tell that from a change that someone meant.
 */
export class SavedVersions {
  private versions: { rows: Rows; isOwn: boolean }[] = [];

  add(rows: Rows, isOwn: boolean): void {
    this.versions.push({ rows, isOwn });
    if (this.versions.length <= MAX_VERSIONS) return;
    // Thinned rather than cut, since the oldest is the one that a spreadsheet most often holds.
    this.versions = this.versions
      .filter(
        (each, at, all) =>
          at % 2 === 0 || at > MAX_VERSIONS / 2 || each.isOwn !== all[at + 1]?.isOwn,
      )
      .slice(-MAX_VERSIONS);
  }

  /** The latest version, less this page's edits that `theirs` never had; nothing if it had all. */
  withoutMissedEdits(theirs: Rows, header: Header | null): Rows | undefined {
    const since = this.versions.slice(this.likeliestSource(theirs, header));
    // Each run of this page's writes is taken back as one, the last first.
    const ends = since.filter((each, at) => at === 0 || !each.isOwn || !since[at + 1]?.isOwn);
    let rows: Rows | undefined;
    for (let at = ends.length - 1; at > 0; at--) {
      const [before, after] = [ends[at - 1], ends[at]];
      if (!before || !after?.isOwn) continue;
      rows ??= since.at(-1)?.rows ?? [];
      rows = merge(after.rows, before.rows, rows, "mine", { header }).rows;
    }
    return rows;
  }

  /** The index of the version that `theirs` was most likely made from. */
  private likeliestSource(theirs: Rows, header: Header | null): number {
    const titlesOf = (rows: Rows) => (header && rows[headerRow(rows, header)]) ?? [];
    const surplus = new Map<string, number>();
    let distance = 0;
    const count = (rows: Rows, titles: Row, sign: number) => {
      const name = Math.max(0, titles.indexOf(header?.titles[0] ?? ""));
      for (const row of rows) {
        row.forEach((cell, at) => {
          if (!cell) return;
          const fact = `${row[name]}\0${titles[at] ?? at}\0${cell}`;
          const was = surplus.get(fact) ?? 0;
          surplus.set(fact, was + sign);
          distance += Math.abs(was + sign) - Math.abs(was);
        });
      }
    };
    count(theirs, titlesOf(theirs), -1);

    // Going back in time, count the cells in which each version differs from theirs.
    let newer: Rows = [];
    let best = { distance: Infinity, at: 0 };
    for (const [at, { rows }] of [...this.versions.entries()].reverse()) {
      const [from, to] = [titlesOf(newer), titlesOf(rows)];
      const splice = sameRow(from, to)
        ? difference(newer, rows)
        : { at: 0, count: newer.length, rows };
      count(splice ? newer.slice(splice.at, splice.at + splice.count) : [], from, -1);
      count(splice?.rows ?? [], to, 1);
      if (distance < best.distance) best = { distance, at };
      newer = rows;
    }
    return best.at;
  }
}
