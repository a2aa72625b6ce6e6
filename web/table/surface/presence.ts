// The other players' pointers, what they drag and where they point; and ours, for them.

import { element } from "../../common/dom";
import type { Pair, PointerInfo, Spot } from "../protocol";
import type { Session } from "../session";
import { Item } from "./item";
import { minus, plus } from "./space";
import { type Surface, seatHue, type Thing } from "./surface";

const EVERY_MS = 66;
const PING_MS = 2400;
const MAX_SHOWN = 60;

export class Presence {
  private readonly pointers = new Map<number, HTMLElement>();
  private readonly held = new Map<number, Thing[]>();
  private ours: { at?: Pair; things: Thing[] } = { things: [] };
  private reported = "null";
  private timer?: number;

  constructor(
    private readonly session: Session,
    private readonly surface: Surface,
  ) {}

  /** Tell the others soon where our pointer is, or the first of the things that it drags. */
  report(at: Pair | undefined, things: Thing[] = []): void {
    this.ours = { at, things };
    if (this.session.isAlone) return;
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.send();
    }, EVERY_MS);
  }

  ping(at: Pair): void {
    const [{ space }, { seat }] = [this.surface, this.session];
    if (!space || seat === null) return;
    this.session.sendPointer({ ...space.shared(at), ping: true });
    this.ripple(seat, at);
  }

  /** The name of whoever else is dragging a thing. */
  holder(thing: Thing): string | undefined {
    const [seat] = [...this.held].find(([, things]) => things.includes(thing)) ?? [];
    return seat === undefined ? undefined : this.name(seat);
  }

  show(seat: number, pointer: PointerInfo | null): void {
    const { surface } = this;
    const at = pointer && surface.space?.point(pointer);
    const things = (pointer?.holds ?? [])
      .flatMap(([name, index]) => {
        const item = surface.items.get(name);
        return (index < 0 ? item : item?.pieces[index]) ?? [];
      })
      .filter((thing) => !this.ours.things.includes(thing));
    const before = this.held.get(seat) ?? [];
    if (before.some((thing) => !things.includes(thing)) && this.end(seat)) surface.show();
    if (!at) {
      this.pointers.get(seat)?.remove();
      this.pointers.delete(seat);
      return;
    }
    const arrow = this.pointers.get(seat) ?? surface.world.appendChild(marker("pointer", seat));
    this.pointers.set(seat, arrow);
    arrow.dataset.name = this.name(seat);
    arrow.style.translate = `${at[0]}px ${at[1]}px`;
    if (pointer.ping) this.ripple(seat, at);
    const [first] = things;
    if (!first) return;
    this.held.set(seat, things);
    first.element.dataset.dragger = this.name(seat);
    for (const thing of things) {
      thing.element.classList.add("remote");
      surface.dragTo(thing, plus(at, minus(surface.anchor(thing), surface.anchor(first))));
    }
  }

  /** Let go of what a seat holds, unless we have taken it since. Returns whether it held any. */
  end(seat: number): boolean {
    for (const thing of this.held.get(seat) ?? []) {
      if (!this.ours.things.includes(thing)) this.surface.release(thing);
    }
    return this.held.delete(seat);
  }

  private send(): void {
    const [{ at, things }, { space }] = [this.ours, this.surface];
    const holds = things
      .slice(0, MAX_SHOWN)
      .map(
        (thing): Spot => (thing instanceof Item ? [thing.name, -1] : [thing.stack, thing.index]),
      );
    const pointer = at && space ? { ...space.shared(at), holds } : null;
    if (JSON.stringify(pointer) !== this.reported) this.session.sendPointer(pointer);
    this.reported = JSON.stringify(pointer);
  }

  private ripple(seat: number, [x, y]: Pair): void {
    const ring = this.surface.world.appendChild(marker("ping", seat));
    ring.style.translate = `${x}px ${y}px`;
    setTimeout(() => ring.remove(), PING_MS);
    if (seat === this.session.seat) return;
    const { camera } = this.surface;
    const [[left, top], [width, height]] = [camera.toScreen([x, y]), this.surface.size];
    if (left < 0 || top < 0 || left > width || top > height) {
      this.session.notify(`${this.name(seat)} is pointing at something. Fit all shows it.`);
    }
  }

  private name(seat: number): string {
    return this.session.room.value?.seats[seat]?.name ?? "";
  }
}

function marker(kind: string, seat: number): HTMLElement {
  return element("div", { class: kind, style: `--hue: ${seatHue(seat)}`, "aria-hidden": "true" });
}
