// What the person at this screen does with the cards. Pointer and keyboard both come through here.
import { signal } from "@preact/signals";
import type { Aim, Board } from "../board/board";
import type { Box } from "../board/geometry";
import { isHidden } from "../board/matching";
import type { Piece } from "../board/piece";
import type { Card, Choice, Move, Pair, Scene, Spot } from "../protocol";
import type { Session } from "../session";
import { clicks, drops, lifted, stackOf, startingAt } from "./choices";
import { FreePlay } from "./free";
import { mark, markFree } from "./marks";
import { find, type Grip, Outbox } from "./outbox";

export interface Menu {
  near: Box;
  items: { text: string; choose(): void }[];
}

/** Cards that are chosen or being dragged. `over` is where they would land. */
export interface Held {
  stack: string;
  pieces: [Piece, ...Piece[]];
  over: Aim[];
}

const spotOf = (piece: Piece): Spot => [piece.stack, piece.index];

export class Player {
  readonly outbox: Outbox;
  readonly free: FreePlay;
  readonly menu = signal<Menu>();
  readonly zoomed = signal<{ card: Card; near: Box }>();
  /** For a screen reader. */
  readonly spoken = signal("");
  held?: Held;
  private lastTap?: { placed?: boolean; played?: boolean; version: number };
  private hints = { version: -1, given: 0 };

  constructor(
    private readonly session: Session,
    private readonly board: Board,
  ) {
    this.outbox = new Outbox(session, () => this.redraw());
    this.free = new FreePlay(session, board, this);
    board.onDrawn = () => this.refresh();
  }

  private get scene(): Scene {
    return this.session.scene.value as Scene;
  }

  /** Pick up a card with those that go with it. Returns false if it may not be lifted. */
  hold(piece: Piece): boolean {
    const count = this.liftable(piece);
    const above = this.board.piles.get(piece.stack)?.pieces.slice(piece.index + 1) ?? [];
    const pieces: Held["pieces"] = [piece, ...above.slice(0, count - 1)];
    this.held = count ? { stack: piece.stack, pieces, over: [] } : undefined;
    this.mark();
    return count > 0;
  }

  /** Move the held cards' corner, with the pointer at `point`. */
  carry([x, y]: Pair, point: Pair): void {
    if (!this.held) return;
    const [first] = this.held.pieces;
    for (const piece of this.held.pieces) {
      piece.carry([x + piece.box.x - first.box.x, y + piece.box.y - first.box.y]);
    }
    const over = (this.free.active ? this.free : this.board).landing(point, first);
    if (JSON.stringify(over) === JSON.stringify(this.held.over)) return;
    this.held.over = over;
    this.mark();
  }

  drop(): void {
    if (!this.held) return;
    const { over } = this.held;
    const grip = gripOf(this.held);
    const { seenBox } = this.held.pieces[0];
    this.letGo();
    if (this.free.active) this.free.drop(grip, over[0]?.stack ?? "", seenBox);
    else this.outbox.inTurn(() => this.land(grip, over), over[0] && { grip, onto: over[0].stack });
    this.redraw();
  }

  /** Put back whatever is held, and close whatever is open. */
  cancel(): void {
    this.menu.value = this.free.offer.value = this.zoomed.value = undefined;
    if (!this.held) return;
    this.letGo();
    this.redraw();
  }

  /** A click, tap or key: put the chosen cards here, or else choose this card, or else hit. */
  tap(aims: Aim[], { twice = false } = {}): void {
    if (this.free.active) {
      this.free.tap(aims[0]);
      return;
    }
    this.outbox.inTurn(() => {
      const held = this.held;
      const aim = aims[0] && this.current(aims[0]);
      const piece = aim?.index === undefined ? undefined : this.board.piece([aim.stack, aim.index]);
      const last = this.lastTap;
      this.lastTap = undefined;
      // The card that slides under a double click is not the one that was meant.
      if (twice && last?.played && this.scene.version <= last.version + 1) return;
      const doubled = twice && !last?.placed && (!held || held.pieces[0] === piece);
      this.letGo();
      if (held && drops(this.scene, spotOf(held.pieces[0]), aims).length) {
        this.land(gripOf(held), aims);
        this.lastTap = { placed: true, version: this.scene.version };
      } else if (aim && !(doubled && this.shortcut(aim))) {
        this.press(aim, piece, held);
      }
      this.redraw();
    });
  }

  /** What a double click does, without the first click. */
  sendOff(aim: Aim): void {
    this.outbox.inTurn(() => {
      this.cancel();
      if (!this.shortcut(this.current(aim))) this.refuse(aim, "That card has no quick move.");
    });
  }

  play(move: Move): void {
    this.cancel();
    this.outbox.inTurn(() => this.outbox.send({ type: "move", move, seen: this.scene.version }));
  }

  rewind(type: "undo" | "redo"): void {
    this.cancel();
    this.outbox.inTurn(() => {
      const able = type === "undo" ? this.scene.canUndo : this.scene.canRedo;
      if (able) this.outbox.send({ type, seen: this.scene.version });
    });
  }

  /** Flash a listed move: the game's own suggestion first, and the next each time it is asked. */
  hint(): void {
    this.cancel();
    this.outbox.inTurn(() => {
      const { choices, version, stacks } = this.scene;
      if (this.hints.version !== version) this.hints = { version, given: 0 };
      const choice = choices[this.hints.given++ % choices.length];
      this.session.tell(choice?.text ?? "There is no move to make.");
      if (choice?.from) this.board.flash(...choice.from, choice.count ?? 1);
      if (choice?.to === undefined) return;
      const top = (stacks[stackOf(choice.to)]?.cards.length ?? 0) - 1;
      const target: Spot = Array.isArray(choice.to) ? choice.to : [choice.to, top];
      this.board.flash(...target, 1, choice.from ? 220 : 0);
    });
  }

  /** Show a visible card large. Returns false for any other. */
  look(aim: Aim | undefined): boolean {
    const piece = aim && this.board.piece([aim.stack, aim.index ?? -1]);
    if (!piece || isHidden(piece.card)) return false;
    this.zoomed.value = { card: piece.card, near: piece.box };
    return true;
  }

  redraw(): void {
    this.board.show([this.outbox.expected(this.scene.stacks)]);
  }

  private press(aim: Aim, piece: Piece | undefined, before: Held | undefined): void {
    const choices = clicks(this.scene, aim);
    const again = piece !== undefined && piece === before?.pieces[0];
    const travels = piece && startingAt(this.scene, spotOf(piece)).some(({ to }) => to);
    const playsItself = choices.some(({ from }) => from) && (again || !travels);
    if (playsItself) {
      this.lastTap = { played: true, version: this.scene.version };
      this.offer(choices, aim);
    } else if (again) this.spoken.value = "Put back.";
    else if (piece && this.hold(piece)) this.spoken.value = this.whereTo(piece);
    else if (choices.length) this.offer(choices, aim);
    else if (before) this.refuse(aim, "That cannot go there.");
  }

  /** Send a stack's double click, or else make a card's only move of the game's own kind. */
  private shortcut({ stack, index = -1 }: Aim): boolean {
    if (this.scene.stacks[stack]?.doubleClick && !this.scene.result) {
      const move = { kind: "double_click", onto: stack };
      const refused = () => this.refuse({ stack }, "That card has no quick move.");
      this.outbox.send({ type: "move", move, seen: this.scene.version }, undefined, refused);
      return true;
    }
    const own = startingAt(this.scene, [stack, index]).filter(({ move }) => move.kind !== "drag");
    if (own.length) this.offer(own, { stack, index });
    return own.length > 0;
  }

  private land(grip: Grip, aims: Aim[]): void {
    const spot: Spot = [grip.stack, find(this.scene.stacks, grip)];
    const choices = drops(this.scene, spot, aims);
    if (choices.length) this.offer(choices, aims[0] as Aim, grip);
    else if (aims.length) this.spoken.value = "That cannot go there.";
  }

  /** Make the one choice, or ask which of several. */
  private offer(choices: Choice[], near: Aim, grip?: Grip): void {
    const seen = this.scene.version;
    const make = ({ move, text, to, count = 1 }: Choice) => {
      const guess = grip && to ? { grip: { ...grip, count }, onto: stackOf(to) } : undefined;
      this.spoken.value = text;
      this.outbox.send({ type: "move", move, seen }, guess);
    };
    const pile = this.board.piles.get(near.stack || (grip?.stack ?? ""));
    if (choices.length === 1) {
      make(choices[0] as Choice);
      return;
    }
    const items = choices.map((choice) => ({
      text: choice.text,
      choose: () => {
        this.outbox.inTurn(() => make(choice));
        this.redraw();
      },
    }));
    this.menu.value = pile && { near: pile.cardBox(near.index ?? pile.pieces.length - 1), items };
  }

  private refuse({ stack }: Aim, reason: string): void {
    this.spoken.value = reason;
    this.board.shake(stack);
  }

  private liftable(piece: Piece): number {
    if (this.free.active) return 1;
    if (!this.outbox.busy) return lifted(this.scene, spotOf(piece));
    // The list of moves is out of date, so guess. The drop is checked once the new list is here.
    const stack = this.board.piles.get(piece.stack)?.stack;
    if (!stack || (isHidden(piece.card) && !stack.lifts.length)) return 0;
    if (stack.owner === null) return stack.cards.length - piece.index;
    return stack.owner === this.session.seat ? 1 : 0;
  }

  /** Keep what is held true to the table, which may have changed under it. */
  private refresh(): void {
    const held = this.held;
    const [first] = held?.pieces ?? [];
    if (held && first) {
      const stays = first.stack === held.stack && this.board.piece(spotOf(first)) === first;
      if (!stays || !this.hold(first)) this.held = undefined;
      else if (this.held) this.held.over = held.over;
      const fallen = held.pieces.filter((piece) => !this.held?.pieces.includes(piece));
      for (const piece of fallen) piece.letGo();
      if (fallen.length) this.redraw();
    }
    this.mark();
  }

  private letGo(): void {
    for (const piece of this.held?.pieces ?? []) piece.letGo();
    this.held = undefined;
  }

  /** An aim that waited its turn may point past the top of a stack that has shrunk since. */
  private current({ stack, index }: Aim): Aim {
    const top = (this.scene.stacks[stack]?.cards.length ?? 0) - 1;
    return { stack, index: index === undefined || top < 0 ? undefined : Math.min(index, top) };
  }

  private whereTo(piece: Piece): string {
    const titles = startingAt(this.scene, spotOf(piece)).flatMap(
      ({ to }) => (to && this.scene.stacks[stackOf(to)]?.title) ?? [],
    );
    const places = [...new Set(titles)].join(", ");
    const name = piece.card.label ?? "a face-down card";
    return `Picked up ${name}. ${places ? `It can go to ${places}.` : "It has nowhere to go."}`;
  }

  private mark(): void {
    const { board, held } = this;
    if (this.free.active) markFree(board, held);
    else mark(board, this.outbox.busy ? undefined : this.scene, this.session.seat, held);
  }
}

function gripOf({ pieces }: Held): Grip {
  const [{ stack, index, card }] = pieces;
  return { stack, index, card, count: pieces.length };
}
