// Cards have no ids, so which card went where is worked out from two successive scenes.
import type { Card } from "../protocol";

export interface Lying {
  stack: string;
  index: number;
  card: Card;
}

type Key = (lying: Lying) => string | false;

export const isHidden = (card: Card) => card.label === undefined;

/** For each card of `after` that was on the table, which of `before` it is. */
export function match<Old extends Lying>(before: Old[], after: Lying[]): Map<Lying, Old> {
  const matched = new Map<Lying, Old>();
  const gone = new Set(before);
  const pair = (key: Key, suits = (_old: Old, _now: Lying) => true) => {
    const waiting = new Map<string | false, Old[]>();
    for (const old of gone) waiting.set(key(old), [...(waiting.get(key(old)) ?? []), old]);
    waiting.delete(false);
    for (const now of after) {
      if (matched.has(now)) continue;
      const old = waiting.get(key(now))?.find((each) => gone.has(each) && suits(each, now));
      if (!old) continue;
      matched.set(now, old);
      gone.delete(old);
    }
  };
  const spot: Key = ({ stack, index }) => `${index} ${stack}`;
  const any: Key = () => "any";

  pair(({ stack, card }) => card.at !== undefined && `${card.at} ${card.picture} ${stack}`);
  pair(spot, (old, now) => old.card.picture === now.card.picture);
  pair(({ stack, card }) => `${card.picture} ${stack}`);
  pair(({ card }) => !isHidden(card) && card.picture);
  // Turned over where it lies.
  pair(spot, (old, now) => isHidden(old.card) !== isHidden(now.card));
  // From the stacks that lost cards to those that gained. A face never turns into another.
  pair(any, (old, now) => isHidden(old.card) !== isHidden(now.card));
  pair(any, (old, now) => isHidden(old.card) && isHidden(now.card));
  // Redrawn by its designer.
  pair(spot);
  return matched;
}
