import { batch, signal } from "@preact/signals";
import type { Rows } from "./protocol";

const MAX_UNDO_STEPS = 200;

/** A file's rows, with undo and redo. */
export class UndoableRows {
  readonly rows = signal<Rows>([]);
  readonly past = signal<Rows[]>([]);
  readonly future = signal<Rows[]>([]);
  /** Counts the changes that came from disk. */
  readonly reloads = signal(0);

  /** `undoable` starts a new step for `undo`. */
  edit(rows: Rows, undoable = false): void {
    batch(() => {
      if (undoable) this.pushUndoStep();
      this.rows.value = rows;
    });
  }

  reload(rows: Rows): void {
    batch(() => {
      this.pushUndoStep();
      this.rows.value = rows;
      this.reloads.value++;
    });
  }

  undo(from = this.past, to = this.future): void {
    const rows = from.value.at(-1);
    if (!rows) return;
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, this.rows.value];
    this.edit(rows);
  }

  redo(): void {
    this.undo(this.future, this.past);
  }

  private pushUndoStep(): void {
    this.past.value = [...this.past.value.slice(1 - MAX_UNDO_STEPS), this.rows.value];
    this.future.value = [];
  }
}
