// The whole table on a screen: other seats along the top, then the middle, then the viewer's area.

import { clamp } from "../../common/dom";
import type { Pair } from "../protocol";
import type { Stacks } from "../scene";
import { Area } from "./area";
import { planFacing } from "./facing-layout";
import { type Box, type Layout, otherSeats, type Place, type Seating } from "./geometry";
import { folded, type Positioned } from "./narrow-screen";
import { planZones } from "./zone-layout";

const PLATE_HEIGHT = 38;
const MIN_SEAT_WIDTH = 112;
const NARROW_SCREEN = 600;
const MAX_CARD_WIDTH = 176;
/** Below this width in pixels, an area gives up slack before its cards shrink further. */
const COMFORTABLE_CARD = 84;
const OTHERS_SCALE = 0.55;
const AREA_GAP = 0.16;

/** Lays out one deal on a screen of one size. */
export class Planner {
  private readonly areas = new Map<number | null, Area>();

  constructor(
    readonly seating: Seating,
    readonly screen: Pair,
  ) {}

  plan(stacks: Stacks): Layout {
    if (Object.values(stacks).some((stack) => stack.zone)) {
      return planZones(stacks, this.seating, this.screen);
    }
    const facing = planFacing(stacks, this.seating, this.screen);
    if (facing) return facing;
    const { seats, viewer, cardSize } = this.seating;
    const padding = clamp(Math.min(...this.screen) * 0.028 - 5, 5, 22);
    const [width, height] = [this.screen[0] - 2 * padding, this.screen[1] - 2 * padding];
    const aspect = cardSize[1] / cardSize[0];
    const others = otherSeats(this.seating);
    const seated = others.map((seat) => this.area(seat, stacks));
    const middle = this.area(null, stacks, seats > 1 && width < Math.min(height, NARROW_SCREEN));
    const own = viewer === null ? new Area() : this.area(viewer, stacks);

    const rows = Math.ceil(others.length / Math.max(1, Math.floor(width / MIN_SEAT_WIDTH)));
    const perRow = Math.ceil(others.length / Math.max(1, rows));
    const cell = width / Math.max(1, perRow);
    const theirHeight = Math.max(0, ...seated.map((area) => area.height));
    const plate = seats > 1 ? PLATE_HEIGHT : 0;
    const gaps = AREA_GAP * (rows + (own.height ? 1 : 0));
    // A lone opponent with more than a hand and a pile has cards in play, which must be read.
    const theirStacks = Object.values(stacks).filter((s) => s.at && s.owner === others[0]);
    const scale = others.length === 1 && theirStacks.length > 2 ? 1 : OTHERS_SCALE;
    const tall = middle.height + own.height + gaps + rows * theirHeight * scale;
    const sizes = (wrapping: number): [Pair, Pair] => {
      const largest = Math.min(
        MAX_CARD_WIDTH,
        (height - rows * plate) / ((tall + wrapping) * aspect),
      );
      const inMiddle = Math.min(largest, widthToFit(middle, width));
      const inHand = Math.min(
        largest,
        widthToFit(own, width),
        Math.max(inMiddle, COMFORTABLE_CARD),
      );
      return [sized(inMiddle, aspect), sized(inHand, aspect)];
    };
    const [card, ownCard] = sizes(own.wrapping(width, sizes(0)[1]));
    const theirWidths = seated.map((area) => (cell - padding * 2) / area.width(0.15));
    const small = sized(Math.min(ownCard[0] * scale, card[0], ...theirWidths), aspect);

    const places: [string, Place][] = [];
    const plates = new Map<number, Box>();
    const gap = AREA_GAP * card[1];
    const rowHeight = plate + theirHeight * small[1] + gap;
    seated.forEach((area, n) => {
      const row = Math.floor(n / perRow);
      const inRow = Math.min(perRow, others.length - row * perRow);
      const x = padding + (width - inRow * cell) / 2 + (n % perRow) * cell;
      const y = padding + row * rowHeight;
      plates.set(others[n] as number, { x, y, width: cell, height: plate });
      const box = { x: x + padding, y: y + plate, width: cell - 2 * padding };
      places.push(...area.place({ ...box, height: area.height * small[1] }, small, true));
    });

    const [top, bottom] = [padding + rows * rowHeight, padding + height];
    const [middleHeight, ownHeight] = [middle.height * card[1], own.height * ownCard[1]];
    const spare = Math.max(0, bottom - top - middleHeight - ownHeight - gap);
    const wrapped = ownHeight + Math.min(own.wrapping(width, ownCard) * ownCard[1], spare);
    const left = spare - (wrapped - ownHeight);
    const band = { x: padding, width };
    const between =
      seats > 1
        ? { y: top + left / 2, height: middleHeight }
        : { y: top, height: middleHeight + left };
    places.push(
      ...middle.place({ ...band, ...between }, card, false),
      ...own.place({ ...band, y: bottom - wrapped, height: wrapped }, ownCard, false),
    );
    return { places: new Map(places), plates };
  }

  private area(owner: number | null, stacks: Stacks, fold = false): Area {
    const area = this.areas.get(owner) ?? new Area();
    this.areas.set(owner, area);
    const drawn = Object.entries(stacks).flatMap(
      ([name, stack]): Positioned =>
        stack.owner === owner && stack.at ? [[name, stack, stack.at]] : [],
    );
    area.update(fold ? folded(drawn) : drawn);
    return area;
  }
}

function widthToFit(area: Area, width: number): number {
  return Math.max(width / area.width(1), Math.min(COMFORTABLE_CARD, width / area.width(0.3)));
}

function sized(width: number, aspect: number): Pair {
  const whole = Math.max(12, Math.floor(width));
  return [whole, Math.round(whole * aspect)];
}
