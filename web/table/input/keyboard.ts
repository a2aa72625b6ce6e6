// Keys. The focus is on a stack, which stands for its top card, or on a card further down.

import { shortcutKey } from "../../common/shortcuts";
import type { Board } from "../board/board";
import { centre, DIRECTIONS, pickable } from "../board/geometry";
import type { Pile } from "../board/pile";
import type { Pair } from "../protocol";
import { isHidden, type Target } from "../scene";
import type { Hover } from "./hover";
import type { Player } from "./player";
import { ARROWS, isForPanel, nearest } from "./shared-keys";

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
    const key = shortcutKey(event);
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
    const action = isForPanel(event) || event.altKey || !board.piles.size ? undefined : act(event);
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
    ? (alongPile(pile, target.index ?? 0, arrow, holding) ?? nextPile(piles, pile, arrow)?.element)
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

function nextPile(piles: Pile[], from: Pile, arrow: Pair): Pile | undefined {
  const places = piles.map((pile) => ({ pile, point: centre(pile.cardBox(0)) }));
  return nearest(places, centre(from.cardBox(0)), arrow, arrow[0] ? 8 : 1)?.pile;
}

function nextTarget(): void {
  const targets = [...document.querySelectorAll<HTMLElement>(".target, .offered")];
  const here = targets.indexOf(document.activeElement as HTMLElement);
  targets[(here + 1) % targets.length]?.focus();
}
