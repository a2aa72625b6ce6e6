// Drags that other people can watch: ours are sent, and theirs are drawn.

import type { Board } from "../board/board";
import { type Box, centre } from "../board/geometry";
import type { Piece } from "../board/piece";
import type { Pile } from "../board/pile";
import type { DragInfo } from "../protocol";
import type { Session } from "../session";
import type { Player } from "./player";

const EVERY_MS = 60;

export class SharedDrags {
  private readonly remote = new Map<number, Piece[]>();
  private timer?: number;
  private reported = false;

  constructor(
    private readonly session: Session,
    private readonly board: Board,
    private readonly player: Player,
  ) {}

  /** Tell the others soon where our cards are. */
  report(): void {
    if (this.session.isAlone) return;
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      const drag = this.ours();
      if (drag || this.reported) this.session.sendDrag(drag);
      this.reported = drag !== null;
    }, EVERY_MS);
  }

  show(seat: number, drag: DragInfo | null): void {
    const near = drag && this.board.piles.get(drag.near);
    const source = drag && this.board.piles.get(drag.from[0]);
    const pieces = (source?.pieces.slice(drag?.from[1]).slice(0, drag?.count) ?? []).filter(
      (piece) => !this.player.held?.pieces.includes(piece),
    );
    const [first] = pieces;
    if (first !== this.remote.get(seat)?.[0] && this.end(seat)) this.player.queue.redraw();
    if (!drag || !near || !first) return;
    this.remote.set(seat, pieces);
    const unit = unitOf(near);
    const x = unit.x + drag.at[0] * unit.width - first.box.x;
    const y = unit.y + drag.at[1] * unit.height - first.box.y;
    first.element.dataset.dragger = this.session.room.value?.seats[seat]?.name;
    for (const piece of pieces) {
      piece.element.classList.add("remote");
      piece.dragTo([x + piece.box.x, y + piece.box.y]);
    }
  }

  /** Let go of a seat's cards, unless we have taken them since. Returns whether it had any. */
  end(seat: number): boolean {
    for (const piece of this.remote.get(seat) ?? []) {
      if (!this.player.held?.pieces.includes(piece)) piece.release();
    }
    return this.remote.delete(seat);
  }

  private ours(): DragInfo | null {
    const pieces = this.player.held?.pieces;
    const corner = pieces?.[0].draggedTo;
    if (!pieces || !corner) return null;
    const [x, y] = centre(pieces[0].drawnBox);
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

/** What a dragged card's place is measured from and in, so that it means the same on any screen. */
function unitOf({ place }: Pile): Box {
  return { ...place, width: place.card[0], height: place.card[1] };
}
