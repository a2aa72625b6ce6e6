// What lies at a point, and where a dragged thing would land.

import { type Box, centre, contains, overlap } from "../board/geometry";
import { Piece } from "../board/piece";
import type { Pair } from "../protocol";
import { Item } from "./item";
import { trueSize } from "./layout";
import { boxAt, distance, minus, PIXELS_PER_MM, pixels, plus, rotated, times } from "./space";
import type { Surface, Thing } from "./surface";

/** Into a stack or onto a piece, or else loose at a point. */
export interface Landing {
  onto?: Thing;
  /** The place in a hand. */
  index?: number;
  at: Pair;
  snapped?: boolean;
}

/** How near, as a share of its size, a piece must be dropped to another to make a pile. */
const PILING = 0.3;
const NONE: ReadonlySet<Thing> = new Set();
const canvas = document.createElement("canvas").getContext("2d");
const outlines = new Map<string, Path2D>();

/** The uppermost thing at a point of the screen, or within `slop` pixels. Boards are not things. */
export function thingAt(
  surface: Surface,
  point: Pair,
  ignored = NONE,
  slop = 0,
): Thing | undefined {
  const { camera, hand } = surface;
  const wanted = (piece: Piece) => !ignored.has(piece);
  const held = hand?.pieces.findLast((piece) => wanted(piece) && contains(piece.box, point));
  if (held || (hand && contains(hand.box, point))) return held ?? hand;
  const at = camera.toWorld(point);
  const items = [...surface.items.values()].filter((item) => item !== hand && !ignored.has(item));
  const drawn = items.findLast(
    (item) => !item.holdsCards && isSolid(item) && contains(item.box, at),
  );
  const pieces = surface.layered.filter((piece) => {
    const item = surface.itemOf(piece) as Item;
    const inSight = surface.pins.has(piece) || !["board", "bag", "die"].includes(item.kind);
    return wanted(piece) && inSight && !ignored.has(item);
  });
  const near = slop / camera.zoom;
  const finger = boxAt(at, [2 * near, 2 * near]);
  return (
    drawn ??
    pieces.findLast((piece) => covers(surface, piece, at)) ??
    items.findLast((item) => (item.holdsCards || item.kind === "hand") && contains(item.box, at)) ??
    (slop ? pieces.findLast((piece) => overlap(piece.footprint, finger)) : undefined)
  );
}

export function boardAt(surface: Surface, point: Pair): Item | undefined {
  const at = surface.camera.toWorld(point);
  return boards(surface).findLast((item) => isOver(item.box, item.placement.angle, at));
}

/** Loose pieces and whole stacks, for a box of the screen. */
export function thingsWithin(surface: Surface, box: Box): Thing[] {
  const all = [...surface.items.values()].flatMap((item): Thing[] => {
    if (item.isObject) return item.placement.locked ? [] : [item];
    return item.kind !== "hand" || item === surface.hand ? item.pieces : [];
  });
  return all.filter((thing) => contains(box, centre(surface.screenBox(thing))));
}

/** The smaller loose pieces that lie on a piece or a board, and so move with it. */
export function riders(surface: Surface, carrier: Thing): Piece[] {
  const isBoard = carrier instanceof Item && carrier.kind === "board";
  if (!isBoard && !(carrier instanceof Piece && isLoose(surface, carrier))) return [];
  return surface.layered.filter(
    (piece) =>
      isLoose(surface, piece) &&
      area(piece.box) < area(carrier.box) / 2 &&
      contains(carrier instanceof Piece ? carrier.footprint : carrier.box, centre(piece.box)),
  );
}

/** `point` is the pointer on the screen, and `at` the first thing's anchor on the table. */
export function landing(surface: Surface, things: Thing[], point: Pair, at: Pair): Landing {
  const [first] = things as [Thing];
  const held = new Set(things);
  const sample = first instanceof Item ? first.pieces.at(-1) : first;
  const canJoin = things.every(
    (each) => each instanceof Piece || (each.holdsCards && each.kind !== "supply"),
  );
  const under = plateAt(surface, point) ?? thingAt(surface, point, held);
  // A piece that was just dropped is no longer where the server has it.
  const isDropped =
    under instanceof Piece && surface.pins.has(under) && !isOverHand(surface, point);
  const item = under && !isDropped ? surface.itemOf(under) : undefined;
  if (sample && canJoin && item) {
    if (item === surface.hand) {
      const rest = item.pieces.filter((piece) => !held.has(piece));
      return { onto: item, at, index: rest.filter(({ box }) => centre(box)[0] < point[0]).length };
    }
    const top = item.pieces.at(-1);
    const isPile = item.kind === "pile" || item.kind === "row";
    const takes =
      item.kind === "supply"
        ? top?.card.label === sample.card.label
        : ["hand", "bag"].includes(item.kind) || (isPile && (!top || alike(surface, top, sample)));
    if (takes) return { onto: item, at };
  }
  const dropped = [...surface.pins.keys()].filter((each) => each instanceof Piece);
  const twin = [...surface.layered.filter((piece) => isLoose(surface, piece)), ...dropped].findLast(
    (piece) =>
      !held.has(piece) &&
      sample !== undefined &&
      distance(surface.anchor(piece), at) < shortSide(surface, piece) * PILING &&
      alike(surface, piece, sample),
  );
  if (twin && canJoin) return { onto: twin, at: surface.anchor(twin) };
  const snap = sample && surface.itemOf(first)?.kind !== "board" && snapPoint(surface, at, held);
  return snap ? { at: snap, snapped: true } : { at };
}

/** A place that is taken draws nothing, so that a token can stand anywhere on a tile. */
function snapPoint(surface: Surface, at: Pair, held: Set<Thing>): Pair | undefined {
  const [nearest] = snapPoints(surface)
    .filter(({ point, reach }) => distance(point, at) < reach)
    .sort((a, b) => distance(a.point, at) - distance(b.point, at));
  const isTaken = (point: Pair) =>
    surface.layered.some((piece) => {
      const item = surface.itemOf(piece) as Item;
      const counts = item.kind !== "board" && !held.has(piece) && !held.has(item);
      return counts && distance(centre(piece.box), point) < 2;
    });
  return nearest && !isTaken(nearest.point) ? nearest.point : undefined;
}

export function snapPoints(surface: Surface): { point: Pair; reach: number }[] {
  return boards(surface).flatMap(({ box, placement: { snaps = [], angle = 0, reach = 0 } }) =>
    snaps.map((mm) => ({
      point: plus(centre(box), rotated(pixels(mm), angle)),
      reach: reach * PIXELS_PER_MM,
    })),
  );
}

export function isLoose(surface: Surface, piece: Piece): boolean {
  return surface.itemOf(piece)?.stack.loose ?? false;
}

/** A player's name stands for their hand. */
function plateAt(surface: Surface, point: Pair): Item | undefined {
  const { left, top } = surface.element.getBoundingClientRect();
  const plate = [...document.querySelectorAll<HTMLElement>(".others .plate")].find((each) =>
    contains(each.getBoundingClientRect(), plus(point, [left, top])),
  );
  return plate && surface.find("hand", Number(plate.dataset.seat));
}

const area = (box: Box) => box.width * box.height;
const isSolid = (item: Item) => item.isObject && item.kind !== "board";
const boards = (surface: Surface) => [...surface.items.values()].filter((i) => i.kind === "board");

export function isOverHand({ hand }: Surface, point: Pair): boolean {
  return hand !== undefined && contains(hand.box, point);
}

function shortSide({ space }: Surface, piece: Piece): number {
  return space ? Math.min(...trueSize(space, piece.card)) : 0;
}

function alike({ space }: Surface, a: Piece, b: Piece): boolean {
  const [first, second] = [a, b].map(({ card }) => space?.info.shapes[card.shape ?? 0]?.size);
  return `${first}` === `${second}`;
}

function isOver(box: Box, angle = 0, point: Pair): boolean {
  return contains(box, plus(centre(box), rotated(minus(point, centre(box)), -angle)));
}

function covers(surface: Surface, piece: Piece, point: Pair): boolean {
  const { box, card } = piece;
  const angle = card.angle ?? surface.itemOf(piece)?.placement.angle ?? 0;
  if (!isOver(box, angle, point)) return false;
  const { outline, size } = surface.space?.info.shapes[card.shape ?? 0] ?? {};
  if (!outline || !size || !canvas) return true;
  if (!outlines.has(outline)) outlines.set(outline, new Path2D(outline));
  const [x, y] = times(rotated(minus(point, centre(box)), -angle), size[0] / box.width);
  const across = size[0] / 2 + (card.label === undefined ? -x : x);
  return canvas.isPointInPath(outlines.get(outline) as Path2D, across, size[1] / 2 + y);
}
