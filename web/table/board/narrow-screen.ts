// Games are laid out for a wide screen. These put an upright phone's spare height to use.

import { clamp } from "../../common/dom";
import type { Pair, StackInfo } from "../protocol";

export type Positioned = [name: string, stack: StackInfo, at: Pair][];

const FINGER_PIXELS = 26;
const MAX_STEP = 0.5;
/** Stacks this far apart, in cards, are in different groups. */
const APART = 0.1;

/** Open out the lowest columns, so that a finger can pick a covered card. `spare` is in cards. */
export function widenedSpread(
  stack: StackInfo,
  cardHeight: number,
  spare: number,
): StackInfo["spread"] {
  const { gravity, size, step, locked } = stack.spread;
  if (gravity !== "north" || locked || size[1] <= 1) return stack.spread;
  const wanted = Math.min(MAX_STEP, FINGER_PIXELS / cardHeight) / step[1];
  const factor = clamp(1 + spare / (size[1] - 1), 1, clamp(wanted, 1, 2));
  const longer: Pair = [size[0], 1 + (size[1] - 1) * factor];
  return { ...stack.spread, size: longer, step: [step[0], step[1] * factor] };
}

/** Move what flanks the widest group of stacks, such as a talon and a heap, into a row above it. */
export function folded(stacks: Positioned): Positioned {
  const groups: Pair[] = [];
  for (const [, { spread }, [x]] of stacks.toSorted((a, b) => a[2][0] - b[2][0])) {
    const last = groups.at(-1);
    if (last && x < last[1] + APART) last[1] = Math.max(last[1], x + spread.size[0]);
    else groups.push([x, x + spread.size[0]]);
  }
  const widest = groups.toSorted((a, b) => a[1] - a[0] - (b[1] - b[0])).at(-1);
  if (!widest || groups.length < 2) return stacks;
  const [[start, end], left, right] = [widest, groups[0]?.[0] ?? 0, groups.at(-1)?.[1] ?? 0];
  if (start - left + (right - end) > end - start) return stacks;
  const flanks = stacks.filter(([, , [x]]) => x < start || x >= end);
  const top = Math.min(...stacks.map(([, , [, y]]) => y));
  const rise = Math.max(...flanks.map(([, { spread }, [, y]]) => y + spread.size[1])) - top + APART;
  return stacks.map(([name, stack, [x, y]]) => {
    if (x < start) return [name, stack, [x + start - left, y - rise]];
    return [name, stack, x < end ? [x, y] : [x + end - right, y - rise]];
  });
}
