// Joins a surface to the session and to the player's input.

import { effect } from "@preact/signals";
import type { Player } from "../input/player";
import type { SceneMessage } from "../protocol";
import type { Session } from "../session";
import { Commands } from "./commands";
import { Gestures } from "./gestures";
import { Keys } from "./keys";
import { Moves } from "./moves";
import { Presence } from "./presence";
import { Space } from "./space";
import { Surface } from "./surface";

export class Tabletop {
  readonly surface = new Surface();
  readonly commands: Commands;
  private readonly presence: Presence;
  private seating = "";

  constructor(
    private readonly session: Session,
    player: Player,
  ) {
    const { surface } = this;
    const moves = new Moves(session, surface, player.queue);
    const presence = new Presence(session, surface);
    const commands = new Commands(session, surface, moves, player.menus, presence);
    const gestures = new Gestures(session, surface, player, moves, commands, presence);
    new Keys(surface, player, moves, commands, gestures, presence);
    [this.commands, this.presence] = [commands, presence];
    session.onPointer = (seat, pointer) => presence.show(seat, pointer);
    effect(() => {
      const seats = session.room.value?.seats ?? [];
      surface.nameSeats(seats, session.scene.value?.waitingFor ?? []);
      seats.forEach(({ present }, seat) => {
        if (!present) presence.show(seat, null);
      });
    });
  }

  show(message: SceneMessage): void {
    const { session, surface } = this;
    const { stacks, surface: info } = session.current;
    const seating = JSON.stringify([info, session.seat]);
    for (const seat of surface.space?.seats ?? []) {
      if (seat === message.seat || message.cause !== "move") this.presence.end(seat);
    }
    if (message.cause === "deal" || seating !== this.seating) {
      this.seating = seating;
      surface.reset(info ? new Space(info, session.seat) : undefined, stacks);
    } else {
      surface.show(stacks, { byOthers: (message.seat ?? session.seat) !== session.seat });
    }
    for (const { stack } of message.flashes ?? []) surface.flash(stack);
  }
}
