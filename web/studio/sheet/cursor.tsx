import { useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isImeKey } from "../../common/ime";
import { rowsToText, textToRows } from "./clipboard";
import type { Table } from "./table";

const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -1e9],
  End: [0, 1e9],
};

export function isTicked(cell: string): boolean {
  return /^\s*(true|yes|y|1|x|✓|✔|wahr|vrai)\s*$/i.test(cell);
}

/**
 * The text field that lies on the current cell and always has the grid's focus. Until editing
 * begins it is empty and unseen, so that typing, input methods and the clipboard all just work.
 */
export function Cursor(props: {
  table: Table;
  field: RefObject<HTMLTextAreaElement | null>;
  box: { left: string; top: string; width: string };
  opensUpward: boolean;
}) {
  const { table, field } = props;
  const spot = table.cursor.value;
  const column = table.columns.value[spot.column];
  const editing = table.editing.value;
  const isList = column?.type === "enum";
  /** A case is written once it is chosen; any other cell is written as it is typed. */
  const search = useSignal("");
  const moved = useSignal(0);
  const beforeTyping = useRef<{ text: string; arrivals: number } | null>(null);
  const cases = isList && editing ? matching(column.cases, search.value) : [];
  const current = search.value ? 0 : Math.max(0, cases.indexOf(table.text(spot)));
  const lit = cases.at((current + moved.value) % cases.length);

  useLayoutEffect(() => {
    if (editing) return;
    search.value = "";
    moved.value = 0;
    beforeTyping.current = null;
  }, [editing, spot]);

  function step(down: number, across: number, extend = false) {
    const from = extend ? table.corner.value : spot;
    table.select({ row: from.row + down, column: from.column + across }, extend);
  }

  function type(text: string) {
    if (!table.canEdit(column)) {
      if (field.current) field.current.value = "";
      return;
    }
    table.editing.value ??= "quick";
    if (isList) {
      search.value = text;
      moved.value = 0;
    } else {
      const isFirst = !beforeTyping.current;
      beforeTyping.current ??= { text: table.text(spot), arrivals: table.draft.arrivals.value };
      table.write(spot, [[text]], isFirst);
    }
  }

  function takeBackTyping() {
    const before = beforeTyping.current;
    // Undoing would also take back a change that has come from disk meanwhile.
    if (before?.arrivals === table.draft.arrivals.value) table.draft.undo();
    else if (before) table.write(spot, [[before.text]]);
  }

  function finish(down: number, across: number, chosen = lit ?? search.value) {
    if (isList && chosen && chosen !== table.text(spot)) table.write(spot, [[chosen]]);
    step(down, across);
  }

  function whileEditing({ key, shiftKey, altKey, ctrlKey }: KeyboardEvent): boolean {
    const move = key.startsWith("Arrow") ? MOVES[key] : undefined;
    if (key === "Escape") {
      takeBackTyping();
      step(0, 0);
    } else if (key === "Enter" && (shiftKey || altKey || ctrlKey) && !isList && field.current) {
      const { selectionStart, selectionEnd } = field.current;
      field.current.setRangeText("\n", selectionStart, selectionEnd, "end");
      type(field.current.value);
    } else if (key === "Enter") finish(1, 0);
    else if (key === "Tab") finish(0, shiftKey ? -1 : 1);
    else if (isList && move?.[0]) moved.value += move[0];
    else if (move && editing === "quick" && !shiftKey) finish(...move);
    else return false;
    return true;
  }

  function shortcut({ key, shiftKey }: KeyboardEvent): boolean {
    const { top } = table.range.value;
    const actions: Record<string, () => void> = {
      z: () => (shiftKey ? table.draft.redo() : table.draft.undo()),
      y: () => table.draft.redo(),
      a: () => table.selectRows(0, table.count.value - 1),
      d: () => table.fill((at) => table.text({ row: top, column: at })),
      s: () => {},
      enter: () => table.insertRow(),
      delete: () => table.removeRows(),
      home: () => table.select({ row: 0, column: 0 }),
      end: () => table.select({ row: table.count.value - 1, column: spot.column }),
    };
    const action = actions[key.toLowerCase()];
    if (!table.locked || /^(a|s|home|end)$/i.test(key)) action?.();
    return !!action;
  }

  function whileMoving(event: KeyboardEvent): boolean {
    const { key, shiftKey, altKey } = event;
    // AltGr, which types characters, comes as Ctrl with Alt.
    const far = (event.ctrlKey && !altKey) || event.metaKey;
    const move = MOVES[key];
    const across = spot.column + (shiftKey ? -1 : 1);
    if (far && shortcut(event)) return true;
    if (move && altKey) table.moveRows(move[0]);
    else if (move) step(move[0] * (far ? 1e9 : 1), move[1] * (far ? 1e9 : 1), shiftKey);
    else if (key === "Tab" && table.columns.value[across]) step(0, across - spot.column);
    else if (key === "Delete" || key === "Backspace") table.fill(() => "");
    else if (key === " " && column?.type === "bool") {
      table.write(spot, [[isTicked(table.text(spot)) ? "FALSE" : "TRUE"]]);
    } else if ((key === "Enter" || key === "F2") && table.canEdit(column)) {
      table.editing.value = "full";
    } else return false;
    return true;
  }

  function handleClipboard(event: ClipboardEvent) {
    if (editing || !event.clipboardData) return;
    event.preventDefault();
    if (event.type === "paste") {
      const text = event.clipboardData.getData("text/plain");
      if (text) table.paste(textToRows(text));
      return;
    }
    event.clipboardData.setData("text/plain", rowsToText(table.selected()));
    if (event.type === "cut") table.fill(() => "");
  }

  const text = table.text(spot);
  return (
    <div class={`cursor ${editing ? "editing" : ""}`} style={props.box}>
      <textarea
        ref={field}
        rows={1}
        aria-label={`${column?.name}, row ${spot.row + table.sheet.value.offset}: ${text}`}
        placeholder={editing ? text : ""}
        value={!editing ? "" : isList ? search.value : text}
        style={{ "--lines": editing ? text.split("\n").length : 1 }}
        spellcheck={column?.type === "text"}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (isImeKey(event)) return;
          if ((editing ? whileEditing : whileMoving)(event)) event.preventDefault();
        }}
        onBlur={() => editing && document.hasFocus() && finish(0, 0, search.value && lit)}
        onCopy={handleClipboard}
        onCut={handleClipboard}
        onPaste={handleClipboard}
      />
      {cases.length > 0 && (
        <div class={`cases ${props.opensUpward ? "upward" : ""}`} role="listbox">
          {cases.map((each) => (
            <div
              role="option"
              tabIndex={-1}
              aria-selected={each === lit}
              ref={(option) => void (each === lit && option?.scrollIntoView({ block: "nearest" }))}
              onMouseDown={(event) => {
                event.preventDefault();
                finish(0, 0, each);
              }}
            >
              {each}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}

function matching(cases: readonly string[], typed: string): string[] {
  const place = (each: string) => each.toLowerCase().indexOf(typed.trim().toLowerCase());
  const found = cases.filter((each) => place(each) >= 0);
  return typed ? found.sort((a, b) => place(a) - place(b) || a.length - b.length) : found;
}
