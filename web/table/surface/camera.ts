// Which part of the table is on the screen.

import { clamp } from "../../common/dom";
import { type Box, centre } from "../board/geometry";
import type { Pair } from "../protocol";
import { boxAt, minus, plus, sizeOf, times } from "./space";

const MIN_ZOOM = 0.04;
const MAX_ZOOM = 6;
const MAX_FITTED_ZOOM = 1.3;
/** Counted in frames, so that a slow frame in mid-gesture is not taken for its end. */
const SETTLE_FRAMES = 10;
/** How many pixels of the table stay on the screen, however far it is panned. */
const KEPT = 60;

export class Camera {
  zoom = 1;
  /** Whether the player has chosen the view, so that it is no longer fitted to the window. */
  moved = false;
  /** All that there is to see, and the part of the screen that shows it. */
  bounds: Box = boxAt([0, 0], [0, 0]);
  window: Box = boxAt([0, 0], [0, 0]);
  onChange = () => {};
  private offset: Pair = [0, 0];
  private settling = 0;
  /** Holds the view while it changes. A style would have every piece sorted into layers each frame. */
  private motion?: Animation;

  constructor(private readonly world: HTMLElement) {}

  toScreen(point: Pair): Pair {
    return plus(times(point, this.zoom), this.offset);
  }

  toWorld(point: Pair): Pair {
    return times(minus(point, this.offset), 1 / this.zoom);
  }

  screenBox(box: Box): Box {
    return boxAt(this.toScreen(centre(box)), times(sizeOf(box), this.zoom));
  }

  worldBox(box: Box): Box {
    return boxAt(this.toWorld(centre(box)), times(sizeOf(box), 1 / this.zoom));
  }

  zoomToFit({ width, height }: Box): number {
    const zoom = Math.min(this.window.width / width, this.window.height / height);
    return clamp(zoom, MIN_ZOOM, MAX_FITTED_ZOOM);
  }

  /** With `low`, any spare height is left above it. */
  fit(box: Box, { low = false } = {}): void {
    this.zoom = this.zoomToFit(box);
    this.offset = minus(centre(this.window), times(centre(box), this.zoom));
    if (low) this.offset[1] += (this.window.height - box.height * this.zoom) / 2;
    this.moved = false;
    this.apply();
    this.settle();
  }

  pan(by: Pair): void {
    const [seen, { x, y, width, height }] = [this.screenBox(this.bounds), this.window];
    this.offset = plus(this.offset, [
      clamp(by[0], x + KEPT - seen.x - seen.width, x + width - KEPT - seen.x),
      clamp(by[1], y + KEPT - seen.y - seen.height, y + height - KEPT - seen.y),
    ]);
    this.moved = true;
    // While it moves, the table is one picture that is only stretched. At rest it is drawn sharp.
    this.world.style.willChange = "transform";
    this.motion ??= this.world.animate(null, { duration: 1e9 });
    this.settleAfter(SETTLE_FRAMES);
    this.apply();
  }

  zoomBy(factor: number, about: Pair = centre(this.window)): void {
    const fixed = this.toWorld(about);
    this.zoom = clamp(this.zoom * factor, MIN_ZOOM, MAX_ZOOM);
    this.offset = minus(about, times(fixed, this.zoom));
    this.pan([0, 0]);
  }

  /** Pan just enough to show a box of the table. */
  reveal(box: Box): void {
    const [seen, { x, y, width, height }] = [this.screenBox(box), this.window];
    const shortfall = (before: number, after: number) => Math.max(0, before) + Math.min(0, after);
    const across = shortfall(x - seen.x, x + width - seen.x - seen.width);
    const down = shortfall(y - seen.y, y + height - seen.y - seen.height);
    if (across || down) this.pan([across, down]);
  }

  private get transform(): string {
    return `translate(${this.offset[0]}px, ${this.offset[1]}px) scale(${this.zoom})`;
  }

  private apply(): void {
    const { transform, motion } = this;
    if (motion) (motion.effect as KeyframeEffect).setKeyframes([{ transform }, { transform }]);
    else this.world.style.transform = transform;
    this.onChange();
  }

  private settleAfter(frames: number): void {
    cancelAnimationFrame(this.settling);
    if (frames) this.settling = requestAnimationFrame(() => this.settleAfter(frames - 1));
    else this.settle();
  }

  private settle(): void {
    this.motion?.cancel();
    this.motion = undefined;
    this.world.style.transform = this.transform;
    this.world.style.willChange = "";
    this.world.style.setProperty("--pixel", `${1 / this.zoom}px`);
  }
}
