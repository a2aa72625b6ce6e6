// The whole table on a screen: other seats along the top, then the middle, then the viewer's area.
import { clamp } from "../../shared/dom";
import type { Pair, Stack } from "../protocol";
import { Area, type Place } from "./area";
import type { Box } from "./geometry";

export type Stacks = Record<string, Stack>;

export interface Seating {
  seats: number;
  viewer: number | null;
  cardSize: Pair;
}

export interface Layout {
  places: Map<string, Place>;
  /** Where each other seat's name goes. */
  plates: Map<number, Box>;
}

const PLATE_HEIGHT = 34;
const NARROWEST_SEAT = 112;
const WIDEST_CARD = 176;
/** Below this width in pixels, a table gives up slack before its cards shrink further. */
const COMFORTABLE_CARD = 84;
const OTHERS_SCALE = 0.55;
const AREA_GAP = 0.16;

export class Planner {
  private readonly areas = new Map<number | null, Area>();

  constructor(private readonly seating: Seating) {}

  plan(stacks: Stacks, [fullWidth, fullHeight]: Pair): Layout {
    const { seats, viewer, cardSize } = this.seating;
    const padding = clamp(Math.min(fullWidth, fullHeight) * 0.028 - 5, 5, 22);
    const [width, height] = [fullWidth - 2 * padding, fullHeight - 2 * padding];
    const aspect = cardSize[1] / cardSize[0];
    const everyone = Array.from({ length: seats }, (_, n) => ((viewer ?? -1) + 1 + n) % seats);
    const others = everyone.filter((seat) => seat !== viewer);
    const seated = others.map((seat) => this.area(seat, stacks));
    const middle = this.area(null, stacks);
    const own = viewer === null ? new Area() : this.area(viewer, stacks);

    const rows = Math.ceil(others.length / Math.max(1, Math.floor(width / NARROWEST_SEAT)));
    const perRow = Math.ceil(others.length / Math.max(1, rows));
    const cell = width / Math.max(1, perRow);
    const theirHeight = Math.max(0, ...seated.map((area) => area.height));
    const plate = seats > 1 ? PLATE_HEIGHT : 0;
    const gaps = AREA_GAP * (rows + (own.height ? 1 : 0));
    const tall = middle.height + own.height + gaps + rows * theirHeight * OTHERS_SCALE;
    const cardWidth = Math.min(
      WIDEST_CARD,
      (height - rows * plate) / (tall * aspect),
      widthToFit(middle, width),
      widthToFit(own, width),
    );
    const card = sized(cardWidth, aspect);
    const theirWidths = seated.map((area) => (cell - padding * 2) / area.width(0.15));
    const small = sized(Math.min(cardWidth * OTHERS_SCALE, ...theirWidths), aspect);

    const places: [string, Place][] = [];
    const plates = new Map<number, Box>();
    const gap = AREA_GAP * card[1];
    const rowHeight = plate + theirHeight * small[1] + gap;
    others.forEach((seat, n) => {
      const row = Math.floor(n / perRow);
      const inRow = Math.min(perRow, others.length - row * perRow);
      const x = padding + (width - inRow * cell) / 2 + (n % perRow) * cell;
      const y = padding + row * rowHeight;
      plates.set(seat, { x, y, width: cell, height: plate - 6 });
      const box = { x: x + padding, y: y + plate, width: cell - 2 * padding };
      const area = seated[n] as Area;
      places.push(...area.place({ ...box, height: area.height * small[1] }, small, true));
    });

    const top = padding + rows * rowHeight;
    const spare = padding + height - top - (middle.height + own.height) * card[1] - gap;
    const wrapping = clamp(own.wrapping(width / card[0]) * card[1], 0, Math.max(0, spare));
    const ownHeight = own.height * card[1] + wrapping;
    const y = top + (seats > 1 ? Math.max(0, spare - wrapping) / 2 : 0);
    const band = { x: padding, width };
    places.push(
      ...middle.place({ ...band, y, height: middle.height * card[1] }, card, false),
      ...own.place({ ...band, y: padding + height - ownHeight, height: ownHeight }, card, false),
    );
    return { places: new Map(places), plates };
  }

  private area(owner: number | null, stacks: Stacks): Area {
    const area = this.areas.get(owner) ?? new Area();
    this.areas.set(owner, area);
    area.hold(Object.entries(stacks).filter(([, stack]) => stack.owner === owner));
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
