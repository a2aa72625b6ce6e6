// Keys. The focus is on a stack, which stands for its top card, or on a card further down.

import type { Board } from "../board/board";
import { centre, DIRECTIONS, pickable } from "../board/geometry";
import type { Pile } from "../board/pile";
import type { Pair } from "../protocol";
import { isHidden, type Target } from "../scene";
import type { Hover } from "./hover";
import type { Player } from "./player";

const ARROWS: Record<string, Pair> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** For the help. */
export const KEYS = [
  ["Arrows, Tab", "Go to a stack, or along its cards"],
  ["Enter, Space", "Pick up, put down, or click"],
  ["T", "Go to the next place that takes the held cards, or that can be picked"],
  ["D", "Double-click"],
  ["V", "Look closely at a card"],
  ["Escape", "Put the cards back"],
  ["H", "Hint"],
  ["U, Ctrl+Z", "Undo"],
  ["R, Ctrl+Y", "Redo"],
] as const;

export function listenToKeys(
  board: Board,
  player: Player,
  hover: Hover,
  abandonPress: () => void,
): void {
  const act = (event: KeyboardEvent): (() => void) | undefined => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const undo = () => player.undoOrRedo("undo");
    const redo = () => player.undoOrRedo("redo");
    if (event.ctrlKey || event.metaKey) return { z: event.shiftKey ? redo : undo, y: redo }[key];
    const [target, arrow] = [focused(board), ARROWS[key]];
    if (arrow || key === "Tab") hover.clear();
    if (arrow) return () => step(board, target, arrow, player.held !== undefined);
    const zoomed = player.zoomed.value !== undefined;
    const tap = target && (() => player.tap([target]));
    return {
      Escape: () => player.cancel(),
      h: player.hasHints ? () => player.hint() : undefined,
      u: undo,
      r: redo,
      t: nextTarget,
      v: () => zoomed || player.zoom(target),
      d: target && (() => player.doubleClick(target)),
      Enter: tap,
      " ": tap,
    }[key];
  };
  addEventListener("keydown", (event) => {
    const typing = (event.target as Element).closest?.(
      "input, select, textarea, dialog, [role=menu]",
    );
    const action = typing || event.altKey || !board.piles.size ? undefined : act(event);
    if (!action) return;
    event.preventDefault();
    abandonPress();
    board.fastForward();
    player.zoomed.value = undefined;
    // Where T leads depends on the server's answer, and the keys after it act on where it led.
    const { queue } = player;
    if (queue.busy && (action === nextTarget || queue.holdsKeys)) {
      queue.enqueueKey(() => act(event)?.());
    } else action();
  });
}

function focused(board: Board): Target | undefined {
  const active = document.activeElement;
  const pile = [...board.piles.values()].find(({ element }) => element.contains(active));
  const piece = pile?.pieces.find(({ element }) => element === active) ?? pile?.pieces.at(-1);
  return pile && { stack: pile.name, index: piece?.index };
}

function step(board: Board, target: Target | undefined, arrow: Pair, holding: boolean): void {
  const piles = [...board.piles.values()];
  const pile = target && board.piles.get(target.stack);
  const next = pile
    ? (alongPile(pile, target.index ?? 0, arrow, holding) ?? nearest(piles, pile, arrow)?.element)
    : piles[0]?.element;
  next?.focus();
}

function alongPile(pile: Pile, index: number, [x, y]: Pair, holding: boolean) {
  const { spread, cards } = pile.stack;
  const [dx, dy] =
    DIRECTIONS[spread.gravity === "center" ? (spread.fan?.gravity ?? "center") : spread.gravity];
  const piece = pile.pieces[index + dx * x + dy * y];
  if (!piece || piece.index === index) return undefined;
  const { classList } = piece.element;
  const inReach = cards.length - piece.index <= pickable(spread, cards.length);
  const wanted = holding
    ? classList.contains("target")
    : classList.contains("offered") || !isHidden(piece.card);
  return inReach && (wanted || (!holding && classList.contains("liftable")))
    ? piece.element
    : undefined;
}

/** The closest stack that way, where straying to the side counts for more than distance. */
function nearest(piles: Pile[], from: Pile, [x, y]: Pair): Pile | undefined {
  const [fromX, fromY] = centre(from.cardBox(0));
  const costs = piles.map((pile) => {
    const [toX, toY] = centre(pile.cardBox(0));
    const ahead = (toX - fromX) * x + (toY - fromY) * y;
    const aside = Math.abs((toX - fromX) * y + (toY - fromY) * x);
    return { pile, ahead, cost: ahead + aside * (x ? 8 : 1) };
  });
  return costs.filter(({ ahead }) => ahead > 1).sort((a, b) => a.cost - b.cost)[0]?.pile;
}

function nextTarget(): void {
  const targets = [...document.querySelectorAll<HTMLElement>(".target, .offered")];
  const here = targets.indexOf(document.activeElement as HTMLElement);
  targets[(here + 1) % targets.length]?.focus();
}
