// Draws a table in millimetres, and animates from one drawing to the next.

import { element } from "../../common/dom";
import { reducedMotion } from "../board/board";
import { type Box, centre } from "../board/geometry";
import { moveTo, Piece, type Timing } from "../board/piece";
import type { Pair, PieceShapeInfo, SeatInfo } from "../protocol";
import { type Card, isHidden, type Stacks } from "../scene";
import { Camera } from "./camera";
import { Item } from "./item";
import { type Laid, layInHand, layOnTable, trueSize } from "./layout";
import { boxAround, boxAt, minus, pixels, plus, type Space, sizeOf } from "./space";

/** A piece, or a whole stack. */
export type Thing = Piece | Item;

const MOVE: Timing = { delay: 0, duration: 240 };
const MARGIN = 8;
const PLATES_HEIGHT = 42;
/** A table opens on the player's own seat if the whole of it would be smaller than this. */
const READABLE_ZOOM = 0.44;
const SHOWN_IN_PILE = 3;

export const seatHue = (seat: number) => `${40 + seat * 137}`;

export class Surface {
  readonly world = element("div", { class: "world" });
  readonly element = element("div", { class: "surface", role: "application", hidden: true });
  readonly camera = new Camera(this.world);
  readonly items = new Map<string, Item>();
  /** Where things were dropped, until the server has answered. */
  readonly pins = new Map<Thing, Pair>();
  /** The pieces on the table, lowest first. */
  layered: Piece[] = [];
  /** Called after every drawing. */
  readonly onDrawn: (() => void)[] = [];
  space?: Space;
  private stacks: Stacks = {};
  private view?: "all" | "seat";
  private readonly mats = element("div", { "aria-hidden": "true" });
  private readonly disturbed = new WeakMap<Thing, number>();

  constructor() {
    this.element.ariaLabel = "Table";
    this.world.append(this.mats);
    this.element.append(this.world);
    new ResizeObserver(() => this.resized()).observe(this.element);
  }

  get size(): Pair {
    const { width, height } = this.element.getBoundingClientRect();
    return [Math.floor(width), Math.floor(height)];
  }

  get hand(): Item | undefined {
    return this.find("hand", this.space?.viewer ?? -1);
  }

  get pieces(): Piece[] {
    return [...this.items.values()].flatMap((item) => item.pieces);
  }

  find(kind: Item["kind"], seat: number | null): Item | undefined {
    return [...this.items.values()].find((item) => item.kind === kind && item.stack.owner === seat);
  }

  itemOf(thing: Thing): Item | undefined {
    return thing instanceof Item ? thing : this.items.get(thing.stack);
  }

  has(thing: Thing): boolean {
    if (thing instanceof Item) return this.items.get(thing.name) === thing;
    return this.itemOf(thing)?.pieces[thing.index] === thing;
  }

  /** It grows whenever another player moves the thing. */
  disturbances(thing: Thing): number {
    return this.disturbed.get(thing) ?? 0;
  }

  inHand(thing: Thing): boolean {
    const item = this.itemOf(thing);
    return item?.kind === "hand" && item.stack.owner === this.space?.viewer;
  }

  screenBox(thing: Thing): Box {
    return this.inHand(thing) ? thing.box : this.camera.screenBox(thing.box);
  }

  /** The point that a move names: a piece's centre, or that of a stack's bottom card. */
  anchor(thing: Thing): Pair {
    if (thing instanceof Piece) return this.camera.toWorld(centre(this.screenBox(thing)));
    return this.pins.get(thing) ?? this.space?.point(thing.placement) ?? [0, 0];
  }

  point({ clientX, clientY }: MouseEvent): Pair {
    const { left, top } = this.element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** Start again, with no animation. Without a space there is no surface. */
  reset(space: Space | undefined, stacks: Stacks): void {
    const isMoved = this.camera.moved && space?.viewer === this.space?.viewer;
    this.element.hidden = !space;
    for (const item of this.items.values()) item.element.remove();
    this.items.clear();
    this.pins.clear();
    this.space = space;
    this.show(stacks, { still: true });
    if (!isMoved) this.look();
  }

  show(stacks = this.stacks, { still = false, byOthers = false } = {}): void {
    this.stacks = stacks;
    const animated = !still && !reducedMotion.matches && !document.hidden;
    if (this.space) this.draw(this.space, animated ? MOVE : undefined, byOthers);
    for (const listener of this.onDrawn) listener();
  }

  nameSeats(seats: SeatInfo[], toMove: number[]): void {
    const { space } = this;
    const mats = space?.seats.map((seat) => {
      const name = seats[seat]?.kind === "open" ? "Open seat" : (seats[seat]?.name ?? "");
      const turn = toMove.includes(seat) ? [element("span", {}, "Turn")] : [];
      const mat = element("div", { class: "seat-mat" }, element("p", {}, name, ...turn));
      mat.style.setProperty("--hue", seatHue(seat));
      moveTo(mat, space.mat(seat));
      return mat;
    });
    const drawn = (all: Element[]) => all.map((each) => each.outerHTML).join();
    if (drawn(mats ?? []) !== drawn([...this.mats.children])) {
      this.mats.replaceChildren(...(mats ?? []));
    }
  }

  /** Show everything, or the middle and the viewer's seat. By default, whichever can be read. */
  look(view?: "all" | "seat"): void {
    const { space, camera } = this;
    if (!space) return;
    this.view = view;
    const top = space.seats.length > 1 ? PLATES_HEIGHT : MARGIN;
    const [width, bottom] = [this.size[0], this.hand?.box.y ?? this.size[1]];
    camera.window = { x: MARGIN, y: top, width: width - 2 * MARGIN, height: bottom - top - MARGIN };
    const own = space.viewer === null ? [] : [space.mat(space.viewer)];
    const near = boxAround([space.middle, ...own]);
    const whole = camera.zoomToFit(camera.bounds);
    const hasBoard = [...this.items.values()].some((item) => item.kind === "board");
    const isWorthIt = (hasBoard || whole < READABLE_ZOOM) && camera.zoomToFit(near) > whole * 1.15;
    const isNear = view ? view === "seat" : isWorthIt;
    camera.fit(isNear ? near : camera.bounds, { low: isNear });
  }

  lookAtSeat(seat: number): void {
    if (this.space) this.camera.fit(this.space.mat(seat));
    this.camera.moved = true;
  }

  /** Draw a thing with its anchor at a point of the table, as it is dragged. */
  dragTo(thing: Thing, point: Pair, trueToSize = true): void {
    const { style, classList } = thing.element;
    if (thing instanceof Item) {
      const [x, y] = minus(point, this.anchor(thing));
      classList.add("dragged");
      style.translate = `${x}px ${y}px`;
      return;
    }
    const inHand = this.inHand(thing);
    const { x, y } = boxAt(inHand ? this.camera.toScreen(point) : point, sizeOf(thing.box));
    thing.dragTo([x, y]);
    const width = this.space ? trueSize(this.space, thing.card)[0] : thing.box.width;
    const scale = (width * (inHand ? this.camera.zoom : 1)) / thing.box.width;
    style.scale = trueToSize ? `${scale}` : "";
  }

  /** It goes back, or to its pin, at the next drawing. */
  release(thing: Thing): void {
    if (thing instanceof Piece) thing.release();
    thing.element.classList.remove("dragged", "held", "remote");
    thing.element.style.translate = thing.element.style.scale = "";
  }

  flash(name: string): void {
    const top = this.items.get(name)?.pieces.at(-1)?.element.firstElementChild;
    const rotate = ["0deg", "-7deg", "6deg", "-4deg", "0deg"];
    if (!reducedMotion.matches) top?.animate({ rotate }, { duration: 420, composite: "add" });
  }

  private resized(): void {
    if (!this.space) return;
    this.show(this.stacks, { still: true });
    if (!this.camera.moved) this.look(this.view);
  }

  private draw(space: Space, timing: Timing | undefined, byOthers: boolean): void {
    const focused = document.activeElement;
    const before = new Map(this.pieces.map((piece) => [piece, this.inHand(piece)]));
    const gone = new Map([...before.keys()].map((piece) => [piece.card.id, piece]));
    const pieceFor = (card: Card) => {
      const piece = gone.get(card.id) ?? gone.get(card.was);
      if (piece) gone.delete(piece.card.id);
      return piece ?? new Piece(card, timing);
    };
    const placed: { piece: Piece; item: Item; index: number; box: Box }[] = [];
    const screen = this.size;
    for (const [name, item] of this.items) {
      if (!this.stacks[name]?.placement && this.items.delete(name)) item.element.remove();
    }
    for (const [name, stack] of Object.entries(this.stacks)) {
      const { placement, cards } = stack;
      if (!placement) continue;
      const item = this.items.get(name) ?? new Item(name, stack, placement);
      const inHand = this.inHand(item);
      if (!this.items.has(name)) (inHand ? this.element : this.world).append(item.element);
      this.items.set(name, item);
      if (byOthers && `${placement.at}` !== `${item.placement.at}`) this.disturb(item);
      const laid = inHand
        ? layInHand(space, placement, cards, screen)
        : shifted(layOnTable(space, placement, cards), this.pinShift(item, space.point(placement)));
      item.update(stack, placement, laid.box, cards.map(pieceFor));
      item.pieces.forEach((piece, index) => {
        placed.push({ piece, item, index, box: laid.cards[index] as Box });
      });
    }
    placed.sort((a, b) => layer(a.item, a.box) - layer(b.item, b.box));
    placed.forEach(({ piece, item, index, box }, level) => {
      const [card, inHand] = [item.stack.cards[index] as Card, this.inHand(item)];
      const stays =
        piece.stack === item.name && `${card.mm}${card.at}` === `${piece.card.mm}${piece.card.at}`;
      if (byOthers && !stays) this.disturb(piece);
      if (before.get(piece) === !inHand) {
        piece.box = inHand ? this.camera.screenBox(piece.box) : this.camera.worldBox(piece.box);
      }
      const shown = this.pinned(space, piece, inHand) ?? box;
      this.style(space, piece, card, item, index, shown);
      piece.place(
        item.name,
        index,
        shown,
        item.box,
        level + 1,
        item.kind === "supply" ? undefined : timing,
      );
      piece.show(card, timing);
    });
    for (const piece of gone.values())
      piece.remove(this.world, before.get(piece) ? undefined : timing);
    this.layered = placed.flatMap(({ piece, item }) => (this.inHand(item) ? [] : piece));
    const objects = [...this.items.values()].filter((item) => item.isObject);
    this.camera.bounds = boxAround([
      space.middle,
      ...space.seats.map((seat) => space.mat(seat)),
      ...[...objects, ...this.layered].map((each) => each.box),
    ]);
    // An element that is moved loses the focus.
    if (focused instanceof HTMLElement && focused !== document.activeElement) {
      if (this.element.contains(focused)) focused.focus({ preventScroll: true });
    }
  }

  private style(space: Space, piece: Piece, card: Card, item: Item, index: number, box: Box) {
    const { classList, style } = piece.element;
    const depth = item.isSquared && !this.pins.has(piece) ? item.pieces.length - 1 - index : 0;
    style.setProperty("--width", `${box.width}px`);
    style.setProperty("--height", `${box.height}px`);
    const shape = space.info.shapes[card.shape ?? 0];
    classList.toggle("cut", shape?.outline !== undefined);
    style.setProperty("--shadow", shape?.outline ? shadowOf(shape, isHidden(card)) : "");
    classList.toggle("buried", depth >= (item.kind === "pile" ? SHOWN_IN_PILE : 1));
    classList.toggle("pinned", this.pins.has(piece));
    style.setProperty("--depth", depth && depth < SHOWN_IN_PILE ? `${depth}` : "");
  }

  private pinned(space: Space, piece: Piece, inHand: boolean): Box | undefined {
    const pin = this.pins.get(piece);
    const box = pin && boxAt(pin, trueSize(space, piece.card));
    if (!box || !inHand) return box;
    const onScreen = this.camera.screenBox(box);
    const overHand = centre(onScreen)[1] > (this.hand?.box.y ?? 0);
    return overHand ? boxAt(centre(onScreen), sizeOf(piece.box)) : onScreen;
  }

  private pinShift(item: Item, at: Pair): Pair {
    return minus(this.pins.get(item) ?? at, at);
  }

  private disturb(thing: Thing): void {
    this.disturbed.set(thing, this.disturbances(thing) + 1);
  }
}

function shifted({ box, cards }: Laid, by: Pair): Laid {
  const shift = (each: Box) => boxAt(plus(centre(each), by), sizeOf(each));
  return { box: shift(box), cards: cards.map(shift) };
}

/** Boards lie lowest, and a much smaller piece is never hidden under a larger one. */
function layer(item: Item, box: Box): number {
  if (item.kind === "board") return -100;
  const [width, height] = item.isObject ? pixels(item.placement.size) : sizeOf(box);
  if (item.kind === "hand") return 100;
  const area = item.kind === "row" ? box.width * box.height : width * height;
  return -2 * Math.round(Math.log2(area)) + (item.isObject ? 0 : 1);
}

/** A picture of a cut piece's shadow, as a CSS value. */
function shadowOf({ size: [width, height], outline }: PieceShapeInfo, mirrored: boolean): string {
  const box = `viewBox='-1 -1 ${width + 2} ${height + 2}' preserveAspectRatio='none'`;
  const mirror = mirrored ? `transform='matrix(-1 0 0 1 ${width} 0)'` : "";
  const ink = "fill-opacity='.45' stroke='black' stroke-opacity='.14' stroke-width='1.2'";
  const svg = `<svg xmlns='http://www.w3.org/2000/svg' ${box}><path d='${outline}' ${mirror} ${ink}/></svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(svg)}")`;
}
