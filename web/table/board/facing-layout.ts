// Two players face to face: their rows in play meet in the middle, above one's own large hand.

import { clamp } from "../../common/dom";
import type { Pair, StackInfo } from "../protocol";
import type { Stacks } from "../scene";
import { type Box, fill, isWide, type Layout, type Place, type Seating } from "./geometry";

type Named = [name: string, stack: StackInfo];

interface Side {
  seat: number;
  hand: Named;
  row: Named;
  piles: Named[];
}

const PLATE = { height: 34, width: 280 };
const LABEL_HEIGHT = 10;
const MAX_CARD_WIDTH = 160;
const MAX_PILES = { shared: 4, owned: 2 };
/** Beside a card in play, which is 1. */
const SCALE = { hand: 1.3, hiddenHand: 0.42, piles: 0.8 };
/** Around a row's cards, in card heights. */
const MAT = 0.08;

const isPile = ([, { spread }]: Named) => spread.gravity === "center" && !spread.fan;
const isRow = ([, { spread }]: Named) => spread.gravity === "west" && !spread.fan && !spread.locked;

/** Suits two seats with a hand and a row in play each, where all else is a few piles. */
export function planFacing(stacks: Stacks, seating: Seating, screen: Pair): Layout | undefined {
  const { seats, viewer, cardSize } = seating;
  const [near, far] = [sideOf(viewer ?? 0, stacks), sideOf(1 - (viewer ?? 0), stacks)];
  const shared = ownedBy(null, stacks);
  if (seats !== 2 || !near || !far) return;
  if (!shared.every(isPile) || shared.length > MAX_PILES.shared) return;

  const wide = isWide(screen);
  const gap = clamp(Math.round(Math.min(...screen) * 0.016), 6, 14);
  const [width, height] = [screen[0] - 2 * gap, screen[1] - 2 * gap];
  const aspect = cardSize[1] / cardSize[0];
  // Shared piles stand at the side of a wide screen, and between the rows of a narrow one.
  const between = !wide && shared.length ? 1 : 0;
  const nearScale = viewer === null ? SCALE.hiddenHand : SCALE.hand;
  const tall = SCALE.hiddenHand + 2 * (1 + MAT) + between * SCALE.piles + nearScale;
  const free = height - 3 * gap - between * (gap + LABEL_HEIGHT);
  const unit = Math.min(MAX_CARD_WIDTH, free / tall / aspect, width / (wide ? 6.5 : 4.4));
  const sized = (scale: number): Pair => {
    const across = Math.max(8, Math.floor(unit * scale));
    return [across, Math.round(across * aspect)];
  };
  const [card, small] = [sized(1), sized(SCALE.piles)];

  const places = new Map<string, Place>();
  const plates = new Map<number, Box>();
  const put = ([name, stack]: Named, x: number, y: number, size: Pair) =>
    places.set(name, fill(stack, { x, y: Math.round(y), width: size[0], height: size[1] }, size));
  const ownPiles = Math.max(near.piles.length, far.piles.length) * (card[0] + gap);
  const left = gap + (wide ? Math.max(small[0] + 2 * gap, ownPiles) : 0);
  const lane = { x: left, width: gap + width - ownPiles - left };
  const rowHeight = Math.round(card[1] * (1 + MAT));
  let y = gap + (free - tall * unit * aspect) / 2;

  const putHand = ({ seat, hand: [name, stack] }: Side) => {
    const size = sized(seat === viewer ? SCALE.hand : SCALE.hiddenHand);
    const box = { ...(wide ? lane : { x: gap, width }), y, height: size[1] };
    if (seat !== viewer) {
      const plate = Math.min(PLATE.width, box.width * 0.72);
      const top = y + (size[1] - PLATE.height) / 2;
      const x = box.x + box.width - plate;
      plates.set(seat, { x, y: top, width: plate, height: PLATE.height });
      const centred = box.width > 3 * plate;
      box.x += centred ? plate + gap : 0;
      box.width -= (centred ? 2 : 1) * (plate + gap);
    }
    places.set(name, fill(stack, box, size));
    y += size[1] + gap;
  };
  const putRow = ({ row: [name, stack], piles }: Side) => {
    places.set(name, { ...fill(stack, { ...lane, y, height: rowHeight }, card), mat: true });
    piles.forEach((pile, n) => {
      const x = lane.x + lane.width + gap + n * (card[0] + gap);
      put(pile, x, y + (rowHeight - card[1]) / 2, card);
    });
    y += rowHeight + gap;
  };

  putHand(far);
  putRow(far);
  if (between) {
    const step = Math.min(small[0] * 1.5, width / shared.length);
    const first = (screen[0] - small[0] - step * (shared.length - 1)) / 2;
    for (const [n, pile] of shared.entries()) put(pile, first + n * step, y, small);
    y += small[1] + LABEL_HEIGHT + gap;
  } else {
    const step = Math.min(small[1] + 2 * gap + LABEL_HEIGHT, height / shared.length);
    const size = sized((step - 2 * gap - LABEL_HEIGHT) / aspect / unit);
    const first = (screen[1] - size[1] - step * (shared.length - 1)) / 2;
    const x = (left - size[0]) / 2;
    for (const [n, pile] of shared.entries()) put(pile, x, first + n * step, size);
  }
  putRow(near);
  putHand(near);
  return { places, plates };
}

function ownedBy(owner: number | null, stacks: Stacks): Named[] {
  return Object.entries(stacks)
    .filter(([, stack]) => stack.owner === owner && stack.at)
    .sort(([, a], [, b]) => (a.at?.[0] ?? 0) - (b.at?.[0] ?? 0));
}

function sideOf(seat: number, stacks: Stacks): Side | undefined {
  const own = ownedBy(seat, stacks);
  const piles = own.filter(isPile);
  const hand = own.find((each) => isRow(each) && each[1].private);
  const row = own.find((each) => isRow(each) && !each[1].private);
  const fits = own.length === piles.length + 2 && piles.length <= MAX_PILES.owned;
  return fits && hand && row ? { seat, hand, row, piles } : undefined;
}
