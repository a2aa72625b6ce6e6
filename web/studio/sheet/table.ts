import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { clamp } from "../../common/dom";
import type { Draft } from "../drafts";
import { sameRow } from "../merging";
import type { Rows, SheetInfo } from "../protocol";
import { columnsOf, type ShownColumn } from "./columns";

/** `row` counts from 0 under the header; `column` is among the shown columns. */
export interface Spot {
  row: number;
  column: number;
}

/** A sheet being edited: the selection, and what can be done to it. */
export class Table {
  readonly sheet;
  readonly columns;
  /** Rows under the header. One more is shown, to type a new row into. */
  readonly count;
  readonly cursor = signal<Spot>({ row: 0, column: 0 });
  readonly corner = signal<Spot>({ row: 0, column: 0 });
  readonly range = computed(() => {
    const [a, b] = [this.cursor.value, this.corner.value];
    const [top, bottom] = [Math.min(a.row, b.row), Math.max(a.row, b.row)];
    return { top, bottom, left: Math.min(a.column, b.column), right: Math.max(a.column, b.column) };
  });
  /** `quick` editing began with a typed character, so an arrow key ends it. */
  readonly editing = signal<"quick" | "full" | null>(null);

  constructor(
    sheet: SheetInfo,
    readonly draft: Draft,
  ) {
    this.sheet = signal(sheet);
    this.columns = computed(() => columnsOf(this.sheet.value, draft.rows.value));
    this.count = computed(() => Math.max(0, draft.rows.value.length - this.start));
    this.followRow();
  }

  get locked(): boolean {
    return !!this.sheet.value.locked;
  }

  get shownRows(): number {
    return this.count.value + (this.locked ? 0 : 1);
  }

  private get start(): number {
    return this.sheet.value.header + 1;
  }

  text({ row, column }: Spot): string {
    const { figure, position = -1 } = this.columns.value[column] ?? {};
    return (
      figure?.(this.sheet.value, row + 1) ??
      this.draft.rows.value[this.start + row]?.[position] ??
      ""
    );
  }

  canEdit(column: ShownColumn | undefined): column is ShownColumn {
    return !this.locked && !!column && !column.figure;
  }

  select(spot: Spot, extend = false): void {
    const row = clamp(spot.row, 0, this.shownRows - 1);
    const column = clamp(spot.column, 0, this.columns.value.length - 1);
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
    const last = this.columns.value.findLastIndex((column) => !column.figure);
    const right = Math.max(left, Math.min(this.range.value.right, last));
    return span(top, bottom).map((row) =>
      span(left, right).map((column) => this.text({ row, column })),
    );
  }

  /** Put a block of cells at a spot, adding the rows and columns that it needs. */
  write(at: Spot, block: Rows, undoable = true): void {
    if (!this.canEdit(this.columns.value[at.column])) return;
    const titles = this.columns.value.filter((each) => !each.figure).map((each) => each.name);
    const rows = [...this.draft.rows.value];
    const header = rows[this.start - 1] ?? [];
    const width = block.reduce((most, cells) => Math.max(most, at.column + cells.length), 0);
    if (width > header.length) {
      const last = Math.max(width, titles.length) - 1;
      rows[this.start - 1] = span(0, last).map((n) => header[n] ?? titles[n] ?? "");
    }
    block.forEach((cells, down) => {
      const index = this.start + at.row + down;
      const length = Math.max(rows[index]?.length ?? titles.length, width);
      const row = span(0, length - 1).map((n) => cells[n - at.column] ?? rows[index]?.[n] ?? "");
      rows[index] = row;
    });
    this.draft.edit(rows, undoable);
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
    const names = this.columns.value.slice(left).map(({ name }) => name.toLowerCase());
    const headed = first.length > 1 && first.every((x, at) => x.trim().toLowerCase() === names[at]);
    const rows = block.slice(headed ? 1 : 0);
    this.write({ row: top, column: left }, rows);
    this.select({ row: top, column: left });
    this.select({ row: top + rows.length - 1, column: left + first.length - 1 }, true);
  }

  insertRow(): void {
    const at = Math.min(this.range.value.bottom + 1, this.count.value);
    const blank = this.draft.rows.value[this.start - 1]?.map(() => "") ?? [];
    this.change((rows) => rows.splice(at, 0, blank));
    this.select({ row: at, column: 0 });
  }

  duplicateRows(): void {
    const { top, bottom } = this.range.value;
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
    const body = rows.slice(this.start);
    alter(body);
    this.draft.edit([...rows.slice(0, this.start), ...body], undoable);
  }

  /** When the file changes on disk, stay with the row, so that typing never lands in another. */
  private followRow(): void {
    effect(() => {
      if (!this.draft.arrivals.value) return;
      untracked(() => {
        const { row, column } = this.cursor.value;
        const [before, now] = [this.draft.past.value.at(-1) ?? [], this.draft.rows.value];
        const was = before[this.start + row];
        if (sameRow(was, now[this.start + row])) return;
        const index = now.findIndex((each) => sameRow(each, was));
        const editing = index >= 0 || before.length === now.length ? this.editing.value : null;
        this.select({ row: index < 0 ? row : index - this.start, column });
        this.editing.value = editing;
      });
    });
  }
}

function span(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}
