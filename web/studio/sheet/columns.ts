import { computed } from "@preact/signals";
import { clamp } from "../../common/dom";
import { hasNotes, notesText } from "../playing";
import { effectText, isMeasured } from "../playtest";
import type { ColumnInfo, Rows, SheetInfo } from "../protocol";
import { cards } from "../state";

export interface ShownColumn extends Pick<ColumnInfo, "name" | "cases"> {
  /** `unused` is in the file but not the script; `figure` is worked out, and is in neither. */
  type: ColumnInfo["type"] | "unused" | "figure";
  /** Its place in the file's rows, or the place it will get when it is first written to. */
  position: number;
  figure?(sheet: SheetInfo, row: number): string;
}

const copies = computed(() => {
  const counts = new Map<string, number>();
  for (const { deck, row } of cards.value) {
    const key = `${deck.sheet} ${row}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
});

/** Read-only columns beside the rows, by heading. `row` counts from 1 under the header. */
const FIGURES: Record<string, (sheet: SheetInfo, row: number) => string> = {
  cards: (sheet, row) => `${copies.value.get(`${sheet.name} ${row}`) ?? ""}`,
};

/** The file's columns in its own order, then those that it lacks, then the figures. */
export function columnsOf(sheet: SheetInfo, rows: Rows): ShownColumn[] {
  const titles = rows[sheet.header] ?? [];
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const placeOf = (column: ColumnInfo) => column.position ?? titles.indexOf(column.name);
  const present = Array.from({ length: width }, (_, position): ShownColumn => {
    const declared = sheet.columns.find((column) => placeOf(column) === position);
    return { name: titles[position] ?? "", type: "unused", cases: [], ...declared, position };
  });
  const missing = sheet.columns.filter((column) => placeOf(column) < 0 || placeOf(column) >= width);
  const figures = {
    ...FIGURES,
    ...(hasNotes(sheet) && { notes: notesText }),
    ...(isMeasured(sheet) && { playtest: effectText }),
  };
  return [
    ...present,
    ...missing.map((column, at) => ({ ...column, position: width + at })),
    ...Object.entries(figures).map(
      ([name, figure]): ShownColumn => ({ name, type: "figure", cases: [], position: -1, figure }),
    ),
  ];
}

export function fittingWidth({ name, type, position }: ShownColumn, rows: Rows): number {
  if (type === "figure" && name === "notes") return 340;
  const longest = Math.max(0, ...rows.slice(0, 100).map((row) => row[position]?.length ?? 0));
  const content = longest * 7.2 + (type === "enum" || type === "color" ? 48 : 24);
  return Math.round(clamp(Math.max(content, name.length * 8 + 46), 72, 340));
}
