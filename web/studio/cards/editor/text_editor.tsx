// Editing a shape's text where it stands: its cell, or the script's string.
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { align } from "../../alignment";
import { drafts } from "../../drafts";
import type { LayerInfo } from "../../protocol";
import type { FileCell } from "../../rows";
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
    label: "Text in the script",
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
  let seen = draft.rows.value;
  const cell = {
    row: sheet.header + shown.row,
    column:
      columnsOf(sheet, seen, {}).find(({ name }) => name === layer.column)?.position ?? Infinity,
  };
  const row = seen[cell.row];
  if (sheet.locked || !row || cell.column >= (seen[sheet.header] ?? row).length) {
    refuse(
      sheet.locked
        ? `this sheet is read-only. ${sheet.locked}`
        : "type this cell in the sheet first",
    );
    return null;
  }
  const first = row[cell.column] ?? "";
  let step: unknown;

  /** The card and the column, wherever another program has moved them; null if one is gone. */
  function followed(): FileCell | null {
    if (draft?.header && draft.rows.value !== seen) {
      const { rows, columns } = align(seen, draft.rows.value, draft.header);
      seen = draft.rows.value;
      cell.row = rows.later[cell.row] ?? -1;
      cell.column = columns.later[cell.column] ?? -1;
    }
    return cell.row < 0 || cell.column < 0 ? null : { ...cell };
  }

  function type(text: string): void {
    if (!draft || !followed()) {
      refuse("this cell has been removed elsewhere; copy what you typed");
      return;
    }
    const old = seen[cell.row] ?? [];
    if (text === (old[cell.column] ?? "")) return;
    const length = Math.max(old.length, cell.column + 1);
    const cells = Array.from({ length }, (_, at) => (at === cell.column ? text : (old[at] ?? "")));
    seen = seen.with(cell.row, cells);
    draft.edit(seen, !step || step !== draft.past.value.at(-1));
    step = draft.past.value.at(-1);
  }

  draft.typingAt.set("canvas", () => (editing.value?.type === type ? followed() : null));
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
