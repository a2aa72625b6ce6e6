// The table's own coordinates. A point is in pixels of the unzoomed table, from its centre.

import { type Box, centre, contains } from "../board/geometry";
import type { Pair, SurfaceInfo } from "../protocol";

export const PIXELS_PER_MM = 2;

export const plus = (a: Pair, b: Pair): Pair => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Pair, b: Pair): Pair => [a[0] - b[0], a[1] - b[1]];
export const times = (a: Pair, factor: number): Pair => [a[0] * factor, a[1] * factor];
export const distance = (a: Pair, b: Pair) => Math.hypot(...minus(a, b));
export const pixels = (mm: Pair) => times(mm, PIXELS_PER_MM);
export const sizeOf = ({ width, height }: Box): Pair => [width, height];

export function rotated([x, y]: Pair, degrees: number): Pair {
  const [cos, sin] = [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180)) as Pair;
  return [x * cos - y * sin, x * sin + y * cos];
}

export function boxAt([x, y]: Pair, [width, height]: Pair): Box {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function boxAround(boxes: Box[]): Box {
  const [x, y] = [Math.min(...boxes.map((b) => b.x)), Math.min(...boxes.map((b) => b.y))];
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}

/** A point as the server and the other players know it. */
export interface SharedPoint {
  seat: number | null;
  at: Pair;
}

/** Every viewer sits at the bottom, so a point on a seat's mat is measured from that mat. */
export class Space {
  constructor(
    readonly info: SurfaceInfo,
    readonly viewer: number | null,
  ) {}

  get seats(): number[] {
    return [...this.info.seats.keys()];
  }

  get middle(): Box {
    return this.box(this.info.middle, null);
  }

  mat(seat: number): Box {
    return this.box(this.info.mat, seat);
  }

  point({ seat, at }: SharedPoint): Pair {
    const { seats } = this.info;
    const slot = seat === null ? -1 : (seat - (this.viewer ?? 0) + seats.length) % seats.length;
    return pixels(plus(seats[slot] ?? [0, 0], at));
  }

  shared(point: Pair): SharedPoint {
    const seat = this.seats.find((each) => contains(this.mat(each), point)) ?? null;
    const [x, y] = times(minus(point, this.point({ seat, at: [0, 0] })), 10 / PIXELS_PER_MM);
    return { seat, at: [Math.round(x) / 10, Math.round(y) / 10] };
  }

  private box([x, y, width, height]: SurfaceInfo["mat"], seat: number | null): Box {
    const at = centre({ x, y, width, height });
    return boxAt(this.point({ seat, at }), pixels([width, height]));
  }
}
