// The latest playtest, and each row's figure in it.
import { computed } from "@preact/signals";
import type { PlaytestStatus, SheetInfo } from "./protocol";
import { follow } from "./server";
import { cards } from "./state";

type Effect = PlaytestStatus["cards"][string];

export const playtest = follow("playtest", null);

/** By sheet and row. A row that makes several cards shows the one furthest from average. */
const effects = computed(() => {
  const sheets = new Map<string, Map<number, Effect>>();
  const measured = playtest.value?.cards;
  for (const { deck, row, key } of measured ? cards.value : []) {
    const effect = measured?.[`${deck.name}:${key}`];
    if (!effect) continue;
    const rows = sheets.get(deck.sheet) ?? new Map<number, Effect>();
    if (Math.abs(effect[0]) >= Math.abs(rows.get(row)?.[0] ?? 0)) rows.set(row, effect);
    sheets.set(deck.sheet, rows);
  }
  return sheets;
});

const measuredSheets = computed(() => [...effects.value.keys()].join("\n"));

export function isMeasured(sheet: SheetInfo): boolean {
  return measuredSheets.value.split("\n").includes(sheet.name);
}

export function effectText(sheet: SheetInfo, row: number): string {
  const [share, flag] = effects.value.get(sheet.name)?.get(row) ?? [];
  if (share === undefined) return "";
  const points = `${share < 0 ? "-" : "+"}${Math.abs(100 * share).toFixed(1)}`;
  return flag ? `${flag} ${points}` : points;
}
