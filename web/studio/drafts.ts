// The project's files as this page has them, joined to the server and to the browser's storage.
import { computed, effect, signal } from "@preact/signals";
import { readStoredJson, storedKeys, writeStored } from "../common/storage";
import { UndoHistory } from "./history";
import type { FileChange } from "./protocol";
import { call, listen, online } from "./server";
import { notify, project } from "./state";
import { type Saved, SyncedRows, type Unsaved } from "./syncing";

const RETRY_MS = 1500;
const PAGE_ID = Math.random().toString(36).slice(2);

/** One history for all files, so that Undo takes back the last act wherever it was made. */
export const undoHistory = new UndoHistory(() =>
  notify("Some of that has since been changed elsewhere, and is left as it is"),
);

const storagePrefix = (file: string) => `draft 1\n${project.peek()?.folder}\n${file}\n`;

export class Draft extends SyncedRows {
  constructor(
    readonly file: string,
    saved: Saved,
  ) {
    super(
      saved,
      {
        isOnline: () => !!online.peek(),
        write: (version, splice) => call("save", { file, version, ...splice }),
        keep: (edits) => writeStored(storagePrefix(file) + PAGE_ID, edits && JSON.stringify(edits)),
        later: (retry) => void setTimeout(retry, RETRY_MS),
      },
      undoHistory,
    );
    this.findHeader();
    const stored = takeStored(file);
    if (stored.length) notify(`Recovered your unsaved changes to ${file}`);
    this.recover(stored);
  }

  /** An emptied file has no headings, and then the last ones still describe the rows here. */
  findHeader(): void {
    const sheet = project.peek()?.sheets.find(({ file }) => file === this.file);
    if (sheet && (!this.header || sheet.header < 0 || sheet.titles.length)) {
      this.header = { row: sheet.header, titles: sheet.titles };
    }
  }
}

function takeStored(file: string): Unsaved[] {
  const keys = storedKeys().filter((key) => key.startsWith(storagePrefix(file)));
  return keys.flatMap((key) => {
    const stored = readStoredJson<Unsaved>(key);
    writeStored(key, null);
    return stored ?? [];
  });
}

export const drafts = signal<ReadonlyMap<string, Draft>>(new Map());
export const unsaved = computed(() => [...drafts.value.values()].filter((d) => d.unsaved.value));

/** Make one step to undo of a call in which the server changes files. */
export async function act(request: Promise<readonly FileChange[]>): Promise<void> {
  const step = request.then((changes) =>
    changes.flatMap(({ file: name, before, after }) => {
      const file = drafts.peek().get(name);
      return file ? [{ file, before, after }] : [];
    }),
  );
  undoHistory.recordWhenDone(step);
  await step;
}

listen("file", ({ file, ...saved }) => {
  const draft = drafts.value.get(file);
  if (draft) draft.receive(saved);
  else drafts.value = new Map(drafts.value).set(file, new Draft(file, saved));
});

effect(() => {
  if (project.value) for (const draft of drafts.peek().values()) draft.findHeader();
});

addEventListener("beforeunload", (event) => {
  for (const draft of unsaved.value) draft.store();
  if (unsaved.value.length) event.preventDefault();
});
