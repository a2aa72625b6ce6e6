// A panel that offers pictures, icons, fonts or columns, beside the button that opened it.
import { signal, useSignal } from "@preact/signals";
import { Upload } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../../../common/dom";
import { addAssets } from "../../dialogs/assets";
import { drafts } from "../../drafts";
import { call, iconAddress } from "../../server";
import { columnsOf } from "../../sheet/columns";
import { chosenFiles } from "../../start/dropping";
import { notify, project } from "../../state";
import { SearchBox, setter } from "../../widgets";
import { type Dragged, draggable } from "../dragging";
import { card } from "./session";

type Kind = "picture" | "icon" | "font" | "column";
interface Picking {
  kind: Kind;
  anchor: HTMLElement;
  pick(value: string): void;
  /** Choices that come before the project's own. */
  words?: readonly string[];
  current?: string;
  /** What dragging a choice onto the card adds. */
  dragged?(value: string): Dragged;
}
type Choice = { value: string; name: string; picture?: string };

const [WIDTH_PX, HEIGHT_PX] = [292, 340];
const PAGE_SIZE = 80;

export const picking = signal<Picking | null>(null);

export function togglePicker(next: Picking): void {
  picking.value = picking.value?.anchor === next.anchor ? null : next;
}

export function fontAddress(name: string): string {
  const query = new URLSearchParams({ name, v: `${project.value?.fonts.includes(name)}` });
  return `font?${query}`;
}

function columnNames(): string[] {
  const sheet = project.value?.sheets.find(({ name }) => name === card.value?.deck.sheet);
  const rows = (sheet && drafts.value.get(sheet.file)?.rows.value) ?? [];
  return (sheet ? columnsOf(sheet, rows, {}) : []).map(({ name }) => name).filter(Boolean);
}

function choicesOf({ kind, words = [] }: Picking, icons: string[]): Choice[] {
  const { assets = [], fonts = [] } = project.value ?? {};
  if (kind === "column") return columnNames().map((name) => ({ value: name, name }));
  if (kind === "picture") return assets.map((each) => ({ ...each, value: `asset:${each.name}` }));
  if (kind === "icon") {
    return icons.map((value) => ({ value, name: value, picture: iconAddress(value) }));
  }
  const names = [...fonts.map((file) => file.replace(/^.*\/|\.\w+$/g, "")), ...words];
  return names.map((name) => ({ value: name, name, picture: fontAddress(name) }));
}

export function Picker(props: Picking) {
  const { kind, anchor, pick, current, dragged } = props;
  const panel = useRef<HTMLDivElement>(null);
  const query = useSignal("");
  const icons = useSignal<string[]>([]);
  const limit = useSignal(PAGE_SIZE);
  const close = () => setter(picking)(null);
  const choose = (value: string) => {
    close();
    anchor.focus();
    pick(value);
  };

  useEffect(() => {
    if (kind === "icon") call("icons", { words: query.value }).then(setter(icons), notify);
  }, [query.value]);

  useLayoutEffect(() => {
    if (matchMedia("(pointer: fine)").matches) panel.current?.querySelector("input")?.focus();
    const over = new AbortController();
    const onPress = ({ target }: Event) => {
      if (![panel.current, anchor].some((each) => each?.contains(target as Node))) close();
    };
    addEventListener("pointerdown", onPress, { signal: over.signal, capture: true });
    return () => over.abort();
  }, []);

  const words = query.value.trim();
  const choices = choicesOf(props, icons.value).filter(
    ({ name }) => kind === "icon" || name.toLowerCase().includes(words.toLowerCase()),
  );
  const box = anchor.getBoundingClientRect();
  const isTool = dragged && box.right + WIDTH_PX + 16 < innerWidth;
  const [left, top] = isTool ? [box.right + 8, box.top] : [box.right - WIDTH_PX, box.bottom + 4];
  return (
    <div
      ref={panel}
      class={`picker ${kind}`}
      role="dialog"
      aria-label={`Choose a${kind === "icon" ? "n" : ""} ${kind}`}
      style={{
        left: `${clamp(left, 8, innerWidth - WIDTH_PX - 8)}px`,
        top: `${clamp(top, 8, innerHeight - HEIGHT_PX - 8)}px`,
        width: `${WIDTH_PX}px`,
        maxHeight: `${HEIGHT_PX}px`,
      }}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (event.key !== "Escape") return;
        close();
        anchor.focus();
      }}
      // It may lie over the card. Hiding it at once would end the drag.
      onDragStart={() => setTimeout(() => panel.current?.classList.add("dragging"))}
      onDragEnd={close}
    >
      <header>
        <SearchBox placeholder={`Search ${kind}s`} query={query} />
        {(kind === "picture" || kind === "font") && (
          <label class="button icon-button" title={`Add ${kind}s`}>
            <Upload size={15} />
            <input
              type="file"
              multiple
              aria-label={`Add ${kind}s`}
              class="screen-reader-only"
              onChange={({ currentTarget }) => addAssets(chosenFiles(currentTarget))}
            />
          </label>
        )}
      </header>
      <div
        class="choices"
        onScroll={({ currentTarget: list }) => {
          if (list.scrollTop + 2 * list.clientHeight > list.scrollHeight) limit.value += PAGE_SIZE;
        }}
      >
        {choices.slice(0, limit.value).map(({ value, name, picture }) => (
          <button
            key={value}
            type="button"
            class="quiet"
            title={name}
            aria-label={name}
            aria-pressed={value === current}
            {...(dragged && draggable(dragged(value)))}
            onClick={() => choose(value)}
          >
            {picture && <img src={picture} alt="" loading="lazy" draggable={false} />}
            {(kind === "picture" || kind === "column") && <span>{name}</span>}
          </button>
        ))}
        {kind === "font" && words && (
          <button type="button" class="quiet" onClick={() => choose(words)}>
            Use this computer's “{words}”
          </button>
        )}
        {!choices.length && kind !== "font" && (
          <p class="empty">{words ? "Nothing has that name." : `There are no ${kind}s yet.`}</p>
        )}
      </div>
    </div>
  );
}
