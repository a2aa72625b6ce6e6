import { clamp } from "../../common/dom";
import type { ColumnInfo, Rows, SheetInfo } from "../protocol";
import { headerRow, type Row, widthOf } from "../rows";

/** Read-only columns, by heading. `row` counts from 1 under the header. */
export type ComputedColumns = Record<string, (row: number) => string>;

export interface ShownColumn extends Pick<ColumnInfo, "name" | "cases" | "heading"> {
  /** `unused` is in the file but not the script; `computed` is in neither. */
  type: ColumnInfo["type"] | "unused" | "computed";
  /** Its place in the file's rows, or the place it will get when it is first written to. */
  position: number;
  compute?(row: number): string;
}

/** The file's columns in its own order, then those that it lacks, then the computed ones. */
export function columnsOf(sheet: SheetInfo, rows: Rows, computed: ComputedColumns): ShownColumn[] {
  const titles = rows[headerRow(rows, { row: sheet.header, titles: sheet.titles })] ?? [];
  const width = widthOf(rows);
  // The server's positions are for the file as it last read it, which these rows may not be.
  const positionOf = ({ position, heading, name }: ColumnInfo) => {
    if (position === null) return titles.indexOf(heading ?? name);
    const title = sheet.titles[position] ?? "";
    return title === (titles[position] ?? "") ? position : titles.indexOf(title);
  };
  const present = Array.from({ length: width }, (_, position): ShownColumn => {
    const declared = sheet.columns.find((column) => positionOf(column) === position);
    return { name: titles[position] ?? "", type: "unused", cases: [], ...declared, position };
  });
  const missing = sheet.columns.filter(
    (column) => positionOf(column) < 0 || positionOf(column) >= width,
  );
  return [
    ...present,
    ...missing.map((column, at) => ({ ...column, position: width + at })),
    ...Object.entries(computed).map(
      ([name, compute]): ShownColumn => ({
        name,
        type: "computed",
        cases: [],
        position: -1,
        compute,
      }),
    ),
  ];
}

/**
 * If pasted cells are headings, the column that each names; one that names none gets a new column.
 */
export function placesOfHeadings(cells: Row, shown: ShownColumn[]): number[] | null {
  const columns = shown.filter(({ compute }) => !compute);
  const fold = (text = "") => text.toLowerCase().replace(/[\s_-]+/g, "");
  const places: number[] = [];
  for (const cell of cells.map(fold)) {
    const isNamed = ({ name, heading }: ShownColumn, at: number) =>
      !!cell && !places.includes(at) && (fold(name) === cell || fold(heading) === cell);
    places.push(columns.findIndex(isNamed));
  }
  const known = places.filter((place) => place >= 0).length;
  if (known < 2 || known < cells.length / 2) return null;
  let next = columns.length;
  return places.map((place) => (place < 0 ? next++ : place));
}

export function fittingWidth({ name, type, position }: ShownColumn, rows: Rows): number {
  if (type === "computed" && name === "notes") return 340;
  const longest = Math.max(0, ...rows.slice(0, 100).map((row) => row[position]?.length ?? 0));
  const content = longest * 7.2 + (type === "enum" || type === "color" ? 48 : 24);
  return Math.round(
    clamp(Math.max(content, name.length * 8 + (name.length > 1 ? 74 : 64)), 72, 340),
  );
}

/** The cases of an enum that hold what was typed, the best match first. */
export function matchingCases(cases: readonly string[], typed: string): string[] {
  const place = (each: string) => each.toLowerCase().indexOf(typed.trim().toLowerCase());
  const found = cases.filter((each) => place(each) >= 0);
  return typed ? found.sort((a, b) => place(a) - place(b) || a.length - b.length) : found;
}
