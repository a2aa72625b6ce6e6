import { signal } from "@preact/signals";
import { CircleX } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../../../common/dom";
import { addAsset } from "../../dialogs/assets";
import type { DisplayItem, LayerItem } from "../../protocol";
import { type Card, notify } from "../../state";
import { Message, useViewport } from "../../widgets";
import type { Painter } from "../canvas";
import { CardFace, CORNER_MM, faceOf, paintFace } from "../card";
import { DRAGGED_TYPE, type Dragged, isForCanvas } from "../dragging";
import { add } from "./commands";
import { chain, inverse, isInside, isShape, shapesAt } from "./geometry";
import { hovered, Overlay, Readout } from "./overlay";
import { locate, press, SLACK_PX } from "./pointer";
import {
  type Expected,
  expected,
  isBusy,
  layers,
  newerPaint,
  refuse,
  type Scene,
  scene,
  select,
  side,
} from "./session";
import { editing, editText, TextEditor } from "./text_editor";

export const MAX_ZOOM = 5;
const MARGIN_PX = 22;

/** 1 fits the card to the stage. */
export const zoom = signal(1);
/** Pixels to the millimetre. */
export const scale = signal(1);

export function zoomBy(factor: number): void {
  zoom.value = clamp(zoom.value * factor, 0.5, MAX_ZOOM);
}

/** With `both`, the side that is not being edited stands beside the one that is. */
export function Stage(props: { card: Card; guides: boolean; both: boolean }) {
  const { card, guides, both } = props;
  const { width, height, bleed } = card.deck;
  const stage = useRef<HTMLDivElement>(null);
  const view = useViewport(stage);
  const middle = useRef([0.5, 0.5]);
  const margin = guides ? 2 * bleed : 0;
  const outer = stage.current ?? { offsetWidth: view.width, offsetHeight: view.height };
  const fit = Math.min(
    (outer.offsetWidth / (both ? 2 : 1) - 2 * MARGIN_PX) / (width + margin),
    (outer.offsetHeight - 2 * MARGIN_PX - 1) / (height + margin),
  );
  const pixels = Math.max(fit * zoom.value, 0.5);

  useLayoutEffect(() => {
    scale.value = pixels;
    const [box, [across = 0, down = 0]] = [stage.current, middle.current];
    box?.scrollTo(
      across * box.scrollWidth - box.clientWidth / 2,
      down * box.scrollHeight - box.clientHeight / 2,
    );
  }, [pixels]);

  const turnOver = () => {
    side.value = side.value === "front" ? "back" : "front";
  };
  return (
    <div
      class="stage"
      data-canvas
      ref={stage}
      role="application"
      aria-label="Canvas"
      aria-busy={isBusy}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the selection is moved with keys
      tabIndex={0}
      onScroll={({ currentTarget: box }) => {
        middle.current = [
          (box.scrollLeft + box.clientWidth / 2) / box.scrollWidth,
          (box.scrollTop + box.clientHeight / 2) / box.scrollHeight,
        ];
      }}
      onWheel={(event) => {
        if (!event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        zoomBy(Math.exp(-clamp(event.deltaY, -25, 25) / 150));
      }}
      onDragOver={(event) => {
        if (event.dataTransfer?.types.includes(DRAGGED_TYPE) || isForCanvas(event)) {
          event.preventDefault();
        }
      }}
      onDrop={(event) => drop(event, card).catch(notify)}
    >
      <div
        class={side.value}
        style={{ padding: `${MARGIN_PX}px`, gap: `${MARGIN_PX}px` }}
        onPointerDown={(event) => !(event.target as Element).closest("button") && press(event)}
      >
        <Artboard card={card} scale={pixels} guides={guides} />
        {both && (
          <CardFace
            card={card}
            side={side.value === "front" ? "back" : "front"}
            scale={pixels}
            guides={guides}
            onClick={turnOver}
          />
        )}
      </div>
    </div>
  );
}

async function drop(event: DragEvent, card: Card): Promise<void> {
  const [at] = locate(event);
  const dragged = event.dataTransfer?.getData(DRAGGED_TYPE);
  event.preventDefault();
  if (dragged) {
    const { sheet = card.deck.sheet, ...what }: Dragged = JSON.parse(dragged);
    if (sheet === card.deck.sheet) add(what, at);
    else refuse(`this card is made from \`${card.deck.sheet}\`, and that column is not`);
  } else if (isForCanvas(event)) {
    for (const file of [...(event.dataTransfer?.files ?? [])]) {
      const reply = await addAsset(file);
      // A new version of a picture takes the old one's place, and needs no shape of its own.
      const content = reply.match(/asset:[^"`]+/)?.[0];
      if (content) add({ kind: "Image", content }, at);
      else if (reply) notify(reply);
    }
  }
}

/** The card, to its cut. Its bleed, if shown, lies outside this element. */
function Artboard({ card, scale, guides }: { card: Card; scale: number; guides: boolean }) {
  const { deck } = card;
  const margin = guides ? deck.bleed : 0;
  const reason = faceOf(card.index, side.value).shown.value?.reason;
  const shapesUnder = (event: MouseEvent) => {
    const [at, pixel] = locate(event);
    return () => shapesAt(layers.value, at, SLACK_PX * pixel);
  };

  function onDblClick(event: MouseEvent) {
    const under = shapesUnder(event);
    editText(() => {
      const layer = under().find(({ kind }) => kind.startsWith("Text")) ?? under()[0];
      if (layer) select([layer.id]);
      return layer;
    });
  }

  return (
    <div
      class={`artboard ${deck.cut ? "shaped" : ""}`}
      role="group"
      data-card={card.index + 1}
      data-side={side.value}
      aria-label={card.name}
      style={{
        width: `${deck.width * scale}px`,
        height: `${deck.height * scale}px`,
        margin: `${margin * scale}px`,
        "--bleed": `${margin * scale}px`,
        "--corner": guides || deck.cut ? 0 : `${CORNER_MM * scale}px`,
      }}
      onDblClick={onDblClick}
      onPointerMove={(event) => {
        if (!event.buttons) hovered.value = shapesUnder(event)()[0]?.id ?? "";
      }}
      onPointerLeave={() => {
        hovered.value = "";
      }}
    >
      <Picture card={card} scale={scale} guides={guides} />
      {reason && (
        <p class="failure">
          <CircleX size={24} />
          <span>
            <Message text={reason} />
          </span>
        </p>
      )}
      <Overlay deck={deck} scale={scale} guides={guides} />
      <Readout scale={scale} />
      {editing.value && <TextEditor {...editing.value} scale={scale} />}
    </div>
  );
}

function Picture({ card, scale, guides }: { card: Card; scale: number; guides: boolean }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [shown, where, shownSide] = [scene.value, expected.value, side.value];
  const pushed = faceOf(card.index, shownSide).shown.value?.paint;
  const paint = (where.size ? null : newerPaint.value) ?? shown?.paint ?? pushed;
  useLayoutEffect(() => {
    if (!canvas.current || !paint) return;
    const painter = shown?.paint === paint && shown ? withMoves(shown, paint, where) : paint;
    paintFace(canvas.current, painter, card.deck, shownSide, scale, guides);
  }, [paint, where.size ? where : null, scale, guides, card.deck.width, card.deck.height]);
  return <canvas ref={canvas} data-expected={where.size > 0 || undefined} />;
}

/** Paints shapes that have been moved or turned where they are expected, without the server. */
function withMoves({ layers, strokes }: Scene, paint: Painter, where: Expected): Painter {
  const moves: [LayerItem, LayerItem["matrix"], LayerItem["matrix"]][] = [];
  let outermost = "none";
  for (const { id, shape } of layers.filter(isShape)) {
    const wanted = where.get(id);
    if (!wanted || isInside(id, outermost)) continue;
    outermost = id;
    if (`${wanted.box} ${wanted.ends}` !== `${shape.box} ${shape.ends}`) continue;
    const item = shape.item.reduce<DisplayItem | undefined>(
      (outer, index) => (outer && "items" in outer ? outer.items[index] : undefined),
      strokes as unknown as DisplayItem,
    );
    if (!item || !("matrix" in item)) continue;
    const onCard = chain(item.matrix, shape.outer, inverse(shape.matrix), wanted.matrix);
    moves.push([item, item.matrix, chain(onCard, inverse(shape.outer))]);
  }
  return (context) => {
    for (const [item, , moved] of moves) item.matrix = moved;
    paint(context);
    for (const [item, own] of moves) item.matrix = own;
  };
}
