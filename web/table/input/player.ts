// What the person at this screen does with the cards. Pointer and keyboard both come through here.

import { signal } from "@preact/signals";
import type { Board } from "../board/board";
import type { Box } from "../board/geometry";
import type { Piece } from "../board/piece";
import type { CardInfo, ChoiceInfo, MoveInfo, Pair, Spot } from "../protocol";
import { type CardRef, indexOf, isHidden, type Scene, type Target } from "../scene";
import type { Session } from "../session";
import { answerAt, clicks, drops, lifted, seatOf, stackOf, startingAt } from "./choices";
import { type CloseLook, closeLook } from "./close-look";
import { type Held, highlight, type SeatTargets } from "./highlights";
import { Hints } from "./hints";
import { MenuInput } from "./menus";
import { MoveQueue } from "./move-queue";
import { explainRefusal } from "./refusals";

export interface ChoiceList {
  near: Box;
  items: { text: string; choose(): void }[];
}

const spotOf = (piece: Piece): Spot => [piece.stack, piece.index];

export class Player {
  readonly queue: MoveQueue;
  readonly menus: MenuInput;
  readonly choiceMenu = signal<ChoiceList>();
  readonly zoomed = signal<{ card: CardInfo; near: Box }>();
  readonly closeLook = signal<CloseLook>();
  readonly seatTargets = signal<SeatTargets>({ lit: [], hovered: [] });
  /** For a screen reader. */
  readonly announcement = signal("");
  held?: Held;
  private lastTap?: { placed?: boolean; played?: boolean; version: number };
  private readonly hints: Hints;

  constructor(
    private readonly session: Session,
    private readonly board: Board,
  ) {
    this.queue = new MoveQueue(session, board);
    this.hints = new Hints(session);
    this.menus = new MenuInput(session, this.queue);
    board.onDrawn = () => this.refresh();
  }

  get hasHints(): boolean {
    return this.session.room.value?.game.hints ?? false;
  }

  private get scene(): Scene {
    return this.session.current;
  }

  /** Pick up a card with those that go with it. Returns false if it may not be lifted. */
  hold(piece: Piece): boolean {
    const count = this.liftable(piece);
    const above = this.board.piles.get(piece.stack)?.pieces.slice(piece.index + 1) ?? [];
    const pieces: Held["pieces"] = [piece, ...above.slice(0, count - 1)];
    this.held = count ? { stack: piece.stack, pieces, over: [] } : undefined;
    this.highlight();
    return count > 0;
  }

  /** Move the held cards' corner, with the pointer at `point`. */
  dragTo([x, y]: Pair, point: Pair): void {
    if (!this.held) return;
    const [first] = this.held.pieces;
    for (const piece of this.held.pieces) {
      piece.dragTo([x + piece.box.x - first.box.x, y + piece.box.y - first.box.y]);
    }
    const over = this.board.dropTargets(point, first);
    if (JSON.stringify(over) === JSON.stringify(this.held.over)) return;
    this.held.over = over;
    this.highlight();
  }

  drop(): void {
    if (!this.held) return;
    const { over } = this.held;
    const ref = refOf(this.held);
    this.release();
    this.queue.enqueue(
      () => this.dropOn(ref, over),
      over[0]?.stack ? { cards: ref, onto: over[0].stack } : undefined,
    );
    this.queue.redraw();
  }

  /** Put back whatever is held, and close whatever is open. */
  cancel(): void {
    this.choiceMenu.value = this.menus.shown.value = this.zoomed.value = undefined;
    this.closeLook.value = undefined;
    if (!this.held) return;
    this.release();
    this.queue.redraw();
  }

  /** A click, tap or key: put the chosen cards here, or else choose this card, or else hit. */
  tap(targets: Target[], { twice = false, byFinger = false } = {}): void {
    this.queue.enqueue(() => {
      const held = this.held;
      const target = targets[0] && this.clamped(targets[0]);
      const piece = this.board.pieceAt(target);
      const last = this.lastTap;
      this.lastTap = undefined;
      // The card that slides under a double click is not the one that was meant.
      const since = this.scene.version - (last?.version ?? 0);
      if (twice && last?.played && (since === 1 || (since === 0 && !this.scene.question))) return;
      const doubled = twice && !last?.placed && (!held || held.pieces[0] === piece);
      const look = piece && !held && closeLook(this.scene, piece, targets, byFinger);
      this.release();
      if (held && drops(this.scene, spotOf(held.pieces[0]), targets).length) {
        this.dropOn(refOf(held), targets);
        this.lastTap = { placed: true, version: this.scene.version };
      } else if (look) {
        this.closeLook.value = look;
      } else if (this.scene.question) {
        this.pick(targets);
      } else if (target && !(doubled && this.shortcut(target))) {
        this.press(
          targets.find((each) => !each.stack && clicks(this.scene, each).length) ?? target,
          piece,
          held,
        );
      }
      this.queue.redraw();
    });
  }

  /** What a double click does, without the first click. */
  doubleClick(target: Target): void {
    this.queue.enqueue(() => {
      this.cancel();
      if (!this.shortcut(this.clamped(target))) this.refuse(target, "That card has no quick move.");
    });
  }

  /** With `seen`, its cards are named by their places in that version. */
  play(move: MoveInfo, seen?: number): void {
    this.cancel();
    this.queue.enqueue(() =>
      this.queue.send({ type: "move", move, seen: seen ?? this.scene.version }),
    );
  }

  undoOrRedo(type: "undo" | "redo"): void {
    this.cancel();
    this.queue.enqueue(() => {
      const able = type === "undo" ? this.scene.canUndo : this.scene.canRedo;
      if (able) this.queue.send({ type, seen: this.scene.version });
    });
  }

  /** Flash a listed move: the server's hint first, and another each time it is asked. */
  hint(): void {
    this.cancel();
    this.queue.enqueue(async () => {
      const choice = await this.hints.next();
      if (!choice) return;
      const { stacks } = this.scene;
      if (choice.from) this.board.flash(...choice.from, choice.count ?? 1);
      if (choice.to === undefined) return;
      const top = (stacks[stackOf(choice.to)]?.cards.length ?? 0) - 1;
      const target: Spot = Array.isArray(choice.to) ? choice.to : [stackOf(choice.to), top];
      this.board.flash(...target, 1, choice.from ? 220 : 0);
    });
  }

  /** Say why a card cannot be picked up, if the rules have a reason. */
  explain(piece: Piece): void {
    if (!this.queue.busy) explainRefusal(this.session, spotOf(piece));
  }

  /** Show a visible card large. Returns false for any other. */
  zoom(target: Target | undefined): boolean {
    const piece = this.board.pieceAt(target);
    if (!piece || isHidden(piece.card)) return false;
    this.zoomed.value = { card: piece.card, near: piece.box };
    return true;
  }

  private pick(targets: Target[]): void {
    const answer = answerAt(this.scene, targets);
    if (!answer) return;
    this.lastTap = { played: true, version: this.scene.version };
    this.queue.sendMove(answer.move);
  }

  private press(target: Target, piece: Piece | undefined, before: Held | undefined): void {
    const choices = clicks(this.scene, target);
    const again = piece !== undefined && piece === before?.pieces[0];
    const travels = piece && startingAt(this.scene, spotOf(piece)).some(({ to }) => to);
    const playsItself = choices.some(({ from }) => from) && (again || !travels);
    if (playsItself) {
      this.lastTap = { played: true, version: this.scene.version };
      this.choose(choices, target);
    } else if (again) this.announcement.value = "Put back.";
    else if (piece && target.stack && this.hold(piece))
      this.announcement.value = this.whereTo(piece);
    else if (choices.length) this.choose(choices, target);
    else if (before) {
      this.board.shake(target.stack);
      explainRefusal(this.session, spotOf(before.pieces[0]), target);
    } else if (piece) this.explain(piece);
  }

  /** Send a stack's double click, or else make a card's only move of the game's own kind. */
  private shortcut({ stack, index = -1 }: Target): boolean {
    if (this.scene.stacks[stack]?.doubleClick && !this.scene.result) {
      const move = { kind: "double_click", onto: stack };
      this.queue.sendMove(move, undefined, ({ code, reason }) => {
        this.refuse({ stack }, "That card has no quick move.");
        if (code !== "no_effect") this.session.notify(reason);
      });
      return true;
    }
    const own = startingAt(this.scene, [stack, index]).filter(({ move }) => move.kind !== "drag");
    if (own.length) this.choose(own, { stack, index });
    return own.length > 0;
  }

  private dropOn(ref: CardRef, targets: Target[]): void {
    const spot: Spot = [ref.stack, indexOf(this.scene.stacks, ref)];
    const choices = drops(this.scene, spot, targets);
    if (choices.length) this.choose(choices, targets[0] as Target, ref);
    else if (targets.length) explainRefusal(this.session, spot, targets[0]);
  }

  /** Make the one choice, or ask which of several. */
  private choose(choices: ChoiceInfo[], near: Target, ref?: CardRef): void {
    const seen = this.scene.version;
    const make = ({ move, text, to, count = 1 }: ChoiceInfo) => {
      const prediction =
        ref && stackOf(to) ? { cards: { ...ref, count }, onto: stackOf(to) } : undefined;
      this.announcement.value = text;
      this.queue.send({ type: "move", move, seen }, prediction);
    };
    const pile = this.board.piles.get(near.stack || (ref?.stack ?? ""));
    if (choices.length === 1) {
      make(choices[0] as ChoiceInfo);
      return;
    }
    const items = choices.map((choice) => ({
      text: choice.text,
      choose: () => {
        this.queue.enqueue(() => make(choice));
        this.queue.redraw();
      },
    }));
    const [width, height] = this.board.size;
    const plate = this.board.plates.value.get(near.seat ?? -1) ?? {
      x: 0,
      y: height,
      width,
      height,
    };
    const card = pile?.cardBox(near.index ?? pile.pieces.length - 1);
    this.choiceMenu.value = { near: near.seat === undefined && card ? card : plate, items };
  }

  private refuse({ stack }: Target, reason: string): void {
    this.announcement.value = reason;
    this.board.shake(stack);
  }

  private liftable(piece: Piece): number {
    if (!this.queue.busy) return lifted(this.scene, spotOf(piece));
    // The list of moves is out of date, so guess. The drop is checked once the new list is here.
    const stack = this.board.piles.get(piece.stack)?.stack;
    if (!stack || (isHidden(piece.card) && !stack.lifts.length)) return 0;
    if (stack.owner === null) return stack.cards.length - piece.index;
    return stack.owner === this.session.seat ? 1 : 0;
  }

  /** Drop the held cards that a change to the table has taken away. */
  private refresh(): void {
    const held = this.held;
    const [first] = held?.pieces ?? [];
    if (held && first) {
      const stays = first.stack === held.stack && this.board.pieceAt(first) === first;
      if (!stays || !this.hold(first)) this.held = undefined;
      else if (this.held) this.held.over = held.over;
      const lost = held.pieces.filter((piece) => !this.held?.pieces.includes(piece));
      for (const piece of lost) piece.release();
      if (lost.length) this.queue.redraw();
    }
    this.highlight();
  }

  private release(): void {
    for (const piece of this.held?.pieces ?? []) piece.release();
    this.held = undefined;
  }

  /** A queued target may point past the top of a stack that has shrunk since. */
  private clamped({ stack, index, seat }: Target): Target {
    const top = (this.scene.stacks[stack]?.cards.length ?? 0) - 1;
    return {
      stack,
      seat,
      index: index === undefined || top < 0 ? undefined : Math.min(index, top),
    };
  }

  private whereTo(piece: Piece): string {
    const seats = this.session.room.value?.seats;
    const titles = startingAt(this.scene, spotOf(piece)).flatMap(
      ({ to }) => this.scene.stacks[stackOf(to)]?.title ?? seats?.[seatOf(to) ?? -1]?.name ?? [],
    );
    const places = [...new Set(titles)].join(", ");
    const name = piece.card.label ?? "a face-down card";
    return `Picked up ${name}. ${places ? `It can go to ${places}.` : "It has nowhere to go."}`;
  }

  private highlight(): void {
    const seats = highlight(this.board, this.scene, this.session.seat, this.queue.busy, this.held);
    if (JSON.stringify(seats) !== JSON.stringify(this.seatTargets.peek()))
      this.seatTargets.value = seats;
  }
}

function refOf({ pieces }: Held): CardRef {
  const [{ stack, index, card }] = pieces;
  return { stack, index, card, count: pieces.length };
}
