// Moves that are not listed: the open menu or form, and the move that an item of it makes.
import { signal } from "@preact/signals";
import type { Box } from "../board/geometry";
import type { ActionInfo, MoveInfo, StackMenuInfo, TrayCardInfo } from "../protocol";
import { type CardRef, indexOf, isHidden } from "../scene";
import type { Session } from "../session";
import type { MoveQueue } from "./move-queue";

/** With `run`, it makes its move itself. */
export type MenuAction = Omit<ActionInfo, "more"> & { run?: () => void; more?: MenuAction[] };

/** The card that an action is for. */
export type Subject = CardRef & { inTray?: boolean };

export interface ContextMenu {
  near: Box;
  subject?: Subject;
  forCard: MenuAction[];
  forStack: MenuAction[];
}

export class MenuInput {
  readonly shown = signal<ContextMenu>();
  readonly form = signal<{ action: ActionInfo; subject?: Subject }>();
  /** The form for a note, perhaps with a card chosen. */
  readonly note = signal<{ subject?: Subject }>();

  constructor(
    private readonly session: Session,
    private readonly queue: MoveQueue,
  ) {}

  of(stack: string | undefined): StackMenuInfo | undefined {
    return stack === undefined ? undefined : this.session.scene.value?.menus?.stacks[stack];
  }

  openInTray({ card, spot }: TrayCardInfo, near: Box): void {
    if (!spot) return;
    const subject = { stack: spot[0], index: spot[1], count: 1, card, inTray: true };
    const actions = this.of(this.session.current.stacks[spot[0]]?.placement?.menu)?.cards ?? [];
    const forCard = actions.filter(({ only }) => only !== "hidden");
    this.shown.value = { near, subject, forCard, forStack: [] };
  }

  /** Make an action's move, or first ask for its fields. */
  choose(action: MenuAction, subject?: Subject): void {
    const { move } = action;
    this.shown.value = undefined;
    if (action.run) action.run();
    else if (action.fields) this.form.value = { action, subject };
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

  writeNote(subject?: Subject): void {
    this.shown.value = undefined;
    this.note.value = { subject };
  }

  private send(move: MoveInfo, subject?: Subject): void {
    const complete = this.withCard(move, subject);
    if (complete) this.queue.sendMove(complete);
    else this.session.notify("That card has just moved; look again.");
  }
}
