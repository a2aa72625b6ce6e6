// Input at a free table. No moves are listed there: any card goes anywhere, and menus do the rest.
import { signal } from "@preact/signals";
import { clamp } from "../../common/dom";
import type { Aim, Board } from "../board/board";
import { leeway } from "../board/free-layout";
import { type Box, centre, contains, overlap } from "../board/geometry";
import { isHidden } from "../board/matching";
import type { Piece } from "../board/piece";
import type { Pile } from "../board/pile";
import type { Action, Card, Exhibit, Move, Pair, Scene } from "../protocol";
import type { Session } from "../session";
import { find, type Grip, type Guess } from "./outbox";
import type { Player } from "./player";

/** The card that an action is for. `held` marks one that is seen only in the tray. */
export type Subject = Grip & { held?: boolean };

export interface Offer {
  near: Box;
  subject?: Subject;
  forCard: Action[];
  forStack: Action[];
}

const HOVER_MS = 450;
const NUDGE = 0.4;

export class FreePlay {
  readonly offer = signal<Offer>();
  readonly form = signal<{ action: Action; subject?: Subject }>();
  /** Open, perhaps with a card chosen. */
  readonly note = signal<{ subject?: Subject }>();
  private hover?: { point: Pair; piece?: Piece; timer?: number };

  constructor(
    private readonly session: Session,
    private readonly board: Board,
    private readonly player: Player,
  ) {
    const felt = board.element;
    felt.addEventListener("pointerdown", (event) => this.pressLabel(event), { capture: true });
    felt.addEventListener("pointermove", (event) => this.track(event));
    felt.addEventListener("pointerleave", () => this.forgetPointer());
  }

  get active(): boolean {
    return Boolean(this.session.scene.value?.menus);
  }

  private get scene(): Scene {
    return this.session.scene.value as Scene;
  }

  /** Where a carried card would land: under the pointer, or else on what it overlaps most. */
  landing(point: Pair, carried: Piece): Aim[] {
    const covered = ({ place }: Pile) =>
      contains(place, point) ? Number.MAX_VALUE : overlap(place, carried.seenBox);
    const [pile] = [...this.board.piles.values()]
      .filter(covered)
      .sort((a, b) => covered(b) - covered(a));
    return pile ? [{ stack: pile.name }] : [];
  }

  drop(grip: Grip, onto: string, box: Box): void {
    const pile = this.board.piles.get(onto);
    if (!pile) return;
    const args: Pick<Guess, "at" | "index"> = {};
    if (pile.stack.loose) {
      const { x, y, width, height } = leeway(pile.place);
      const [middleX, middleY] = centre(box);
      const [left, top] = [middleX - pile.place.card[0] / 2, middleY - pile.place.card[1] / 2];
      args.at = [share(left - x, width), share(top - y, height)];
    } else if (pile.stack.owner === this.session.seat) {
      const rest = pile.pieces.filter(({ index }) => onto !== grip.stack || index !== grip.index);
      args.index = rest.filter((piece) => piece.box.x < box.x).length;
      if (onto === grip.stack && args.index === grip.index) return;
    } else if (onto === grip.stack) return;
    const guess = { grip, onto, ...args };
    this.player.outbox.inTurn(() => this.send({ kind: "place", onto, args }, grip, guess), guess);
  }

  /** A face-down pile gives a card. Anything else opens its menu. */
  tap(aim: Aim | undefined): void {
    const click = aim && this.scene.menus?.stacks[aim.stack]?.click;
    if (click && aim.index !== undefined) this.player.play(click);
    else if (aim) this.open(aim);
  }

  open(aim: Aim): void {
    this.forgetPointer();
    const offer = this.offerAt(aim);
    if (offer && offer.forCard.length + offer.forStack.length) this.offer.value = offer;
  }

  openExhibit({ card, spot }: Exhibit, near: Box): void {
    if (!spot) return;
    const subject = { stack: spot[0], index: spot[1], count: 1, card, held: true };
    this.offer.value = { near, subject, forCard: this.actionsFor(subject), forStack: [] };
  }

  /** Make an action's move, or first ask for its fields. */
  choose(action: Action, subject?: Subject): void {
    const { move } = action;
    this.offer.value = undefined;
    if (action.fields) this.form.value = { action, subject };
    else if (move) this.player.outbox.inTurn(() => this.send(move, subject));
  }

  /** The move for a card where it now lies, or nothing if the card has gone. */
  aimed(move: Move, subject?: Subject): Move | undefined {
    if (!subject) return move;
    const { stack, card, held } = subject;
    // Two players who take the top card at once get one each.
    if (isHidden(card) && this.scene.stacks[stack]?.spread.gravity === "center") {
      return { ...move, args: { ...move.args, source: stack } };
    }
    const alike = this.scene.tray?.exhibits.filter((each) => each.card.label === card.label) ?? [];
    const shown = alike.find(({ spot }) => spot?.[1] === subject.index) ?? alike[0];
    const index = held ? (shown?.spot?.[1] ?? -1) : find(this.scene.stacks, subject);
    return index < 0 ? undefined : { ...move, card: { stack, index } };
  }

  /** What a key does to the card under the mouse, or else to the one with the focus. */
  keyed(key: string, focused: Aim | undefined, nudge?: Pair): (() => void) | undefined {
    const aim = (this.hover && this.board.under(this.hover.point)[0]) ?? focused;
    const offer = aim && this.offerAt(aim);
    const subject = offer?.subject;
    const piece = aim && this.board.piece([aim.stack, aim.index ?? -1]);
    if (nudge)
      return subject && piece?.card.at ? () => this.nudge(subject, piece, nudge) : undefined;
    if (key === "m") return aim && (() => this.open(aim));
    if (key === "n" && subject && !isHidden(subject.card)) return () => this.writeNote(subject);
    const withKey = (actions: Action[] = []) =>
      actions.flatMap((each) => each.more ?? each).find((each) => each.key === key);
    const { table, buttons } = this.scene.menus ?? {};
    const general = withKey(offer?.forStack) ?? withKey(buttons) ?? withKey(table);
    const action = general ?? withKey(offer?.forCard);
    return action && (() => this.choose(action, general ? undefined : subject));
  }

  writeNote(subject?: Subject): void {
    this.offer.value = undefined;
    this.note.value = { subject };
  }

  forgetPointer(): void {
    clearTimeout(this.hover?.timer);
    if (this.hover?.piece) this.player.zoomed.value = undefined;
    this.hover = undefined;
  }

  private nudge(subject: Subject, { box }: Piece, [x, y]: Pair): void {
    const moved = { ...box, x: box.x + x * NUDGE * box.width, y: box.y + y * NUDGE * box.width };
    this.drop(subject, subject.stack, moved);
    this.player.redraw();
    this.board.piles.get(subject.stack)?.element.focus();
  }

  private send(move: Move, subject?: Subject, guess?: Guess): void {
    const aimed = this.aimed(move, subject);
    if (!aimed) this.session.tell("That card has just moved; look again.");
    else this.player.outbox.send({ type: "move", move: aimed, seen: this.scene.version }, guess);
  }

  private offerAt({ stack, index = -1 }: Aim): Offer | undefined {
    const [pile, menu] = [this.board.piles.get(stack), this.scene.menus?.stacks[stack]];
    if (!pile || !menu) return undefined;
    const card = pile.pieces[index]?.card;
    const subject = card && { stack, index, count: 1, card };
    const forCard = subject ? this.actionsFor(subject) : [];
    return { near: pile.cardBox(Math.max(0, index)), subject, forCard, forStack: menu.stack };
  }

  private actionsFor({ stack, card }: { stack: string; card: Card }): Action[] {
    const actions = this.scene.menus?.stacks[stack]?.cards ?? [];
    return actions.filter(({ only }) => !only || (only === "hidden") === isHidden(card));
  }

  private pressLabel(event: PointerEvent): void {
    const pile = (event.target as Element).closest(".label")?.parentElement?.dataset.stack;
    if (!this.active || pile === undefined) return;
    event.stopImmediatePropagation();
    event.preventDefault();
    this.open({ stack: pile });
  }

  /** Cards are small at a full table, so a mouse that rests on one shows it large. */
  private track(event: PointerEvent): void {
    if (event.pointerType !== "mouse" || !this.session.room.value?.game.free) return;
    const point = this.board.point(event);
    const [aim] = event.buttons ? [] : this.board.under(point);
    const piece = aim && this.board.piece([aim.stack, aim.index ?? -1]);
    if (this.hover && this.hover.piece === piece) {
      this.hover.point = point;
      return;
    }
    this.forgetPointer();
    const look = () => {
      const [now] = this.board.under(point);
      if (!this.player.held && !this.offer.value) this.player.look(now);
    };
    this.hover = { point, piece, timer: piece && setTimeout(look, HOVER_MS) };
  }
}

function share(length: number, whole: number): number {
  return Math.round(clamp(length / whole, 0, 1) * 1000) / 1000;
}
