import { effect, untracked } from "@preact/signals";
import { cards, chooseRow, chosenCard } from "../state";
import type { SheetModel } from "./model";

/** Once the cursor has moved, keep the canvas on its row's card. The result stops this. */
export function showCardOfCursor(model: SheetModel): () => void {
  const first = model.cursor.peek();
  let seen = first;

  return effect(() => {
    const [cell, isTyping] = [model.cursor.value, model.editing.value];
    // A row that is typed or pasted in gets its cards a moment later.
    cards.value;
    const isWaiting = cell !== first && (isTyping || chosenCard.peek() === null);
    if (cell === seen && !isWaiting) return;
    seen = cell;
    untracked(() => chooseRow(model.sheet.value.name, model.bodyRow(cell.row) + 1));
  });
}
