// The sheet's keyboard, while no cell is being edited.
import { shortcutKey } from "../../common/shortcuts";
import type { SheetModel } from "./model";

type Key = Pick<KeyboardEvent, "key" | "code" | "shiftKey" | "altKey" | "ctrlKey" | "metaKey">;

const TO_EDGE = 1e9;

/** Rows down and columns across. */
export const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -TO_EDGE],
  End: [0, TO_EDGE],
};

/** Returns whether the key was used. */
export function handleKey(model: SheetModel, event: Key): boolean {
  const { key, shiftKey, altKey } = event;
  const cursor = model.cursor.value;
  // AltGr, which types characters, comes as Ctrl with Alt.
  const command = (event.ctrlKey && !altKey) || event.metaKey;
  const distance = command ? TO_EDGE : 1;
  const move = MOVES[key];
  const tabStep = shiftKey ? -1 : 1;
  if (command && handleShortcut(model, event)) return true;
  if (key === "Enter" || key === "F2") return model.startEditing();
  if (move && altKey) model.moveRows(move[0]);
  else if (move) model.moveBy(move[0] * distance, move[1] * distance, shiftKey);
  else if (key === "Tab" && model.columns.value[cursor.column + tabStep]) model.tab(tabStep);
  else if (key === "Delete" || key === "Backspace") model.fill(() => "");
  else if (key === " " && model.columns.value[cursor.column]?.type === "bool") model.toggle(cursor);
  else return false;
  return true;
}

function handleShortcut(model: SheetModel, event: Key): boolean {
  const key = shortcutKey(event);
  const lastRow = model.count.value - 1;
  const actions: Record<string, () => void> = {
    z: () => (event.shiftKey ? model.draft.redo() : model.draft.undo()),
    y: () => model.draft.redo(),
    a: () => model.selectRows(0, lastRow),
    d: () => model.fill((column) => model.text({ row: model.range.value.top, column })),
    s: () => {},
    Enter: () => model.insertRow(),
    Delete: () => model.removeRows(),
    Home: () => model.select({ row: 0, column: 0 }),
    End: () => model.select({ row: lastRow, column: model.cursor.value.column }),
  };
  const action = actions[key];
  if (!model.locked || ["a", "Home", "End"].includes(key)) action?.();
  return !!action;
}
