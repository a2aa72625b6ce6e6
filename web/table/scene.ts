// The scene as the page holds it: merging the server's changes, and finding cards by id.
import type { CardInfo, IdChanges, SceneInfo, StackChanges, StackInfo } from "./protocol";

/** In a stack it has an `id`, and `was` is the id that this replaced. */
export type Card = CardInfo & { id?: number; was?: number };
export type Stacks = Record<string, Omit<StackInfo, "cards"> & { cards: Card[] }>;
export type Scene = SceneInfo & { stacks: Stacks };

/** A stack, and perhaps one of its cards; or else a player, with no stack. */
export interface Target {
  stack: string;
  index?: number;
  seat?: number;
}

/** The table away from any stack that can be seen. */
export const BACKGROUND: Target = { stack: "" };

/** A card, with those above it, as they were picked up. */
export interface CardRef {
  stack: string;
  index: number;
  count: number;
  card: Card;
}

/** A drop that is shown before the server has answered. */
export interface Prediction {
  cards: CardRef;
  onto: string;
}

export const isHidden = (card: CardInfo) => card.label === undefined;

/** `names` are given when stacks have come or gone. */
export function applyChanges(
  stacks: Stacks,
  changes: StackChanges,
  ids: IdChanges = {},
  names?: string[] | null,
): Stacks {
  const merged = Object.keys({ ...changes, ...ids }).map((name) => {
    const stack = { ...stacks[name], ...changes[name] };
    const own = ids[name] ?? stacks[name]?.cards.map(({ id, was }) => [id, was]);
    const cards = stack.cards?.map((card, index) => {
      const [id, was] = own?.[index] ?? [];
      return { ...card, id, was: was ?? undefined };
    });
    return [name, { ...stack, cards }];
  });
  const all = { ...stacks, ...Object.fromEntries(merged) };
  return names ? Object.fromEntries(names.map((name) => [name, all[name]])) : all;
}

/** Where the card is in its stack now, or -1. */
export function indexOf(stacks: Stacks, { stack, card }: CardRef): number {
  const isSame = ({ id, was }: Card) => card.id === id || card.id === was;
  return card.id === undefined ? -1 : (stacks[stack]?.cards ?? []).findIndex(isSame);
}

export function applyPrediction(stacks: Stacks, { cards, onto }: Prediction): Stacks {
  const [source, target, first] = [stacks[cards.stack], stacks[onto], indexOf(stacks, cards)];
  if (!source || !target || source === target || first < 0) return stacks;
  const moved = source.cards.slice(first, first + cards.count);
  return {
    ...stacks,
    [cards.stack]: { ...source, cards: source.cards.toSpliced(first, cards.count) },
    [onto]: { ...target, cards: [...target.cards, ...moved] },
  };
}
