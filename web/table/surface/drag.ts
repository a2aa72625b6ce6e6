// Things in the player's grip, from picking them up to dropping them.

import { element } from "../../common/dom";
import { centre, contains } from "../board/geometry";
import { moveTo, Piece } from "../board/piece";
import type { Pair } from "../protocol";
import { Item } from "./item";
import { trueSize } from "./layout";
import type { Moves } from "./moves";
import { isOverHand, type Landing, landing, riders } from "./picking";
import type { Presence } from "./presence";
import { boxAt, minus, plus, times } from "./space";
import type { Surface, Thing } from "./surface";

/** Between cards that leave a hand together, in pixels of the table. */
const GAP = 8;
/** How far the marker stands out around a piece that is about to become a pile. */
const RIM = 6;

export class Drag {
  /** From the pointer to each thing's anchor. The first is the one that was gripped. */
  private offsets = new Map<Thing, Pair>();
  private readonly riding: Set<Thing>;
  private readonly disturbances: Map<Thing, number>;
  /** The pile whose top card this is, if any top card will do. */
  private readonly topOf?: Item;
  private readonly marker = element("div", { class: "snap" });
  private landing?: Landing;

  constructor(
    private readonly surface: Surface,
    private readonly moves: Moves,
    private readonly presence: Presence,
    things: [Thing, ...Thing[]],
    private point: Pair,
  ) {
    const [first] = things;
    const { camera, space } = surface;
    const carried = things.flatMap((thing) => riders(surface, thing));
    this.riding = new Set(carried.filter((piece) => !things.includes(piece)));
    const fromHand = things.filter((thing) => surface.inHand(thing)) as Piece[];
    fromHand.sort((a, b) => a.index - b.index);
    for (const thing of [...things, ...this.riding]) {
      let offset = minus(surface.anchor(thing), camera.toWorld(point));
      if (space && thing instanceof Piece && surface.itemOf(thing)?.kind === "hand") {
        // A hand is drawn at another scale.
        const [width] = trueSize(space, thing.card);
        const box = surface.screenBox(surface.inHand(first) ? first : thing);
        const grip = contains(box, point)
          ? times(minus(centre(box), point), width / box.width)
          : offset;
        const place = fromHand.indexOf(thing) - fromHand.indexOf(first as Piece);
        offset = surface.inHand(first) ? plus(grip, [place * (width + GAP), 0]) : grip;
      }
      this.offsets.set(thing, offset);
    }
    this.disturbances = new Map(things.map((thing) => [thing, surface.disturbances(thing)]));
    if (first instanceof Piece && moves.isAnyTop(first)) this.topOf = surface.itemOf(first);
  }

  /** With `free`, it neither snaps nor joins a pile. */
  moveTo(point = this.point, free = false): void {
    const { surface } = this;
    this.point = point;
    const points = this.points();
    const [[first, at]] = [...points] as [[Thing, Pair]];
    const overHand = isOverHand(surface, point);
    for (const [thing, each] of points) {
      surface.dragTo(thing, each, !overHand);
      thing.element.classList.remove("remote");
      thing.element.classList.add("held");
    }
    const things = [...points.keys()];
    this.light(free ? { at } : landing(surface, things, point, at), first);
    this.presence.report(overHand ? undefined : at, things);
  }

  /** After the table has changed. Returns false if someone else has taken what was held. */
  survives(): boolean {
    const { surface, topOf } = this;
    const [[first, offset]] = [...this.offsets] as [[Thing, Pair]];
    if (topOf) {
      const top = topOf.pieces.findLast((each) => each === first || !surface.pins.has(each));
      if (!top || !surface.has(topOf)) return false;
      if (top !== first) surface.release(first);
      this.offsets = new Map([[top, offset]]);
      return true;
    }
    for (const rider of this.riding) if (!surface.has(rider)) this.offsets.delete(rider);
    return [...this.disturbances].every(
      ([thing, count]) => surface.has(thing) && surface.disturbances(thing) === count,
    );
  }

  /** Returns whether the things went into a stack. */
  drop(): boolean {
    const { surface, landing } = this;
    const points = this.points();
    const [[first, at]] = [...points] as [[Thing, Pair]];
    const { onto } = landing ?? {};
    const isPutBack =
      onto instanceof Item && onto !== surface.hand && onto === surface.itemOf(first);
    if (landing && !(isPutBack && !surface.pins.has(first))) {
      const moved = [...points].filter(([thing]) => !onto || !this.riding.has(thing));
      const shift = minus(landing.at, at);
      this.moves.drop(new Map(moved.map(([thing, each]) => [thing, plus(each, shift)])), landing);
    }
    this.end(!isPutBack);
    return onto !== undefined;
  }

  /** Let go. Whatever was not dropped goes back. */
  end(still = false): void {
    this.light(undefined);
    for (const thing of this.offsets.keys()) this.surface.release(thing);
    this.presence.report(undefined);
    this.surface.show(undefined, { still });
  }

  private points(): Map<Thing, Pair> {
    const pointer = this.surface.camera.toWorld(this.point);
    return new Map([...this.offsets].map(([thing, offset]) => [thing, plus(pointer, offset)]));
  }

  private light(landing: Landing | undefined, first?: Thing): void {
    const { surface, marker } = this;
    const [before, onto] = [this.landing?.onto, landing?.onto];
    if (onto !== before) {
      before?.element.classList.remove("receiving");
      if (onto instanceof Item) onto.element.classList.add("receiving");
    }
    this.landing = landing;
    // A rim on each loose piece that is passed over would have the table around it drawn again.
    const twin = onto instanceof Piece ? onto : undefined;
    const sample = twin ?? (first instanceof Item ? first.pieces.at(-1) : first);
    if (!landing || !(landing.snapped || twin) || !sample || !surface.space) {
      marker.remove();
      return;
    }
    const size = trueSize(surface.space, sample.card);
    const { outline = "", size: mm = size } =
      surface.space.info.shapes[sample.card.shape ?? 0] ?? {};
    moveTo(marker, boxAt([0, 0], mm));
    marker.style.clipPath = outline && `path("${outline}")`;
    marker.style.translate = landing.at.map((length) => `${length}px`).join(" ");
    marker.style.scale = `${(size[0] + (twin ? 2 * RIM : 0)) / mm[0]}`;
    marker.classList.toggle("piling", twin !== undefined);
    marker.style.rotate = `${sample.card.angle ?? 0}deg`;
    if (!marker.isConnected) surface.world.append(marker);
  }
}
