// The selection, and the menus and keys that apply to a thing, to the selection or to bare felt.

import { signal } from "@preact/signals";
import { type Box, centre } from "../board/geometry";
import { Piece } from "../board/piece";
import type { ContextMenu, MenuAction, MenuInput } from "../input/menus";
import type { ActionInfo, MoveInfo, Pair } from "../protocol";
import { isHidden } from "../scene";
import type { Session } from "../session";
import { Item } from "./item";
import type { Moves } from "./moves";
import { boardAt, isOverHand } from "./picking";
import type { Presence } from "./presence";
import { boxAround, boxAt } from "./space";
import type { Surface, Thing } from "./surface";

export class Commands {
  readonly selected = signal<Thing[]>([]);

  constructor(
    private readonly session: Session,
    private readonly surface: Surface,
    private readonly moves: Moves,
    private readonly menus: MenuInput,
    private readonly presence: Presence,
  ) {
    surface.onDrawn.push(() => this.select(this.selected.peek()));
  }

  /** Whether the viewer is playing. */
  get enabled(): boolean {
    return Boolean(this.session.scene.value?.menus);
  }

  /** Leaves out what has gone, or gone out of reach. */
  select(things: Thing[]): void {
    const before = this.selected.peek();
    const kept = [...new Set(things)].filter((thing) => this.isSelectable(thing));
    if (kept.length === before.length && kept.every((thing, n) => thing === before[n])) return;
    for (const thing of before) thing.element.classList.remove("selected");
    for (const thing of kept) thing.element.classList.add("selected");
    this.selected.value = kept;
  }

  /** A pile's top card stands for the pile. */
  whole(thing: Thing): Thing {
    const item = this.surface.itemOf(thing);
    return item?.isSquared && !this.surface.pins.has(thing) ? item : thing;
  }

  isSelected(thing: Thing): boolean {
    return this.selected.value.includes(this.whole(thing));
  }

  toggle(thing: Thing): void {
    const [all, whole] = [this.selected.value, this.whole(thing)];
    this.select(all.includes(whole) ? all.filter((each) => each !== whole) : [...all, whole]);
  }

  /** A click: draw from a face-down pile or roll a die, and else open the menu. */
  activate(thing: Thing): void {
    const item = this.destination(thing);
    const click = item?.isSquared && this.menus.of(item.placement.menu)?.click;
    const top = item?.pieces.at(-1);
    if (
      item &&
      click &&
      !this.isSelected(thing) &&
      (item.kind === "die" || !top || isHidden(top.card))
    ) {
      this.menus.choose({ label: "", move: aimed(click, item) });
    } else this.open(this.menuOf(thing));
  }

  open(menu: ContextMenu): void {
    if (menu.forCard.length + menu.forStack.length) this.menus.shown.value = menu;
  }

  menuOf(thing: Thing): ContextMenu {
    const { surface, selected } = this;
    if (this.isSelected(thing) && selected.value.length > 1) return this.selectionMenu();
    const item = this.destination(thing) as Item;
    const menu = this.menus.of(item.placement.menu);
    const about = thing instanceof Piece ? thing : item.pieces.at(-1);
    // No piece in a bag can be pointed at, so the bag stands for the next one out.
    const piece = thing instanceof Piece || item.kind === "bag" ? about : undefined;
    const fitting = (actions: ActionInfo[] = []): ActionInfo[] =>
      actions
        .filter(({ only }) => !only || holds(only, item, about))
        .map((action) => ({ ...action, more: action.more && fitting(action.more) }));
    const subject = piece && { stack: piece.stack, index: piece.index, count: 1, card: piece.card };
    const forCard = (action: ActionInfo, move: MoveInfo): MenuAction =>
      piece && !action.fields ? { ...action, run: () => this.moves.forCard(move, piece) } : action;
    return {
      near: surface.screenBox(thing),
      subject,
      forCard: piece ? bound(fitting(menu?.cards), forCard) : [],
      forStack: bound(fitting(menu?.stack), (each, move) => ({ ...each, move: aimed(move, item) })),
    };
  }

  selectionMenu(near?: Box): ContextMenu {
    const things = this.selected.value;
    const forThings = (action: ActionInfo, move: MoveInfo): MenuAction => ({
      ...action,
      run: () => {
        this.moves.forThings(move, things);
        // They stay selected while they are only turned where they lie.
        if (!["flip", "rotate"].includes(`${move.args?.do}`)) this.select([]);
      },
    });
    return {
      near: near ?? boxAround(things.map((thing) => this.surface.screenBox(thing))),
      forCard: [],
      forStack: bound(this.session.current.menus?.selection ?? [], forThings),
    };
  }

  /** For a point of the screen, with the menu of any board there. */
  feltMenu(point: Pair): ContextMenu {
    const { surface } = this;
    const at = surface.camera.toWorld(point);
    const { seat = null, at: mm } = surface.space?.shared(at) ?? {};
    const onto = surface.find(seat === null ? "middle" : "area", seat)?.name;
    const additions = bound(this.session.current.menus?.felt ?? [], (action, move) => ({
      ...action,
      move: { ...move, onto, args: { ...move.args, mm } },
    }));
    const board = boardAt(surface, point);
    const ping = { label: "Point here", key: "i", run: () => this.presence.ping(at) };
    return {
      near: boxAt(point, [0, 0]),
      forCard: board ? this.menuOf(board).forStack : [],
      forStack: this.enabled ? [ping, ...additions] : [],
    };
  }

  /** What a key does to the selection, or else to a thing, or else to the table. */
  keyAction(key: string, thing: Thing | undefined): (() => void) | undefined {
    const menu = this.selected.value.length ? this.selectionMenu() : undefined;
    const own = thing && this.menuOf(thing);
    const subject = own?.subject;
    if (key === "n" && subject && !isHidden(subject.card))
      return () => this.menus.writeNote(subject);
    const withKey = (actions: MenuAction[] = []) =>
      actions.flatMap((each) => each.more ?? each).find((each) => each.key === key);
    const { table, buttons } = this.session.current.menus ?? {};
    const general =
      withKey(menu?.forStack) ?? withKey(own?.forStack) ?? withKey(buttons) ?? withKey(table);
    const action = general ?? withKey(own?.forCard);
    return action && (() => this.menus.choose(action, general ? undefined : subject));
  }

  /** A thing's stack, or the felt for a piece that has just been dropped there. */
  private destination(thing: Thing): Item | undefined {
    const { surface } = this;
    const isDropped = thing instanceof Piece && surface.pins.has(thing);
    const onFelt = isDropped && !isOverHand(surface, centre(surface.screenBox(thing)));
    return onFelt ? surface.find("middle", null) : surface.itemOf(thing);
  }

  private isSelectable(thing: Thing): boolean {
    const { surface } = this;
    const item = surface.itemOf(thing);
    if (!item || !surface.has(thing) || !this.enabled) return false;
    if (thing instanceof Item) return thing.isObject;
    return item.kind === "hand"
      ? item === surface.hand
      : !item.isSquared || surface.pins.has(thing);
  }
}

const aimed = (move: MoveInfo, item: Item): MoveInfo => ({ ...move, onto: move.onto ?? item.name });

function bound(
  actions: ActionInfo[],
  bind: (action: ActionInfo, move: MoveInfo) => MenuAction,
): MenuAction[] {
  return actions.map((action) =>
    action.move ? bind(action, action.move) : { ...action, more: bound(action.more ?? [], bind) },
  );
}

function holds(condition: NonNullable<ActionInfo["only"]>, item: Item, piece?: Piece): boolean {
  const { locked = false, fanned = false } = item.placement;
  return {
    seen: piece !== undefined && !isHidden(piece.card),
    hidden: piece !== undefined && isHidden(piece.card),
    filled: piece !== undefined,
    locked,
    unlocked: !locked,
    fanned,
    squared: !fanned,
  }[condition];
}
