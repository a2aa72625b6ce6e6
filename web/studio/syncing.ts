import { batch, computed, signal } from "@preact/signals";
import { UndoableRows, type UndoHistory } from "./history";
import { type Conflict, merge, type Side } from "./merging";
import type { FileContents, Rows } from "./protocol";
import { difference, type FileCell, type Splice } from "./rows";
import { SavedVersions } from "./versions";

export type Saved = Omit<FileContents, "file">;

/** Edits that are not known to be on disk. `unanswered` was sent, and may or may not be there. */
export type Unsaved = { base: Rows; rows: Rows; unanswered?: Rows };

/** How a file reaches the disk, and where it waits while it cannot. */
export interface Storage {
  isOnline(): boolean;
  /** Gives the new version; nothing if the file has changed, and `receive` has been given it. */
  write(version: string, splice: Splice): Promise<string | null>;
  /** Keep edits for the next page, or with null forget them. Gives whether that worked. */
  keep(unsaved: Unsaved | null): boolean;
  later(retry: () => void): void;
}

const isBlank = (rows: Rows) => rows.every((row) => row.every((cell) => !cell));

/** A file as this page has it. Edits go to disk at once, and are kept here until they arrive. */
export class SyncedRows extends UndoableRows {
  readonly conflicts = signal<Conflict[]>([]);
  /** The file is empty on disk, as it is for a moment while some programs save. */
  readonly isEmptied = signal(false);
  readonly failure = signal("");
  readonly unsaved = computed(() => !!difference(this.base.value, this.rows.value));
  /** Whether an older copy was saved over edits that `restore` would put back. */
  readonly canRestore = computed(
    () => this.overwritten.value.length > 0 && !!difference(this.rows.value, this.restored()),
  );

  private readonly base = signal<Rows>([]);
  private readonly overwritten = signal<Unsaved[]>([]);
  private readonly versions = new SavedVersions();
  private version: string;
  /** What the file holds, while that is not yet merged. */
  private theirs?: Saved;
  private typing: FileCell | null = null;
  private readonly answers = new Map<string, Side>();
  private sending = false;
  private unanswered?: Rows;

  constructor(
    saved: Saved,
    private readonly storage: Storage,
    history?: UndoHistory,
  ) {
    super(history);
    this.base.value = this.rows.value = saved.rows;
    this.version = saved.version;
    this.versions.add(saved.rows, false);
  }

  override replace(rows: Rows): void {
    // What is typed now outranks what is waiting to be put back.
    const [before, options] = [this.rows.peek(), { header: this.header }];
    if (this.overwritten.peek().length) {
      this.overwritten.value = this.overwritten
        .peek()
        .map((each) => ({ ...each, rows: merge(before, rows, each.rows, "mine", options).rows }));
    }
    super.replace(rows);
    void this.save();
  }

  /** Take up the edits that closed pages left, before any of this page's own. */
  recover([first, ...others]: Unsaved[]): void {
    if (!first) return;
    const saved = { version: this.version, rows: this.base.value, outside: false };
    const options = { header: this.header };
    const withEdits = (rows: Rows, each: Unsaved) =>
      merge(this.baseOf(each, saved.rows), each.rows, rows, "theirs", options);
    this.base.value = first.base;
    this.rows.value = first.rows;
    this.unanswered = first.unanswered;
    this.receive(saved);
    for (const each of others) {
      const { rows, conflicts } = withEdits(this.rows.value, each);
      if (conflicts.length || this.theirs) this.offer(each);
      else this.replace(rows);
    }
  }

  receive(theirs: Saved): void {
    if (theirs.version !== this.theirs?.version) this.answers.clear();
    this.theirs = theirs;
    this.isEmptied.value = theirs.outside && isBlank(theirs.rows) && !isBlank(this.base.value);
    if (this.isEmptied.value) {
      this.store();
      return;
    }
    this.typing = [...this.typingAt.values()].map((cell) => cell()).find(Boolean) ?? this.typing;
    const base = this.baseOf(this.pending(), theirs.rows);
    if (base !== this.base.value) this.versions.add(base, true);
    this.unanswered = undefined;
    const older = theirs.outside
      ? this.versions.withoutMissedEdits(theirs.rows, this.header)
      : undefined;
    // Amid typing the edits are surely wanted. Otherwise it may be a checkout, so ask.
    const isTyping = this.typing || this.unsaved.value;
    if (older && !isTyping) this.offer({ base: older, rows: base });
    this.base.value = older && isTyping ? older : base;
    this.mergeOrAsk(theirs);
  }

  /** The file is written once every conflict has its answer. */
  resolve(winner: Side, conflicts = this.conflicts.value): void {
    const { theirs } = this;
    if (!theirs) return;
    for (const { key } of conflicts) this.answers.set(key, winner);
    if (!this.isEmptied.value) this.mergeOrAsk(theirs);
    else this.adopt(theirs, winner === "mine" ? this.rows.value : theirs.rows);
  }

  restore(): void {
    const rows = this.restored();
    batch(() => {
      this.forgetOverwritten();
      this.edit(rows, true);
      this.reloads.value++;
    });
  }

  forgetOverwritten(): void {
    this.overwritten.value = [];
  }

  store(): void {
    const isNeeded = this.unsaved.peek();
    if (!this.storage.keep(isNeeded ? this.pending() : null) && isNeeded) {
      this.failure.value ||= "the browser cannot keep it, so leave this tab open";
    }
  }

  private pending(): Unsaved {
    return { base: this.base.peek(), rows: this.rows.peek(), unanswered: this.unanswered };
  }

  /** An unanswered write reached the disk if making it again would change nothing. */
  private baseOf({ base, unanswered }: Unsaved, theirs: Rows): Rows {
    if (!unanswered) return base;
    const { rows } = merge(base, unanswered, theirs, "mine", { header: this.header });
    return difference(rows, theirs) ? base : unanswered;
  }

  private offer(edits: Unsaved): void {
    this.overwritten.value = [...this.overwritten.value, edits];
  }

  private restored(): Rows {
    return this.overwritten.value.reduce(
      (now, { base, rows }) => merge(base, rows, now, "mine", { header: this.header }).rows,
      this.rows.value,
    );
  }

  private mergeOrAsk(theirs: Saved): void {
    const options = { header: this.header, typing: this.typing, answers: this.answers };
    const { rows, conflicts } = merge(
      this.base.value,
      this.rows.value,
      theirs.rows,
      "mine",
      options,
    );
    this.conflicts.value = conflicts;
    if (conflicts.length) this.store();
    else this.adopt(theirs, rows);
  }

  private adopt(theirs: Saved, rows: Rows): void {
    batch(() => {
      this.theirs = undefined;
      this.typing = null;
      this.conflicts.value = [];
      this.isEmptied.value = false;
      if (this.version !== theirs.version) this.versions.add(theirs.rows, false);
      this.version = theirs.version;
      this.base.value = theirs.rows;
      if (difference(this.rows.value, rows)) this.reload(rows);
    });
    if (!this.canRestore.value && this.overwritten.value.length) this.forgetOverwritten();
    void this.save();
  }

  private async save(): Promise<void> {
    if (this.sending) return;
    const rows = this.rows.peek();
    const splice = difference(this.base.peek(), rows);
    if (!splice) this.failure.value = "";
    // After a lost answer, the file that the server sends on reconnecting tells what arrived.
    const mustWait = this.theirs || this.unanswered || !this.storage.isOnline();
    if (!splice || mustWait) return this.store();
    this.sending = true;
    this.unanswered = rows;
    try {
      const version = await this.storage.write(this.version, splice);
      this.unanswered = undefined;
      this.failure.value = "";
      if (version) {
        this.version = version;
        this.base.value = rows;
        this.versions.add(rows, true);
      }
      queueMicrotask(() => this.save());
    } catch (error) {
      if (this.storage.isOnline()) {
        this.unanswered = undefined;
        this.failure.value = (error as Error).message;
      }
      this.store();
      this.storage.later(() => this.save());
    } finally {
      this.sending = false;
    }
  }
}
