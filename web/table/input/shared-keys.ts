// What the keyboard does alike on a board and on a surface.

import type { Pair } from "../protocol";

export const ARROWS: Record<string, Pair> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Whether the key belongs to a field, a dialog or a menu. */
export function isForPanel({ target }: KeyboardEvent): boolean {
  return !!(target as Element).closest?.("input, select, textarea, dialog, [role=menu]");
}

/** The closest that way. A step to the side costs `sideCost` steps ahead. */
export function nearest<T extends { point: Pair }>(
  all: T[],
  from: Pair,
  [x, y]: Pair,
  sideCost = 3,
): T | undefined {
  const costs = all.map((each) => {
    const [across, down] = [each.point[0] - from[0], each.point[1] - from[1]];
    const ahead = across * x + down * y;
    return { each, ahead, cost: ahead + sideCost * Math.abs(across * y + down * x) };
  });
  return costs.filter(({ ahead }) => ahead > 1).sort((a, b) => a.cost - b.cost)[0]?.each;
}
