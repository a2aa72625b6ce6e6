// One stack on the surface: a pile, a mat, a board, a bag, a die, a counter or a label.

import { counted, element } from "../../common/dom";
import { reducedMotion } from "../board/board";
import type { Box } from "../board/geometry";
import { moveTo, type Piece } from "../board/piece";
import { pipStyles } from "../dice";
import type { PlacementInfo } from "../protocol";
import type { Stacks } from "../scene";
import { PIXELS_PER_MM } from "./space";

const TUMBLE = { rotate: ["-300deg", "0deg"], scale: [0.7, 1.35, 1] };
/** The label of anything lower than this hangs clear of it. */
const SMALL_MM = 50;
const TUMBLE_MS = 480;

export class Item {
  readonly element: HTMLElement;
  pieces: Piece[] = [];
  box: Box = { x: 0, y: 0, width: 0, height: 0 };
  private readonly base = element("div", { class: "base" });
  private readonly label = element("div", { class: "label" });
  private readonly figure = element("b");
  private drawn = "";

  constructor(
    readonly name: string,
    public stack: Stacks[string],
    public placement: PlacementInfo,
  ) {
    const attributes = { "data-stack": name, role: "group", tabindex: 0 };
    this.element = element("div", attributes, this.base, this.label);
  }

  get kind(): PlacementInfo["kind"] {
    return this.placement.kind;
  }

  /** Whether it has a place of its own, unlike a hand or a stretch of felt. */
  get isObject(): boolean {
    return !["hand", "area", "middle"].includes(this.kind);
  }

  get holdsCards(): boolean {
    return ["pile", "row", "bag", "supply"].includes(this.kind);
  }

  /** Whether only its top card shows. */
  get isSquared(): boolean {
    return this.isObject && this.kind !== "row" && !this.placement.fanned;
  }

  update(stack: Stacks[string], placement: PlacementInfo, box: Box, pieces: Piece[]): void {
    const rolled = (placement.rolls ?? 0) > (this.placement.rolls ?? 0);
    Object.assign(this, { stack, placement, box, pieces });
    const { classList, dataset, style } = this.element;
    moveTo(this.element, box);
    dataset.kind = this.kind;
    classList.toggle("empty", !pieces.length);
    classList.toggle("locked", placement.locked ?? false);
    classList.toggle("small", placement.size[1] < SMALL_MM);
    classList.toggle("fanned", placement.fanned ?? false);
    style.setProperty("--span", `${box.width}px`);
    style.setProperty("--angle", placement.angle ? `${placement.angle}deg` : "");
    classList.toggle("turned", Boolean(placement.angle));
    this.element.ariaLabel = this.kind === "label" ? stack.label : stack.title;
    this.element.ariaDescription = this.description();
    // A pile need not repeat the name that is printed on its top card.
    const isPrinted =
      this.holdsCards && this.isSquared && stack.cards.at(-1)?.label === stack.label;
    this.label.textContent = this.kind === "label" || isPrinted ? "" : stack.label;
    this.label.dataset.count = this.kind === "supply" ? "∞" : `${pieces.length}`;
    this.figure.textContent = `${placement.value ?? 0}`;
    this.drawBase();
    this.arrange();
    if (rolled && !reducedMotion.matches) {
      (pieces.at(-1)?.element.firstElementChild ?? this.base).animate(TUMBLE, {
        duration: TUMBLE_MS,
        easing: "ease-out",
      });
    }
  }

  private description(): string | null {
    const top = this.stack.cards.at(-1);
    if (this.kind === "label") return null;
    if (this.kind === "counter" || this.kind === "die") {
      return `showing ${top?.label ?? this.placement.value ?? 0}`;
    }
    if (this.kind === "supply") return "endless";
    return top
      ? `${counted(this.pieces.length, "card")}, ${top.label ?? "face down"} on top`
      : "empty";
  }

  private drawBase(): void {
    const { kind, stack, placement, pieces } = this;
    const picture = kind === "supply" && stack.cards[0]?.picture;
    const face = kind === "die" && placement.value;
    const drawn = JSON.stringify([
      kind,
      stack.label,
      picture,
      face,
      placement.size,
      !pieces.length,
    ]);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    this.base.replaceChildren(...this.baseParts());
  }

  private baseParts(): (Node | string)[] {
    const { stack, pieces, figure } = this;
    const { value = 1, number = 0, snaps = [] } = this.placement;
    const step = (key: string, sign: string, verb: string) =>
      element("button", { "data-key": key, "aria-label": `${verb} ${stack.label}` }, sign);
    switch (this.kind) {
      case "label":
        return [stack.label];
      case "counter":
        return [step("-", "−", "Lower"), figure, step("+", "+", "Raise")];
      case "row":
        return Array.from({ length: number }, () => element("i"));
      case "supply":
        return [0, 1].map(() => element("img", { src: stack.cards[0]?.picture, alt: "" }));
      case "die":
        if (pieces.length) return [];
        return number === 6 ? pipStyles(value).map((style) => element("i", { style })) : [figure];
      case "board":
        return (pieces.length ? [] : snaps).map((at) => {
          const [x, y] = at.map((mm) => `calc(50% + ${mm * PIXELS_PER_MM}px)`);
          return element("i", { style: `left: ${x}; top: ${y}` });
        });
      default:
        return [];
    }
  }

  /** Keep the cards' elements bottom first, moving as few as can be. */
  private arrange(): void {
    const wanted = new Set<Element>(this.pieces.map((piece) => piece.element));
    let previous: Element = this.label;
    for (const { element: card } of this.pieces) {
      let next = previous.nextElementSibling;
      while (next && !wanted.has(next)) next = next.nextElementSibling;
      // A card that went to the top would otherwise make all those that it passed move.
      if (next !== card && next?.nextElementSibling !== card) previous.after(card);
      previous = card;
    }
  }
}
