// Joins the session, the board and the player's input into one table.

import { effect } from "@preact/signals";
import { Board } from "./board/board";
import { Hover } from "./input/hover";
import { listenToKeys } from "./input/keyboard";
import { Player } from "./input/player";
import { Pointer } from "./input/pointer";
import { SharedDrags } from "./input/shared-drags";
import type { SceneMessage } from "./protocol";
import type { Stacks } from "./scene";
import { Session } from "./session";
import { Tabletop } from "./surface/tabletop";

export class Table {
  readonly session = new Session();
  readonly board = new Board();
  readonly player = new Player(this.session, this.board);
  readonly tabletop = new Tabletop(this.session, this.player);
  private readonly pointer = new Pointer(this.board, this.player);
  private readonly drags = new SharedDrags(this.session, this.board, this.player);
  private seating = "";

  constructor() {
    const { session, board, player, pointer, drags } = this;
    listenToKeys(board, player, new Hover(board, player), () => pointer.abandon());
    pointer.onDrag = () => drags.report();
    session.onDrag = (seat, carry) => drags.show(seat, carry);
    session.onScene = (message, frames) => this.show(message, frames);
    effect(() => {
      session.room.value?.seats.forEach(({ present }, seat) => {
        if (!present) drags.show(seat, null);
      });
    });
  }

  private show(message: SceneMessage, frames: Stacks[]): void {
    const { session, board, player } = this;
    const { stacks, cardSize, moveCount, surface } = session.current;
    const seats = session.room.value?.seats.length ?? 1;
    const seating = { seats, viewer: session.seat, cardSize };
    const ours = (message.seat ?? session.seat) === session.seat;
    for (let seat = 0; seat < seats; seat++) {
      if (seat === message.seat || message.cause !== "move") this.drags.end(seat);
    }
    if (message.cause === "deal" || JSON.stringify(seating) !== this.seating) {
      this.seating = JSON.stringify(seating);
      player.choiceMenu.value = player.menus.shown.value = undefined;
      player.queue.clear();
      board.reset(seating, surface ? {} : stacks, moveCount === 0);
    } else if (!surface) {
      if (ours && message.cause === "move") player.queue.confirm();
      const expected = frames.map((frame) => player.queue.predicted(frame));
      board.show(expected, { queued: !ours });
    }
    this.tabletop.show(message);
    if (ours && message.cause !== "join") player.closeLook.value = undefined;
    for (const { stack, count } of message.flashes ?? []) {
      board.flash(stack, (stacks[stack]?.cards.length ?? 0) - count, count);
    }
    if (message.log?.length && !message.fresh) player.announcement.value = message.log.join(". ");
  }
}
