// Moves go to the server one at a time. Input that comes meanwhile is queued, and then checked
// against the server's answer. Dropped cards are shown optimistically all along.
import type { Board } from "../board/board";
import type { MoveInfo, RefusedMessage, Request } from "../protocol";
import { applyPrediction, type Prediction, type Stacks } from "../scene";
import type { Session } from "../session";

type OnRefused = (answer: RefusedMessage) => void;

export class MoveQueue {
  private sent?: { prediction?: Prediction };
  private readonly waiting: { act: () => void; prediction?: Prediction; key?: true }[] = [];

  constructor(
    private readonly session: Session,
    private readonly board: Board,
  ) {}

  /** Whether the scene's choices may be out of date. */
  get busy(): boolean {
    return this.sent !== undefined;
  }

  /** Act now, or as soon as every earlier move has been answered. */
  enqueue(act: () => void, prediction?: Prediction): void {
    if (this.busy) this.waiting.push({ act, prediction });
    else act();
  }

  get holdsKeys(): boolean {
    return this.waiting.some(({ key }) => key);
  }

  /** Queue a key that needs the highlights, which are only right once the table is redrawn. */
  enqueueKey(act: () => void): void {
    const redrawn = () => {
      this.redraw();
      act();
    };
    this.waiting.push({ act: redrawn, key: true });
  }

  async send(request: Request, prediction?: Prediction, refused?: OnRefused): Promise<void> {
    this.sent = { prediction };
    const answer = await this.session.request(request, { quiet: refused !== undefined });
    this.sent = undefined;
    if (answer.type === "refused") refused?.(answer);
    this.advance();
  }

  /** Take a turn in the queue for a task that makes its own requests. */
  run(task: () => Promise<void>): void {
    this.enqueue(async () => {
      this.sent = {};
      await task();
      this.sent = undefined;
      this.advance();
    });
  }

  sendMove(move: MoveInfo, prediction?: Prediction, refused?: OnRefused): void {
    this.send({ type: "move", move, seen: this.session.current.version }, prediction, refused);
  }

  /** The server's scene now holds the move that was sent. */
  confirm(): void {
    if (this.sent) this.sent.prediction = undefined;
  }

  clear(): void {
    this.confirm();
    this.waiting.length = 0;
  }

  /** The stacks as they will be if the server agrees to everything. */
  predicted(stacks: Stacks): Stacks {
    const pending = [this.sent, ...this.waiting].flatMap((each) => each?.prediction ?? []);
    return pending.reduce(applyPrediction, stacks);
  }

  redraw(): void {
    const { stacks, surface } = this.session.current;
    if (!surface) this.board.show([this.predicted(stacks)]);
  }

  private advance(): void {
    while (!this.busy && this.waiting.length) this.waiting.shift()?.act();
    this.redraw();
  }
}
