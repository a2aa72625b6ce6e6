// The mouse at rest over a stack that zooms: it enlarges the card.
import type { Board } from "../board/board";
import type { Piece } from "../board/piece";
import type { Pair } from "../protocol";
import type { Target } from "../scene";
import type { Player } from "./player";

const HOVER_MS = 450;

export class Hover {
  private point?: Pair;
  private piece?: Piece;
  private timer?: number;

  constructor(
    private readonly board: Board,
    private readonly player: Player,
  ) {
    board.element.addEventListener("pointermove", (event) => this.move(event));
    board.element.addEventListener("pointerleave", () => this.clear());
  }

  get target(): Target | undefined {
    return this.point && this.board.under(this.point)[0];
  }

  clear(): void {
    clearTimeout(this.timer);
    if (this.piece) this.player.zoomed.value = undefined;
    this.point = this.piece = undefined;
  }

  private move(event: PointerEvent): void {
    if (event.pointerType !== "mouse") return;
    const point = this.board.point(event);
    const [target] = event.buttons ? [] : this.board.under(point);
    const zooms = target && this.board.piles.get(target.stack)?.stack.zooms;
    const piece = zooms ? this.board.pieceAt(target) : undefined;
    if (piece !== this.piece) {
      this.clear();
      this.timer = piece && setTimeout(() => this.zoom(), HOVER_MS);
    }
    [this.point, this.piece] = [point, piece];
  }

  private zoom(): void {
    if (!this.player.held) this.player.zoom(this.target);
  }
}
