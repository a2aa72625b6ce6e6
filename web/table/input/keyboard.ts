// Keys. The focus is on a stack, which stands for its top card, or on a card further down.
import type { Aim, Board } from "../board/board";
import { centre, DIRECTIONS, pickable } from "../board/geometry";
import { isHidden } from "../board/matching";
import type { Pile } from "../board/pile";
import type { Pair } from "../protocol";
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
  ["T", "Go to the next place that takes the held cards"],
  ["D", "Double-click"],
  ["V", "Look closely at a card"],
  ["Escape", "Put the cards back"],
  ["H", "Hint"],
  ["U, Ctrl+Z", "Undo"],
  ["R, Ctrl+Y", "Redo"],
] as const;

export const FREE_KEYS = [
  ["Arrows, Tab", "Go to a stack, or along its cards"],
  ["Enter, Space", "Draw from a pile, or open a card's menu"],
  ["M", "Open the menu, which shows its items' keys"],
  ["Shift+Arrows", "Slide a card on the table"],
  ["V", "Look closely at a card"],
  ["U, Ctrl+Z", "Undo"],
  ["R, Ctrl+Y", "Redo"],
] as const;

export function listenToKeys(board: Board, player: Player, abandonPress: () => void): void {
  const act = (event: KeyboardEvent): (() => void) | undefined => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const undo = () => player.rewind("undo");
    const redo = () => player.rewind("redo");
    if (event.ctrlKey || event.metaKey) return { z: event.shiftKey ? redo : undo, y: redo }[key];
    const [aim, arrow] = [focused(board), ARROWS[key]];
    if (arrow || key === "Tab") player.free.forgetPointer();
    const free =
      player.free.active && player.free.keyed(key, aim, event.shiftKey ? arrow : undefined);
    if (free) return free;
    if (player.free.active && "dht".includes(key)) return undefined;
    if (arrow) return () => step(board, aim, arrow, player.held !== undefined);
    const looking = player.zoomed.value !== undefined;
    const tap = aim && (() => player.tap([aim]));
    return {
      Escape: () => player.cancel(),
      h: () => player.hint(),
      u: undo,
      r: redo,
      t: () => nextTarget(board),
      v: () => looking || player.look(aim),
      d: aim && (() => player.sendOff(aim)),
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
    board.hurry();
    player.zoomed.value = undefined;
    action();
  });
}

function focused(board: Board): Aim | undefined {
  const active = document.activeElement;
  const pile = [...board.piles.values()].find(({ element }) => element.contains(active));
  const piece = pile?.pieces.find(({ element }) => element === active) ?? pile?.pieces.at(-1);
  return pile && { stack: pile.name, index: piece?.index };
}

function step(board: Board, aim: Aim | undefined, arrow: Pair, holding: boolean): void {
  const piles = [...board.piles.values()];
  const pile = aim && board.piles.get(aim.stack);
  const next = pile
    ? (alongPile(pile, aim.index ?? 0, arrow, holding) ?? nearest(piles, pile, arrow)?.element)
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
  const wanted = holding ? classList.contains("target") : !isHidden(piece.card);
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

function nextTarget(board: Board): void {
  const targets = [...board.element.querySelectorAll<HTMLElement>(".target")];
  const here = targets.indexOf(document.activeElement as HTMLElement);
  targets[(here + 1) % targets.length]?.focus();
}
