// Drags that other people can watch: ours go out, and theirs are drawn.
import type { Board } from "../board/board";
import { leeway } from "../board/free-layout";
import { type Box, centre } from "../board/geometry";
import type { Piece } from "../board/piece";
import type { Pile } from "../board/pile";
import type { Carry } from "../protocol";
import type { Session } from "../session";
import type { Player } from "./player";

const EVERY_MS = 60;

export class Carrying {
  private readonly theirs = new Map<number, Piece[]>();
  private timer?: number;
  private told = false;

  constructor(
    private readonly session: Session,
    private readonly board: Board,
    private readonly player: Player,
  ) {}

  /** Tell the others soon where our cards are. */
  report(): void {
    const room = this.session.room.value;
    const people = room?.seats.filter(({ kind, present }) => kind === "person" && present) ?? [];
    if (people.length + (room?.spectators.length ?? 0) < 2) return;
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      const carry = this.ours();
      if (carry || this.told) this.session.carry(carry);
      this.told = carry !== null;
    }, EVERY_MS);
  }

  show(seat: number, carry: Carry | null): void {
    const near = carry && this.board.piles.get(carry.near);
    const source = carry && this.board.piles.get(carry.from[0]);
    const pieces = (source?.pieces.slice(carry?.from[1]).slice(0, carry?.count) ?? []).filter(
      (piece) => !this.player.held?.pieces.includes(piece),
    );
    const [first] = pieces;
    if (first !== this.theirs.get(seat)?.[0] && this.end(seat)) this.player.redraw();
    if (!carry || !near || !first) return;
    this.theirs.set(seat, pieces);
    const unit = unitOf(near);
    const x = unit.x + carry.at[0] * unit.width - first.box.x;
    const y = unit.y + carry.at[1] * unit.height - first.box.y;
    first.element.dataset.carrier = this.session.room.value?.seats[seat]?.name;
    for (const piece of pieces) {
      piece.element.classList.add("remote");
      piece.carry([x + piece.box.x, y + piece.box.y]);
    }
  }

  /** Let go of a seat's cards, unless we have taken them since. Returns whether it had any. */
  end(seat: number): boolean {
    for (const piece of this.theirs.get(seat) ?? []) {
      if (!this.player.held?.pieces.includes(piece)) piece.letGo();
    }
    return this.theirs.delete(seat);
  }

  private ours(): Carry | null {
    const pieces = this.player.held?.pieces;
    const corner = pieces?.[0].carriedTo;
    if (!pieces || !corner) return null;
    const [x, y] = centre(pieces[0].seenBox);
    const away = ({ x: left, y: top, width, height }: Piece["box"]) =>
      Math.hypot(Math.max(left - x, 0, x - left - width), Math.max(top - y, 0, y - top - height));
    const piles = [...this.board.piles.values()];
    const near = piles.reduce((a, b) => (away(b.place) < away(a.place) ? b : a));
    const unit = unitOf(near);
    return {
      from: [pieces[0].stack, pieces[0].index],
      count: pieces.length,
      near: near.name,
      at: [(corner[0] - unit.x) / unit.width, (corner[1] - unit.y) / unit.height],
    };
  }
}

/** What a carried card's place is measured from and in, so that it means the same on any screen. */
function unitOf({ stack, place }: Pile): Box {
  const [width, height] = place.card;
  if (!stack.loose) return { ...place, width, height };
  const room = leeway(place);
  return { ...room, width: Math.max(room.width, width), height: Math.max(room.height, height) };
}
