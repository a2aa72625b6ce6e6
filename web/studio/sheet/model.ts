import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { clamp } from "../../common/dom";
import { align } from "../alignment";
import type { UndoableRows } from "../history";
import type { Rows, SheetInfo } from "../protocol";
import { difference, type Header, headerRow, type Row } from "../rows";
import { type ComputedColumns, columnsOf, placesOfHeadings, type ShownColumn } from "./columns";
import { arranged, followed, type Sorting } from "./view";

/** As in `sheets/cells.py`. */
const TRUE_WORDS =
  "true yes y 1 1.0 x ✓ ✔ ☑ wahr vrai verdadero vero verdadeiro waar sant prawda истина";

/** Both count from 0, among the rows and columns that are shown. */
export interface CellIndex {
  row: number;
  column: number;
}

/** A sheet being edited: the selection, and what can be done to it. */
export class SheetModel {
  readonly sheet;
  readonly columns;
  /** The rows that are shown, less the last, which is for typing a new row into. */
  readonly count;
  /** The rows under the header, whether or not the filter shows them. */
  readonly total;
  readonly filter = signal("");
  readonly sorting = signal<Sorting | null>(null);
  readonly cursor = signal<CellIndex>({ row: 0, column: 0 });
  readonly corner = signal<CellIndex>({ row: 0, column: 0 });
  readonly range = computed(() => {
    const [a, b] = [this.cursor.value, this.corner.value];
    const [top, bottom] = [Math.min(a.row, b.row), Math.max(a.row, b.row)];
    return { top, bottom, left: Math.min(a.column, b.column), right: Math.max(a.column, b.column) };
  });
  /** `quick` editing began with a typed character, so an arrow key ends it. */
  readonly editing = signal<"quick" | "full" | null>(null);
  /** Stops following the file. */
  readonly close: () => void;

  /** While sorted or filtered, the rows shown. It is not redone at an edit, so rows hold still. */
  private readonly view = signal<number[] | null>(null);
  private readonly bodyAt;
  /** The rows and the header that the cursor and the view refer to. */
  private seen;
  /** Where a run of Tabs began, for Enter to go back to. */
  private tabStart: number | null = null;

  constructor(
    sheet: SheetInfo,
    readonly draft: UndoableRows,
    computedColumns: (sheet: SheetInfo) => ComputedColumns,
  ) {
    this.sheet = signal(sheet);
    this.bodyAt = computed(() => headerRow(draft.rows.value, this.header) + 1);
    this.columns = computed(() =>
      columnsOf(this.sheet.value, draft.rows.value, computedColumns(this.sheet.value)),
    );
    this.total = computed(() => Math.max(0, draft.rows.value.length - this.bodyStart));
    this.count = computed(() => this.view.value?.length ?? this.total.value);
    this.seen = { rows: draft.rows.peek(), start: this.bodyAt.peek() };
    draft.header ??= { row: sheet.header, titles: sheet.titles };
    draft.typingAt.set("sheet", () => {
      const { row, column } = this.cursor.value;
      return this.editing.value && { row: this.bodyStart + this.bodyRow(row), column };
    });
    const stop = this.followFile();
    this.close = () => {
      this.editing.value = null;
      stop();
    };
  }

  get locked(): boolean {
    return !!this.sheet.value.locked;
  }

  get shownRows(): number {
    return this.count.value + (this.locked ? 0 : 1);
  }

  get isArranged(): boolean {
    return !!this.view.value;
  }

  private get header(): Header {
    return { row: this.sheet.value.header, titles: this.sheet.value.titles };
  }

  private get bodyStart(): number {
    return this.bodyAt.value;
  }

  private get titles(): string[] {
    return this.columns.value
      .filter((column) => !column.compute)
      .map(({ name, heading }) => heading ?? name);
  }

  /** A shown row's place in the file, from 0 under the header. */
  bodyRow(row: number): number {
    const view = this.view.value;
    return view ? (view[row] ?? this.total.value + row - view.length) : row;
  }

  text({ row, column }: CellIndex): string {
    return this.bodyText(this.bodyRow(row), column);
  }

  /** A column's distinct cells, less the empty one. */
  values({ position }: ShownColumn): string[] {
    return [...new Set(this.body.map((row) => row[position]?.trim() ?? ""))].filter(Boolean);
  }

  /** Show only the rows that hold `filter`, in this order. The file is not changed. */
  arrange(filter: string, sorting: Sorting | null): void {
    const row = this.bodyRow(this.cursor.value.row);
    const columns = this.columns.value;
    const cells = Array.from({ length: filter || sorting ? this.total.value : 0 }, (_, at) =>
      columns.map((_, column) => this.bodyText(at, column)),
    );
    batch(() => {
      this.filter.value = filter;
      this.sorting.value = sorting;
      this.view.value = filter || sorting ? arranged(cells, columns, filter, sorting) : null;
      this.select({ row: this.shownRow(row), column: this.cursor.value.column });
    });
  }

  /** Select a cell by its place in the file, and end a filter that hides it. */
  reveal(bodyRow: number, column: number): void {
    if (bodyRow >= 0 && this.shownRow(bodyRow) < 0) this.arrange("", this.sorting.value);
    this.select({ row: this.shownRow(bodyRow), column });
  }

  canEdit(column: ShownColumn | undefined): column is ShownColumn {
    return !this.locked && !!column && !column.compute;
  }

  select(cell: CellIndex, extend = false): void {
    const row = clamp(cell.row, 0, this.shownRows - 1);
    const column = clamp(cell.column, 0, this.columns.value.length - 1);
    this.tabStart = null;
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
    const width = block.reduce((most, cells) => Math.max(most, cells.length), 0);
    this.writeColumns(at.row, inclusiveRange(at.column, at.column + width - 1), block, {
      undoable,
    });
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
    const places = placesOfHeadings(first, this.columns.value);
    const rows = block.slice(places ? 1 : 0);
    if (!rows.length) return;
    const columns = places ?? [left, left + first.length - 1];
    if (places) this.writeColumns(top, places, rows, { undoable: true, headings: first });
    else this.write({ row: top, column: left }, rows);
    this.select({ row: top, column: Math.min(...columns) });
    this.select({ row: top + rows.length - 1, column: Math.max(...columns) }, true);
  }

  tab(step: number): void {
    const start = this.tabStart ?? this.cursor.value.column;
    this.moveBy(0, step);
    this.tabStart = start;
  }

  /** Go down a row, and back to the column where a run of Tabs began. */
  nextRow(): void {
    const { row, column } = this.cursor.value;
    this.select({ row: row + 1, column: this.tabStart ?? column });
  }

  insertRow(): void {
    const at = Math.min(this.range.value.bottom + 1, this.count.value);
    const blank = (this.draft.rows.value[this.bodyStart - 1] ?? this.titles).map(() => "");
    this.insert(at, [blank]);
    this.select({ row: at, column: 0 });
  }

  duplicateRows(): void {
    const { top } = this.range.value;
    const bottom = Math.min(this.range.value.bottom, this.count.value - 1);
    const copy = (row: number) => [...(this.body[this.bodyRow(row)] ?? [])];
    this.insert(bottom + 1, inclusiveRange(top, bottom).map(copy));
    this.selectRows(bottom + 1, 2 * bottom - top + 1);
  }

  removeRows(): void {
    const { top, bottom } = this.range.value;
    const removed = new Set(inclusiveRange(top, bottom).map((row) => this.bodyRow(row)));
    const kept = [...this.body.keys()].filter((at) => !removed.has(at));
    const places = new Map(kept.map((was, now) => [was, now]));
    const view = this.view.value?.flatMap((at) => places.get(at) ?? []);
    this.setBody(
      this.body.filter((_, at) => !removed.has(at)),
      view,
    );
    this.select({ row: top, column: this.cursor.value.column });
  }

  moveRows(by: number, undoable = true): boolean {
    const { top, bottom } = this.range.value;
    const step = clamp(by, -top, this.count.value - 1 - bottom);
    if (!step || this.locked || this.isArranged || bottom >= this.count.value) return false;
    batch(() => {
      const { body } = this;
      body.splice(top + step, 0, ...body.splice(top, bottom - top + 1));
      this.setBody(body, undefined, undoable);
      for (const end of [this.cursor, this.corner]) {
        end.value = { ...end.value, row: end.value.row + step };
      }
    });
    return true;
  }

  private get body(): Row[] {
    return this.draft.rows.value.slice(this.bodyStart);
  }

  private bodyText(row: number, column: number): string {
    const { compute, position = -1 } = this.columns.value[column] ?? {};
    return compute?.(row + 1) ?? this.draft.rows.value[this.bodyStart + row]?.[position] ?? "";
  }

  /** -1 if the filter hides it. */
  private shownRow(bodyRow: number): number {
    const view = this.view.value;
    if (!view) return bodyRow;
    return bodyRow < this.total.value ? view.indexOf(bodyRow) : view.length;
  }

  /** `places` are the columns that the block's own go to, and `headings` name any new ones. */
  private writeColumns(
    top: number,
    places: number[],
    block: Rows,
    { undoable, headings = [] }: { undoable: boolean; headings?: Row },
  ): void {
    if (this.locked) return;
    const { titles } = this;
    const rows = [...this.draft.rows.value];
    const header = rows[this.bodyStart - 1] ?? [];
    const width = Math.max(...places) + 1;
    if (width > header.length && this.bodyStart > 0) {
      rows[this.bodyStart - 1] = inclusiveRange(0, Math.max(width, titles.length) - 1).map(
        (n) => header[n] ?? titles[n] ?? headings[places.indexOf(n)] ?? "",
      );
    }
    const targets = block.map((_, down) => this.bodyRow(top + down));
    block.forEach((cells, down) => {
      const index = this.bodyStart + (targets[down] ?? 0);
      const length = Math.max(rows[index]?.length ?? titles.length, width);
      rows[index] = inclusiveRange(0, length - 1).map(
        (n) => cells[places.indexOf(n)] ?? rows[index]?.[n] ?? "",
      );
    });
    const view = this.view.value?.concat(targets.filter((at) => at >= this.total.value));
    this.commit(rows, view, undoable);
  }

  /** Put new rows before a shown one. In the file they follow the row that is shown above. */
  private insert(row: number, rows: Rows): void {
    const at = row ? this.bodyRow(row - 1) + 1 : 0;
    const view = this.view.value
      ?.map((each) => (each < at ? each : each + rows.length))
      .toSpliced(row, 0, ...rows.map((_, n) => at + n));
    this.setBody(this.body.toSpliced(at, 0, ...rows), view);
  }

  private setBody(body: Rows, view?: number[], undoable = true): void {
    if (this.locked) return;
    const rows = this.draft.rows.value;
    const head = rows.length < this.bodyStart ? [this.titles] : rows.slice(0, this.bodyStart);
    this.commit([...head, ...body], view, undoable);
  }

  private commit(rows: Rows, view: number[] | undefined, undoable: boolean): void {
    if (!difference(this.draft.rows.value, rows)) return;
    this.seen = { ...this.seen, rows };
    batch(() => {
      this.view.value = view ?? null;
      this.draft.edit(rows, undoable);
    });
  }

  /** When the file changes, stay with the card and the column, so typing never lands in another. */
  private followFile(): () => void {
    let reloads = this.draft.reloads.peek();
    return effect(() => {
      const now = { rows: this.draft.rows.value, start: this.bodyStart };
      const [before, isReload] = [this.seen, this.draft.reloads.value !== reloads];
      [this.seen, reloads] = [now, this.draft.reloads.value];
      const lastColumn = this.columns.value.length - 1;
      untracked(() => {
        const hasMoved = now.start !== before.start;
        const isOthers = now.rows !== before.rows;
        if (hasMoved || isReload || (isOthers && this.view.value)) this.follow(before, now);
        // An undo, too, may take away the rows or columns that are selected.
        for (const end of [this.cursor, this.corner]) {
          const { row, column } = end.value;
          if (row < this.shownRows && column <= lastColumn) continue;
          end.value = {
            row: clamp(row, 0, this.shownRows - 1),
            column: clamp(column, 0, lastColumn),
          };
        }
      });
    });
  }

  private follow(before: typeof this.seen, now: typeof this.seen): void {
    const { rows, columns } = align(before.rows, now.rows, this.header);
    const movedTo = (bodyRow: number) => (rows.later[before.start + bodyRow] ?? -1) - now.start;
    const view = this.view.value;
    const count = view?.length ?? before.rows.length - before.start;
    const added = [...this.body.keys()].filter((at) => rows.earlier[now.start + at] === -1);
    this.view.value = view && followed(view, movedTo, added);
    for (const end of [this.cursor, this.corner]) {
      const { row, column } = end.value;
      const isNewRow = row >= count && !this.locked;
      const to = {
        row: isNewRow ? this.count.value : this.shownRow(movedTo(view?.[row] ?? row)),
        // Past the file's columns come those that it lacks, and the computed ones.
        column: columns.later[column] ?? column,
      };
      if (to.row < 0 || to.column < 0) this.editing.value = null;
      else if (to.row !== row || to.column !== column) end.value = to;
    }
  }
}

export function isTrue(cell: string): boolean {
  return TRUE_WORDS.split(" ").includes(cell.trim().toLowerCase());
}

function inclusiveRange(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}
