// Draws stacks, animates from one drawing to the next, and says what lies where.

import { signal } from "@preact/signals";
import { clamp, element } from "../../common/dom";
import type { Pair } from "../protocol";
import { BACKGROUND, type Card, isHidden, type Stacks, type Target } from "../scene";
import { type Box, contains, overlap, type Seating } from "./geometry";
import { Planner } from "./layout";
import { Piece, type Timing } from "./piece";
import { Pile } from "./pile";

const MOVE_MS = 260;
const STAGGER_MS = 170;
const MAX_WAIT_MS = 700;
const MAX_SEQUENCE_MS = 2600;
const DEAL_MS = 520;
const LEVELS_PER_STACK = 1000;
/** How far outside a player's plate a point still hits it. */
const REACH = 10;

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  readonly element = element("div", { class: "board", role: "application", "aria-label": "Table" });
  readonly piles = new Map<string, Pile>();
  readonly plates = signal(new Map<number, Box>());
  /** Called after every drawing. */
  onDrawn = () => {};
  private planner?: Planner;
  private stacks: Stacks = {};
  private idleAt = 0;
  private readonly resizing = new ResizeObserver(() => {
    if (!this.planner || `${this.planner.screen}` === `${this.size}`) return;
    this.planner = new Planner(this.planner.seating, this.size);
    this.draw(this.stacks);
    this.onDrawn();
  });

  get size(): Pair {
    return [this.element.clientWidth, this.element.clientHeight];
  }

  get pieces(): Piece[] {
    return [...this.piles.values()].flatMap((pile) => pile.pieces);
  }

  /** How long until every card has landed. */
  get busyMs(): number {
    return Math.max(0, this.idleAt - performance.now());
  }

  /** Draw from scratch, with or without the animation of a deal. */
  reset(seating: Seating, stacks: Stacks, dealt: boolean): void {
    this.planner = new Planner(seating, this.size);
    // The bars around it may be half drawn. Observing afresh reports the size once they settle.
    this.resizing.disconnect();
    this.resizing.observe(this.element);
    this.idleAt = 0;
    this.piles.clear();
    this.element.replaceChildren();
    this.draw(stacks);
    if (dealt && !reducedMotion.matches) this.deal();
    this.onDrawn();
  }

  /** Lay out the last frame at once, and animate the cards' pictures through them all. */
  show(frames: Stacks[], { queued = false } = {}): void {
    const still = reducedMotion.matches || document.hidden;
    const pace = clamp(MAX_SEQUENCE_MS / frames.length, 20, STAGGER_MS);
    let delay = queued ? Math.min(this.busyMs, MAX_WAIT_MS) : 0;
    for (const stacks of still ? frames.slice(-1) : frames) {
      if (!this.draw(stacks, still ? undefined : { delay, duration: MOVE_MS }) || still) continue;
      this.idleAt = Math.max(this.idleAt, performance.now() + delay + MOVE_MS);
      delay += pace;
    }
    this.onDrawn();
  }

  /** Speed up the running animations, because there is new input. */
  fastForward(): void {
    if (!this.busyMs) return;
    this.idleAt = 0;
    for (const each of this.element.getAnimations({ subtree: true })) each.playbackRate = 5;
  }

  /** Blink some cards, or the placeholder of a stack. */
  flash(name: string, first: number, count: number, delay = 0): void {
    const pile = this.piles.get(name);
    const cards = pile?.pieces.slice(first, first + count).map((piece) => piece.element);
    for (const each of cards?.length ? cards : pile ? [pile.element] : []) {
      each.classList.add("flashing");
      const glow = reducedMotion.matches ? [1, 1] : [0, 1, 0.1, 1, 0.1, 1, 0];
      each.animate({ "--flash": glow }, { delay, duration: 1300 }).onfinish = () =>
        each.classList.remove("flashing");
    }
  }

  /** Shake a stack's top card, to refuse a move. */
  shake(name: string): void {
    const pile = this.piles.get(name);
    const shaken = pile?.element.querySelector(
      pile.pieces.length ? ":scope > :last-child > *" : "*",
    );
    const translate = ["0px", "-5px", "4px", "-3px", "0px"];
    if (!reducedMotion.matches) shaken?.animate({ translate }, { duration: 260, composite: "add" });
  }

  pieceAt(target: Target | undefined): Piece | undefined {
    return target && this.piles.get(target.stack)?.pieces[target.index ?? -1];
  }

  point({ clientX, clientY }: MouseEvent): Pair {
    const { left, top } = this.element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** What is under a point, uppermost first: cards, the bare parts of stacks, and then players. */
  under(point: Pair): Target[] {
    const piles = [...this.piles.values()].filter((pile) => contains(pile.place, point)).reverse();
    const stacks = piles
      .map((pile) => ({ stack: pile.name, index: pile.pieceAt(point)?.index }))
      .sort((a, b) => Number(a.index === undefined) - Number(b.index === undefined));
    // Another player's hand stands for that player, since a name is a small thing to hit.
    const hands = piles.flatMap(({ stack: { owner, private: shut } }) =>
      shut && owner !== null && owner !== this.planner?.seating.viewer ? owner : [],
    );
    return [...stacks, ...[...this.platesAt(point), ...hands].map((seat) => ({ stack: "", seat }))];
  }

  /** The viewer's own plate lies outside the board. */
  private platesAt([x, y]: Pair): number[] {
    const { left, top } = this.element.getBoundingClientRect();
    const finger = { x: left + x - REACH, y: top + y - REACH, width: 2 * REACH, height: 2 * REACH };
    return [...document.querySelectorAll<HTMLElement>(".plate")]
      .filter((plate) => overlap(plate.getBoundingClientRect(), finger))
      .map((plate) => Number(plate.dataset.seat));
  }

  /** Where a dragged card would land: under the pointer, or else what it overlaps most. */
  dropTargets(point: Pair, dragged: Piece): Target[] {
    const pointed = this.under(point).filter((target) => target.stack !== dragged.stack);
    const targets = pointed.length ? pointed : this.mostOverlapped(dragged);
    const source = this.piles.get(dragged.stack);
    const unseen = targets.every(({ stack }) => this.piles.get(stack)?.unseen);
    return unseen && source && !overlap(source.place, dragged.drawnBox)
      ? [...targets, BACKGROUND]
      : targets;
  }

  private mostOverlapped(dragged: Piece): Target[] {
    const covered = (box: Box) => overlap(box, dragged.drawnBox);
    const most = <T>(all: T[], boxOf: (each: T) => Box) =>
      all
        .filter((each) => covered(boxOf(each)))
        .sort((a, b) => covered(boxOf(a)) - covered(boxOf(b)));
    const others = [...this.piles.values()].filter((pile) => pile.name !== dragged.stack);
    const pile = most(others, (each) => each.place).at(-1);
    if (!pile) return [];
    return [{ stack: pile.name, index: most(pile.pieces, (piece) => piece.box).at(-1)?.index }];
  }

  /** Returns whether any card moved to another stack. */
  private draw(stacks: Stacks, timing?: Timing): boolean {
    this.stacks = stacks;
    if (!this.planner) return false;
    const { places, plates } = this.planner.plan(stacks);
    this.plates.value = plates;
    const focused = this.pieces.find((piece) => piece.element === document.activeElement);
    const gone = new Map(this.pieces.map((piece) => [piece.card.id, piece]));
    const pieceFor = (card: Card) => {
      const piece = gone.get(card.id) ?? gone.get(card.was);
      if (piece) gone.delete(piece.card.id);
      return piece ?? new Piece(card, timing);
    };
    let travelled = false;
    let previous: Element | undefined;
    Object.entries(stacks).forEach(([name, stack], order) => {
      const place = places.get(name);
      if (!place) return;
      const pile = this.piles.get(name) ?? new Pile(name, stack, place);
      if (!this.piles.delete(name)) {
        if (previous) previous.after(pile.element);
        else this.element.prepend(pile.element);
      }
      this.piles.set(name, pile);
      previous = pile.element;
      pile.update(stack, place, stack.cards.map(pieceFor));
      pile.pieces.forEach((piece, index) => {
        const level = order * LEVELS_PER_STACK + index + 1;
        travelled =
          piece.place(name, index, pile.cardBox(index), place, level, timing) || travelled;
        piece.show(stack.cards[index] as Card, timing);
      });
    });
    for (const piece of gone.values()) piece.remove(this.element, timing);
    for (const [name, pile] of this.piles) {
      if (!places.has(name) && this.piles.delete(name)) pile.element.remove();
    }
    if (focused && focused.element !== document.activeElement) {
      this.piles.get(focused.stack)?.element.focus();
    }
    return travelled;
  }

  /** Fly the cards out from the largest face-down pile, or else from the player's edge. */
  private deal(): void {
    const [stock] = [...this.piles.values()]
      .filter(({ stack }) => stack.spread.gravity === "center" && stack.cards.some(isHidden))
      .sort((a, b) => b.pieces.length - a.pieces.length);
    const dealt = this.pieces.filter((piece) => piece.stack !== stock?.name);
    dealt.sort((a, b) => a.index - b.index);
    const [width, height] = this.size;
    dealt.forEach((piece, order) => {
      const edge = { ...piece.box, x: (width - piece.box.width) / 2, y: height + 60 };
      const timing = { delay: (order * DEAL_MS) / dealt.length, duration: MOVE_MS * 1.3 };
      piece.travel(stock?.cardBox(0) ?? edge, timing, 0);
    });
    this.idleAt = performance.now() + DEAL_MS + MOVE_MS;
  }
}
