// A table with loose stacks fills the screen: others along the top, then piles and open felt, then one's own.

import { clamp } from "../../common/dom";
import type { Pair } from "../protocol";
import type { Stacks } from "../scene";
import {
  type Box,
  fill,
  INSET,
  isWide,
  type Layout,
  otherSeats,
  type Place,
  type Seating,
} from "./geometry";

const PLATE_HEIGHT = 36;
const LABEL_HEIGHT = 14;
const MAX_CARD_WIDTH = 150;
const MIN_CARD_WIDTH = 16;
const MIN_SEAT_WIDTH = 170;

export function planLoose(stacks: Stacks, seating: Seating, screen: Pair): Layout {
  const widest = Math.min(MAX_CARD_WIDTH, screen[0] / (isWide(screen) ? 8 : 4.3));
  for (let width = Math.floor(widest); ; width -= 2) {
    const { fits, ...layout } = attempt(stacks, seating, screen, width);
    if (fits || width <= MIN_CARD_WIDTH) return layout;
  }
}

function attempt(stacks: Stacks, seating: Seating, screen: Pair, cardWidth: number) {
  const { viewer, cardSize } = seating;
  const sized = (scale: number): Pair => {
    const width = Math.max(8, Math.round(cardWidth * scale));
    return [width, Math.round((width * cardSize[1]) / cardSize[0])];
  };
  const card = sized(1);
  const gap = clamp(Math.round(cardWidth * 0.12), 6, 16);
  const width = screen[0] - 2 * gap;
  const tall = ([across, down]: Pair) => down + 2 * Math.round(across * INSET);
  const places = new Map<string, Place>();
  const plates = new Map<number, Box>();
  const put = (owner: number | null, loose: boolean, box: Box, size: Pair) => {
    for (const [name, stack] of Object.entries(stacks)) {
      if (stack.owner === owner && !!stack.loose === loose)
        places.set(name, fill(stack, box, size));
    }
  };

  const others = otherSeats(seating);
  const rows = Math.ceil(others.length / Math.max(1, Math.floor(width / MIN_SEAT_WIDTH)));
  const perRow = Math.ceil(others.length / Math.max(1, rows));
  const small = sized(others.length === 1 ? 0.75 : rows > 1 ? 0.5 : 0.62);
  const cell = (width + gap) / Math.max(1, perRow) - gap;
  const rowHeight = PLATE_HEIGHT + tall(small) + gap;
  others.forEach((seat, n) => {
    const row = Math.floor(n / perRow);
    const missing = Math.max(0, (row + 1) * perRow - others.length);
    const [x, top] = [gap + ((n % perRow) + missing / 2) * (cell + gap), gap + row * rowHeight];
    const [y, height] = [top + PLATE_HEIGHT, tall(small)];
    const hand = clamp(cell * 0.28, small[0] * 1.25, small[0] * 3);
    plates.set(seat, { x, y: top, width: cell, height: PLATE_HEIGHT });
    put(seat, true, { x, y, width: cell - hand - gap / 2, height }, small);
    put(seat, false, { x: x + cell - hand, y, width: hand, height }, small);
  });

  const top = gap + rows * rowHeight;
  let bottom = screen[1] - gap;
  if (viewer !== null) {
    const [height, share] = [tall(card), isWide(screen) ? Math.round(width * 0.54) : width];
    put(viewer, false, { x: gap + width - share, y: bottom - height, width: share, height }, card);
    if (!isWide(screen)) bottom -= height + gap / 2;
    const area = isWide(screen) ? width - share - gap : width;
    put(viewer, true, { x: gap, y: bottom - height, width: area, height }, card);
    bottom -= height + gap;
  }

  const piles = Object.entries(stacks).filter(([, { owner, loose }]) => owner === null && !loose);
  const [across, down] = [card[0] + gap, card[1] + gap + LABEL_HEIGHT];
  const columns = clamp(Math.floor((width * 0.56) / across), 1, piles.length);
  const needed = Math.ceil(piles.length / columns) * down - gap;
  const first = top + Math.max(0, bottom - top - needed) / 2;
  piles.forEach(([name, stack], n) => {
    const [x, y] = [gap + (n % columns) * across, first + Math.floor(n / columns) * down];
    places.set(name, fill(stack, { x, y, width: card[0], height: card[1] }, card));
  });
  const left = gap + columns * across;
  put(null, true, { x: left, y: top, width: gap + width - left, height: bottom - top }, card);
  return { places, plates, fits: bottom - top >= Math.max(needed, tall(card) * 1.2) };
}
