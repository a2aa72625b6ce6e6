// Shows what can be done: which cards can be picked up, and where the held ones may go.
import { type Board, FELT } from "../board/board";
import { isHidden } from "../board/matching";
import type { Choice, Scene, Spot } from "../protocol";
import { clicks, drops, lifted, startingAt } from "./choices";
import type { Held } from "./player";

/** With no scene the moves are not known just now, and the cards keep their looks. */
export function mark(
  board: Board,
  scene: Scene | undefined,
  seat: number | null,
  held?: Held,
): void {
  const first = held?.pieces[0];
  const from: Spot = [first?.stack ?? "", first?.index ?? 0];
  const targets = scene ? startingAt(scene, from) : [];
  const hovered = scene && held ? drops(scene, from, held.over) : [];
  const barred = Boolean(
    scene && held?.over.length && !held.over.includes(FELT) && !hovered.length,
  );
  const among = (choices: Choice[], target: Spot | string) =>
    choices.some(({ to }) => JSON.stringify(to) === JSON.stringify(target));

  for (const { name, element, pieces, stack } of board.piles.values()) {
    element.classList.toggle("target", among(targets, name));
    element.classList.toggle("hovered", among(hovered, name));
    if (scene) element.classList.toggle("clickable", clicks(scene, { stack: name }).length > 0);
    const isHand = stack.owner !== null && stack.owner === seat;
    const isSpread = stack.spread.gravity !== "center";
    for (const piece of pieces) {
      const spot: Spot = [name, piece.index];
      const { classList } = piece.element;
      classList.toggle("held", held?.pieces.includes(piece) ?? false);
      classList.toggle("barred", barred && piece === first);
      classList.toggle("target", among(targets, spot));
      classList.toggle("hovered", among(hovered, spot));
      if (!scene) continue;
      const liftable = lifted(scene, spot) > 0;
      const idle = !liftable && !among(scene.choices, spot) && !isHidden(piece.card);
      classList.toggle("liftable", liftable);
      classList.toggle("playable", isHand && liftable);
      classList.toggle("dimmed", isHand && isSpread && idle && scene.waitingFor.includes(seat));
    }
  }
}

/** At a free table every card can go everywhere, so only the place under it is lit. */
export function markFree(board: Board, held?: Held): void {
  for (const { name, element, pieces } of board.piles.values()) {
    element.classList.toggle("hovered", held?.over[0]?.stack === name);
    for (const piece of pieces) {
      piece.element.classList.add("liftable");
      piece.element.classList.toggle("held", held?.pieces[0] === piece);
    }
  }
}
