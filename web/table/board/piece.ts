// One card on the screen. Its element is always where the card now lies; only the picture inside
// moves. Animations are additive, so they can queue and overlap, and input never waits for one.

import { element } from "../../common/dom";
import type { NumberInfo, Pair } from "../protocol";
import { type Card, isHidden } from "../scene";
import { type Box, centre } from "./geometry";

/** In milliseconds from now. */
export interface Timing {
  delay: number;
  duration: number;
}

const EASING = "cubic-bezier(0.25, 0.6, 0.3, 1)";
const FLYING_LEVEL = 1_000_000;

export class Piece {
  readonly element = element("div", { "data-card": true, role: "img", tabindex: -1 });
  stack = "";
  index = 0;
  box: Box = { x: 0, y: 0, width: 0, height: 0 };
  /** Its corner while someone drags it. */
  draggedTo?: Pair;
  private readonly body = element("div", { class: "body" });
  private readonly badges = element("div", { class: "badges" });
  private readonly numbers = element("div", { class: "numbers" });
  private face: HTMLElement;
  private level = 0;
  private angle = 0;
  private releasedAt?: Pair;

  constructor(
    public card: Card,
    fadeIn?: Timing,
  ) {
    this.face = faceOf(card);
    this.body.append(this.face, this.badges, this.numbers);
    this.element.append(this.body);
    this.describe();
    if (fadeIn) this.body.animate({ opacity: [0, 1] }, { ...fadeIn, fill: "backwards" });
  }

  /** Where it is seen, animations aside. */
  get drawnBox(): Box {
    const [x, y] = this.draggedTo ?? this.releasedAt ?? [this.box.x, this.box.y];
    return { ...this.box, x, y };
  }

  /** What it covers, which differs from its box when it lies on its side. */
  get footprint(): Box {
    const [[x, y], { width, height }] = [centre(this.box), this.box];
    if (this.angle % 180 === 0) return this.box;
    return { x: x - height / 2, y: y - width / 2, width: height, height: width };
  }

  /** Put it in a stack whose box is `within`. Returns whether it travelled far. */
  place(
    stack: string,
    index: number,
    box: Box,
    within: Box,
    level: number,
    timing?: Timing,
  ): boolean {
    const [from, fromLevel, dropped] = [this.drawnBox, this.level, this.releasedAt !== undefined];
    const far = dropped || stack !== this.stack;
    Object.assign(this, { stack, index, box, level, releasedAt: undefined });
    this.element.style.left = `${box.x - within.x}px`;
    this.element.style.top = `${box.y - within.y}px`;
    this.body.style.zIndex = `${level}`;
    if (this.draggedTo) this.dragTo(this.draggedTo);
    else if (timing && from.width) {
      const when = dropped ? { delay: 0, duration: timing.duration * 0.6 } : timing;
      this.travel(from, when, far ? fromLevel : undefined);
    }
    return far && !dropped;
  }

  dragTo(corner: Pair): void {
    this.draggedTo = corner;
    this.element.classList.add("dragged");
    this.element.style.translate = `${corner[0] - this.box.x}px ${corner[1] - this.box.y}px`;
  }

  /** It is animated from here when the table is next drawn. */
  release(): void {
    this.releasedAt = this.draggedTo;
    this.draggedTo = undefined;
    this.element.classList.remove("dragged", "remote");
    this.element.style.translate = "";
  }

  /** With `fromLevel`, it waits at that height and then flies over everything. */
  travel(from: Box, timing: Timing, fromLevel?: number): void {
    const [[fromX, fromY], [x, y]] = [centre(from), centre(this.box)];
    if (fromX === x && fromY === y && from.width === this.box.width) return;
    const translate = [`${fromX - x}px ${fromY - y}px`, "0px 0px"];
    this.add({ translate, scale: [from.width / this.box.width, 1] }, timing, "backwards");
    if (fromLevel === undefined) return;
    const below = fromLevel - this.level;
    if (timing.delay) this.add({ zIndex: [below, below] }, { delay: 0, duration: timing.delay });
    this.add({ zIndex: [FLYING_LEVEL, FLYING_LEVEL] }, timing);
  }

  /** A copy that is no longer `[data-card]` fades out within `parent`. */
  remove(parent: HTMLElement, timing?: Timing): void {
    this.element.remove();
    if (!timing) return;
    const ghost = element("div", { class: "leaving", "aria-hidden": "true" }, this.body);
    moveTo(parent.appendChild(ghost), this.drawnBox);
    this.body.animate({ opacity: [1, 0] }, timing).onfinish = () => ghost.remove();
  }

  /** Turn over or fade to the card's picture, if that has changed. */
  show(card: Card, timing?: Timing): void {
    const before = this.card;
    if (card === before) return;
    this.card = card;
    this.describe();
    if (card.picture === before.picture) return;
    const old = this.face;
    this.face = faceOf(card);
    this.body.prepend(this.face);
    if (!timing) {
      old.remove();
      return;
    }
    const halfway = timing.delay + timing.duration / 2;
    this.face.animate({ opacity: [0, 0] }, halfway);
    old.animate({ opacity: [1, 1] }, halfway).onfinish = () => old.remove();
    if (isHidden(card) === isHidden(before)) return;
    const edgeOn = { scale: ["1 1", "0.02 1.06", "1 1"] };
    this.body.animate(edgeOn, { ...timing, composite: "add" });
  }

  private describe(): void {
    const marks = Object.entries(this.card.vars ?? {})
      .filter(([, value]) => value !== false && value !== null && value !== "")
      .map(([name, value]) => {
        const text = name.replaceAll("_", " ") + (value === true ? "" : ` ${value}`);
        return element(
          "span",
          { class: value === true ? "state" : "amount", "data-name": name },
          text,
        );
      });
    const badges = marks.map((mark) => mark.textContent);
    this.badges.replaceChildren(...marks);
    this.element.ariaLabel = this.card.label ?? "face down";
    const { angle = 0, notes = [], numbers = [] } = this.card;
    this.numbers.replaceChildren(
      ...numbers.map((each) => element("span", numberAttributes(each), `${each.value}`)),
    );
    // The short way round.
    this.angle += ((((angle - this.angle) % 360) + 540) % 360) - 180;
    this.body.style.rotate = this.angle ? `${this.angle}deg` : "";
    this.badges.style.rotate = this.angle ? `${-this.angle}deg` : "";
    this.element.classList.toggle("noted", notes.length > 0);
    const remarks = [
      ...numbers.map(numberWords),
      ...badges,
      angle && `rotated ${angle}°`,
      ...notes.map(({ text }) => text),
    ];
    this.element.ariaDescription = remarks.filter(Boolean).join(", ") || null;
  }

  private add(frames: PropertyIndexedKeyframes, timing: Timing, fill: FillMode = "none"): void {
    this.body.animate(frames, { ...timing, fill, easing: EASING, composite: "add" });
  }
}

export function numberWords({ name, value, printed }: NumberInfo): string {
  return `${name.replaceAll("_", " ")} ${value}${printed === undefined ? "" : ` (printed ${printed})`}`;
}

export function numberAttributes({ name, value, printed = value }: NumberInfo) {
  return {
    "data-name": name,
    class: value > printed ? "raised" : value < printed ? "lowered" : "",
  };
}

export function moveTo(target: HTMLElement, { x, y, width, height }: Box): void {
  const lengths = { left: x, top: y, width, height };
  for (const [name, length] of Object.entries(lengths))
    target.style.setProperty(name, `${length}px`);
}

function faceOf(card: Card): HTMLElement {
  const face = element("img", { class: "face", src: card.picture, alt: "", draggable: "false" });
  if (!face.complete) face.classList.add("blank");
  face.onload = () => face.classList.remove("blank");
  // A picture that fails to load shows its alternative text on blank card.
  face.onerror = () => {
    face.alt = card.label ?? " ";
    face.classList.add("blank");
  };
  return face;
}
