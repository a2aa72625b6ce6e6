// Editing a shape's text where it stands: its cell, or the script's string.
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { drafts } from "../../drafts";
import type { LayerInfo } from "../../protocol";
import { columnsOf } from "../../sheet/columns";
import { project } from "../../state";
import { focusCanvas, reveal } from "./commands";
import { isShape, type Shape, shapeBounds } from "./geometry";
import { abandon, card, perform, refuse, tryOut } from "./session";

interface Editing {
  layer: Shape;
  label: string;
  first: string;
  type(text: string): void;
  finish(text: string): void;
}

const MIN_WIDTH_PX = 190;

export const editing = signal<Editing | null>(null);

export function editText(layer: LayerInfo | undefined): void {
  if (!layer || !isShape(layer)) return;
  if (layer.text !== null) editing.value = scriptText(layer, layer.text);
  else if (layer.column) editing.value = cellText(layer);
  else if (layer.kind.startsWith("Text")) refuse("this text is worked out; change its formula");
  reveal(layer);
}

function scriptText(layer: Shape, first: string): Editing {
  const set = (value: string) =>
    ({ type: "set", ids: [layer.id] as string[], name: "text", to: "value", value }) as const;
  return {
    layer,
    label: "Text on every card",
    first,
    type: (text) => tryOut(set(text)),
    finish: (text) => (text === first ? abandon() : perform(set(text))),
  };
}

function cellText(layer: Shape): Editing | null {
  const shown = card.value;
  const sheet = project.value?.sheets.find(({ name }) => name === shown?.deck.sheet);
  const draft = sheet && drafts.value.get(sheet.file);
  if (!shown || !sheet || !draft) return null;
  const position = () =>
    columnsOf(sheet, draft.rows.value, {}).find(({ name }) => name === layer.column)?.position;
  let index = sheet.header + shown.row;
  let row = draft.rows.value[index];
  const column = position() ?? Infinity;
  if (sheet.locked || !row || column >= (draft.rows.value[sheet.header] ?? row).length) {
    refuse(
      sheet.locked
        ? `this sheet is read-only. ${sheet.locked}`
        : "type this cell in the sheet first",
    );
    return null;
  }
  const [first, header] = [row[column] ?? "", JSON.stringify(draft.rows.value[sheet.header])];
  let step: unknown;

  function type(text: string): void {
    if (!draft || !sheet || !row || text === (row[column] ?? "")) return;
    // Another program may have moved the row. If it changed the row or the columns, stop.
    const [rows, cells] = [draft.rows.value, JSON.stringify(row)];
    const isTheRow = (each?: readonly string[]) => JSON.stringify(each) === cells;
    if (!isTheRow(rows[index])) index = rows.findIndex(isTheRow);
    if (index < 0 || (sheet.header >= 0 && JSON.stringify(rows[sheet.header]) !== header)) {
      refuse("this row has just changed elsewhere; copy what you typed, and open the text again");
      return;
    }
    const old = row;
    const length = Math.max(old.length, column + 1);
    row = Array.from({ length }, (_, at) => (at === column ? text : (old[at] ?? "")));
    draft.edit(rows.with(index, row), !step || step !== draft.past.value.at(-1));
    step = draft.past.value.at(-1);
  }
  return { layer, label: `${layer.column} of ${shown.name}`, first, type, finish: type };
}

/** `scale` is in pixels to the millimetre. It sits under the shape, which follows each key. */
export function TextEditor({ scale, ...target }: Editing & { scale: number }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [[left, right], [top, bottom]] = shapeBounds([target.layer]);
  const { width: cardWidth = 0, height = 0 } = card.value?.deck ?? {};
  const width = Math.max(Math.min(right - left, cardWidth) * scale, MIN_WIDTH_PX);
  const isAbove = bottom > 0.7 * height;

  useLayoutEffect(() => {
    box.current?.focus({ preventScroll: true });
    box.current?.select();
  }, []);

  function finish(text: string) {
    if (!editing.value) return;
    editing.value = null;
    target.finish(text);
  }

  function onKeyDown(event: KeyboardEvent) {
    const isEnter = event.key === "Enter" && !event.shiftKey && !event.altKey;
    if (event.isComposing || !(isEnter || event.key === "Escape")) return;
    event.preventDefault();
    event.stopPropagation();
    finish(isEnter ? (box.current?.value ?? "") : target.first);
    focusCanvas();
  }

  return (
    <label
      class="text-editor"
      style={{
        left: `${((left + right) / 2) * scale - width / 2}px`,
        top: `${Math.max(isAbove ? top : bottom, 0) * scale}px`,
        width: `${width}px`,
        translate: isAbove ? "0 calc(-100% - 6px)" : "0 6px",
      }}
      onPointerDown={(event) => event.stopPropagation()}
      onDblClick={(event) => event.stopPropagation()}
    >
      <span>{target.label}</span>
      <textarea
        ref={box}
        rows={target.layer.kind === "TextBox" ? 3 : 1}
        defaultValue={target.first}
        onInput={(event) => target.type(event.currentTarget.value)}
        onBlur={(event) => finish(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}
