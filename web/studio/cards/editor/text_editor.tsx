// Editing a shape's text where it stands: its cell, or the script's string.
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { align } from "../../alignment";
import { type Draft, drafts } from "../../drafts";
import type { LayerInfo, Rows, SheetInfo } from "../../protocol";
import type { FileCell } from "../../rows";
import { columnsOf } from "../../sheet/columns";
import { type Card, project } from "../../state";
import { focusCanvas, reveal } from "./commands";
import { endsEditing, holdTyping, type Typed } from "./early_typing";
import { isShape, type Shape, shapeBounds } from "./geometry";
import { abandon, card, gesturesFromNow, refuse, whenReady } from "./session";

interface Editing {
  layer: Shape;
  label: string;
  first: string;
  type(text: string): void;
  finish(text: string): void;
}

const MIN_WIDTH_PX = 190;

export const editing = signal<(Editing & { typed: Typed }) | null>(null);

/** `find` is asked once the layers are known. What is typed until then is kept for the text. */
export function editText(find: () => LayerInfo | undefined): void {
  const [release, cellOf] = [holdTyping(), cellsOfShownCard()];

  function textOf(layer: Shape): Editing | null {
    reveal(layer);
    if (layer.text !== null) return scriptText(layer, layer.text);
    if (layer.column) return cellOf(layer);
    if (layer.kind.startsWith("Text")) refuse("this text is worked out; change its formula");
    return null;
  }

  whenReady(() => {
    const layer = find();
    const target = layer && isShape(layer) ? textOf(layer) : null;
    const typed = release(target?.first ?? "");
    if (!target) return;
    if (typed.isFinished) return target.finish(typed.text);
    editing.value = { ...target, typed };
    if (typed.text !== target.first) target.type(typed.text);
  });
}

function scriptText(layer: Shape, first: string): Editing {
  const { tryOut, perform } = gesturesFromNow();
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

/** The card and its row are taken now, since either may change before the layer is known. */
function cellsOfShownCard(): (layer: Shape) => Editing | null {
  const shown = card.value;
  const sheet = project.value?.sheets.find(({ name }) => name === shown?.deck.sheet);
  const draft = sheet && drafts.value.get(sheet.file);
  if (!shown || !sheet || !draft) return () => null;
  const rows = draft.rows.value;
  return (layer) => cellText(layer, shown, sheet, draft, rows);
}

function cellText(
  layer: Shape,
  shown: Card,
  sheet: SheetInfo,
  draft: Draft,
  rows: Rows,
): Editing | null {
  let seen = rows;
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
    if (draft.header && draft.rows.value !== seen) {
      const { rows, columns } = align(seen, draft.rows.value, draft.header);
      seen = draft.rows.value;
      cell.row = rows.later[cell.row] ?? -1;
      cell.column = columns.later[cell.column] ?? -1;
    }
    return cell.row < 0 || cell.column < 0 ? null : { ...cell };
  }

  function type(text: string): void {
    if (!followed()) {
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
export function TextEditor({ scale, typed, ...target }: Editing & { scale: number; typed: Typed }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [[left, right], [top, bottom]] = shapeBounds([target.layer]);
  const { width: cardWidth = 0, height = 0 } = card.value?.deck ?? {};
  const width = Math.max(Math.min(right - left, cardWidth) * scale, MIN_WIDTH_PX);
  const isAbove = bottom > 0.7 * height;

  useLayoutEffect(() => {
    box.current?.focus({ preventScroll: true });
    box.current?.setSelectionRange(...typed.selection);
  }, []);

  function finish(text: string) {
    if (!editing.value) return;
    editing.value = null;
    target.finish(text);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!endsEditing(event)) return;
    event.preventDefault();
    event.stopPropagation();
    finish(event.key === "Enter" ? (box.current?.value ?? "") : target.first);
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
        defaultValue={typed.text}
        onInput={(event) => target.type(event.currentTarget.value)}
        // A visit to another program leaves it open, for the typing that follows.
        onBlur={(event) => document.hasFocus() && finish(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}
