// Shows what can be done: which cards can be picked up, and where the held ones may go.

import type { Board } from "../board/board";
import type { Piece } from "../board/piece";
import type { AnswerInfo, ChoiceInfo, Spot } from "../protocol";
import { BACKGROUND, isHidden, type Scene, type Target } from "../scene";
import { clicks, drops, lifted, pickMark, same, seatOf, startingAt } from "./choices";

/** Cards that are selected or being dragged. `over` is where they would land. */
export interface Held {
  stack: string;
  pieces: [Piece, ...Piece[]];
  over: Target[];
}

/** The players that may be chosen, and those that the held cards are over. */
export interface SeatTargets {
  lit: number[];
  hovered: number[];
}

/** While the scene's choices are `stale`, the cards keep their looks. */
export function highlight(
  board: Board,
  scene: Scene,
  seat: number | null,
  stale: boolean,
  held?: Held,
): SeatTargets {
  board.element.setAttribute("aria-busy", `${stale}`);
  const first = held?.pieces[0];
  const from: Spot = [first?.stack ?? "", first?.index ?? 0];
  const targets = stale ? [] : startingAt(scene, from);
  const hovered = held && !stale ? drops(scene, from, held.over) : [];
  const overStack = held !== undefined && held.over.length > 0 && !held.over.includes(BACKGROUND);
  const barred = overStack && !stale && !hovered.length;
  const among = (choices: ChoiceInfo[], target: Spot | string) =>
    choices.some(({ to }) => JSON.stringify(to) === JSON.stringify(target));
  const answers = scene.question?.answers ?? [];
  const mark = (element: HTMLElement, answer?: AnswerInfo) => {
    element.classList.toggle("offered", answer !== undefined);
    element.classList.toggle("picked", answer?.picked !== undefined);
    element.style.setProperty("--pick", answer?.picked ? `"${pickMark(scene, answer)}"` : "");
    return answer !== undefined;
  };

  for (const { name, element, pieces, stack } of board.piles.values()) {
    if (!stale)
      mark(
        element,
        answers.find(({ to }) => to === name),
      );
    element.classList.toggle("target", among(targets, name));
    element.classList.toggle("hovered", among(hovered, name));
    if (!stale) element.classList.toggle("clickable", clicks(scene, { stack: name }).length > 0);
    const isHand = stack.owner !== null && stack.owner === seat;
    const isSpread = stack.spread.gravity !== "center";
    for (const piece of pieces) {
      const spot: Spot = [name, piece.index];
      const { classList } = piece.element;
      classList.toggle("held", held?.pieces.includes(piece) ?? false);
      classList.toggle("barred", barred && piece === first);
      classList.toggle("target", among(targets, spot));
      classList.toggle("hovered", among(hovered, spot));
      if (stale) continue;
      const liftable = lifted(scene, spot) > 0;
      const offered = mark(
        piece.element,
        answers.find(({ to }) => same(to, spot)),
      );
      const idle = !liftable && !offered && !among(scene.choices, spot) && !isHidden(piece.card);
      classList.toggle("liftable", liftable);
      classList.toggle("playable", isHand && (liftable || offered));
      classList.toggle("ready", stack.zone !== undefined && liftable && !scene.question);
      // Played cards and picks seldom move again, so being idle is no news.
      const isSettled = (stack.zone === "row" || stack.zone === "stage") && !scene.question;
      const dims = isHand && isSpread && !isSettled;
      classList.toggle("dimmed", dims && idle && scene.waitingFor.includes(seat));
    }
  }
  const seats = (ends: Pick<ChoiceInfo, "to">[]) => ends.flatMap(({ to }) => seatOf(to) ?? []);
  const clickable = stale || held ? [] : scene.choices.filter((choice) => !choice.from);
  return { lit: seats([...targets, ...clickable, ...answers]), hovered: seats(hovered) };
}
