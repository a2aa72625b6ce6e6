import { diff3Merge } from "node-diff3";
import type { Rows } from "./protocol";

type Row = Rows[number];
type Splice = { at: number; count: number; rows: Rows };

export interface Conflict {
  mine: string;
  theirs: string;
}

const encode = (rows: Rows) => rows.map((row) => JSON.stringify(row));
const decode = (rows: string[]): Rows => rows.map((row) => JSON.parse(row));
const shown = (rows: Rows) => rows.map((row) => row.join(", ")).join("\n");

export function sameRow(a: Row | undefined, b: Row | undefined): boolean {
  return a === b || (a?.length === b?.length && !!a?.every((cell, at) => cell === b?.[at]));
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

/** A three-way merge, by row and then by cell. Conflicts are listed, and go to `winner`. */
export function merge(base: Rows, mine: Rows, theirs: Rows, winner: keyof Conflict) {
  const conflicts: Conflict[] = [];
  const originOf = originFinder(base);

  function mergeCells(old: Row, own: Row, other: Row): Row {
    return Array.from({ length: Math.max(own.length, other.length) }, (_, at) => {
      const cells = { mine: own[at] ?? "", theirs: other[at] ?? "" };
      if (cells.mine === (old[at] ?? "")) return cells.theirs;
      if (cells.theirs === (old[at] ?? "") || cells.theirs === cells.mine) return cells.mine;
      conflicts.push(cells);
      return cells[winner];
    });
  }

  /** Whether each row is still the row it was, so that cells can be matched by their place. */
  function inPlace(old: Rows, changed: Rows): boolean {
    const isSameCard = (row: Row, at: number) => {
      const now = changed[at] ?? [];
      const kept = row.filter((cell, position) => cell === (now[position] ?? ""));
      return kept.length >= Math.floor(row.length / 2) && sameRow(originOf(now) ?? row, row);
    };
    return old.length === changed.length && old.every(isSameCard);
  }

  /** The rows of `base` that several of these came from. */
  function repeated(rows: Rows): Row[] {
    const origins = rows.map(originOf).filter((origin) => !!origin);
    const lastPlaces = new Map(origins.map((origin, at) => [origin, at]));
    return origins.filter((origin, at) => lastPlaces.get(origin) !== at);
  }

  function mergeRegion(old: Rows, own: Rows, other: Rows): Rows {
    if (inPlace(old, own) && inPlace(old, other)) {
      return old.map((row, at) => mergeCells(row, own[at] ?? [], other[at] ?? []));
    }
    conflicts.push({ mine: shown(own), theirs: shown(other) });
    return winner === "mine" ? own : other;
  }

  const rows = diff3Merge(encode(mine), encode(base), encode(theirs)).flatMap(({ ok, conflict }) =>
    conflict
      ? mergeRegion(decode(conflict.o), decode(conflict.a), decode(conflict.b))
      : decode(ok ?? []),
  );
  // diff3 sees a move as a removal and an insertion, so a row that both sides moved comes twice.
  const meant = new Set([...repeated(mine), ...repeated(theirs)]);
  if (conflicts.length || repeated(rows).every((row) => meant.has(row))) return { rows, conflicts };
  const [prefix, suffix] = commonEnds(mine, theirs, sameRow);
  const middle = (side: Rows) => shown(side.slice(prefix, side.length - suffix));
  conflicts.push({ mine: middle(mine), theirs: middle(theirs) });
  return { rows: winner === "mine" ? mine : theirs, conflicts };
}

/** Gives the row of `base` that a row came from, judged by its first cell that only one row has. */
function originFinder(base: Rows): (row: Row) => Row | undefined {
  const owners = new Map<string, Row | undefined>();
  const keys = (row: Row) => row.flatMap((cell, at) => (cell ? [`${at} ${cell}`] : []));
  for (const row of base) {
    for (const key of keys(row)) owners.set(key, owners.has(key) ? undefined : row);
  }
  return (row) =>
    keys(row)
      .map((key) => owners.get(key))
      .find(Boolean);
}
