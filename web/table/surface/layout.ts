// Where a stack and its cards lie. The viewer's own hand is on the screen, and the rest on the table.

import { clamp } from "../../common/dom";
import { type Box, centre } from "../board/geometry";
import type { CardInfo, Pair, PlacementInfo } from "../protocol";
import { boxAround, boxAt, PIXELS_PER_MM, pixels, plus, type Space, times } from "./space";

export interface Laid {
  box: Box;
  cards: Box[];
}

const CARD_GAP = 4 * PIXELS_PER_MM;
const FAN_STEP = 0.3;
const MAX_FAN = 420 * PIXELS_PER_MM;
/** Another player's hand is a small fan in the corner of their mat. */
const SMALL_HAND = { height: 25 * PIXELS_PER_MM, width: 110 * PIXELS_PER_MM, inset: 16 };
const HAND_PADDING = 8;

export function trueSize(space: Space, card: CardInfo): Pair {
  return pixels(space.info.shapes[card.shape ?? 0]?.size ?? [63.5, 88.9]);
}

export function layOnTable(space: Space, placement: PlacementInfo, cards: CardInfo[]): Laid {
  const { kind, seat, fanned, number = 1 } = placement;
  const [middle, sizes] = [space.point(placement), cards.map((card) => trueSize(space, card))];
  const box = boxAt(middle, pixels(placement.size));
  const inLine = (first: Pair, step: number, factor = 1) =>
    sizes.map((size, n) => boxAt(plus(first, [n * step, 0]), times(size, factor)));
  const gaps = Math.max(1, cards.length - 1);
  if (kind === "area" || kind === "middle") {
    const loose = cards.map(({ mm, at = [0.5, 0.5] }, n) => {
      const [width, height] = sizes[n] as Pair;
      const [x, y] = [box.x + at[0] * (box.width - width), box.y + at[1] * (box.height - height)];
      return mm ? boxAt(space.point({ seat, at: mm }), [width, height]) : { x, y, width, height };
    });
    return { box, cards: loose };
  }
  if (kind === "hand") {
    const { width, height, inset } = SMALL_HAND;
    const [mat, factor] = [space.mat(seat ?? 0), height / box.height];
    const each = box.width * factor;
    const step = Math.min(each * 0.55, (width - each) / gaps);
    const span = each + step * Math.max(0, cards.length - 1);
    const fan = { x: mat.x + mat.width - inset - span, y: mat.y - 10, width: span, height };
    return { box: fan, cards: inLine([fan.x + each / 2, centre(fan)[1]], step, factor) };
  }
  if (kind === "row") {
    const each = (box.width + CARD_GAP) / number - CARD_GAP;
    const step = Math.min(each + CARD_GAP, (box.width - each) / gaps);
    return { box, cards: inLine([box.x + each / 2, middle[1]], step) };
  }
  const fan = inLine(middle, fanned ? Math.min(box.width * FAN_STEP, MAX_FAN / gaps) : 0);
  return { box: fanned ? boxAround([box, ...fan]) : box, cards: fan };
}

/** Along the bottom of the screen. Pieces keep their sizes relative to each other. */
export function layInHand(space: Space, placement: PlacementInfo, cards: CardInfo[], screen: Pair) {
  const usual = pixels(placement.size);
  const tallest = clamp(
    Math.min(screen[1] * (screen[0] > screen[1] ? 0.18 : 0.21), screen[0] * 0.3),
    56,
    200,
  );
  const factor = Math.min(tallest / usual[1], 1.25);
  const height = Math.floor(usual[1] * factor);
  const sizes = cards.map((card) => {
    const size = trueSize(space, card);
    return times(size, Math.min(factor, height / size[1]));
  });
  const natural = sizes.reduce((sum, [width]) => sum + width + 5, -5);
  const last = sizes.at(-1)?.[0] ?? 0;
  const span = Math.min(natural, screen[0] - 4 * HAND_PADDING);
  const squeeze = span < natural ? (span - last) / (natural - last) : 1;
  const width = Math.min(Math.max(span, 280) + 2 * HAND_PADDING, screen[0] - HAND_PADDING);
  const tall = height + 2 * HAND_PADDING;
  const box = boxAt([screen[0] / 2, screen[1] - tall / 2], [width, tall]);
  let left = (screen[0] - span) / 2;
  const boxes = sizes.map((size) => {
    const card = boxAt([left + size[0] / 2, centre(box)[1]], size);
    left += (size[0] + 5) * squeeze;
    return card;
  });
  return { box, cards: boxes };
}
