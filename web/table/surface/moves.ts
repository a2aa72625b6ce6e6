// Turns what a player does to things into moves. Each is made only when its turn to be sent comes,
// so input never has to wait for the server.

import { Piece } from "../board/piece";
import type { MoveQueue } from "../input/move-queue";
import type { MoveInfo, Pair } from "../protocol";
import { isHidden } from "../scene";
import type { Session } from "../session";
import { Item } from "./item";
import type { Landing } from "./picking";
import type { Surface, Thing } from "./surface";

/** A card by its place, or a stack's name for whichever card is on top. */
type CardName = { stack: string; index: number } | string;
/** Gives nothing once someone else has moved the thing. */
type Namer = () => CardName | undefined;

const MAX_TRIES = 4;
/** The server closes a connection that sends much more. */
const MAX_MOVE_LENGTH = 60_000;

export class Moves {
  constructor(
    private readonly session: Session,
    private readonly surface: Surface,
    private readonly queue: MoveQueue,
  ) {}

  /** Whether a piece stands for its pile's top card, so that two who take it get one each. */
  isAnyTop(piece: Piece): boolean {
    const item = this.surface.itemOf(piece);
    if (item?.kind === "supply") return true;
    return (item?.isSquared ?? false) && isHidden(piece.card) && !this.surface.pins.has(piece);
  }

  forCard(move: MoveInfo, piece: Piece): void {
    const namer = this.namer(piece);
    this.send(() => {
      const card = namer();
      if (typeof card === "string") return { ...move, args: { ...move.args, source: card } };
      return card && { ...move, card };
    });
  }

  forThings(move: MoveInfo, things: Thing[]): void {
    const named = this.namers(things);
    this.send(() => {
      const args = named();
      return args && { ...move, args: { ...move.args, ...args } };
    });
  }

  /** Each thing is shown at its point until the server has answered. */
  drop(dropped: Map<Thing, Pair>, { onto, index }: Pick<Landing, "onto" | "index">): void {
    const { surface } = this;
    const { space } = surface;
    const move = this.session.current.menus?.carry;
    if (!move || !space) return;
    const things = this.lowestFirst([...dropped.keys()]);
    const named = this.namers(things);
    const target = onto instanceof Piece ? this.namer(onto) : () => onto?.name;
    const points = things.map((thing) => {
      const { seat, at } = space.shared(dropped.get(thing) as Pair);
      return [surface.find(seat === null ? "middle" : "area", seat)?.name, ...at];
    });
    for (const [thing, point] of dropped) surface.pins.set(thing, point);
    const makeMove = () => {
      const [args, into] = [named(), target()];
      if (!args || (onto && !into)) return undefined;
      return {
        ...move,
        onto: into,
        args: { ...move.args, ...args, ...(onto ? { index } : { points }) },
      };
    };
    this.send(makeMove, () => {
      for (const [thing, point] of dropped) {
        if (surface.pins.get(thing) === point) surface.pins.delete(thing);
      }
      surface.show();
    });
  }

  private lowestFirst(things: Thing[]): Thing[] {
    const pieces = things.filter((each) => each instanceof Piece).sort((a, b) => a.index - b.index);
    return [...pieces, ...things.filter((each) => each instanceof Item)];
  }

  private namers(things: Thing[]) {
    const pieces = things.filter((each) => each instanceof Piece);
    const namers = pieces.map((piece) => this.namer(piece));
    const stacks = things.filter((each) => each instanceof Item).map((item) => item.name);
    return () => {
      const cards = namers.map((namer) => namer());
      return cards.includes(undefined) ? undefined : { cards, stacks };
    };
  }

  private namer(piece: Piece): Namer {
    const { surface } = this;
    const [stack, disturbances] = [piece.stack, surface.disturbances(piece)];
    if (this.isAnyTop(piece)) return () => stack;
    return () =>
      surface.has(piece) && surface.disturbances(piece) === disturbances
        ? { stack: piece.stack, index: piece.index }
        : undefined;
  }

  private send(makeMove: () => MoveInfo | undefined, done = () => {}): void {
    const { session } = this;
    this.queue.run(async () => {
      // A face-down card is named by its place, which any other move in its stack puts out of date.
      for (let tries = 1; ; tries++) {
        const move = makeMove();
        if (!move) {
          session.notify("Someone else moved that first.");
          break;
        }
        if (new Blob([JSON.stringify(move)]).size > MAX_MOVE_LENGTH) {
          session.notify("That is too many pieces to move at once.");
          break;
        }
        const seen = session.current.version;
        const answer = await session.request({ type: "move", move, seen }, { quiet: true });
        if (answer.type === "done") break;
        if (answer.code === "stale" && tries < MAX_TRIES) continue;
        session.notify(answer.reason);
        break;
      }
      done();
    });
  }
}
