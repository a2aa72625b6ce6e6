// Snapping, aligning and spacing. Lengths are mm.
import type { Point } from "../../protocol";
import type { Axis, Bounds } from "./geometry";

/** What a drag can snap to along one axis. */
export interface Snaps {
  lines: number[];
  grid: number;
  /** Where nothing is near, a drag goes in these steps, so that the script's numbers stay short. */
  step: number;
  reach: number;
}

/** The nearest of 1, 2 and 5 times a power of ten. */
export function roundNumber(near: number): number {
  const power = 10 ** Math.floor(Math.log10(near));
  const error = (each: number) => Math.abs(Math.log(each / near));
  return [1, 2, 5, 10].map((each) => each * power).reduce((a, b) => (error(b) < error(a) ? b : a));
}

export const edgesOf = ([least, most]: Bounds[0]) => [least, (least + most) / 2, most];

/** A move of these edges, drawn to what is near; and the line that it then lies on, if any. */
export function snap(edges: number[], by: number, to: Snaps): { by: number; line?: number } {
  // A drag along the other axis leaves this one's number alone.
  if (Math.abs(by) < to.reach / 2) return { by: 0 };
  let best: { by: number; line?: number } | undefined;
  for (const line of to.lines) {
    for (const edge of edges) {
      const gap = Math.abs(line - edge - by);
      if (gap < (best ? Math.abs(best.by - by) - 1e-6 : to.reach)) best = { by: line - edge, line };
    }
  }
  if (best) return best;
  const [first = 0] = edges;
  const onGrid = Math.round((first + by) / to.grid) * to.grid - first;
  const isNear = Math.abs(onGrid - by) < Math.min(to.reach, to.grid / 5);
  return { by: isNear ? onGrid : Math.round(by / to.step) * to.step };
}

const along = (axis: Axis, by: number): Point => (axis ? [0, by] : [by, 0]);

/** The moves that line boxes up with the start (0), middle (0.5) or end (1) of `frame`. */
export function aligned(boxes: Bounds[], frame: Bounds, axis: Axis, share: number): Point[] {
  const place = ([least, most]: Bounds[0]) => least + share * (most - least);
  return boxes.map((box) => along(axis, place(frame[axis]) - place(box[axis])));
}

/** The moves that leave equal gaps between boxes. The first and the last stay. */
export function spaced(boxes: Bounds[], axis: Axis): Point[] {
  const ranges = boxes.map((box) => box[axis]);
  const inOrder = ranges.toSorted((a, b) => a[0] + a[1] - b[0] - b[1]);
  const [start = 0, end = 0] = [inOrder[0]?.[0], inOrder.at(-1)?.[1]];
  const filled = ranges.reduce((sum, [least, most]) => sum + most - least, 0);
  const gap = (end - start - filled) / (boxes.length - 1);
  const moves = new Map<unknown, number>();
  let next = start;
  for (const range of inOrder) {
    moves.set(range, next - range[0]);
    next += range[1] - range[0] + gap;
  }
  return ranges.map((range) => along(axis, moves.get(range) ?? 0));
}
