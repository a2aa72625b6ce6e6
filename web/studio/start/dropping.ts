// Files that are dropped or chosen, with those inside folders.
import { signal } from "@preact/signals";
import { call, post } from "../server";
import { notify, welcome } from "../state";

export interface NamedFile {
  /** Within what was dropped. */
  path: string;
  file: File;
}

/** How many files of a drop are still to be sent. */
export const sending = signal(0);
/** Counts the drops that have arrived whole. */
export const drops = signal(0);

export function chosenFiles(input: HTMLInputElement): NamedFile[] {
  const files = [...(input.files ?? [])];
  input.value = "";
  return files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/** It must be called during the drop event, after which the browser hides the items. */
export async function droppedFiles(transfer: DataTransfer): Promise<NamedFile[]> {
  const items = [...transfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesOf(entry) : file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(items)).flat();
}

async function filesOf(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: NamedFile[] = [];
  // A folder is read in batches, until one is empty.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!batch.length) return files;
    files.push(...(await Promise.all(batch.map(filesOf))).flat());
  }
}

/** A file that was picked by itself is always tried. In a folder, most are of no use. */
export function usefulFiles(files: NamedFile[], suffixes: readonly string[]): NamedFile[] {
  const isUseful = (path: string) =>
    !path.includes("/.") && suffixes.some((suffix) => path.toLowerCase().endsWith(suffix));
  return files.filter(({ path }) => !path.includes("/") || isUseful(path));
}

export async function startFrom(files: NamedFile[]): Promise<void> {
  const useful = usefulFiles(files, welcome.value?.suffixes ?? []);
  sending.value += useful.length;
  for (const { path, file } of useful) {
    await post(`dropped?name=${encodeURIComponent(path)}`, file).catch((error) =>
      notify(new Error(`${path}: ${error.message}`)),
    );
    sending.value--;
  }
  if (sending.value) return;
  await call("take_dropped", {}).then(() => drops.value++, notify);
}
