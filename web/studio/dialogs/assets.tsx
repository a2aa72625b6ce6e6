import { signal, useSignal } from "@preact/signals";
import { Type, Upload } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { counted } from "../../common/dom";
import { call, iconAddress, post, Refusal } from "../server";
import { chosenFiles, type NamedFile, usefulFiles } from "../start/dropping";
import { notify, project } from "../state";
import { Dialog, Paragraph, SearchBox, Segments, setter } from "../widgets";
import "./dialogs.css";
import "./form.css";

const PAGE_SIZE = 120;

const NAME_TAKEN = 409;
const ASSET_SUFFIXES = `png jpg jpeg jfif webp svg gif bmp tif tiff ttf otf ttc otc woff woff2`
  .split(" ")
  .map((each) => `.${each}`);

/** Files whose names are taken, each with the path of the file that has its name. */
const clashes = signal<{ taken: string; answer(choice?: string): void }[]>([]);

/** Gives what the server did, or nothing if the designer gave up. Asks if the name is taken. */
export async function addAsset(file: File, onAsking = () => {}): Promise<string> {
  const send = (taken: string) =>
    post(`asset?name=${encodeURIComponent(file.name)}&taken=${taken}`, file);
  try {
    return await send("ask");
  } catch (error) {
    if (!(error instanceof Refusal && error.status === NAME_TAKEN)) throw error;
    const choice = await new Promise<string | undefined>((answer) => {
      clashes.value = [...clashes.value, { taken: error.message, answer }];
      onAsking();
    });
    return choice ? send(choice) : "";
  }
}

export async function addAssets(files: NamedFile[]): Promise<void> {
  const replies: Promise<unknown>[] = [];
  // One at a time, but a question does not hold up the rest, so that all are asked at once.
  for (const { file } of usefulFiles(files, ASSET_SUFFIXES)) {
    await new Promise<void>((next) => {
      replies.push(addAsset(file, next).catch(notify).finally(next));
    });
  }
  const done = (await Promise.all(replies)).filter((reply) => reply) as string[];
  if (done.length > 3) notify(`Saved ${counted(done.length, "file")} in the project`);
  else done.forEach(notify);
}

export function ReplaceDialog() {
  const waiting = clashes.value;
  if (!waiting.length) return null;
  const answer = (choice?: string) => () => {
    clashes.value = clashes.value.filter((each) => !waiting.includes(each));
    for (const each of waiting) each.answer(choice);
  };
  const names = waiting.map(({ taken }) => `\`${taken}\``).join(", ");
  const title = `Replace ${waiting.length > 1 ? `${waiting.length} files` : "the file"}?`;
  return (
    <Dialog title={title} class="replace" onClose={answer()}>
      <div class="body">
        <Paragraph text={`The project already has ${names}. Replacing cannot be undone.`} />
      </div>
      <footer>
        <button type="button" onClick={answer("keep")}>
          Keep both
        </button>
        <button type="button" class="primary" onClick={answer("replace")}>
          Replace
        </button>
      </footer>
    </Dialog>
  );
}

function copy(text: string): void {
  navigator.clipboard.writeText(text).then(() => notify(`Copied \`${text}\``), notify);
}

export function AssetsDialog({ onClose }: { onClose(): void }) {
  const kind = useSignal<"Pictures" | "Fonts" | "Icons">("Pictures");
  const query = useSignal("");
  const icons = useSignal<string[]>([]);
  const limit = useSignal(PAGE_SIZE);

  useEffect(() => {
    limit.value = PAGE_SIZE;
    if (kind.value !== "Icons") return;
    call("icons", { words: query.value }).then(setter(icons), notify);
  }, [kind.value, query.value]);

  const matches = (name: string) => name.toLowerCase().includes(query.value.trim().toLowerCase());
  const { assets = [], fonts = [] } = project.value ?? {};
  const items = {
    Pictures: assets
      .filter(({ name }) => matches(name))
      .map(({ name, picture }) => ({ name, picture, code: `asset:${name}` })),
    Fonts: fonts.filter(matches).map((name) => ({ name, picture: "", code: `"${name}"` })),
    Icons: icons.value.map((code) => ({
      name: code.replace("icon:", ""),
      picture: iconAddress(code),
      code,
    })),
  }[kind.value];
  const use = {
    Pictures:
      'Click to copy a name. Use it as an Image\'s `src: "asset:NAME"`, or in text as `{icon:NAME}`.',
    Fonts: "Click to copy a name. Use it as the `font` of a Text or a TextBox.",
    Icons: "Click to copy a code. Use it as an Icon's `code`, or in text between braces.",
  }[kind.value];

  return (
    <Dialog title="Assets" class="assets" onClose={onClose}>
      <div class="controls">
        <Segments label="Kind" words={["Pictures", "Fonts", "Icons"]} chosen={kind} />
        <SearchBox placeholder={`Search ${kind.value.toLowerCase()}`} query={query} />
        <label class="button">
          <Upload size={15} /> Add files…
          <input
            type="file"
            multiple
            class="screen-reader-only"
            onChange={(event) => addAssets(chosenFiles(event.currentTarget))}
          />
        </label>
      </div>
      <div
        key={kind.value}
        class={`asset-list ${kind.value.toLowerCase()}`}
        onScroll={({ currentTarget: box }) => {
          if (box.scrollTop + 1.5 * box.clientHeight > box.scrollHeight) limit.value += PAGE_SIZE;
        }}
      >
        {items.slice(0, limit.value).map(({ name, picture, code }) => (
          <button key={code} type="button" class="quiet" title={code} onClick={() => copy(code)}>
            {picture ? <img src={picture} alt="" loading="lazy" /> : <Type size={36} />}
            <span>{name}</span>
          </button>
        ))}
        {items.length === 0 && (
          <p class="empty">
            {query.value
              ? "Nothing has that name."
              : "Drop pictures and fonts anywhere on the page."}
          </p>
        )}
      </div>
      <footer>
        <Paragraph text={use} />
      </footer>
    </Dialog>
  );
}
