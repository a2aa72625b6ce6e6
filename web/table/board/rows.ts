// A row that has grown too long for its box: its cards shrink and wrap before they overlap.

import type { Pair, StackInfo } from "../protocol";
import { type Box, fill, type Place } from "./geometry";

export interface Crowding {
  /** How much of each card should show, in card widths. */
  step: number;
  /** In pixels. Cards this narrow overlap instead. */
  least: number;
}

const MAX_LINES = 3;
const LINE_GAP = 4;

export function fitRow(stack: StackInfo, box: Box, card: Pair, { step, least }: Crowding): Place {
  const count = stack.cards.length;
  if (count < 2 || stack.spread.gravity === "center") return fill(stack, box, card);
  const aspect = card[1] / card[0];
  const widthIn = (lines: number) => {
    const across = box.width / (1 + (Math.ceil(count / lines) - 1) * step);
    const down = lines > 1 ? ((box.height + LINE_GAP) / lines - LINE_GAP) / aspect : card[0];
    return Math.floor(Math.min(card[0], Math.max(across, least), down));
  };
  let lines = 1;
  for (let more = 2; more <= MAX_LINES; more++) {
    const isOverlapping = widthIn(lines) * (1 + (Math.ceil(count / lines) - 1) * step) > box.width;
    if (widthIn(more) > widthIn(lines) || (isOverlapping && widthIn(more) >= least)) lines = more;
  }
  const size: Pair = [widthIn(lines), Math.round(widthIn(lines) * aspect)];
  const [each, pitch] = [Math.ceil(count / lines), size[1] + LINE_GAP];
  const top = (box.height - Math.ceil(count / each) * pitch + LINE_GAP) / 2;
  const corners = Array.from({ length: lines }, (_, line) => {
    const cards = stack.cards.slice(line * each, (line + 1) * each);
    const placed = fill({ ...stack, cards }, box, size).corners;
    return placed.map(([x]): Pair => [x, Math.round(top + line * pitch)]);
  });
  return { ...fill(stack, box, size), corners: corners.flat() };
}
