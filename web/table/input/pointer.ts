// Mouse, pen and touch. One pointer at a time presses, and the press becomes a tap, a drag or a zoom.

import type { Board } from "../board/board";
import type { Piece } from "../board/piece";
import type { Pair } from "../protocol";
import type { Target } from "../scene";
import type { Player } from "./player";

interface Press {
  pointer: number;
  phase: "down" | "dragging" | "zooming";
  time: number;
  start: Pair;
  targets: Target[];
  piece?: Piece;
  /** From the card's corner to the pointer. */
  offset: Pair;
  explained?: boolean;
  timer?: number;
}

const DRAG_PIXELS = { mouse: 4, finger: 9 };
const LONG_PRESS_MS = 450;
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 24;

const distance = (a: Pair, b: Pair) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Pointer {
  /** Called as held cards are dragged, and when the drag ends. */
  onDrag = () => {};
  private press?: Press;
  private lastTap?: { time: number; point: Pair; stack: string };

  constructor(
    private readonly board: Board,
    private readonly player: Player,
  ) {
    const felt = board.element;
    const ours = (handle: (press: Press, event: PointerEvent) => void) => (event: PointerEvent) => {
      if (event.pointerId === this.press?.pointer) handle(this.press, event);
    };
    felt.addEventListener("pointerdown", (event) => this.down(event));
    felt.addEventListener(
      "pointermove",
      ours((press, event) => this.move(press, event)),
    );
    felt.addEventListener(
      "pointerup",
      ours((press, event) => this.up(press, event)),
    );
    felt.addEventListener(
      "pointercancel",
      ours(() => this.abandon()),
    );
    felt.addEventListener("lostpointercapture", (event) => {
      if (event.target === felt && event.pointerId === this.press?.pointer) this.abandon();
    });
    felt.addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("blur", () => this.abandon());
  }

  /** End the press, if there is one, as if it had never begun. */
  abandon(): void {
    if (!this.press) return;
    this.end();
    this.player.cancel();
    this.onDrag();
  }

  private down(event: PointerEvent): void {
    if (this.press?.pointer === event.pointerId) this.abandon();
    if (this.press || (event.button !== 0 && event.button !== 2)) return;
    this.board.fastForward();
    this.player.zoomed.value = undefined;
    const start = this.board.point(event);
    const targets = this.board.under(start);
    const piece = this.board.pieceAt(targets[0]);
    const offset: Pair = [start[0] - (piece?.box.x ?? 0), start[1] - (piece?.box.y ?? 0)];
    const { pointerId: pointer, timeStamp: time } = event;
    const press: Press = { pointer, phase: "down", time, start, targets, piece, offset };
    this.press = press;
    // A pointer that a script made up cannot be captured.
    if (event.isTrusted) this.board.element.setPointerCapture(event.pointerId);
    const longPress = () => {
      if (this.player.zoom(targets[0]) || event.button === 2) press.phase = "zooming";
    };
    if (event.button === 2) longPress();
    else if (event.pointerType !== "mouse") press.timer = setTimeout(longPress, LONG_PRESS_MS);
  }

  private move(press: Press, event: PointerEvent): void {
    const point = this.board.point(event);
    const far = distance(point, press.start) > slop(event);
    if (press.phase !== "dragging" && far && !(event.buttons & 2)) {
      clearTimeout(press.timer);
      this.player.zoomed.value = undefined;
      const stays = press.piece?.stack === press.targets[0]?.stack;
      if (press.piece && stays && this.player.hold(press.piece)) press.phase = "dragging";
      else if (press.piece && stays && !press.explained) {
        press.explained = true;
        this.player.explain(press.piece);
      }
    }
    if (press.phase !== "dragging") return;
    this.player.dragTo([point[0] - press.offset[0], point[1] - press.offset[1]], point);
    this.onDrag();
  }

  private up(press: Press, event: PointerEvent): void {
    this.move(press, event);
    this.end();
    const point = this.board.point(event);
    if (press.phase === "dragging") {
      this.lastTap = undefined;
      this.player.drop();
      this.onDrag();
      return;
    }
    if (press.phase === "zooming") this.player.zoomed.value = undefined;
    // On a busy device the timer can run before an event that came in time.
    const isBrief = event.pointerType === "touch" && event.timeStamp - press.time < LONG_PRESS_MS;
    const hasStayed = this.board.under(point)[0]?.stack === press.targets[0]?.stack;
    if (hasStayed && (press.phase === "down" || isBrief)) this.tap(press, event);
  }

  private tap({ targets, start }: Press, { timeStamp: time, pointerType }: PointerEvent): void {
    const [last, stack] = [this.lastTap, targets[0]?.stack ?? ""];
    const twice =
      last?.stack === stack &&
      time - last.time < DOUBLE_TAP_MS &&
      distance(start, last.point) < DOUBLE_TAP_PIXELS;
    this.player.tap(targets, { twice, byFinger: pointerType === "touch" });
    this.lastTap = twice ? undefined : { time, point: start, stack };
  }

  private end(): void {
    clearTimeout(this.press?.timer);
    this.press = undefined;
  }
}

function slop(event: PointerEvent): number {
  return event.pointerType === "mouse" ? DRAG_PIXELS.mouse : DRAG_PIXELS.finger;
}
