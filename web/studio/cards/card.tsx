import { type Signal, signal, useSignal } from "@preact/signals";
import { CircleX, TriangleAlert } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { Message } from "../parts";
import type { Face, Side } from "../protocol";
import { call, listen, online } from "../server";
import { badges, type Card, chosenCard, goTo, notify } from "../state";

const CORNER_MM = 3;
const SHARP_FROM_DPI = 170;

const faces = new Map<string, Signal<Face | null>>();

function faceOf(card: number, side: Side): Signal<Face | null> {
  const face = faces.get(`${card} ${side}`) ?? signal(null);
  faces.set(`${card} ${side}`, face);
  return face;
}

listen("face", (face) => {
  faceOf(face.card, face.side).value = face;
});

/** Have the server draw these cards, the chosen one first, and keep them drawn. */
export function useDrawn(cards: Card[], sides: Side[], scale: number): void {
  const chosen = chosenCard.value;
  const wanted = cards
    .toSorted((a, b) => Number(b.index === chosen) - Number(a.index === chosen))
    .flatMap(({ index }) => sides.map((side): [number, Side] => [index, side]));
  const dpi = scale * 25.4 * devicePixelRatio > SHARP_FROM_DPI ? 300 : 150;
  useEffect(() => {
    // If the server is away, this is asked again when it is back.
    call("show", { faces: wanted, dpi }).catch(() => {});
  }, [wanted.join(), dpi, online.value]);
}

/** `scale` is in pixels to the millimetre. With `guides`, the bleed shows around the cut. */
export function CardFace(props: { card: Card; side: Side; scale: number; guides: boolean }) {
  const { card, side, scale, guides } = props;
  const { width, height, bleed, safe, sheet } = card.deck;
  const face = faceOf(card.index, side).value;
  const outline = useSignal("");
  const px = (mm: number) => `${mm * scale}px`;
  const margin = guides ? bleed : 0;

  async function visit(event: MouseEvent) {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const [x, y] = [event.x - box.x, event.y - box.y].map((at) => at / scale - margin);
    chosenCard.value = card.index;
    if (!event.detail) return goTo({ span: null, cell: { sheet, row: card.row, column: "" } });
    const found = await call("shape_at", { card: card.index, side, x: x ?? 0, y: y ?? 0 });
    outline.value = found.corners.join(" ");
    goTo(found);
  }

  return (
    <button
      type="button"
      class={`face ${face?.reason ? "placeholder" : ""}`}
      data-card={card.index + 1}
      data-side={side}
      aria-label={card.name}
      style={{
        width: px(width + 2 * margin),
        height: px(height + 2 * margin),
        borderRadius: guides ? 0 : px(CORNER_MM),
      }}
      onClick={(event) => visit(event).catch(notify)}
    >
      {face?.reason ? (
        <span>
          <CircleX size={22} />
          <span>
            <Message text={face.reason} />
          </span>
        </span>
      ) : (
        face && (
          <img
            src={face.picture}
            alt=""
            draggable={false}
            style={{ inset: px(margin - bleed), width: px(width + 2 * bleed) }}
          />
        )
      )}
      {(guides || outline.value) && (
        <svg
          aria-hidden="true"
          class="overlay"
          viewBox={[-margin, -margin, width + 2 * margin, height + 2 * margin].join(" ")}
        >
          {guides && <rect class="cut" width={width} height={height} rx={CORNER_MM} />}
          {guides && (
            <rect
              class="safe"
              x={safe}
              y={safe}
              width={width - 2 * safe}
              height={height - 2 * safe}
            />
          )}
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
  const text = findings?.join("\n").replaceAll("`", "");
  return findings ? (
    <span class="badge" role="img" title={text} aria-label={text}>
      <TriangleAlert size={12} /> {findings.length}
    </span>
  ) : null;
}
