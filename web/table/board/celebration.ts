// A win: copies of the cards spring from where they lie and tumble off the table.

import { element } from "../../common/dom";
import type { Pair } from "../protocol";
import { isHidden } from "../scene";
import type { Box } from "./geometry";
import { moveTo, type Piece } from "./piece";

const MAX_CARDS = 52;
const BETWEEN_MS = 55;
const FLIGHT_MS = 2200;

/** A board, or a surface. */
export interface Celebrated {
  element: HTMLElement;
  size: Pair;
  pieces: Piece[];
  busyMs?: number;
  screenBox?(piece: Piece): Box;
}

/** Returns a function that stops it. */
export function celebrate(board: Celebrated, delay: number): () => void {
  const overlay = element("div", { class: "celebration", "aria-hidden": "true" });
  const [width, height] = board.size;
  const faces = board.pieces.filter(({ card }) => !isHidden(card));
  const pieces = (faces.length ? faces : board.pieces).sort((a, b) => b.index - a.index);
  pieces.slice(0, MAX_CARDS).forEach((piece, order) => {
    const [card, box] = [piece.card, board.screenBox?.(piece) ?? piece.box];
    const picture = element("img", { src: card.picture, alt: "" });
    const copy = overlay.appendChild(element("div", {}, picture));
    moveTo(copy, box);
    const timing = { delay: delay + order * BETWEEN_MS, duration: FLIGHT_MS };
    const across = (Math.random() * 1.2 - 0.1) * width - box.x;
    const down = height + box.height - box.y;
    const leap = -0.25 - Math.random() * 0.5;
    copy.animate({ translate: ["0 0", `${across}px 0`], opacity: [1, 1] }, timing);
    picture.animate({ rotate: ["0deg", `${(Math.random() - 0.5) * 900}deg`] }, timing);
    // This curve is a parabola that first dips below zero: up, then down.
    const easing = `cubic-bezier(0.33, ${leap / 3}, 0.67, ${(leap + 1) / 3})`;
    picture.animate({ translate: ["0 0", `0 ${down}px`] }, { ...timing, easing });
  });
  board.element.append(overlay);
  return () => overlay.remove();
}
