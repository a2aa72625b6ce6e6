// Which card and which column of one version of a sheet is which in another. Files hold no ids,
// so this goes by content. What is in doubt is left unpaired, and a merge then asks about it.
import type { Rows } from "./protocol";
import { commonEnds, type Header, headerRow, widthOf } from "./rows";

const MAX_COMPARED_PAIRS = 2500;

/** Indexes of an earlier list paired with those of a later one. -1 is no partner. */
export class Pairing {
  readonly later: number[];
  readonly earlier: number[];

  constructor(earlierCount: number, laterCount: number) {
    this.later = new Array(earlierCount).fill(-1);
    this.earlier = new Array(laterCount).fill(-1);
  }

  /** Does nothing if either has a partner already. */
  link(a: number, b: number): void {
    if (this.later[a] !== -1 || this.earlier[b] !== -1) return;
    this.later[a] = b;
    this.earlier[b] = a;
  }

  /** Pair equal keys, in order. An empty key pairs with nothing. */
  linkEqual(earlierKeys: readonly string[], laterKeys: readonly string[]): void {
    const waiting = new Map<string, number[]>();
    for (const b of unpaired(this.earlier).reverse()) {
      const key = laterKeys[b];
      if (key) waiting.get(key)?.push(b) ?? waiting.set(key, [b]);
    }
    for (const a of unpaired(this.later)) {
      this.link(a, waiting.get(earlierKeys[a] ?? "")?.pop() ?? -1);
    }
  }

  /** The runs of unpaired indexes, on each side, that follow or precede the same pair. */
  gaps(): [number[], number[]][] {
    const run = (partners: number[], from: number, step: number) => {
      const indexes = [];
      for (let at = from + step; partners[at] === -1; at += step) indexes.push(at);
      return step > 0 ? indexes : indexes.reverse();
    };
    const pairs = [...this.later.entries()].filter(([, b]) => b >= 0);
    const ends: [number, number][] = [[-1, -1], ...pairs, [this.later.length, this.earlier.length]];
    return [1, -1]
      .flatMap((step) =>
        ends.map(([a, b]): [number[], number[]] => [
          run(this.later, a, step),
          run(this.earlier, b, step),
        ]),
      )
      .filter(([earlier, later]) => earlier.length && later.length);
  }
}

export interface Alignment {
  rows: Pairing;
  columns: Pairing;
}

export function align(before: Rows, after: Rows, header: Header): Alignment {
  const headers = [headerRow(before, header), headerRow(after, header)] as const;
  const [earlier, later] = [columnsOf(before, headers[0]), columnsOf(after, headers[1])];
  // A sheet with no rows has lost its cards, but no column.
  const columns = alignColumns(before.length ? earlier : later, after.length ? later : earlier);
  const shared = [...columns.later.entries()].filter(([, b]) => b >= 0);
  const cut = (rows: Rows, side: 0 | 1) =>
    rows.map((row) => shared.map((pair) => row[pair[side]] ?? ""));
  const rows = new Pairing(before.length, after.length);
  rows.link(...headers);
  alignRows(rows, cut(before, 0), cut(after, 1));
  return { rows, columns };
}

type Column = { title: string; values: Set<string> };

function columnsOf(rows: Rows, header: number): Column[] {
  const body = rows.slice(header + 1);
  return Array.from({ length: widthOf(rows) }, (_, at) => ({
    title: rows[header]?.[at]?.trim().toLowerCase() ?? "",
    values: new Set(body.map((row) => row[at] ?? "").filter(Boolean)),
  }));
}

/** By heading; then by cells, for one that is renamed; then by place, for one with neither. */
function alignColumns(before: Column[], after: Column[]): Pairing {
  const pairing = new Pairing(before.length, after.length);
  const titles = (columns: Column[]) => columns.map(({ title }) => title);
  pairing.linkEqual(titles(before), titles(after));
  const overlap = (a: number, b: number) => {
    const [some = new Set<string>(), others = some] = [before[a]?.values, after[b]?.values];
    const shared = [...some].filter((value) => others.has(value)).length;
    return shared / Math.max(some.size, others.size, 1);
  };
  const candidates = unpaired(pairing.later)
    .flatMap((a) => unpaired(pairing.earlier).map((b) => ({ a, b, score: overlap(a, b) })))
    .filter(({ score }) => score >= 0.5)
    .sort((x, y) => y.score - x.score || Math.abs(x.a - x.b) - Math.abs(y.a - y.b));
  for (const { a, b } of candidates) pairing.link(a, b);
  for (const [earlier, later] of pairing.gaps()) {
    if (earlier.length !== later.length) continue;
    earlier.forEach((a, at) => {
      const b = later[at] ?? -1;
      const both = [before[a], after[b]];
      const lacks = both.every((each) => !each?.title) || both.every((each) => !each?.values.size);
      if (lacks) pairing.link(a, b);
    });
  }
  return pairing;
}

/** Equal rows; then those that share a text that no other has; then like rows in one place. */
function alignRows(pairing: Pairing, before: Rows, after: Rows): void {
  const keys = (rows: Rows) => rows.map((row) => JSON.stringify(row));
  const [earlierKeys, laterKeys] = [keys(before), keys(after)];
  const [prefix, suffix] = commonEnds(earlierKeys, laterKeys);
  for (let at = 0; at < prefix; at++) pairing.link(at, at);
  for (let at = 1; at <= suffix; at++) pairing.link(before.length - at, after.length - at);
  pairing.linkEqual(earlierKeys, laterKeys);

  const likeness = (a: number, b: number) =>
    before[a]?.filter((cell, at) => cell && cell === after[b]?.[at]).length ?? 0;
  const isAlike = (a: number, b: number) => {
    const filled = before[a]?.filter(Boolean).length ?? 0;
    return filled - likeness(a, b) <= Math.max(1, filled / 2);
  };
  // One card in another's place may share a cell or so by chance.
  const isProbable = (a: number, b: number) =>
    isAlike(a, b) && likeness(a, b) >= Math.min(2, before[a]?.filter(Boolean).length ?? 0);
  const owners = [uniqueTexts(before), uniqueTexts(after)] as const;
  const names = nameColumn(before);
  const candidates = unpaired(pairing.later).flatMap((a) =>
    (before[a] ?? []).flatMap((cell, at) => {
      const b = owners[0][at]?.has(cell) ? owners[1][at]?.get(cell) : undefined;
      const isSame = b !== undefined && (at === names || isAlike(a, b));
      return isSame ? [{ a, b, score: likeness(a, b) }] : [];
    }),
  );
  for (const { a, b } of candidates.sort((x, y) => y.score - x.score)) pairing.link(a, b);

  for (const [earlier, later] of pairing.gaps()) {
    const isEven = earlier.length === later.length;
    if (isEven && earlier.every((a, at) => isProbable(a, later[at] ?? -1))) {
      for (const [at, a] of earlier.entries()) pairing.link(a, later[at] ?? -1);
    } else if (earlier.length * later.length <= MAX_COMPARED_PAIRS) {
      for (const a of earlier) {
        const b = soleBest(later, (each) => likeness(a, each));
        if (isProbable(a, b) && soleBest(earlier, (each) => likeness(each, b)) === a) {
          pairing.link(a, b);
        }
      }
    }
  }
}

/** The first column whose texts tell most rows apart; -1 if there is none. */
export function nameColumn(rows: Rows): number {
  return uniqueTexts(rows).findIndex((texts) => texts.size > rows.length * 0.6);
}

/** For each column, the row of each text that only one row has. Numbers tell no card apart. */
function uniqueTexts(rows: Rows): Map<string, number>[] {
  return Array.from({ length: widthOf(rows) }, (_, column) => {
    const owners = new Map<string, number>();
    rows.forEach((row, at) => {
      const cell = row[column] ?? "";
      if (/\p{L}/u.test(cell)) owners.set(cell, owners.has(cell) ? -1 : at);
    });
    return new Map([...owners].filter(([, at]) => at >= 0));
  });
}

/** -1 if none scores, or if two are as good. */
function soleBest(indexes: number[], score: (index: number) => number): number {
  const scores = indexes.map(score);
  const best = Math.max(...scores);
  const at = scores.indexOf(best);
  return best > 0 && at === scores.lastIndexOf(best) ? (indexes[at] ?? -1) : -1;
}

export function unpaired(partners: number[]): number[] {
  return [...partners.keys()].filter((at) => partners[at] === -1);
}
