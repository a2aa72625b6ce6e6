// Three-way merges: a text by its lines, and a sheet by its cards and columns.
import { diff3Merge } from "node-diff3";
import { align, nameColumn, type Pairing, unpaired } from "./alignment";
import type { Rows } from "./protocol";
import { difference, type FileCell, type Header, headerRow, type Row, sameRow } from "./rows";

/** An empty side is a row, a column or a line that it has removed or emptied. */
export interface Conflict extends Sides {
  /** In words, such as "cost of Wolf". */
  place: string;
  /** The same for as long as the base and `theirs` are. */
  key: string;
}

export interface Merged {
  rows: Rows;
  conflicts: Conflict[];
}

export interface MergeOptions {
  /** Null for a text. */
  header?: Header | null;
  /** The cell of `mine` that is being typed in. It counts as changed. */
  typing?: FileCell | null;
  /** The winners of conflicts that are settled, by key. These are not listed again. */
  answers?: ReadonlyMap<string, Side>;
}

export type Side = "mine" | "theirs";
type Sides = Record<Side, string>;
type Decide = (conflict: Conflict) => Side;
type Versions = Record<Side | "base", Rows>;
/** A row or a column of the result: its index in each version, or -1. */
type Slot = Record<keyof Versions, number>;

const NO_HEADER: Header = { row: -1, titles: [] };

/** Conflicts are listed, and go to `winner`. */
export function merge(
  base: Rows,
  mine: Rows,
  theirs: Rows,
  winner: Side,
  { header = NO_HEADER, typing, answers }: MergeOptions = {},
): Merged {
  if (!difference(base, theirs) || !difference(mine, theirs)) return { rows: mine, conflicts: [] };
  if (!typing && !difference(base, mine)) return { rows: theirs, conflicts: [] };
  const versions = { base, mine, theirs };
  const conflicts: Conflict[] = [];
  const decide: Decide = (conflict) => {
    const answer = answers?.get(conflict.key);
    if (!answer) conflicts.push(conflict);
    return answer ?? winner;
  };
  const rows = header ? mergeSheet(versions, decide, header, typing) : mergeLines(versions, decide);
  return { rows, conflicts };
}

function mergeLines({ base, mine, theirs }: Versions, decide: Decide): Rows {
  const winner = (line: number, sides: Sides) =>
    decide({ ...sides, place: `line ${line + 1}`, key: `${line}` });
  const choose = (line: number, old: string, sides: Sides) => {
    if (sides.mine === old) return sides.theirs;
    if (sides.theirs === old || sides.theirs === sides.mine) return sides.mine;
    return sides[winner(line, sides)];
  };
  const lines = diff3Merge(mine.flat(), base.flat(), theirs.flat()).flatMap(({ ok, conflict }) => {
    if (!conflict) return ok ?? [];
    const { o, a, b, bIndex } = conflict;
    // diff3 takes changes to neighbouring lines for one conflict.
    if (a.length === o.length && b.length === o.length) {
      return o.map((old, at) =>
        choose(bIndex + at, old, { mine: a[at] ?? "", theirs: b[at] ?? "" }),
      );
    }
    return winner(bIndex, { mine: a.join("\n"), theirs: b.join("\n") }) === "mine" ? a : b;
  });
  return lines.map((line) => [line]);
}

function mergeSheet(
  versions: Versions,
  decide: Decide,
  header: Header,
  typing?: FileCell | null,
): Rows {
  const { base, mine, theirs } = versions;
  const [own, other] = [align(base, mine, header), align(base, theirs, header)];
  const cell = (version: keyof Versions, row: Slot, column: Slot) =>
    versions[version][row[version]]?.[column[version]];
  const isChanged = (side: Side, row: Slot, column: Slot) =>
    (cell(side, row, column) ?? "") !== (cell("base", row, column) ?? "") ||
    (side === "mine" && row.mine === typing?.row && column.mine === typing.column);

  const titles = {
    mine: mine[headerRow(mine, header)] ?? [],
    theirs: theirs[headerRow(theirs, header)] ?? [],
  };
  const allColumns = interleave(
    own.columns,
    other.columns,
    (side, at) => titles[side][at] || `${at}`,
  );
  const common = allColumns.filter((column) => column.mine >= 0 && column.theirs >= 0);
  const names = nameColumn(base.slice(Math.max(0, headerRow(base, header))));
  const named = common.find((column) => column.base >= 0 && column.base === names);
  // A card that both have added is one whose write was not answered, or that an old copy holds.
  const allRows = interleave(own.rows, other.rows, (side, at) => {
    const row = versions[side][at] ?? [];
    return (named && row[named[side]]) || JSON.stringify(common.map((c) => row[c[side]] ?? ""));
  });

  /** What one side has removed goes, unless the other has changed it and wins. */
  function stays(
    place: string,
    slot: Slot,
    changedBy: (side: Side) => boolean,
    shown: (side: Side) => string,
  ) {
    if (slot.base < 0 || (slot.mine >= 0 && slot.theirs >= 0)) return true;
    const keeper = slot.mine >= 0 ? "mine" : "theirs";
    if (slot[keeper] < 0 || !changedBy(keeper)) return false;
    const key = `${place} ${slot.base}`;
    return keeper === decide({ mine: "", theirs: "", [keeper]: shown(keeper), place, key });
  }

  const rows = allRows.filter((row) =>
    stays(
      "a card",
      row,
      (side) => allColumns.some((column) => column[side] >= 0 && isChanged(side, row, column)),
      (side) => versions[side][row[side]]?.join(", ") ?? "",
    ),
  );
  const columns = allColumns.filter((column) =>
    stays(
      "a column",
      column,
      (side) => rows.some((row) => row[side] >= 0 && isChanged(side, row, column)),
      (side) => titles[side][column[side]] ?? "",
    ),
  );

  /** With a new name and other new cells too, it may be another card that has taken this row. */
  const mayBeReplaced = (row: Slot) =>
    !!named &&
    !!cell("base", row, named) &&
    isChanged("theirs", row, named) &&
    !isChanged("mine", row, named) &&
    common.some(
      (column) => column !== named && column.base >= 0 && isChanged("theirs", row, column),
    );

  function placeOf(row: Slot, column: Slot): string {
    const [own, other] = (["mine", "theirs"] as const).map(
      (side) => named && cell(side, row, named),
    );
    const card = own || `row ${row.mine + 1}`;
    const renamed = other && other !== own && column !== named ? `, now ${other} in the file` : "";
    return `${titles.mine[column.mine] || "a cell"} of ${card}${renamed}`;
  }

  function mergeCell(row: Slot, column: Slot): string | undefined {
    const has = (side: Side) => row[side] >= 0 && column[side] >= 0;
    const [ours, others] = [cell("mine", row, column), cell("theirs", row, column)];
    if (!has("theirs")) return ours;
    if (!has("mine") || !isChanged("mine", row, column)) return others;
    const sides = { mine: ours ?? "", theirs: others ?? "" };
    const isDisputed = isChanged("theirs", row, column) || mayBeReplaced(row);
    if (!isDisputed || sides.mine === sides.theirs) return sides.mine;
    const key = `${row.theirs} ${column.theirs}`;
    return sides[decide({ ...sides, place: placeOf(row, column), key })];
  }

  function mergeRow(row: Slot): Row {
    const cells = columns.map((column) => mergeCell(row, column));
    const length = cells.findLastIndex((each) => each !== undefined) + 1;
    const isNew = row.base < 0 && row.theirs < 0;
    const merged = (isNew ? cells : cells.slice(0, length)).map((each) => each ?? "");
    const same = mine[row.mine];
    return same && sameRow(same, merged) ? same : merged;
  }

  return rows.map(mergeRow);
}

/**
 * Every row, or every column, that either side has: in their order, with those that I added or
 * moved after their neighbour. Two new ones with the same `key` are one.
 */
function interleave(own: Pairing, other: Pairing, key: (side: Side, at: number) => string): Slot[] {
  const slots = other.earlier.map((base, theirs) => ({ base, mine: -1, theirs }));
  const added = new Map(unpaired(other.earlier).map((at) => [key("theirs", at), at]));
  const unmoved = longestRising(own.earlier);
  const placed = new Map<number, Slot[]>();
  const moved = new Set<number>();
  let anchor = -1;
  own.earlier.forEach((base, mine) => {
    const theirs = (base < 0 ? added.get(key("mine", mine)) : other.later[base]) ?? -1;
    const slot = slots[theirs];
    if (slot && base < 0) added.delete(key("mine", mine));
    if (slot && (base < 0 || unmoved.has(mine))) {
      slot.mine = mine;
      anchor = theirs;
      return;
    }
    moved.add(theirs);
    // What they added at the same place comes first, since it reached the file first.
    while (other.earlier[anchor + 1] === -1) anchor++;
    const following = placed.get(anchor) ?? [];
    following.push({ base, mine, theirs });
    placed.set(anchor, following);
  });
  const withFollowing = (slot: Slot, at: number) => [
    ...(moved.has(at) ? [] : [slot]),
    ...(placed.get(at) ?? []),
  ];
  return [...(placed.get(-1) ?? []), ...slots.flatMap(withFollowing)];
}

/** The indexes of a longest increasing subsequence, less any negative values. */
function longestRising(values: number[]): Set<number> {
  type Link = { at: number; value: number; before?: Link };
  const tails: Link[] = [];
  values.forEach((value, at) => {
    if (value < 0) return;
    const length = tails.findLastIndex((tail) => tail.value < value) + 1;
    tails[length] = { at, value, before: tails[length - 1] };
  });
  const indexes = new Set<number>();
  for (let link = tails.at(-1); link; link = link.before) indexes.add(link.at);
  return indexes;
}
