import type { Rows } from "../protocol";

// Quotes count only around a whole cell: spreadsheets copy `"Hi," she said` as it stands.
const CELL = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/g;

/** Cells as spreadsheet programs put them on the clipboard. */
export function textToRows(text: string): string[][] {
  const rows: string[][] = [[]];
  const lines = text.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  for (const [, quoted, bare, ending] of lines.matchAll(CELL)) {
    const needed = quoted !== undefined && /[\t\n"]/.test(quoted);
    rows.at(-1)?.push(bare ?? (needed ? quoted.replaceAll('""', '"') : `"${quoted}"`));
    if (!ending) break;
    if (ending === "\n") rows.push([]);
  }
  return rows;
}

export function rowsToText(rows: Rows, separator = "\t"): string {
  const quote = (cell: string) =>
    cell.includes(separator) || /[\r\n"]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  const lines = rows.map((row) => row.map(quote).join(separator));
  // A blank last line needs its line end, or it is no row.
  return lines.join("\n") + (lines.at(-1) === "" ? "\n" : "");
}
