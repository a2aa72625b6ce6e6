import { effect, untracked } from "@preact/signals";
import { align } from "../../alignment";
import { drafts } from "../../drafts";
import type { Rows } from "../../protocol";
import { headerRow } from "../../rows";
import { type Card, cards, chooseRow, chosenCard, project } from "../../state";
import { card } from "./session";

/** Keep the canvas on its card when another program moves that row. The result stops this. */
export function followShownCard(): () => void {
  let seen: { shown: Card; rows: Rows; reloads: number; cards: Card[] } | null = null;
  /** A file arrives before its cards, so its row is chosen again when they come. */
  let moved: { sheet: string; row: number; index: number | null } | null = null;

  return effect(() => {
    const [before, shown] = [seen, card.value];
    const sheet = project.value?.sheets.find(({ name }) => name === shown?.deck.sheet);
    const draft = sheet && drafts.value.get(sheet.file);
    seen = null;
    if (!shown || !sheet || !draft?.header) return;
    const [rows, header] = [draft.rows.value, draft.header];
    seen = { shown, rows, reloads: draft.reloads.value, cards: cards.value };
    if (before?.shown.deck.sheet !== sheet.name) return;
    const [isReload, hasNewCards] = [before.reloads !== seen.reloads, before.cards !== seen.cards];
    untracked(() => {
      if (moved?.index !== chosenCard.value) moved = null;
      if (isReload) {
        const was = moved?.row ?? before.shown.row;
        const place = align(before.rows, rows, header).rows.later[
          headerRow(before.rows, header) + was
        ];
        const row = (place ?? -1) - headerRow(rows, header);
        if (row > 0 && row !== was) moved = { sheet: sheet.name, row, index: null };
      }
      if (!moved || !(isReload || hasNewCards)) return;
      chooseRow(moved.sheet, moved.row);
      moved = hasNewCards ? null : { ...moved, index: chosenCard.value };
    });
  });
}
