// Sorting and filtering. A view is the places in the file of the rows that are shown.
import type { Rows } from "../protocol";
import type { ShownColumn } from "./columns";

export interface Sorting {
  column: string;
  descending: boolean;
}

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/** A row is shown if it has every word of the filter. Empty cells sort last. */
export function arranged(
  rows: Rows,
  columns: ShownColumn[],
  filter: string,
  sorting: Sorting | null,
): number[] {
  const words = filter.toLowerCase().split(/\s+/);
  const view = [...rows.keys()].filter((at) => {
    const cells = rows[at]?.filter((_, column) => !columns[column]?.compute);
    const text = cells?.join("\n").toLowerCase() ?? "";
    return words.every((word) => text.includes(word));
  });
  const column = columns.findIndex(({ name }) => name === sorting?.column);
  if (!sorting || column < 0) return view;
  const isComputed = !!columns[column]?.compute;
  // A playtest's figure may follow a word, as in `strong +4.2`.
  const number = (cell: string) =>
    Number((isComputed ? (cell.split(" ").at(-1) ?? "") : cell).replace(",", "."));
  return view.sort((a, b) => {
    const [x = "", y = ""] = [rows[a]?.[column]?.trim(), rows[b]?.[column]?.trim()];
    if (!x || !y) return Number(!x) - Number(!y);
    const gap = number(x) - number(y);
    return (Number.isNaN(gap) ? collator.compare(x, y) : gap) * (sorting.descending ? -1 : 1);
  });
}

/** The same cards after the file has changed, and then any that are new. */
export function followed(
  view: number[],
  movedTo: (row: number) => number,
  added: number[],
): number[] {
  return [...view.map(movedTo).filter((row) => row >= 0), ...added];
}
