// Shows what can be done: which cards can be picked up, and where the held ones may go.

import type { Board } from "../board/board";
import type { Piece } from "../board/piece";
import type { ChoiceInfo, Spot } from "../protocol";
import { BACKGROUND, isHidden, type Scene, type Target } from "../scene";
import { clicks, drops, lifted, startingAt } from "./choices";

/** Cards that are selected or being dragged. `over` is where they would land. */
export interface Held {
  stack: string;
  pieces: [Piece, ...Piece[]];
  over: Target[];
}

/** While the scene's choices are `stale`, the cards keep their looks. */
export function highlight(
  board: Board,
  scene: Scene,
  seat: number | null,
  stale: boolean,
  held?: Held,
): void {
  const first = held?.pieces[0];
  const from: Spot = [first?.stack ?? "", first?.index ?? 0];
  const targets = stale ? [] : startingAt(scene, from);
  const hovered = held && !stale ? drops(scene, from, held.over) : [];
  // Where any card may be dropped, only the stack under it is lit.
  const accepting = held?.over.find(({ stack }) => scene.menus?.stacks[stack]?.drop)?.stack;
  const overStack = held !== undefined && held.over.length > 0 && !held.over.includes(BACKGROUND);
  const barred = overStack && !stale && !hovered.length && !accepting;
  const among = (choices: ChoiceInfo[], target: Spot | string) =>
    choices.some(({ to }) => JSON.stringify(to) === JSON.stringify(target));

  for (const { name, element, pieces, stack } of board.piles.values()) {
    element.classList.toggle("target", among(targets, name));
    element.classList.toggle("hovered", name === accepting || among(hovered, name));
    if (!stale) element.classList.toggle("clickable", clicks(scene, { stack: name }).length > 0);
    const hasMenu = scene.menus?.stacks[name] !== undefined;
    const isHand = !hasMenu && stack.owner !== null && stack.owner === seat;
    const isSpread = stack.spread.gravity !== "center";
    for (const piece of pieces) {
      const spot: Spot = [name, piece.index];
      const { classList } = piece.element;
      classList.toggle("held", held?.pieces.includes(piece) ?? false);
      classList.toggle("barred", barred && piece === first);
      classList.toggle("target", among(targets, spot));
      classList.toggle("hovered", among(hovered, spot));
      if (stale && !hasMenu) continue;
      const liftable = lifted(scene, spot) > 0;
      const idle = !liftable && !among(scene.choices, spot) && !isHidden(piece.card);
      classList.toggle("liftable", liftable);
      classList.toggle("playable", isHand && liftable);
      classList.toggle("dimmed", isHand && isSpread && idle && scene.waitingFor.includes(seat));
    }
  }
}
