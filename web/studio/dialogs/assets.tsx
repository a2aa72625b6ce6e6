import { useSignal } from "@preact/signals";
import { Type, Upload } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { call, iconAddress, post } from "../server";
import { notify, project } from "../state";
import { Dialog, Paragraph, SearchBox, Segments, setter } from "../widgets";
import "./dialogs.css";

const PAGE_SIZE = 120;

export async function addAssets(files: File[]): Promise<void> {
  for (const file of files) {
    await post(`asset?name=${encodeURIComponent(file.name)}`, file).then(notify, notify);
  }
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
            onChange={({ currentTarget: input }) => {
              void addAssets([...(input.files ?? [])]);
              input.value = "";
            }}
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
