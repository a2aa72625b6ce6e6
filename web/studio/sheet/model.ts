import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { clamp } from "../../common/dom";
import type { UndoableRows } from "../history";
import { difference, sameRow } from "../merging";
import type { Rows, SheetInfo } from "../protocol";
import { type ComputedColumns, columnsOf, type ShownColumn } from "./columns";

/** As in `sheets/cells.py`. */
const TRUE_WORDS =
  "true yes y 1 1.0 x ✓ ✔ ☑ wahr vrai verdadero vero verdadeiro waar sant prawda истина";

/** `row` counts from 0 under the header; `column` is among the shown columns. */
export interface CellIndex {
  row: number;
  column: number;
}

/** A sheet being edited: the selection, and what can be done to it. */
export class SheetModel {
  readonly sheet;
  readonly columns;
  /** Rows under the header. One more is shown, to type a new row into. */
  readonly count;
  readonly cursor = signal<CellIndex>({ row: 0, column: 0 });
  readonly corner = signal<CellIndex>({ row: 0, column: 0 });
  readonly range = computed(() => {
    const [a, b] = [this.cursor.value, this.corner.value];
    const [top, bottom] = [Math.min(a.row, b.row), Math.max(a.row, b.row)];
    return { top, bottom, left: Math.min(a.column, b.column), right: Math.max(a.column, b.column) };
  });
  /** `quick` editing began with a typed character, so an arrow key ends it. */
  readonly editing = signal<"quick" | "full" | null>(null);

  constructor(
    sheet: SheetInfo,
    readonly draft: UndoableRows,
    computedColumns: (sheet: SheetInfo) => ComputedColumns,
  ) {
    this.sheet = signal(sheet);
    this.columns = computed(() =>
      columnsOf(this.sheet.value, draft.rows.value, computedColumns(this.sheet.value)),
    );
    this.count = computed(() => Math.max(0, draft.rows.value.length - this.bodyStart));
    this.followRow();
    this.keepSelectionInside();
  }

  get locked(): boolean {
    return !!this.sheet.value.locked;
  }

  get shownRows(): number {
    return this.count.value + (this.locked ? 0 : 1);
  }

  private get bodyStart(): number {
    return this.sheet.value.header + 1;
  }

  private get titles(): string[] {
    return this.columns.value
      .filter((column) => !column.compute)
      .map(({ name, heading }) => heading ?? name);
  }

  text({ row, column }: CellIndex): string {
    const { compute, position = -1 } = this.columns.value[column] ?? {};
    return compute?.(row + 1) ?? this.draft.rows.value[this.bodyStart + row]?.[position] ?? "";
  }

  canEdit(column: ShownColumn | undefined): column is ShownColumn {
    return !this.locked && !!column && !column.compute;
  }

  select(cell: CellIndex, extend = false): void {
    const row = clamp(cell.row, 0, this.shownRows - 1);
    const column = clamp(cell.column, 0, this.columns.value.length - 1);
    batch(() => {
      this.editing.value = null;
      this.corner.value = { row, column };
      if (!extend) this.cursor.value = { row, column };
    });
  }

  selectRows(first: number, last: number): void {
    this.select({ row: first, column: 0 });
    this.select({ row: last, column: Infinity }, true);
  }

  selected(): string[][] {
    const { top, bottom, left } = this.range.value;
    const last = this.columns.value.findLastIndex((column) => !column.compute);
    const right = Math.max(left, Math.min(this.range.value.right, last));
    return inclusiveRange(top, bottom).map((row) =>
      inclusiveRange(left, right).map((column) => this.text({ row, column })),
    );
  }

  /** Put a block of cells at a cell, adding the rows and columns that it needs. */
  write(at: CellIndex, block: Rows, undoable = true): void {
    if (!this.canEdit(this.columns.value[at.column])) return;
    const { titles } = this;
    const rows = [...this.draft.rows.value];
    const header = rows[this.bodyStart - 1] ?? [];
    const width = block.reduce((most, cells) => Math.max(most, at.column + cells.length), 0);
    if (width > header.length) {
      const last = Math.max(width, titles.length) - 1;
      rows[this.bodyStart - 1] = inclusiveRange(0, last).map((n) => header[n] ?? titles[n] ?? "");
    }
    block.forEach((cells, down) => {
      const index = this.bodyStart + at.row + down;
      const length = Math.max(rows[index]?.length ?? titles.length, width);
      const row = inclusiveRange(0, length - 1).map(
        (n) => cells[n - at.column] ?? rows[index]?.[n] ?? "",
      );
      rows[index] = row;
    });
    this.commit(rows, undoable);
  }

  toggle(at: CellIndex): void {
    this.write(at, [[isTrue(this.text(at)) ? "FALSE" : "TRUE"]]);
  }

  /** Move the cursor, or with `extend` the far corner of the selection. */
  moveBy(down: number, across: number, extend = false): void {
    const from = extend ? this.corner.value : this.cursor.value;
    this.select({ row: from.row + down, column: from.column + across }, extend);
  }

  startEditing(): boolean {
    const allowed = this.canEdit(this.columns.value[this.cursor.value.column]);
    if (allowed) this.editing.value = "full";
    return allowed;
  }

  /** Give each selected cell of the existing rows a text. */
  fill(text: (column: number) => string): void {
    const { top, left } = this.range.value;
    const block = this.selected().slice(0, this.count.value - top);
    const filled = block.map((cells) => cells.map((_, at) => text(left + at)));
    if (filled.length) this.write({ row: top, column: left }, filled);
  }

  paste(block: string[][]): void {
    const { top, bottom, left, right } = this.range.value;
    const [first = []] = block;
    if (block.length === 1 && first.length === 1 && (top < bottom || left < right)) {
      this.fill(() => first[0] ?? "");
      return;
    }
    // A copy of a whole sheet starts with the headings, which are not a card.
    const isHeading = (cell: string, at: number) => {
      const { name, heading } = this.columns.value[left + at] ?? {};
      return [name, heading].some((each) => each?.toLowerCase() === cell.trim().toLowerCase());
    };
    const hasHeadings = first.length > 1 && first.every(isHeading);
    const rows = block.slice(hasHeadings ? 1 : 0);
    if (!rows.length) return;
    this.write({ row: top, column: left }, rows);
    this.select({ row: top, column: left });
    this.select({ row: top + rows.length - 1, column: left + first.length - 1 }, true);
  }

  insertRow(): void {
    const at = Math.min(this.range.value.bottom + 1, this.count.value);
    const blank = (this.draft.rows.value[this.bodyStart - 1] ?? this.titles).map(() => "");
    this.change((rows) => rows.splice(at, 0, blank));
    this.select({ row: at, column: 0 });
  }

  duplicateRows(): void {
    const { top } = this.range.value;
    const bottom = Math.min(this.range.value.bottom, this.count.value - 1);
    this.change((rows) => rows.splice(bottom + 1, 0, ...rows.slice(top, bottom + 1)));
    this.selectRows(bottom + 1, 2 * bottom - top + 1);
  }

  removeRows(): void {
    const { top, bottom } = this.range.value;
    this.change((rows) => rows.splice(top, bottom - top + 1));
    this.select({ row: top, column: this.cursor.value.column });
  }

  moveRows(by: number, undoable = true): boolean {
    const { top, bottom } = this.range.value;
    const step = clamp(by, -top, this.count.value - 1 - bottom);
    if (!step || this.locked || bottom >= this.count.value) return false;
    batch(() => {
      const move = (rows: Rows[number][]) =>
        rows.splice(top + step, 0, ...rows.splice(top, bottom - top + 1));
      this.change(move, undoable);
      for (const end of [this.cursor, this.corner]) {
        end.value = { ...end.value, row: end.value.row + step };
      }
    });
    return true;
  }

  private change(alter: (body: Rows[number][]) => void, undoable = true): void {
    if (this.locked) return;
    const rows = this.draft.rows.value;
    const body = rows.slice(this.bodyStart);
    alter(body);
    const head = rows.length < this.bodyStart ? [this.titles] : rows.slice(0, this.bodyStart);
    this.commit([...head, ...body], undoable);
  }

  private commit(rows: Rows, undoable: boolean): void {
    if (difference(this.draft.rows.value, rows)) this.draft.edit(rows, undoable);
  }

  /** An undo, or a change on disk, may take away the rows or columns that are selected. */
  private keepSelectionInside(): void {
    effect(() => {
      const [lastRow, lastColumn] = [this.shownRows - 1, this.columns.value.length - 1];
      for (const end of [this.cursor, this.corner]) {
        const { row, column } = end.peek();
        if (row <= lastRow && column <= lastColumn) continue;
        end.value = { row: clamp(row, 0, lastRow), column: clamp(column, 0, lastColumn) };
      }
    });
  }

  /** When the file changes on disk, stay with the row, so that typing never lands in another. */
  private followRow(): void {
    const earlier = this.draft.reloads.peek();
    effect(() => {
      if (this.draft.reloads.value === earlier) return;
      untracked(() => {
        const { row, column } = this.cursor.value;
        const [before, now] = [this.draft.past.value.at(-1) ?? [], this.draft.rows.value];
        const was = before[this.bodyStart + row];
        if (sameRow(was, now[this.bodyStart + row])) return;
        // Of identical rows, take the nearest.
        const distance = (at: number) => Math.abs(at - this.bodyStart - row);
        const matches = [...now.keys()].filter((at) => sameRow(now[at], was));
        const [index = -1] = matches.sort((a, b) => distance(a) - distance(b));
        const editing = index >= 0 || before.length === now.length ? this.editing.value : null;
        this.select({ row: index < 0 ? row : index - this.bodyStart, column });
        this.editing.value = editing;
      });
    });
  }
}

export function isTrue(cell: string): boolean {
  return TRUE_WORDS.split(" ").includes(cell.trim().toLowerCase());
}

function inclusiveRange(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}
