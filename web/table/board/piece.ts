// One card on the screen. Its element is always where the card now lies; only the picture inside
// travels. Journeys add up, so they can queue and overlap, and input never waits for one.
import { element } from "../../common/dom";
import type { Card, Pair } from "../protocol";
import { type Box, centre } from "./geometry";
import { isHidden, type Lying } from "./matching";

/** In milliseconds from now. */
export interface Timing {
  delay: number;
  duration: number;
}

const EASING = "cubic-bezier(0.25, 0.6, 0.3, 1)";
const IN_THE_AIR = 1_000_000;

export class Piece implements Lying {
  readonly element = element("div", { "data-card": true, role: "img", tabindex: -1 });
  stack = "";
  index = 0;
  box: Box = { x: 0, y: 0, width: 0, height: 0 };
  /** Its corner while someone drags it. */
  carriedTo?: Pair;
  private readonly body = element("div", { class: "body" });
  private readonly badges = element("div", { class: "badges" });
  private face: HTMLElement;
  private level = 0;
  private angle = 0;
  private letGoAt?: Pair;

  constructor(public card: Card) {
    this.face = faceOf(card);
    this.body.append(this.face, this.badges);
    this.element.append(this.body);
    this.describe();
  }

  /** Where it is seen, journeys aside. */
  get seenBox(): Box {
    const [x, y] = this.carriedTo ?? this.letGoAt ?? [this.box.x, this.box.y];
    return { ...this.box, x, y };
  }

  /** What it covers, which differs from its box when it lies on its side. */
  get footprint(): Box {
    const [[x, y], { width, height }] = [centre(this.box), this.box];
    if (this.angle % 180 === 0) return this.box;
    return { x: x - height / 2, y: y - width / 2, width: height, height: width };
  }

  /** Lie in a stack whose box is `within`. Returns whether it travelled far. */
  lie(spot: Lying, box: Box, within: Box, level: number, timing?: Timing): boolean {
    const [from, fromLevel, dropped] = [this.seenBox, this.level, this.letGoAt !== undefined];
    const far = dropped || spot.stack !== this.stack;
    Object.assign(this, { stack: spot.stack, index: spot.index, box, level, letGoAt: undefined });
    this.element.style.left = `${box.x - within.x}px`;
    this.element.style.top = `${box.y - within.y}px`;
    this.body.style.zIndex = `${level}`;
    if (this.carriedTo) this.carry(this.carriedTo);
    else if (timing && from.width) {
      const when = dropped ? { delay: 0, duration: timing.duration * 0.6 } : timing;
      this.travel(from, when, far ? fromLevel : undefined);
    }
    this.turnTo(spot.card, timing);
    return far && !dropped;
  }

  carry(corner: Pair): void {
    this.carriedTo = corner;
    this.element.classList.add("carried");
    this.element.style.translate = `${corner[0] - this.box.x}px ${corner[1] - this.box.y}px`;
  }

  /** It sets off from here when the table is next drawn. */
  letGo(): void {
    this.letGoAt = this.carriedTo;
    this.carriedTo = undefined;
    this.element.classList.remove("carried", "remote");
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
    this.add({ zIndex: [IN_THE_AIR, IN_THE_AIR] }, timing);
  }

  appear(timing: Timing): void {
    this.body.animate({ opacity: [0, 1] }, { ...timing, fill: "backwards" });
  }

  /** Leave the table. A likeness that is no longer a card fades out within `parent`. */
  vanish(parent: HTMLElement, timing?: Timing): void {
    this.element.remove();
    if (!timing) return;
    const likeness = element("div", { class: "leaving", "aria-hidden": "true" }, this.body);
    moveTo(parent.appendChild(likeness), this.seenBox);
    this.body.animate({ opacity: [1, 0] }, timing).onfinish = () => likeness.remove();
  }

  private turnTo(card: Card, timing?: Timing): void {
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
    const { angle = 0, notes = [] } = this.card;
    // The short way round.
    this.angle += ((((angle - this.angle) % 360) + 540) % 360) - 180;
    this.body.style.rotate = this.angle ? `${this.angle}deg` : "";
    this.badges.style.rotate = this.angle ? `${-this.angle}deg` : "";
    this.element.classList.toggle("noted", notes.length > 0);
    const remarks = [...badges, angle && `rotated ${angle}°`, ...notes.map(({ text }) => text)];
    this.element.ariaDescription = remarks.filter(Boolean).join(", ") || null;
  }

  private add(frames: PropertyIndexedKeyframes, timing: Timing, fill: FillMode = "none"): void {
    this.body.animate(frames, { ...timing, fill, easing: EASING, composite: "add" });
  }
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
