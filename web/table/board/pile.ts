// One stack on the screen: its outline, its label, and the elements of its cards.

import { counted, element } from "../../common/dom";
import type { StackInfo } from "../protocol";
import { type Box, contains, type Place, spreadOut } from "./geometry";
import { moveTo, type Piece } from "./piece";

export class Pile {
  readonly element: HTMLElement;
  pieces: Piece[] = [];
  private readonly outline = element("div", { class: "placeholder", "aria-hidden": "true" });
  private readonly ring = element("div", { class: "ring" });
  private readonly label = element("div", { class: "label" });

  constructor(
    readonly name: string,
    public stack: StackInfo,
    public place: Place,
  ) {
    const attributes = { "data-stack": name, role: "group", tabindex: 0 };
    this.element = element("div", attributes, this.outline, this.ring, this.label);
    this.drawPlaceholder();
  }

  get unseen(): boolean {
    return !this.pieces.length && this.stack.look.bare === true;
  }

  cardBox(index: number): Box {
    const { x, y, card, corners } = this.place;
    const [left, top] = corners[index] ?? this.emptyCorner();
    return { x: x + left, y: y + top, width: card[0], height: card[1] };
  }

  /** The uppermost card under a point. */
  pieceAt(point: [number, number]): Piece | undefined {
    return this.pieces.findLast((piece) => contains(piece.footprint, point));
  }

  update(stack: StackInfo, place: Place, pieces: Piece[]): void {
    const restyled = stack.look !== this.stack.look;
    Object.assign(this, { stack, place, pieces });
    if (restyled) this.drawPlaceholder();
    const { style, classList } = this.element;
    moveTo(this.element, place);
    style.setProperty("--width", `${place.card[0]}px`);
    style.setProperty("--height", `${place.card[1]}px`);
    style.setProperty("--count", `${stack.spread.gravity === "center" ? pieces.length : 0}`);
    classList.toggle("lit", stack.lit);
    classList.toggle("empty", !pieces.length);
    this.element.ariaLabel = stack.title;
    const top = stack.cards.at(-1);
    const onTop = top && `${top.label ?? "face down"} on top`;
    this.element.ariaDescription = top ? `${counted(pieces.length, "card")}, ${onTop}` : "empty";
    this.label.textContent = stack.label;
    this.label.dataset.count = `${pieces.length}`;
    this.element.dataset.zone = stack.zone ?? "";
    const mat = (place.mat && !stack.look.bare) || false;
    classList.toggle("mat", mat);

    const boxes = (pieces.length ? pieces : [0]).map((_, index) => this.within(index));
    const [x, y] = [Math.min(...boxes.map((b) => b.x)), Math.min(...boxes.map((b) => b.y))];
    const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
    const height = Math.max(...boxes.map((box) => box.y + box.height)) - y;
    moveTo(this.outline, this.within(0));
    const ring = mat ? { ...place, x: 0, y: 0 } : { x, y, width, height };
    moveTo(this.ring, ring);
    this.label.style.left = `${ring.x + ring.width / 2}px`;
    this.label.style.top = `${mat ? ring.height / 2 : y + height}px`;
    this.arrange(boxes);
  }

  private arrange(boxes: Box[]): void {
    const wanted = new Set<Element>(this.pieces.map((piece) => piece.element));
    let previous: Element = this.label;
    this.pieces.forEach(({ element: card }, index) => {
      let next = previous.nextElementSibling;
      while (next && !wanted.has(next)) next = next.nextElementSibling;
      if (next !== card) previous.after(card);
      previous = card;
      const [box, below] = [boxes[index] as Box, boxes[index - 1]];
      card.classList.toggle("squared", below?.x === box.x && below.y === box.y);
      card.style.setProperty("--clip", this.stack.spread.locked ? this.clip(box) : "");
    });
  }

  private clip({ x, y, width, height }: Box): string {
    const beyond = [-y, x + width - this.place.width, y + height - this.place.height, -x];
    if (beyond.every((length) => length <= 0)) return "";
    return `inset(${beyond.map((length) => `${length}px`).join(" ")})`;
  }

  private within(index: number): Box {
    const box = this.cardBox(index);
    return { ...box, x: box.x - this.place.x, y: box.y - this.place.y };
  }

  private emptyCorner(): [number, number] {
    const { card, width } = this.place;
    const [x, y] = spreadOut(this.stack.spread, 1, card).corners[0] ?? [0, 0];
    return [this.stack.owner === null ? Math.min(x, width - card[0]) : (width - card[0]) / 2, y];
  }

  private drawPlaceholder(): void {
    const { picture, word = "", bare = false, ink = "", highlight = "" } = this.stack.look;
    const tinted = () => element("div", { style: `mask-image: url("${picture}")` });
    const art = () => (ink ? tinted() : element("img", { src: picture, alt: "" }));
    this.outline.replaceChildren(picture ? art() : word);
    this.outline.classList.toggle("bare", bare);
    this.outline.classList.toggle("sign", [...word].length < 3);
    this.element.style.setProperty("--ink", ink);
    this.element.style.setProperty("--highlight", highlight);
  }
}
