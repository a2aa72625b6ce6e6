import { batch, computed, signal } from "@preact/signals";
import { readStoredJson, storedKeys, writeStored } from "../common/storage";
import { UndoableRows } from "./history";
import { type Conflict, difference, merge } from "./merging";
import type { FileContents, Rows } from "./protocol";
import { call, listen, online } from "./server";
import { notify, project } from "./state";

type Saved = Omit<FileContents, "file">;
type StoredDraft = { base: Rows; rows: Rows; unanswered?: Rows };

const RETRY_MS = 1500;
const PAGE_ID = Math.random().toString(36).slice(2);

/** A file as this page has it. Edits go to disk at once, and are kept here until they arrive. */
export class Draft extends UndoableRows {
  readonly conflicts = signal<Conflict[]>([]);
  readonly failure = signal("");
  readonly unsaved;

  private readonly base;
  private version: string;
  private theirs?: Saved;
  private sending = false;
  /** Sent, with no answer: it may or may not have reached the disk. */
  private unanswered?: Rows;

  constructor(
    readonly file: string,
    saved: Saved,
  ) {
    super();
    const stored = this.takeStored();
    this.base = signal(stored?.base ?? saved.rows);
    this.rows.value = stored?.rows ?? saved.rows;
    this.unanswered = stored?.unanswered;
    this.version = saved.version;
    this.unsaved = computed(() => !!difference(this.base.value, this.rows.value));
    if (stored) {
      notify(`Recovered your unsaved changes to ${file}`);
      this.receive(saved);
    }
  }

  override edit(rows: Rows, undoable = false): void {
    super.edit(rows, undoable);
    void this.save();
  }

  receive(theirs: Saved): void {
    if (this.unanswered && !difference(this.unanswered, theirs.rows)) this.base.value = theirs.rows;
    this.unanswered = undefined;
    this.theirs = theirs;
    const { rows, conflicts } = this.merged(theirs, "mine");
    this.conflicts.value = conflicts;
    if (conflicts.length) this.store();
    else this.adopt(theirs, rows);
  }

  resolve(winner: keyof Conflict): void {
    if (this.theirs) this.adopt(this.theirs, this.merged(this.theirs, winner).rows);
  }

  /** Keep what is unsaved in the browser, for the next page that opens this file. */
  store(): void {
    const key = this.storagePrefix() + PAGE_ID;
    const stored = { base: this.base.value, rows: this.rows.value, unanswered: this.unanswered };
    if (!this.unsaved.value) writeStored(key, null);
    else if (!writeStored(key, JSON.stringify(stored))) {
      this.failure.value ||= "the browser cannot keep it, so leave this tab open";
    }
  }

  private merged(theirs: Saved, winner: keyof Conflict) {
    if (!this.unsaved.value) return { rows: theirs.rows, conflicts: [] };
    return merge(this.base.value, this.rows.value, theirs.rows, winner);
  }

  private adopt(theirs: Saved, rows: Rows): void {
    batch(() => {
      this.theirs = undefined;
      this.conflicts.value = [];
      this.version = theirs.version;
      this.base.value = theirs.rows;
      if (difference(this.rows.value, rows)) this.reload(rows);
    });
    void this.save();
  }

  private async save(): Promise<void> {
    if (this.sending) return;
    const rows = this.rows.value;
    const splice = difference(this.base.value, rows);
    if (!splice) this.failure.value = "";
    if (!splice || this.theirs || !online.value) return this.store();
    this.sending = true;
    this.unanswered = rows;
    try {
      const version = await call("save", { file: this.file, version: this.version, ...splice });
      this.unanswered = undefined;
      this.failure.value = "";
      // With no version, the file had changed on disk, and `receive` has been given it.
      if (version) {
        this.version = version;
        this.base.value = rows;
      }
      queueMicrotask(() => this.save());
    } catch (error) {
      if (online.value) this.failure.value = (error as Error).message;
      this.store();
      setTimeout(() => this.save(), RETRY_MS);
    } finally {
      this.sending = false;
    }
  }

  private storagePrefix(): string {
    return `draft 1\n${project.value?.folder}\n${this.file}\n`;
  }

  private takeStored(): StoredDraft | null {
    const key = storedKeys().find((each) => each.startsWith(this.storagePrefix()));
    if (!key) return null;
    const stored = readStoredJson<StoredDraft>(key);
    writeStored(key, null);
    return stored;
  }
}

export const drafts = signal<ReadonlyMap<string, Draft>>(new Map());
export const unsaved = computed(() => [...drafts.value.values()].filter((d) => d.unsaved.value));

listen("file", ({ file, ...saved }) => {
  const draft = drafts.value.get(file);
  if (draft) draft.receive(saved);
  else drafts.value = new Map(drafts.value).set(file, new Draft(file, saved));
});

addEventListener("beforeunload", (event) => {
  for (const draft of unsaved.value) draft.store();
  if (unsaved.value.length) event.preventDefault();
});
