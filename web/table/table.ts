// Joins the session, the board and the player's input into one table.
import { effect } from "@preact/signals";
import { Board } from "./board/board";
import type { Stacks } from "./board/layout";
import { Carrying } from "./input/dragging";
import { listenToKeys } from "./input/keyboard";
import { Player } from "./input/player";
import { Pointer } from "./input/pointer";
import type { Scene, SceneMessage } from "./protocol";
import { Session } from "./session";

export class Table {
  readonly session = new Session();
  readonly board = new Board();
  readonly player = new Player(this.session, this.board);
  private readonly pointer = new Pointer(this.board, this.player);
  private readonly carrying = new Carrying(this.session, this.board, this.player);
  private seating = "";

  constructor() {
    const { session, board, player, pointer, carrying } = this;
    listenToKeys(board, player, () => pointer.abandon());
    pointer.onDrag = () => carrying.report();
    session.onCarry = (seat, carry) => carrying.show(seat, carry);
    session.onScene = (message, moments) => this.show(message, moments);
    effect(() => {
      session.room.value?.seats.forEach(({ present }, seat) => {
        if (!present) carrying.show(seat, null);
      });
    });
  }

  private show(message: SceneMessage, moments: Stacks[]): void {
    const { session, board, player } = this;
    const { stacks, cardSize, moveCount } = session.scene.value as Scene;
    const seats = session.room.value?.seats.length ?? 1;
    const seating = { seats, viewer: session.seat, cardSize };
    const ours = (message.seat ?? session.seat) === session.seat;
    for (let seat = 0; seat < seats; seat++) {
      if (seat === message.seat || message.cause !== "move") this.carrying.end(seat);
    }
    if (message.cause === "deal" || JSON.stringify(seating) !== this.seating) {
      this.seating = JSON.stringify(seating);
      player.menu.value = player.free.offer.value = undefined;
      player.outbox.forget();
      board.reset(seating, stacks, moveCount === 0);
    } else {
      if (ours && message.cause === "move") player.outbox.confirm();
      const expected = moments.map((moment) => player.outbox.expected(moment));
      board.show(expected, { queued: !ours });
    }
    for (const { stack, count } of message.flashes ?? []) {
      board.flash(stack, (stacks[stack]?.cards.length ?? 0) - count, count);
    }
    if (message.log?.length && !message.fresh) player.spoken.value = message.log.join(". ");
  }
}
