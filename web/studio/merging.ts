import { diff3Merge } from "node-diff3";
import type { Rows } from "./protocol";

type Row = Rows[number];
type Splice = { at: number; count: number; rows: Rows };

export interface Clash {
  mine: string;
  theirs: string;
}

export function sameRow(a: Row | undefined, b: Row | undefined): boolean {
  return a === b || (a?.length === b?.length && !!a?.every((cell, at) => cell === b?.[at]));
}

/** The one splice that turns `from` into `to`; null if they are equal. */
export function difference(from: Rows, to: Rows): Splice | null {
  const most = Math.min(from.length, to.length);
  let start = 0;
  while (start < most && sameRow(from[start], to[start])) start++;
  if (start === from.length && start === to.length) return null;
  let end = 0;
  while (start + end < most && sameRow(from.at(-1 - end), to.at(-1 - end))) end++;
  return { at: start, count: from.length - start - end, rows: to.slice(start, to.length - end) };
}

/** Both sides' changes to `base`. Where they clash, `winner` is taken and the clash is listed. */
export function merge(base: Rows, mine: Rows, theirs: Rows, winner: keyof Clash) {
  const clashes: Clash[] = [];
  const encode = (rows: Rows) => rows.map((row) => JSON.stringify(row));
  const decode = (rows: string[]): Rows => rows.map((row) => JSON.parse(row));

  function mergeCells(old: Row, own: Row, other: Row): Row {
    return Array.from({ length: Math.max(own.length, other.length) }, (_, at) => {
      const cells = { mine: own[at] ?? "", theirs: other[at] ?? "" };
      if (cells.mine === (old[at] ?? "")) return cells.theirs;
      if (cells.theirs === (old[at] ?? "") || cells.theirs === cells.mine) return cells.mine;
      clashes.push(cells);
      return cells[winner];
    });
  }

  function mergeRegion(old: Rows, own: Rows, other: Rows): Rows {
    if (inPlace(old, own) && inPlace(old, other)) {
      return old.map((row, at) => mergeCells(row, own[at] ?? [], other[at] ?? []));
    }
    const shown = (rows: Rows) => rows.map((row) => row.join(", ")).join("\n");
    clashes.push({ mine: shown(own), theirs: shown(other) });
    return winner === "mine" ? own : other;
  }

  const rows = diff3Merge(encode(mine), encode(base), encode(theirs)).flatMap(({ ok, conflict }) =>
    conflict
      ? mergeRegion(decode(conflict.o), decode(conflict.a), decode(conflict.b))
      : decode(ok ?? []),
  );
  return { rows, clashes };
}

/** Whether each row is still the row it was, so that cells can be matched by their place. */
function inPlace(old: Rows, changed: Rows): boolean {
  const alike = (row: Row, at: number) => {
    const kept = row.filter((cell, position) => cell === (changed[at]?.[position] ?? ""));
    return kept.length >= Math.floor(row.length / 2);
  };
  return old.length === changed.length && old.every(alike);
}
