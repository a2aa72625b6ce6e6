import { type Signal, signal, useSignal } from "@preact/signals";
import { CircleX, TriangleAlert } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { DeckInfo, FaceInfo, Side } from "../protocol";
import { call, listen, online } from "../server";
import { badges, type Card, chosenCard, goTo, notify } from "../state";
import { Message, withoutCode } from "../widgets";
import { compile, type Painter, yieldIfFrameIsFull } from "./canvas";

const MAX_CANVAS_SIDE = 4096;
export const CORNER_MM = 3;
const SHARP_FROM_DPI = 170;

type Shown = { paint: Painter; reason: string };

const faces = new Map<string, { shown: Signal<Shown | null>; latest?: FaceInfo }>();

export function faceOf(card: number, side: Side) {
  const face = faces.get(`${card} ${side}`) ?? { shown: signal(null) };
  faces.set(`${card} ${side}`, face);
  return face;
}

listen("face", async (sent) => {
  const face = faceOf(sent.card, sent.side);
  face.latest = sent;
  const paint = await compile(sent.strokes).catch(() => null);
  await yieldIfFrameIsFull();
  if (paint && face.latest === sent) face.shown.value = { paint, reason: sent.reason };
});

/** Have the server draw these cards, the chosen one first, and keep them drawn. */
export function useSubscribedFaces(cards: Card[], sides: Side[], scale: number): void {
  const chosen = chosenCard.value;
  const wanted = cards
    .toSorted((a, b) => Number(b.index === chosen) - Number(a.index === chosen))
    .flatMap(({ index }) => sides.map((side): [number, Side] => [index, side]));
  const dpi = scale * 25.4 * devicePixelRatio > SHARP_FROM_DPI ? 300 : 150;
  useLayoutEffect(() => {
    // If the server is away, this is asked again when it is back.
    call("show", { faces: wanted, dpi }).catch(() => {});
  }, [wanted.join(), dpi, online.value]);
}

const mirrorOf = ({ width }: DeckInfo, side: Side) =>
  side === "back" ? [-1, 0, 0, 1, width, 0] : [1, 0, 0, 1, 0, 0];

/** `scale` is in pixels to the millimetre. With `guides`, the bleed shows around the cut. */
export function paintFace(
  target: HTMLCanvasElement,
  paint: Painter,
  deck: DeckInfo,
  side: Side,
  scale: number,
  guides: boolean,
): void {
  const context = target.getContext("2d", { willReadFrequently: true });
  if (!context) return;
  const margin = guides ? deck.bleed : 0;
  const paper = guides ? deck.cut?.bleed : deck.cut?.edge;
  const [across, down] = [deck.width + 2 * margin, deck.height + 2 * margin];
  const density = Math.min(scale * devicePixelRatio, MAX_CANVAS_SIDE / Math.max(across, down));
  target.width = Math.ceil(across * density);
  target.height = Math.ceil(down * density);
  context.scale(target.width / across, target.height / down);
  context.translate(margin, margin);
  context.fillStyle = "#fff";
  context.fillRect(-margin - 1, -margin - 1, across + 2, down + 2);
  context.save();
  paint(context);
  context.restore();
  if (paper) {
    const shape = new Path2D();
    shape.addPath(new Path2D(paper), new DOMMatrix(mirrorOf(deck, side)));
    context.globalCompositeOperation = "destination-in";
    context.fill(shape);
  }
  target.dataset.painted = `${Number(target.dataset.painted ?? 0) + 1}`;
}

/** The cut line and the safe line, within an SVG that is measured in mm. */
export function Guides({ deck, side }: { deck: DeckInfo; side: Side }) {
  const { width, height, safe, cut } = deck;
  return cut ? (
    <g transform={`matrix(${mirrorOf(deck, side).join(" ")})`}>
      <path class="cut" d={cut.edge} />
      <path class="safe" d={cut.safe} />
    </g>
  ) : (
    <>
      <rect class="cut" width={width} height={height} rx={CORNER_MM} />
      <rect class="safe" x={safe} y={safe} width={width - 2 * safe} height={height - 2 * safe} />
    </>
  );
}

/** With no `onClick`, a click leads to the line and the cell of the shape under it. */
export function CardFace(props: {
  card: Card;
  side: Side;
  scale: number;
  guides: boolean;
  onClick?(): void;
}) {
  const { card, side, scale, guides } = props;
  const { width, height, bleed, sheet, cut } = card.deck;
  const face = faceOf(card.index, side).shown.value;
  const outline = useSignal("");
  const canvas = useRef<HTMLCanvasElement>(null);
  const px = (mm: number) => `${mm * scale}px`;
  const margin = guides ? bleed : 0;

  useLayoutEffect(() => {
    if (canvas.current && face)
      paintFace(canvas.current, face.paint, card.deck, side, scale, guides);
  }, [face, scale, margin, width, height, cut?.edge]);

  async function goToShape(event: MouseEvent) {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const x = (event.x - box.x) / scale - margin;
    const y = (event.y - box.y) / scale - margin;
    chosenCard.value = card.index;
    if (!event.detail) return goTo({ span: null, cell: { sheet, row: card.row, column: "" } });
    const found = await call("shape_at", { card: card.index, side, x, y });
    outline.value = found.corners.join(" ");
    goTo(found);
  }

  return (
    <button
      type="button"
      class={`face ${face?.reason ? "placeholder" : cut ? "shaped" : ""}`}
      data-card={card.index + 1}
      data-side={side}
      aria-label={card.name}
      style={{
        width: px(width + 2 * margin),
        height: px(height + 2 * margin),
        borderRadius: guides || cut ? 0 : px(CORNER_MM),
      }}
      onClick={props.onClick ?? ((event) => goToShape(event).catch(notify))}
    >
      {face?.reason ? (
        <span>
          <CircleX size={22} />
          <span>
            <Message text={face.reason} />
          </span>
        </span>
      ) : (
        <canvas ref={canvas} />
      )}
      {(guides || outline.value) && (
        <svg
          aria-hidden="true"
          class="overlay"
          viewBox={[-margin, -margin, width + 2 * margin, height + 2 * margin].join(" ")}
        >
          {guides && <Guides deck={card.deck} side={side} />}
          {outline.value && (
            <polygon
              key={outline.value}
              points={outline.value}
              onAnimationEnd={() => {
                outline.value = "";
              }}
            />
          )}
        </svg>
      )}
    </button>
  );
}

export function Badge({ card }: { card: Card }) {
  const findings = badges.value?.[card.index];
  const text = withoutCode(findings?.join("\n") ?? "");
  return findings ? (
    <span class="badge" role="img" title={text} aria-label={text}>
      <TriangleAlert size={12} /> {findings.length}
    </span>
  ) : null;
}
