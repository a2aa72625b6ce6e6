// A table whose stacks have zones. It is a column of bands, each with cards of its own size: the
// other seats, their fields, the market, the stage, and the viewer's field and hand.

import { clamp } from "../../common/dom";
import type { Pair, StackInfo, Zone } from "../protocol";
import type { Stacks } from "../scene";
import { type Box, type Layout, otherSeats, type Place, type Seating } from "./geometry";
import { type Crowding, fitRow } from "./rows";

type Named = [name: string, stack: StackInfo];

interface Band {
  /** The width of its cards, beside those of the other bands. */
  weight: number;
  /** The widest that its cards may be, in pixels. */
  most: number;
  height(cardWidth: number): number;
  place(y: number, cardWidth: number): void;
}

const PLATE = { height: 34, width: 250, roomy: 310 };
const CARD_WIDTH = { least: 18, most: 176 };
const LABEL_HEIGHT = 8;
const NARROW_SCREEN = 600;
const SHORT_SCREEN = 420;
const MIN_SEAT_WIDTH = { narrow: 170, wide: 140 };
/** The least of a card that shows in a full hand, in card widths. */
const HAND_STEP = 0.66;
const CROWDING = {
  hand: { step: HAND_STEP, least: 64 },
  // A creature's numbers are in both of its corners.
  field: { step: 1.04, least: 30 },
  row: { step: 0.9, least: 36 },
  backs: { step: 0, least: 0 },
} satisfies Record<string, Crowding>;
/** A shared pile that is not for sale, beside the market's cards. */
const SHARED_PILE_SCALE = 0.72;
/** Around a row's cards, in pixels. */
const MAT = 4;
/** Above the hand, for its cards to rise into. */
const LIFT = 4;

export function planZones(stacks: Stacks, seating: Seating, screen: Pair): Layout {
  const table = new ZoneTable(stacks, seating, screen);
  const bands = table.bands();
  const room = screen[1] - (bands.length + 1) * table.gap;
  const widths = cardWidths(bands, room);
  const spare = Math.max(0, room - totalHeight(bands, widths)) / Math.max(1, bands.length - 1);
  let y = table.gap;
  bands.forEach((band, n) => {
    band.place(Math.round(y), widths[n] as number);
    y += band.height(widths[n] as number) + table.gap + spare;
  });
  return { places: table.places, plates: table.plates };
}

function totalHeight(bands: Band[], widths: number[]): number {
  return bands.reduce((sum, band, n) => sum + band.height(widths[n] as number), 0);
}

/** Grow whichever band is smallest for its weight, until none can grow. */
function cardWidths(bands: Band[], room: number): number[] {
  const widths = bands.map(() => CARD_WIDTH.least);
  const share = (n: number) => (widths[n] as number) / (bands[n] as Band).weight;
  for (const growing = [...bands.keys()]; growing.length; ) {
    const n = growing.sort((a, b) => share(a) - share(b))[0] as number;
    const wider = (widths[n] as number) + 2;
    const fits = totalHeight(bands, widths.with(n, wider)) <= room;
    if (fits && wider <= Math.min((bands[n] as Band).most, CARD_WIDTH.most)) widths[n] = wider;
    else growing.shift();
  }
  return widths;
}

class ZoneTable {
  readonly places = new Map<string, Place>();
  readonly plates = new Map<number, Box>();
  readonly gap: number;
  private readonly width: number;
  private readonly narrow: boolean;
  private readonly short: boolean;
  private readonly drawn: Named[];

  constructor(
    stacks: Stacks,
    private readonly seating: Seating,
    screen: Pair,
  ) {
    this.gap = clamp(Math.round(Math.min(...screen) * 0.016), 5, 14);
    this.width = screen[0] - 2 * this.gap;
    this.narrow = screen[0] < NARROW_SCREEN;
    this.short = !this.narrow && screen[1] < SHORT_SCREEN;
    this.drawn = Object.entries(stacks).filter(([, stack]) => stack.at);
  }

  bands(): Band[] {
    const { viewer } = this.seating;
    const own = (zone: Zone) => (viewer === null ? [] : this.of(viewer, zone));
    const market = [...this.of(null, "market"), ...this.of(null, "pile")];
    const fields = [...otherSeats(this.seating), viewer ?? -1].flatMap((n) => this.of(n, "field"));
    const staged = this.drawn.filter(([, { zone }]) => zone === "stage");
    // The viewer's row gives way to another's on the stage, unless it has cards.
    const stage = [
      ...own("row").filter(([, row]) => row.cards.length || !staged.length),
      ...staged,
    ];
    const [hands, piles] = [own("hand"), own("pile")];
    const beside = this.short && hands.length > 0 && stage.length > 0;
    const withStage = this.narrow && stage.length > 0;
    const busy = market.length > 0 || fields.length > 0;
    return [
      this.seatsBand(busy),
      ...fields.map((field) => this.rowBand([field], [], 0.9)),
      market.length > 0 && this.marketBand(market),
      stage.length > 0 && !beside && this.rowBand(stage, withStage ? piles : [], 0.6),
      hands.length > 0 && this.handBand(hands, withStage ? [] : piles, beside ? stage : [], busy),
    ].filter((band) => band !== false);
  }

  /** A stack with no zone, such as one that a kit's subclass adds, goes by its shape. */
  private of(owner: number | null, zone: Zone): Named[] {
    const zoneOf = (stack: StackInfo) =>
      stack.zone ?? (stack.spread.gravity === "center" ? "pile" : "stage");
    return this.drawn.filter(([, stack]) => stack.owner === owner && zoneOf(stack) === zone);
  }

  private sized(width: number): Pair {
    const [across, down] = this.seating.cardSize;
    return [Math.floor(width), Math.round((Math.floor(width) * down) / across)];
  }

  private put([name, stack]: Named, box: Box, card: Pair, mat = false, given?: Crowding): void {
    const inset = mat ? MAT : 0;
    const isHidden = stack.owner !== this.seating.viewer && stack.private;
    const crowding =
      given ?? CROWDING[isHidden ? "backs" : stack.zone === "field" ? "field" : "row"];
    const [width, height] = [Math.max(card[0], box.width - 2 * inset), box.height - 2 * inset];
    const inner = fitRow(stack, { ...box, width, height }, card, crowding);
    const corners = inner.corners.map(([x, y]): Pair => [x + inset, y + inset]);
    this.places.set(name, { ...inner, width: width + 2 * inset, height: box.height, corners, mat });
  }

  /** Piles side by side from the left of a box. Gives what is left of it. */
  private putPiles(piles: Named[], box: Box, card: Pair, gap = this.gap): Box {
    const y = box.y + (box.height - card[1]) / 2;
    piles.forEach((pile, n) => {
      this.put(pile, { x: box.x + n * (card[0] + gap), y, width: card[0], height: card[1] }, card);
    });
    const used = piles.length * (card[0] + gap);
    return { ...box, x: box.x + used, width: box.width - used };
  }

  /** Rows share a box by how many cards they hold. */
  private putRows(rows: Named[], box: Box, card: Pair, mat: boolean, crowding?: Crowding): void {
    const need = ([, stack]: Named) => Math.max(1, stack.cards.length);
    const total = rows.reduce((sum, row) => sum + need(row), 0);
    const [least, gap] = mat ? [card[0] + 2 * MAT, this.gap] : [card[0], MAT];
    const spare = box.width - rows.length * (least + gap) + gap;
    const free = Math.max(0, spare);
    // With no room for a card each, the rows overlap.
    const lacking = Math.min(0, spare) / Math.max(1, rows.length - 1);
    let { x } = box;
    for (const row of rows) {
      const width = Math.floor(least + (free * need(row)) / total);
      this.put(row, { ...box, x, width }, card, mat, crowding);
      x += width + gap + lacking;
    }
  }

  /** Each other seat has a cell: its plate, and under or beside it its hand, piles and row. */
  private seatsBand(busy: boolean): Band {
    const { gap, width, narrow } = this;
    const seats = otherSeats(this.seating);
    const least = narrow && !busy ? MIN_SEAT_WIDTH.narrow : busy ? 112 : MIN_SEAT_WIDTH.wide;
    const most = !busy && !this.short ? Math.min(3, width / least) : width / least;
    const lines = Math.ceil(seats.length / Math.max(1, Math.floor(most)));
    const across = Math.ceil(seats.length / lines);
    const cell = (width + gap) / across - gap;
    const inline = busy && cell > PLATE.width + 110;
    const cellHeight = (cardWidth: number) => {
      const cards = this.sized(cardWidth)[1] + (busy ? 0 : 2 * MAT);
      return inline ? Math.max(PLATE.height, cards) : PLATE.height + 2 + cards;
    };
    const place = (top: number, cardWidth: number) =>
      seats.forEach((seat, n) => {
        const line = Math.floor(n / across);
        const missing = Math.max(0, (line + 1) * across - seats.length);
        const x = gap + ((n % across) + missing / 2) * (cell + gap);
        const height = cellHeight(cardWidth);
        const box = { x, y: top + line * (height + gap), width: cell, height };
        this.putSeat(seat, box, this.sized(cardWidth), inline, busy);
      });
    return {
      weight: !busy ? 0.55 : narrow ? 0.3 : 0.34,
      most: busy ? Math.min(64, inline ? (cell - PLATE.width) / 3.8 : cell / 4.6) : cell / 2.6,
      height: (cardWidth) => lines * (cellHeight(cardWidth) + gap) - gap,
      place,
    };
  }

  private putSeat(seat: number, cell: Box, card: Pair, inline: boolean, busy: boolean): void {
    const [hands, piles] = [this.of(seat, "hand"), this.of(seat, "pile")];
    const rows = this.of(seat, "row").filter(([, row]) => !busy || row.cards.length);
    const plate = { ...cell, height: PLATE.height };
    let box = { ...cell, y: cell.y + PLATE.height + 2, height: cell.height - PLATE.height - 2 };
    if (!busy) {
      // A hand of backs says little, so it is drawn small, beside the name.
      const small = this.sized(
        (PLATE.height * this.seating.cardSize[0]) / this.seating.cardSize[1] - 2,
      );
      const backs = [...hands, ...rows.filter(([, row]) => row.private)];
      const span = clamp(cell.width - PLATE.width, small[0] * 1.3, small[0] * 4.6);
      plate.width = Math.min(PLATE.width, cell.width - span - 2 * MAT);
      plate.x += (cell.width - plate.width - span - 2 * MAT) / 2;
      this.putRows(backs, { ...plate, x: plate.x + plate.width, width: span }, small, false);
      const shown = rows.filter((row) => !backs.includes(row));
      this.putRows(shown, this.putPiles(piles, box, card), card, true);
    } else {
      const named = this.narrow ? PLATE.width : clamp(cell.width * 0.4, PLATE.width, PLATE.roomy);
      const wanted = (piles.length + 3.2) * (card[0] + MAT) + (inline ? named : 0);
      const spare = Math.max(0, cell.width - wanted - rows.length * 4 * card[0]);
      box = { ...(inline ? cell : box), x: cell.x + spare / 2, width: cell.width - spare };
      if (inline) {
        const y = cell.y + (cell.height - PLATE.height) / 2;
        Object.assign(plate, { x: box.x, y, width: named });
        box = { ...box, x: box.x + named, width: box.width - named };
      }
      this.putRows([...hands, ...rows], this.putPiles(piles, box, card, MAT), card, false);
    }
    this.plates.set(seat, plate);
  }

  /** A grid. A spread stack takes as many places as it is wide. */
  private marketBand(stacks: Named[]): Band {
    const { gap, width } = this;
    const placesOf = ({ spread, cards }: StackInfo) =>
      spread.gravity === "center" ? 1 : Math.max(cards.length, Math.floor(spread.size[0]));
    const count = stacks.reduce((sum, [, stack]) => sum + placesOf(stack), 0);
    const linesFor = (cardWidth: number) =>
      Math.ceil(count / Math.floor((width + gap) / (cardWidth + gap)));
    const lineHeight = (cardWidth: number) => this.sized(cardWidth)[1] + LABEL_HEIGHT + gap;
    const place = (top: number, cardWidth: number) => {
      const [card, across] = [this.sized(cardWidth), Math.ceil(count / linesFor(cardWidth))];
      const step = Math.min(card[0] + 1.6 * gap, (width + gap) / across);
      const corner = (n: number): Pair => {
        const line = Math.floor(n / across);
        const inLine = Math.min(across, count - line * across);
        const left = gap + (width - card[0] - (inLine - 1) * step) / 2;
        return [Math.round(left + (n % across) * step), top + line * lineHeight(cardWidth)];
      };
      let first = 0;
      for (const [name, stack] of stacks) {
        const size = stack.zone === "pile" ? this.sized(cardWidth * SHARED_PILE_SCALE) : card;
        const own = Array.from({ length: placesOf(stack) }, (_, n): Pair => {
          const [x, y] = corner(first + n);
          return [x + ((card[0] - size[0]) >> 1), y + ((card[1] - size[1]) >> 1)];
        });
        const at = (index: number) => own[Math.min(index, own.length - 1)] as Pair;
        this.places.set(
          name,
          around(
            own,
            stack.cards.map((_, index) => at(index)),
            size,
          ),
        );
        first += own.length;
      }
    };
    return {
      weight: 0.92,
      most: width / 2,
      height: (cardWidth) => linesFor(cardWidth) * lineHeight(cardWidth) - gap,
      place,
    };
  }

  private rowBand(rows: Named[], piles: Named[], weight: number): Band {
    const { gap, width } = this;
    const height = (cardWidth: number) => this.sized(cardWidth)[1] + 2 * MAT;
    const full = Math.max(
      ...rows.map(([, { spread, zone }]) => (zone === "field" ? spread.size[0] : 0)),
    );
    const place = (y: number, cardWidth: number) => {
      const [box, card] = [{ x: gap, y, width, height: height(cardWidth) }, this.sized(cardWidth)];
      this.putRows(rows, this.putPiles(piles, box, card), card, true);
    };
    return { weight, most: width / Math.max(4.2, full * 0.8), height, place };
  }

  /** Its piles stand at its left. On a narrow screen they stand one above the other, or it wraps. */
  private handBand(hands: Named[], piles: Named[], stage: Named[], busy: boolean): Band {
    const { gap, width, narrow } = this;
    const [[, hand]] = hands as [Named];
    const lines = narrow && !busy && hand.spread.size[0] > 4 ? 2 : 1;
    const across = Math.ceil(hand.spread.size[0] / lines);
    const height = (cardWidth: number) => lines * (this.sized(cardWidth)[1] + gap) - gap + LIFT;
    const step = busy && narrow ? HAND_STEP : narrow ? 1.02 : 0.92;
    const pileScale = narrow ? 0.9 / Math.max(2, piles.length) : 0.7;
    const pilesWidth = pileScale * (narrow ? Math.min(1, piles.length) : piles.length);
    const place = (top: number, cardWidth: number) => {
      const [card, small] = [this.sized(cardWidth), this.sized(cardWidth * pileScale)];
      let box = { x: gap, y: top + LIFT, width, height: height(cardWidth) - LIFT };
      const share = box.height / piles.length;
      const rests = narrow
        ? piles.map((pile, n) =>
            this.putPiles([pile], { ...box, y: box.y + n * share, height: share }, small),
          )
        : [this.putPiles(piles, box, small)];
      box = { ...(rests[0] ?? box), y: box.y, height: box.height };
      if (stage.length) {
        const taken = Math.round(box.width * 0.38);
        this.putRows(stage, { ...box, width: taken - gap }, this.sized(cardWidth * 0.8), true);
        box = { ...box, x: box.x + taken, width: box.width - taken };
      }
      this.putRows(hands, box, card, false, { ...CROWDING.hand, step });
    };
    const room = (width - (piles.length ? 2 * gap : 0)) * (stage.length ? 0.7 : 1);
    return { weight: 1, most: room / (pilesWidth + 1 + (across - 1) * step), height, place };
  }
}

/** The place that covers some card-sized spots, with its cards at `corners`. */
function around(spots: Pair[], corners: Pair[], card: Pair): Place {
  const [xs, ys] = [spots.map(([x]) => x), spots.map(([, y]) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) - x + card[0], Math.max(...ys) - y + card[1]];
  return { x, y, width, height, card, corners: corners.map(([left, top]) => [left - x, top - y]) };
}
