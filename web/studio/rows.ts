import type { Rows } from "./protocol";

export type Row = Rows[number];
export type Splice = { at: number; count: number; rows: Rows };

/** A sheet's header as the server last found it. `row` is -1 if it has none. */
export interface Header {
  row: number;
  titles: Row;
}

/** A cell of a file. Both count from 0, and `row` includes the header. */
export interface FileCell {
  row: number;
  column: number;
}

const SEARCHED_ROWS = 50;

export function sameRow(a: Row | undefined, b: Row | undefined): boolean {
  return a === b || (a?.length === b?.length && !!a?.every((cell, at) => cell === b?.[at]));
}

export function widthOf(rows: Rows): number {
  return rows.reduce((most, row) => Math.max(most, row.length), 0);
}

/** Where the header is in these rows, which may be older or newer than what the server read. */
export function headerRow(rows: Rows, { row, titles }: Header): number {
  if (row < 0 || sameRow(rows[row], titles)) return row;
  const wanted = new Set(titles.filter(Boolean));
  const counts = rows
    .slice(0, row + SEARCHED_ROWS)
    .map((cells) => cells.filter((cell) => wanted.has(cell)).length);
  const most = Math.max(0, ...counts);
  return most > (counts[row] ?? 0) ? counts.indexOf(most) : row;
}

/** The one splice that turns `from` into `to`; null if they are equal. */
export function difference(from: Rows, to: Rows): Splice | null {
  const [prefix, suffix] = commonEnds(from, to, sameRow);
  const count = from.length - prefix - suffix;
  const rows = to.slice(prefix, to.length - suffix);
  return count || rows.length ? { at: prefix, count, rows } : null;
}

/** The lengths of the common prefix and suffix, which do not overlap. */
export function commonEnds<Item>(
  a: ArrayLike<Item>,
  b: ArrayLike<Item>,
  equal: (a?: Item, b?: Item) => boolean = Object.is,
): [prefix: number, suffix: number] {
  const shorter = Math.min(a.length, b.length);
  let prefix = 0;
  while (prefix < shorter && equal(a[prefix], b[prefix])) prefix++;
  let suffix = 0;
  while (prefix + suffix < shorter && equal(a[a.length - 1 - suffix], b[b.length - 1 - suffix]))
    suffix++;
  return [prefix, suffix];
}
