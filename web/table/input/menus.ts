// Moves that are not listed: the items of a stack's menu, and drops on stacks that take any card.
import { signal } from "@preact/signals";
import { clamp } from "../../common/dom";
import type { Board } from "../board/board";
import { type Box, centre, contains, cornerBounds, overlap } from "../board/geometry";
import type { Piece } from "../board/piece";
import type { Pile } from "../board/pile";
import type { ActionInfo, MoveInfo, Pair, StackMenuInfo, TrayCardInfo } from "../protocol";
import { type CardRef, indexOf, isHidden, type Prediction, type Target } from "../scene";
import type { Session } from "../session";
import type { MoveQueue } from "./move-queue";

/** The card that an action is for. */
export type Subject = CardRef & { inTray?: boolean };

export interface ContextMenu {
  near: Box;
  subject?: Subject;
  forCard: ActionInfo[];
  forStack: ActionInfo[];
}

const NUDGE = 0.4;

export class MenuInput {
  readonly shown = signal<ContextMenu>();
  readonly form = signal<{ action: ActionInfo; subject?: Subject }>();
  /** The form for a note, perhaps with a card chosen. */
  readonly note = signal<{ subject?: Subject }>();

  constructor(
    private readonly session: Session,
    private readonly board: Board,
    private readonly queue: MoveQueue,
  ) {}

  of(stack: string | undefined): StackMenuInfo | undefined {
    return stack === undefined ? undefined : this.session.scene.value?.menus?.stacks[stack];
  }

  /** Where a dragged card would land: under the pointer, or else on what it overlaps most. */
  dropTargets(point: Pair, dragged: Piece): Target[] {
    const covered = ({ place }: Pile) =>
      contains(place, point) ? Number.MAX_VALUE : overlap(place, dragged.drawnBox);
    const [pile] = [...this.board.piles.values()]
      .filter((each) => this.of(each.name)?.drop && covered(each))
      .sort((a, b) => covered(b) - covered(a));
    return pile ? [{ stack: pile.name }] : [];
  }

  drop(cards: CardRef, onto: string, box: Box): void {
    const [pile, move] = [this.board.piles.get(onto), this.of(onto)?.drop];
    if (!pile || !move) return;
    const args: Pick<Prediction, "at" | "index"> = {};
    if (pile.stack.loose) {
      const { x, y, width, height } = cornerBounds(pile.place);
      const [middleX, middleY] = centre(box);
      const [left, top] = [middleX - pile.place.card[0] / 2, middleY - pile.place.card[1] / 2];
      args.at = [fraction(left - x, width), fraction(top - y, height)];
    } else if (pile.stack.owner === this.session.seat) {
      const rest = pile.pieces.filter(({ index }) => onto !== cards.stack || index !== cards.index);
      args.index = rest.filter((piece) => piece.box.x < box.x).length;
      if (onto === cards.stack && args.index === cards.index) return;
    } else if (onto === cards.stack) return;
    const prediction = { cards, onto, ...args };
    this.queue.enqueue(() => this.send({ ...move, args }, cards, prediction), prediction);
  }

  open(target: Target): void {
    const menu = this.menuAt(target);
    if (menu && menu.forCard.length + menu.forStack.length) this.shown.value = menu;
  }

  openInTray({ card, spot }: TrayCardInfo, near: Box): void {
    if (!spot) return;
    const subject = { stack: spot[0], index: spot[1], count: 1, card, inTray: true };
    this.shown.value = { near, subject, forCard: this.actionsFor(subject), forStack: [] };
  }

  /** Make an action's move, or first ask for its fields. */
  choose(action: ActionInfo, subject?: Subject): void {
    const { move } = action;
    this.shown.value = undefined;
    if (action.fields) this.form.value = { action, subject };
    else if (move) this.queue.enqueue(() => this.send(move, subject));
  }

  /** The move for a card where it now lies, or nothing if the card has gone. */
  withCard(move: MoveInfo, subject?: Subject): MoveInfo | undefined {
    if (!subject) return move;
    const { stack, card, inTray } = subject;
    const { stacks, tray } = this.session.current;
    // Two players who take the top card at once get one each.
    if (isHidden(card) && stacks[stack]?.spread.gravity === "center") {
      return { ...move, args: { ...move.args, source: stack } };
    }
    // A card in the tray is hidden where it lies, so it has no id of its own.
    const alike = tray?.exhibits.filter((each) => each.card.label === card.label) ?? [];
    const shown = alike.find(({ spot }) => spot?.[1] === subject.index) ?? alike[0];
    const index = inTray ? (shown?.spot?.[1] ?? -1) : indexOf(stacks, subject);
    return index < 0 ? undefined : { ...move, card: { stack, index } };
  }

  /** What a key does to a card or a stack, or else to the table. */
  keyAction(key: string, target: Target | undefined, nudge?: Pair): (() => void) | undefined {
    const menu = target && this.menuAt(target);
    const [subject, piece] = [menu?.subject, this.board.pieceAt(target)];
    if (nudge) return subject && piece?.card.at && (() => this.nudge(subject, piece, nudge));
    if (key === "m") return target && menu && (() => this.open(target));
    if (key === "n" && subject && !isHidden(subject.card)) return () => this.writeNote(subject);
    const withKey = (actions: ActionInfo[] = []) =>
      actions.flatMap((each) => each.more ?? each).find((each) => each.key === key);
    const { table, buttons } = this.session.current.menus ?? {};
    const general = withKey(menu?.forStack) ?? withKey(buttons) ?? withKey(table);
    const action = general ?? withKey(menu?.forCard);
    return action && (() => this.choose(action, general ? undefined : subject));
  }

  writeNote(subject?: Subject): void {
    this.shown.value = undefined;
    this.note.value = { subject };
  }

  private nudge(subject: Subject, { box }: Piece, [x, y]: Pair): void {
    const moved = { ...box, x: box.x + x * NUDGE * box.width, y: box.y + y * NUDGE * box.width };
    this.drop(subject, subject.stack, moved);
    this.queue.redraw();
    this.board.piles.get(subject.stack)?.element.focus();
  }

  private send(move: MoveInfo, subject?: Subject, prediction?: Prediction): void {
    const complete = this.withCard(move, subject);
    if (complete) this.queue.sendMove(complete, prediction);
    else this.session.notify("That card has just moved; look again.");
  }

  private menuAt({ stack, index = -1 }: Target): ContextMenu | undefined {
    const [pile, menu] = [this.board.piles.get(stack), this.of(stack)];
    if (!pile || !menu) return undefined;
    const card = pile.pieces[index]?.card;
    const subject = card && { stack, index, count: 1, card };
    const forCard = subject ? this.actionsFor(subject) : [];
    return { near: pile.cardBox(Math.max(0, index)), subject, forCard, forStack: menu.stack };
  }

  private actionsFor({ stack, card }: CardRef): ActionInfo[] {
    const actions = this.of(stack)?.cards ?? [];
    return actions.filter(({ only }) => !only || (only === "hidden") === isHidden(card));
  }
}

function fraction(length: number, whole: number): number {
  return Math.round(clamp(length / whole, 0, 1) * 1000) / 1000;
}
