// The Play button, and what players have said of each row's cards.
import { computed } from "@preact/signals";
import type { SheetInfo } from "./protocol";
import { follow, post } from "./server";
import { decks, notify, project } from "./state";

const notes = follow("notes", []);

export async function play({ shared = false } = {}): Promise<void> {
  // A browser opens a tab only during the click itself.
  const tab = open();
  try {
    const address = await post(shared ? "play?shared" : "play");
    if (!tab) return notify(`The table is at ${address}`);
    tab.opener = null;
    tab.location.href = address;
  } catch (error) {
    tab?.close();
    notify(error as Error);
  }
}

const byRow = computed(() => {
  const rows = new Map<string, Map<number, string[]>>();
  for (const each of notes.value) {
    const deck = decks.value.find(({ name }) => name === each.deck);
    if (!deck) continue;
    const offset = project.value?.sheets.find(({ name }) => name === deck.sheet)?.offset ?? 0;
    const named = deck.cards.filter(([name]) => name === each.card);
    const same = named.find(([, , key]) => key === each.key) ?? named[0];
    // A card that has been renamed since is most likely still in its row.
    const row = same?.[1] ?? Number(each.row) - offset + 1;
    const text = `${each.player}${same ? "" : `, on ${each.card}`}: ${each.note}`;
    const own = rows.get(deck.sheet) ?? new Map<number, string[]>();
    rows.set(deck.sheet, own.set(row, [...(own.get(row) ?? []), text]));
  }
  return rows;
});

export const hasNotes = (sheet: SheetInfo) => byRow.value.has(sheet.name);

export function notesText(sheet: SheetInfo, row: number): string {
  return byRow.value.get(sheet.name)?.get(row)?.join("\n") ?? "";
}
