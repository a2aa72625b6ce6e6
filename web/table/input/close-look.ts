// When a click shows a card large instead of playing it. Only stacks in zones do this.

import type { Piece } from "../board/piece";
import type { CardInfo, ChoiceInfo } from "../protocol";
import { isHidden, type Scene, type Target } from "../scene";
import { answerAt, clicks, startingAt } from "./choices";

export interface CloseLook {
  title: string;
  cards: CardInfo[];
  /** What can be done with the card, in the scene of version `seen`. */
  moves: Pick<ChoiceInfo, "move" | "text">[];
  seen: number;
}

/** On a narrower card than this, in pixels, the rules cannot be read. */
const READABLE_WIDTH = 120;

/** For a card with no move, and for a tap on one that is too small to read first. */
export function closeLook(
  scene: Scene,
  piece: Piece,
  targets: Target[],
  byFinger: boolean,
): CloseLook | undefined {
  const { question, stacks, version: seen } = scene;
  const stack = stacks[piece.stack];
  const answer = answerAt(scene, targets);
  if (!stack?.zone || isHidden(piece.card) || answer?.picked) return;
  const listed = new Set([
    ...startingAt(scene, [piece.stack, piece.index]),
    ...clicks(scene, piece),
  ]);
  const picks = answer ? [{ move: answer.move, text: `Pick ${answer.text}` }] : [];
  const moves = question ? picks : [...listed];
  if (moves.length && !(byFinger && piece.box.width < READABLE_WIDTH)) return;
  if (moves.length || stack.zone !== "pile") {
    return { title: (answer && question?.prompt) || "", cards: [piece.card], moves, seen };
  }
  const cards = stack.cards.filter((card) => !isHidden(card)).reverse();
  return { title: stack.label || stack.title, cards, moves, seen };
}
