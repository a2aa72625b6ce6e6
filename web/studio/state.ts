import { batch, computed, effect, signal } from "@preact/signals";
import { readStoredJson, writeStored } from "../common/storage";
import type { CellInfo, DeckInfo, ProblemInfo, SourcePlace, SpanInfo } from "./protocol";
import { listen, subscribe } from "./server";

export interface Card {
  index: number;
  name: string;
  row: number;
  key: string;
  deck: DeckInfo;
}

const NOTICE_MS = 5000;

export const welcome = subscribe("welcome", null);
export const project = subscribe("project", null);
export const decks = subscribe("decks", []);
export const stale = subscribe("stale", false);
export const problems = subscribe("problems", []);
export const rules = subscribe("rules", null);
export const badges = subscribe("badges", null);
export const playtest = subscribe("playtest", null);
export const checking = subscribe("checking", true);

/** The problems, with the cards that stop at one word as one. */
export const listedProblems = computed(() => {
  const groups = new Map<unknown, ProblemInfo>();
  for (const problem of problems.value) {
    const first = groups.get(problem.word);
    groups.set(problem.word || problem, first ? { ...first, cards: first.cards + 1 } : problem);
  }
  return [...groups.values()];
});

export const cards = computed<Card[]>(() =>
  decks.value
    .flatMap((deck) => deck.cards.map(([name, row, key]) => ({ name, row, key, deck })))
    .map((card, index) => ({ ...card, index })),
);

/** A choice that this browser remembers. */
export function preference<Value>(name: string, first: Value) {
  const key = `preference ${name}`;
  const chosen = signal(readStoredJson<Value>(key) ?? first);
  effect(() => void writeStored(key, JSON.stringify(chosen.value)));
  return chosen;
}

export const panes = preference("panes", { Script: true, Cards: true, Sheet: true });
export const openText = signal("");
export const openSheet = signal("");
export const chosenCard = signal<number | null>(null);
/** Each pane scrolls to these when they are set, and then clears them. */
export const wantedSpan = signal<SpanInfo | null>(null);
export const wantedCell = signal<CellInfo | null>(null);

export function goTo({ span, cell }: SourcePlace): void {
  batch(() => {
    if (span && project.value?.texts.includes(span.file)) {
      openText.value = span.file;
      wantedSpan.value = span;
    }
    if (cell) {
      openSheet.value = cell.sheet;
      wantedCell.value = cell;
    }
  });
}

/** Show a row's cards, unless one of them is the chosen card already. */
export function chooseRow(sheet: string, row: number): void {
  const fromRow = (card?: Card) => card?.deck.sheet === sheet && card.row === row;
  if (fromRow(cards.peek()[chosenCard.peek() ?? -1])) return;
  chosenCard.value = cards.peek().find(fromRow)?.index ?? null;
}

export const notices = signal<{ text: string; failed: boolean }[]>([]);

export function notify(what: string | Error): void {
  const failed = what instanceof Error;
  const notice = { text: failed ? what.message : what, failed };
  notices.value = [...notices.peek().filter(({ text }) => text !== notice.text), notice].slice(-4);
  const dismiss = () => {
    notices.value = notices.value.filter((each) => each !== notice);
  };
  setTimeout(dismiss, NOTICE_MS * (failed ? 2 : 1));
}

listen("notice", notify);
