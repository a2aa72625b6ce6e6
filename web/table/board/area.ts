// One part of the table, the middle or a seat's, and how it narrows to fit a small screen.

import { clamp } from "../../common/dom";
import type { Pair, SpreadInfo, StackInfo } from "../protocol";
import { type Box, DIRECTIONS, type Place, type Spreading, spreadOut } from "./geometry";
import { type Positioned, widenedSpread } from "./narrow-screen";

const MIN_GAP = 0.06;
const ROW_GAP = 0.1;
const MAX_GAP = 0.22;
/** The least step at which a card's index can be read and a finger can pick it. */
const LEGIBLE = { cards: 0.2, pixels: 21 };
const WRAPPED_STEP = 0.42;
const FINE = 1000;

const isRow = (spread: SpreadInfo) => DIRECTIONS[spread.gravity][0] !== 0 && !spread.locked;

export class Area {
  private stacks: Positioned = [];
  /** In cards. It remembers each stack at its largest, so the table does not zoom as cards leave. */
  private readonly extents = new Map<string, Box & { firm: number }>();

  update(stacks: Positioned): void {
    this.stacks = stacks;
    const names = new Set(stacks.map(([name]) => name));
    for (const name of this.extents.keys()) if (!names.has(name)) this.extents.delete(name);
    for (const [name, { spread, cards, owner }, [x, y]] of this.stacks) {
      // A seat's rows are fitted to their allotment, however many cards they hold.
      const count = isRow(spread) && owner !== null ? 1 : cards.length;
      const full = Math.max(count, spread.fan?.cards ?? 0);
      const needed = spreadOut({ ...spread, compact: false }, full, [FINE, FINE]);
      const before = this.extents.get(name);
      const width = Math.max(needed.width / FINE, before?.width ?? 0);
      const height = Math.max(needed.height / FINE, before?.height ?? 0);
      this.extents.set(name, { x, y, width, height, firm: isRow(spread) ? 1 : width });
    }
  }

  /** In card heights. */
  get height(): number {
    const ends = [...this.extents.values()].map((extent) => this.top(extent.y) + extent.height);
    return Math.max(0, ...ends);
  }

  /** In card widths, with `slack` of the room that is not under a stack's first card kept. */
  width(slack: number, gap = MIN_GAP): number {
    const ends = [...this.extents.values()].map(({ x, width }) => x * (1 + gap) + width);
    return ends.length ? this.across(Math.max(...ends), slack, gap) : 0;
  }

  /** How many more card heights it would like, to wrap long rows within `width` pixels. */
  wrapping(width: number, card: Pair): number {
    const rows = this.stacks.map(([name, stack]) =>
      isRow(stack.spread) ? this.rowsOf(name, stack, width, card).rows : 1,
    );
    return (Math.max(1, ...rows) - 1) * WRAPPED_STEP;
  }

  /** Centre the stacks across a box. Height beyond the area's own lets rows wrap and columns open. */
  place(box: Box, card: Pair, mirrored: boolean): [string, Place][] {
    const fit = this.fit(box.width / card[0]);
    const left = box.x + (box.width - this.width(fit.slack, fit.gap) * card[0]) / 2;
    const spare = box.height / card[1] - this.height;
    const spareRows = Math.floor(spare / WRAPPED_STEP + 0.01);
    const lowest = Math.max(...this.stacks.map(([, , at]) => at[1]));
    return this.stacks.map(([name, stack, at]) => {
      const { cards, owner } = stack;
      const spread = at[1] === lowest ? widenedSpread(stack, card[1], spare) : stack.spread;
      const fitted = isRow(spread) && (owner !== null || fit.slack < 1);
      const { span, rows } = this.rowsOf(name, stack, box.width, card);
      const wrapped = owner === null ? 1 : clamp(rows, 1, 1 + spareRows);
      const laid = fitted
        ? inRows(spread, cards.length, card, span, wrapped, owner !== null)
        : spreadOut(spread, cards.length, card);
      const inset =
        fitted && owner !== null ? (this.span(name, fit) * card[0] - laid.width) / 2 : 0;
      const x = left + this.across(at[0] * (1 + fit.gap), fit.slack, fit.gap) * card[0] + inset;
      const down = this.top(at[1]) * card[1];
      const y = box.y + (mirrored ? box.height - down - laid.height : down);
      return [name, { ...laid, x: Math.round(x), y: Math.round(y), card }];
    });
  }

  /** The card widths that a row gets, and the rows it needs. A lone one may take all the width. */
  private rowsOf(name: string, { spread, cards }: StackInfo, width: number, card: Pair) {
    const step = Math.min(Math.max(LEGIBLE.cards, LEGIBLE.pixels / card[0]), spread.step[1]);
    const allotted = this.span(name, this.fit(width / card[0]));
    const most = this.extents.size === 1 ? width / card[0] : allotted;
    const span = clamp(1 + (cards.length - 1) * step, allotted, most);
    const each = step ? 1 + Math.floor((span - 1) / step + 0.01) : cards.length;
    return {
      span,
      rows: this.isAboveAnother(name) ? 1 : Math.ceil(cards.length / Math.max(1, each)),
    };
  }

  /** Such a row cannot wrap, since it would cover the stack below. */
  private isAboveAnother(name: string): boolean {
    const { x = 0, y = 0, width = 1 } = this.extents.get(name) ?? {};
    const below = [...this.extents.values()].filter((other) => other.y > y);
    return below.some((other) => other.x < x + width && x < other.x + other.width);
  }

  private top(y: number): number {
    return (y - Math.min(...[...this.extents.values()].map((extent) => extent.y))) * (1 + ROW_GAP);
  }

  private fit(width: number): { slack: number; gap: number } {
    const between = (wanted: number, least: number, most: number) =>
      most > least ? clamp((wanted - least) / (most - least), 0, 1) : 1;
    const roomy = between(width, this.width(1), this.width(1, MAX_GAP));
    return {
      slack: between(width, this.width(0), this.width(1)),
      gap: MIN_GAP + roomy * (MAX_GAP - MIN_GAP),
    };
  }

  private span(name: string, { slack, gap }: { slack: number; gap: number }): number {
    const { x = 0, width = 1 } = this.extents.get(name) ?? {};
    const start = x * (1 + gap);
    return this.across(start + width, slack, gap) - this.across(start, slack, gap);
  }

  /** The distance from the left edge to `x`, once the slack on the way has been taken up. */
  private across(x: number, slack: number, gap: number): number {
    const extents = [...this.extents.values()].sort((a, b) => a.x - b.x);
    const left = (extents[0]?.x ?? 0) * (1 + gap);
    let [firm, reached] = [0, left];
    for (const extent of extents) {
      const start = extent.x * (1 + gap);
      const end = Math.min(x, start + extent.firm + gap);
      firm += Math.max(0, end - Math.max(start, reached));
      reached = Math.max(reached, end);
    }
    return firm + slack * (x - left - firm);
  }
}

/** Keep a row within `span` cards by closing it up, and by wrapping it onto overlapping rows. */
function inRows(
  spread: SpreadInfo,
  count: number,
  card: Pair,
  span: number,
  rows: number,
  centred: boolean,
): Spreading {
  const across = span - 2 * (spread.margin?.[0] ?? 0);
  const closed: SpreadInfo = {
    ...spread,
    size: [across, spread.size[1]],
    step: [0, spread.step[1]],
  };
  const each = Math.ceil(count / rows);
  const row = spreadOut(closed, each, card);
  const used = spreadOut({ ...closed, compact: true }, each, card).width;
  const inset = centred ? Math.round((row.width - used) / 2) * DIRECTIONS[spread.gravity][0] : 0;
  const drop = Math.floor(WRAPPED_STEP * card[1]);
  const corners = Array.from({ length: count }, (_, index): Pair => {
    const [x, y] = row.corners[index % each] ?? [0, 0];
    return [x + inset, y + Math.floor(index / each) * drop];
  });
  return { width: row.width, height: row.height + (rows - 1) * drop, corners };
}
