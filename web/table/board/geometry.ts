// Where a stack's cards lie. This agrees with `Spread.lay_out` in Python to the pixel.
import { clamp } from "../../common/dom";
import type { Gravity, Pair, Spread } from "../protocol";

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

// Keeps floor() from losing a pixel to a step like 8/96.
const ROUNDING = 1e-9;

export const DIRECTIONS: Record<Gravity, Pair> = {
  north: [0, 1],
  south: [0, -1],
  west: [1, 0],
  east: [-1, 0],
  center: [0, 0],
};

export function spreadOut(spread: Spread, count: number, card: Pair): Spreading {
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

function offsetsOf({ gravity, size, step, fan }: Spread, count: number, card: Pair): Pair[] {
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

/** The most cards that one press can reach, in a stack of `count`. */
export function pickable(spread: Spread, count: number): number {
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
