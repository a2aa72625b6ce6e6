// Where a stack's cards lie. This agrees with `Spread.lay_out` in Python to the pixel.

import { clamp } from "../../common/dom";
import type { Pair, Side, SpreadInfo, StackInfo } from "../protocol";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A stack's size and its cards' top left corners within it, bottom card first. */
export interface Spreading {
  width: number;
  height: number;
  corners: Pair[];
}

/** A stack's box, and its cards' corners within it, in pixels. */
export interface Place extends Box, Spreading {
  card: Pair;
  /** Whether the whole box is marked on the felt, rather than the place of one card. */
  mat?: boolean;
}

export interface Seating {
  seats: number;
  viewer: number | null;
  cardSize: Pair;
}

export interface Layout {
  places: Map<string, Place>;
  /** Where each other seat's name goes. */
  plates: Map<number, Box>;
}

const MAX_STEP = 1.05;
/** In pixels. */
const SLIVER = 14;
// Keeps floor() from losing a pixel to a step like 8/96.
const ROUNDING = 1e-9;

export const DIRECTIONS: Record<Side, Pair> = {
  north: [0, 1],
  south: [0, -1],
  west: [1, 0],
  east: [-1, 0],
  center: [0, 0],
};

export function spreadOut(spread: SpreadInfo, count: number, card: Pair): Spreading {
  const offsets = offsetsOf(spread, count, card);
  const measure = (axis: 0 | 1) => {
    const along = offsets.map((offset) => offset[axis]);
    const [least, most] = [Math.min(0, ...along), Math.max(0, ...along)];
    const needed = card[axis] + most - least;
    const allotted = spread.size[axis] * card[axis];
    const inner = spread.locked ? allotted : spread.compact ? needed : Math.max(allotted, needed);
    let start = DIRECTIONS[spread.gravity][axis] < 0 ? inner - card[axis] - most : -least;
    if (spread.gravity === "center") start += Math.max(0, Math.floor((inner - needed) / 2));
    const margin = Math.floor((spread.margin?.[axis] ?? 0) * card[axis] + ROUNDING);
    return { length: inner + 2 * margin, start: margin + start };
  };
  const [across, down] = [measure(0), measure(1)];
  return {
    width: across.length,
    height: down.length,
    corners: offsets.map(([x, y]) => [across.start + x, down.start + y]),
  };
}

function offsetsOf({ gravity, size, step, fan }: SpreadInfo, count: number, card: Pair): Pair[] {
  const direction = DIRECTIONS[gravity];
  const plain = fan ? count - Math.max(0, Math.min(fan.cards, count) - 1) : count;
  const room = (size[direction[1] ? 1 : 0] - 1) / Math.max(1, plain - 1);
  const stepped = (from: Pair, towards: Pair, distance: number): Pair => [
    from[0] + towards[0] * Math.floor(distance * card[0] + ROUNDING),
    from[1] + towards[1] * Math.floor(distance * card[1] + ROUNDING),
  ];
  const inLine = (index: number) => stepped([0, 0], direction, index * clamp(room, ...step));
  return Array.from({ length: count }, (_, index) =>
    fan && index >= plain
      ? stepped(inLine(plain - 1), DIRECTIONS[fan.gravity], (index - plain + 1) * fan.step)
      : inLine(index),
  );
}

/** Spread a stack's cards about the middle of a box. */
export function fill(stack: StackInfo, box: Box, card: Pair): Place {
  const place = { ...box, x: Math.round(box.x), y: Math.round(box.y), card };
  const gaps = stack.spread.gravity === "center" ? 0 : stack.cards.length - 1;
  const step = gaps > 0 ? Math.min(card[0] * MAX_STEP, (box.width - card[0]) / gaps) : 0;
  const start = (box.width - card[0] - step * gaps) / 2;
  const top = Math.round((box.height - card[1]) / 2);
  const corners = stack.cards.map((_, index): Pair => [Math.round(start + step * index), top]);
  return { ...place, corners };
}

export const isWide = ([width, height]: Pair) => width > height * 1.1;

/** In the order of play, from the viewer's left. */
export function otherSeats({ seats, viewer }: Seating): number[] {
  const everyone = Array.from({ length: seats }, (_, n) => ((viewer ?? -1) + 1 + n) % seats);
  return everyone.filter((seat) => seat !== viewer);
}

/** The most cards that one press can reach, in a stack of `count`. */
export function pickable(spread: SpreadInfo, count: number): number {
  return spread.gravity === "center" ? Math.min(count, spread.fan?.cards ?? 1) : count;
}

export function contains(box: Box, [x, y]: Pair): boolean {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

export function overlap(a: Box, b: Box): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}

export function centre(box: Box): Pair {
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Whether enough of a card shows to be told from its neighbours and pressed. */
export function isInReach(place: Place | undefined, index: number): boolean {
  const corner = place?.corners[index];
  if (!place || !corner) return false;
  const [x, y] = corner;
  const isClear = ([left, top]: Pair) => Math.max(Math.abs(left - x), Math.abs(top - y)) >= SLIVER;
  const inside =
    x > -SLIVER && y > -SLIVER && x + SLIVER <= place.width && y + SLIVER <= place.height;
  return inside && place.corners.slice(index + 1).every(isClear);
}
