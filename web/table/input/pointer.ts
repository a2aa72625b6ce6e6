// Mouse, pen and touch. One pointer at a time presses, and the press becomes a tap, a drag or a look.
import type { Aim, Board } from "../board/board";
import type { Piece } from "../board/piece";
import type { Pair } from "../protocol";
import type { Player } from "./player";

interface Press {
  pointer: number;
  phase: "down" | "dragging" | "looking";
  start: Pair;
  aims: Aim[];
  piece?: Piece;
  /** From the card's corner to the pointer. */
  grasp: Pair;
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
    this.board.hurry();
    this.player.zoomed.value = undefined;
    const start = this.board.point(event);
    const aims = this.board.under(start);
    const piece = aims[0] && this.board.piece([aims[0].stack, aims[0].index ?? -1]);
    const grasp: Pair = [start[0] - (piece?.box.x ?? 0), start[1] - (piece?.box.y ?? 0)];
    const press: Press = { pointer: event.pointerId, phase: "down", start, aims, piece, grasp };
    this.press = press;
    // A pointer that a script made up cannot be captured.
    if (event.isTrusted) this.board.element.setPointerCapture(event.pointerId);
    const look = () => {
      const { free } = this.player;
      const looks = !(free.active && event.button === 2) && this.player.look(aims[0]);
      if (!looks && free.active && aims[0]) free.open(aims[0]);
      if (looks || free.offer.value || event.button === 2) press.phase = "looking";
    };
    if (event.button === 2) look();
    else if (event.pointerType !== "mouse") press.timer = setTimeout(look, LONG_PRESS_MS);
  }

  private move(press: Press, event: PointerEvent): void {
    const point = this.board.point(event);
    const far = distance(point, press.start) > slop(event);
    if (this.player.free.offer.value) return;
    if (press.phase !== "dragging" && far && !(event.buttons & 2)) {
      clearTimeout(press.timer);
      this.player.zoomed.value = undefined;
      const stays = press.piece?.stack === press.aims[0]?.stack;
      if (press.piece && stays && this.player.hold(press.piece)) press.phase = "dragging";
    }
    if (press.phase !== "dragging") return;
    this.player.carry([point[0] - press.grasp[0], point[1] - press.grasp[1]], point);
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
    } else if (press.phase === "looking") {
      this.player.zoomed.value = undefined;
    } else if (this.board.under(point)[0]?.stack === press.aims[0]?.stack) {
      this.tap(press, event.timeStamp);
    }
  }

  private tap({ aims, start }: Press, time: number): void {
    const [last, stack] = [this.lastTap, aims[0]?.stack ?? ""];
    const twice =
      last?.stack === stack &&
      time - last.time < DOUBLE_TAP_MS &&
      distance(start, last.point) < DOUBLE_TAP_PIXELS;
    this.player.tap(aims, { twice });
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
