// Mouse, pen and touch on a surface. A press becomes a tap, a drag, a box, a pan or a pinch.

import { clamp, element } from "../../common/dom";
import { moveTo, Piece } from "../board/piece";
import type { Player } from "../input/player";
import type { Pair } from "../protocol";
import { isHidden } from "../scene";
import type { Session } from "../session";
import type { Commands } from "./commands";
import { Drag } from "./drag";
import { Item } from "./item";
import { trueSize } from "./layout";
import type { Moves } from "./moves";
import { boardAt, isOverHand, thingAt, thingsWithin } from "./picking";
import type { Presence } from "./presence";
import { boxAround, boxAt, distance, minus, PIXELS_PER_MM, plus, times } from "./space";
import type { Surface, Thing } from "./surface";

interface Press {
  pointer: number;
  phase: "down" | "long" | "dragging" | "boxing" | "panning" | "over";
  time: number;
  start: Pair;
  last: Pair;
  thing?: Thing;
  byLabel: boolean;
  /** The selection that a box adds to. */
  kept: Thing[];
  timer?: number;
}

const SLOP = { mouse: 4, finger: 9 };
const FINGER_REACH = 12;
const LONG_PRESS_MS = 450;
const HOVER_MS = 450;
const DOUBLE_TAP = { ms: 400, pixels: 24 };
/** A resting mouse enlarges neither a token nor what is large already. */
const LARGEST_TOKEN = 50 * PIXELS_PER_MM;
const READABLE_PIXELS = 300;
const WHEEL_LINE = 30;

export class Gestures {
  /** Where the mouse rests, since keys act on what is under it. */
  mouse?: Pair;
  private press?: Press;
  private drag?: Drag;
  private readonly fingers = new Map<number, Pair>();
  private readonly band = element("div", { class: "band" });
  private lastTap?: { time: number; point: Pair };
  private hover?: { piece: Piece; timer: number };

  constructor(
    private readonly session: Session,
    private readonly surface: Surface,
    private readonly player: Player,
    private readonly moves: Moves,
    private readonly commands: Commands,
    private readonly presence: Presence,
  ) {
    const felt = surface.element;
    felt.addEventListener("pointerdown", (event) => this.down(event));
    felt.addEventListener("pointermove", (event) => this.move(event));
    felt.addEventListener("pointerup", (event) => this.up(event));
    felt.addEventListener("pointercancel", () => this.abandon());
    felt.addEventListener("pointerleave", () => this.rest(undefined));
    felt.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    felt.addEventListener("contextmenu", (event) => event.preventDefault());
    // The focus is the keyboard's place on the table, and a click must not move it.
    felt.addEventListener("mousedown", (event) => event.preventDefault());
    felt.addEventListener("click", (event) => this.step(event));
    addEventListener("blur", () => this.abandon());
    surface.onDrawn.push(() => this.refresh());
    surface.camera.onChange = () => this.drag?.moveTo();
  }

  /** End the press, if there is one, as if it had never begun. */
  abandon(): void {
    const { drag } = this;
    this.fingers.clear();
    this.finish();
    drag?.end();
  }

  /** Stop enlarging the card under the mouse. */
  unhover(): void {
    clearTimeout(this.hover?.timer);
    if (this.hover) this.player.zoomed.value = undefined;
    this.hover = undefined;
  }

  private down(event: PointerEvent): void {
    const { surface } = this;
    const [target, start] = [event.target as Element, surface.point(event)];
    if (target.closest("button")) return;
    (document.activeElement as HTMLElement | null)?.blur();
    this.unhover();
    this.player.zoomed.value = undefined;
    if (event.isPrimary) this.abandon();
    // A pointer that a script made up cannot be captured.
    if (event.isTrusted) surface.element.setPointerCapture(event.pointerId);
    this.fingers.set(event.pointerId, start);
    if (this.fingers.size > 1) {
      if (!this.drag) this.finish();
      return;
    }
    const byMouse = event.pointerType === "mouse";
    const labelled = surface.items.get(
      target.closest(".label")?.parentElement?.dataset.stack ?? "",
    );
    const thing = labelled ?? thingAt(surface, start, undefined, byMouse ? 0 : FINGER_REACH);
    const kept = event.shiftKey || !byMouse ? this.commands.selected.value : [];
    const press: Press = {
      ...{ pointer: event.pointerId, phase: "down", time: event.timeStamp, start, last: start },
      ...{ thing, byLabel: labelled !== undefined, kept },
    };
    this.press = press;
    if (!byMouse) press.timer = setTimeout(() => this.longPress(press), LONG_PRESS_MS);
  }

  private longPress(press: Press): void {
    const { commands } = this;
    press.phase = "long";
    if (!press.thing) return;
    if (!commands.enabled) this.enlarge(press.thing);
    else if (!commands.isSelected(press.thing)) commands.toggle(press.thing);
  }

  private move(event: PointerEvent): void {
    const { press, surface } = this;
    const point = surface.point(event);
    if (!press && this.fingers.has(event.pointerId)) this.pinch(event.pointerId, point);
    else if (!press && event.pointerType === "mouse") this.rest(point);
    if (press?.pointer !== event.pointerId) return;
    this.fingers.set(event.pointerId, point);
    // On a busy device the timer can run before an event that came in time.
    if (press.phase === "long" && event.timeStamp - press.time < LONG_PRESS_MS) {
      const acts = event.type === "pointerup" || distance(point, press.start) > SLOP.finger;
      if (acts) {
        press.phase = "down";
        this.commands.select(press.kept);
      }
    }
    const slop = event.pointerType === "mouse" ? SLOP.mouse : SLOP.finger;
    if (["down", "long"].includes(press.phase) && distance(point, press.start) > slop) {
      clearTimeout(press.timer);
      press.phase = this.begin(press, event);
    }
    if (press.phase === "dragging") this.drag?.moveTo(point, event.altKey);
    else if (press.phase === "panning") surface.camera.pan(minus(point, press.last));
    else if (press.phase === "boxing") {
      const box = boxAround([press.start, point].map((corner) => boxAt(corner, [0, 0])));
      moveTo(surface.element.appendChild(this.band), box);
      this.commands.select([...press.kept, ...thingsWithin(surface, box)]);
    }
    if (press.phase !== "down") press.last = point;
  }

  private begin(press: Press, event: PointerEvent): Press["phase"] {
    const { surface, commands } = this;
    if (!commands.enabled || event.buttons & 6 || event.ctrlKey || event.metaKey) return "panning";
    const thing = this.grip(press);
    if (!thing)
      return event.pointerType === "mouse" || press.phase === "long" ? "boxing" : "panning";
    const holder = this.presence.holder(thing);
    if (holder !== undefined && !(thing instanceof Piece && this.moves.isAnyTop(thing))) {
      this.session.notify(`${holder} has hold of that.`);
      return "over";
    }
    const whole = commands.whole(thing);
    if (!commands.isSelected(thing)) commands.select([]);
    const rest = commands.selected.value.filter((each) => each !== whole && isMovable(each));
    const first = commands.isSelected(thing) ? whole : thing;
    this.drag = new Drag(surface, this.moves, this.presence, [first, ...rest], press.start);
    return "dragging";
  }

  /** What a drag takes: a piece, a pile by its label, or an object that holds no cards. */
  private grip({ thing, byLabel, start }: Press): Thing | undefined {
    const { surface } = this;
    let gripped = thing ?? boardAt(surface, start);
    if (gripped instanceof Item && !byLabel && ["bag", "supply"].includes(gripped.kind)) {
      const { pieces, kind } = gripped;
      gripped = pieces.findLast((each) => kind === "supply" || !surface.pins.has(each)) ?? gripped;
    }
    return gripped && surface.has(gripped) && isMovable(gripped) ? gripped : undefined;
  }

  private up(event: PointerEvent): void {
    const { press, commands } = this;
    if (press?.pointer === event.pointerId) this.move(event);
    this.fingers.delete(event.pointerId);
    if (press?.pointer !== event.pointerId) return;
    const { drag } = this;
    this.finish();
    if (drag?.drop()) commands.select([]);
    if (press.phase === "down") this.tap(press, event);
    else if (press.phase === "long" && !press.thing) commands.open(commands.feltMenu(press.start));
    else if (press.phase === "long") this.player.zoomed.value = undefined;
    if (event.pointerType === "mouse") this.mouse = this.surface.point(event);
  }

  private tap({ thing, byLabel, start }: Press, event: PointerEvent): void {
    const { commands, surface } = this;
    const selecting = event.pointerType !== "mouse" && commands.selected.value.length > 0;
    if (thing && !surface.has(thing)) return;
    if (event.button === 2)
      commands.open(thing ? commands.menuOf(thing) : commands.feltMenu(start));
    else if (!thing) this.tapFelt(start, event.timeStamp);
    else if (!commands.enabled) this.enlarge(thing);
    else if (event.shiftKey || selecting) commands.toggle(thing);
    else if (byLabel) commands.open(commands.menuOf(thing));
    else commands.activate(thing);
  }

  private tapFelt(point: Pair, time: number): void {
    const last = this.lastTap;
    const twice =
      last && time - last.time < DOUBLE_TAP.ms && distance(point, last.point) < DOUBLE_TAP.pixels;
    this.lastTap = twice ? undefined : { time, point };
    this.commands.select([]);
    if (twice) this.presence.ping(this.surface.camera.toWorld(point));
  }

  /** A counter's own buttons. */
  private step({ target }: MouseEvent): void {
    const button = (target as Element).closest<HTMLElement>("button[data-key]");
    const item = this.surface.items.get(
      button?.closest<HTMLElement>("[data-stack]")?.dataset.stack ?? "",
    );
    if (item) this.commands.keyAction(button?.dataset.key ?? "", item)?.();
  }

  private pinch(finger: number, point: Pair): void {
    const before = this.fingers.get(finger) as Pair;
    const [, other] = [...this.fingers].find(([id]) => id !== finger) ?? [];
    const { camera } = this.surface;
    this.fingers.set(finger, point);
    camera.pan(times(minus(point, before), other ? 0.5 : 1));
    if (!other) return;
    const spread = distance(point, other) / Math.max(1, distance(before, other));
    camera.zoomBy(spread, times(plus(point, other), 0.5));
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    this.unhover();
    const { camera } = this.surface;
    const [x, y] = times([event.deltaX, event.deltaY], event.deltaMode ? WHEEL_LINE : 1);
    // A trackpad's pinch comes as a wheel with Ctrl.
    if (event.shiftKey || Math.abs(x) > Math.abs(y)) camera.pan([-x, -y]);
    else {
      const amount = clamp(y * (event.ctrlKey ? 0.01 : 0.002), -0.3, 0.3);
      camera.zoomBy(Math.exp(-amount), this.surface.point(event));
    }
  }

  private rest(point: Pair | undefined): void {
    const { surface } = this;
    if (this.press) return;
    this.mouse = point;
    // Over one's own hand, a pointer would tell which card is being weighed.
    const shown = point && !isOverHand(surface, point);
    this.presence.report(shown ? surface.camera.toWorld(point) : undefined);
    const thing = point && thingAt(surface, point);
    surface.element.classList.toggle("over", thing !== undefined && isMovable(thing));
    if (thing === this.hover?.piece) return;
    this.unhover();
    if (!(thing instanceof Piece) || !surface.space) return;
    const isToken = Math.max(...trueSize(surface.space, thing.card)) < LARGEST_TOKEN;
    if (isToken || surface.screenBox(thing).height > READABLE_PIXELS) return;
    this.hover = { piece: thing, timer: setTimeout(() => this.enlarge(thing), HOVER_MS) };
  }

  enlarge(thing: Thing | undefined): void {
    const { surface, player } = this;
    if (!(thing instanceof Piece) || isHidden(thing.card) || player.menus.shown.value) return;
    if (surface.has(thing))
      player.zoomed.value = { card: thing.card, near: surface.screenBox(thing) };
  }

  private refresh(): void {
    const { drag, press, hover, mouse } = this;
    if (hover && mouse && thingAt(this.surface, mouse) !== hover.piece) this.unhover();
    if (!drag || !press) return;
    if (drag.survives()) {
      drag.moveTo();
      return;
    }
    this.drag = undefined;
    press.phase = "over";
    this.session.notify("Someone else moved that first.");
    drag.end();
  }

  private finish(): void {
    clearTimeout(this.press?.timer);
    this.band.remove();
    this.press = this.drag = undefined;
  }
}

function isMovable(thing: Thing): boolean {
  return thing instanceof Piece || (thing.isObject && !thing.placement.locked);
}
