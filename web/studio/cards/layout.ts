// Where the gallery puts its cards. Lengths are pixels, and `scale` is pixels to the millimetre.
import type { DeckInfo, Side } from "../protocol";
import type { Card } from "../state";

export const GAP = 16;
export const SIDE_GAP = 6;
export const CAPTION_HEIGHT = 26;
export const HEADING_HEIGHT = 38;

export interface ViewOptions {
  sides: Side[];
  guides: boolean;
}

/** A deck's heading, or a line of its cards. */
interface Line {
  top: number;
  height: number;
  deck: DeckInfo;
  cards: Card[];
}

/** The size in mm of a card as it is shown. */
export function shownSize(
  { width, height, bleed }: DeckInfo,
  { guides }: ViewOptions,
): [number, number] {
  return guides ? [width + 2 * bleed, height + 2 * bleed] : [width, height];
}

/** The scale nearest to the wanted one at which a deck's cards fill a line. */
export function scaleToFill(
  deck: DeckInfo,
  lineWidth: number,
  wanted: number,
  options: ViewOptions,
): number {
  const width = shownSize(deck, options)[0] * options.sides.length;
  const gaps = GAP + SIDE_GAP * (options.sides.length - 1);
  const across = Math.round((lineWidth - GAP) / (width * wanted + gaps));
  return across < 2 ? wanted : Math.floor((lineWidth - GAP) / across - gaps) / width;
}

export function layOutLines(
  shown: Card[],
  lineWidth: number,
  scale: number,
  options: ViewOptions,
): Line[] {
  const lines: Line[] = [];
  const add = (deck: DeckInfo, height: number, cards: Card[]) => {
    const last = lines.at(-1);
    lines.push({ top: last ? last.top + last.height : 0, height, deck, cards });
  };
  for (const card of shown) {
    const [width, height] = shownSize(card.deck, options);
    const tile = (width * scale + SIDE_GAP) * options.sides.length - SIDE_GAP;
    const across = Math.floor((lineWidth - GAP + 0.5) / (tile + GAP));
    const last = lines.at(-1);
    if (last?.deck !== card.deck) add(card.deck, HEADING_HEIGHT, []);
    if (last?.deck === card.deck && last.cards.length < across) last.cards.push(card);
    else add(card.deck, height * scale + CAPTION_HEIGHT + GAP / 2, [card]);
  }
  return lines;
}
