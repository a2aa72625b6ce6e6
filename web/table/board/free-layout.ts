// A free table fills the screen: others along the top, then piles and open felt, then one's own.
import { clamp } from "../../common/dom";
import type { Pair, Stack } from "../protocol";
import type { Place } from "./area";
import type { Box } from "./geometry";
import type { Layout, Seating, Stacks } from "./layout";

const PLATE_HEIGHT = 36;
const LABEL_HEIGHT = 14;
const WIDEST_CARD = 150;
const NARROWEST_CARD = 16;
const NARROWEST_SEAT = 170;
/** Between a loose stack's edge and its cards, in card widths. */
const INSET = 0.07;
const WIDEST_STEP = 1.05;

/** The box within which the top left corners of a loose stack's cards may lie. */
export function leeway({ x, y, width, height, card }: Box & { card: Pair }): Box {
  const inset = Math.round(card[0] * INSET);
  const [across, down] = [width - card[0] - 2 * inset, height - card[1] - 2 * inset];
  return { x: x + inset, y: y + inset, width: Math.max(1, across), height: Math.max(1, down) };
}

export function planFree(stacks: Stacks, seating: Seating, screen: Pair): Layout {
  const widest = Math.min(WIDEST_CARD, screen[0] / (isWide(screen) ? 8 : 4.3));
  for (let width = Math.floor(widest); ; width -= 2) {
    const { fits, ...layout } = attempt(stacks, seating, screen, width);
    if (fits || width <= NARROWEST_CARD) return layout;
  }
}

export const isWide = ([width, height]: Pair) => width > height * 1.1;

function attempt(stacks: Stacks, seating: Seating, screen: Pair, cardWidth: number) {
  const { seats, viewer, cardSize } = seating;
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

  const everyone = Array.from({ length: seats }, (_, n) => ((viewer ?? -1) + 1 + n) % seats);
  const others = everyone.filter((seat) => seat !== viewer);
  const rows = Math.ceil(others.length / Math.max(1, Math.floor(width / NARROWEST_SEAT)));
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

/** Spread a stack's cards about the middle of a box, or where they lie if it is loose. */
export function fill(stack: Stack, box: Box, card: Pair): Place {
  const place = { ...box, x: Math.round(box.x), y: Math.round(box.y), card };
  const room = leeway({ ...box, x: 0, y: 0, card });
  const gaps = stack.spread.gravity === "center" ? 0 : stack.cards.length - 1;
  const step = gaps > 0 ? Math.min(card[0] * WIDEST_STEP, (box.width - card[0]) / gaps) : 0;
  const start = (box.width - card[0] - step * gaps) / 2;
  const corners = stack.cards.map(({ at = [0.5, 0.5] }, index): Pair => {
    const [x, y] = stack.loose
      ? [room.x + at[0] * room.width, room.y + at[1] * room.height]
      : [start + step * index, (box.height - card[1]) / 2];
    return [Math.round(x), Math.round(y)];
  });
  return { ...place, corners };
}
