// Read-only columns beside a sheet's rows: counts of cards, players' notes and playtest effects.
import { computed } from "@preact/signals";
import type { SheetInfo } from "../protocol";
import { subscribe } from "../server";
import { cards, decks, playtest, project } from "../state";
import type { ComputedColumns } from "./columns";

/** By sheet, then by row, which counts from 1 under the header. */
type ByRow<Value> = Map<string, Map<number, Value[]>>;

const playerNotes = subscribe("notes", []);

const copies = computed(() =>
  groupByRow(cards.value.map((card) => [card.deck.sheet, card.row, card])),
);

const notes = computed(() =>
  groupByRow(
    playerNotes.value.flatMap((note): [string, number, string][] => {
      const deck = decks.value.find(({ name }) => name === note.deck);
      if (!deck) return [];
      const offset = project.value?.sheets.find(({ name }) => name === deck.sheet)?.offset ?? 0;
      const named = deck.cards.filter(([name]) => name === note.card);
      const card = named.find(([, , key]) => key === note.key) ?? named[0];
      // A card that has been renamed since is most likely still in its row.
      const row = card?.[1] ?? Number(note.row) - offset + 1;
      return [[deck.sheet, row, `${note.player}${card ? "" : `, on ${note.card}`}: ${note.note}`]];
    }),
  ),
);

const effects = computed(() =>
  groupByRow(
    cards.value.flatMap(({ deck, row, key }) => {
      const effect = playtest.value?.cards[`${deck.name}:${key}`];
      return effect ? [[deck.sheet, row, effect] as const] : [];
    }),
  ),
);

export function computedColumns({ name }: SheetInfo): ComputedColumns {
  const columns: ComputedColumns = {
    cards: (row) => `${copies.value.get(name)?.get(row)?.length ?? ""}`,
  };
  if (notes.value.has(name)) columns.notes = (row) => notesText(name, row);
  if (playtest.value && effects.value.has(name)) columns.playtest = (row) => effectText(name, row);
  return columns;
}

export function notesText(sheet: string, row: number): string {
  return notes.value.get(sheet)?.get(row)?.join("\n") ?? "";
}

/** A row that makes several cards shows the one furthest from average. */
function effectText(sheet: string, row: number): string {
  const all = effects.value.get(sheet)?.get(row);
  if (!all) return "";
  const [share, flag] = all.reduce((a, b) => (Math.abs(a[0]) > Math.abs(b[0]) ? a : b));
  const points = `${share < 0 ? "-" : "+"}${Math.abs(100 * share).toFixed(1)}`;
  return flag ? `${flag} ${points}` : points;
}

function groupByRow<Value>(entries: (readonly [string, number, Value])[]): ByRow<Value> {
  const sheets: ByRow<Value> = new Map();
  for (const [sheet, row, value] of entries) {
    const rows = sheets.get(sheet) ?? new Map<number, Value[]>();
    const values = rows.get(row) ?? [];
    values.push(value);
    sheets.set(sheet, rows.set(row, values));
  }
  return sheets;
}
