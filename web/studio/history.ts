import { batch, signal } from "@preact/signals";
import { merge } from "./merging";
import type { Rows } from "./protocol";
import type { FileCell, Header } from "./rows";

export interface Change {
  file: UndoableRows;
  before: Rows;
  after: Rows;
}

/** One act of the user's, which may change several files. */
type Step = Change[];

const MAX_UNDO_STEPS = 200;

/** The user's own acts. Undoing one is a merge, so it spares what others have changed since. */
export class UndoHistory {
  readonly past = signal<Step[]>([]);
  readonly future = signal<Step[]>([]);
  private awaited?: Promise<unknown>;

  /** `onClash` is told when part of an act stays, because someone has since changed that part. */
  constructor(private readonly onClash = () => {}) {}

  record(step: Step): void {
    batch(() => {
      this.past.value = [...this.past.value.slice(1 - MAX_UNDO_STEPS), step];
      this.future.value = [];
    });
  }

  /** Record an act that the server is still carrying out. An undo waits for it. */
  recordWhenDone(step: Promise<Step>): void {
    const recorded = step.then(
      (changes) => changes.length && this.record(changes),
      () => {},
    );
    const awaited = recorded.then(() => {
      if (this.awaited === awaited) this.awaited = undefined;
    });
    this.awaited = awaited;
  }

  /** Make a change a part of the last act. */
  extend(change: Change): void {
    const step = this.past.peek().at(-1);
    const last = step?.at(-1);
    if (!step || this.future.peek().length) this.record([change]);
    else if (last?.file === change.file && last.after === change.before) last.after = change.after;
    else step.push(change);
  }

  undo(from = this.past, to = this.future): void {
    if (this.awaited) return void this.awaited.then(() => this.undo(from, to));
    const step = from.value.at(-1);
    if (!step) return;
    let hasClashed = false;
    batch(() => {
      from.value = from.value.slice(0, -1);
      const reverse = step.toReversed().map(({ file, before, after }) => {
        const now = file.rows.value;
        const { rows, conflicts } = merge(after, before, now, "theirs", { header: file.header });
        hasClashed ||= conflicts.length > 0;
        file.replace(rows);
        return { file, before: now, after: rows };
      });
      to.value = [...to.value, reverse];
    });
    if (hasClashed) this.onClash();
  }

  redo(): void {
    this.undo(this.future, this.past);
  }
}

/** A file's rows, with undo and redo. */
export class UndoableRows {
  readonly rows = signal<Rows>([]);
  /** Counts the changes that came from disk. */
  readonly reloads = signal(0);
  /** Null for a text. */
  header: Header | null = null;
  /** By editor, what gives the cell that is being typed in there, if any. */
  readonly typingAt = new Map<"sheet" | "canvas", () => FileCell | null>();

  constructor(readonly history = new UndoHistory()) {}

  get past() {
    return this.history.past;
  }

  get future() {
    return this.history.future;
  }

  /** `undoable` starts a new step for `undo`; otherwise the edit is a part of the last. */
  edit(rows: Rows, undoable = false): void {
    const change = { file: this, before: this.rows.peek(), after: rows };
    batch(() => {
      if (undoable) this.history.record([change]);
      else this.history.extend(change);
      this.replace(rows);
    });
  }

  /** Change the rows, with no step to undo. */
  replace(rows: Rows): void {
    this.rows.value = rows;
  }

  reload(rows: Rows): void {
    batch(() => {
      this.rows.value = rows;
      this.reloads.value++;
    });
  }

  undo(): void {
    this.history.undo();
  }

  redo(): void {
    this.history.redo();
  }
}
