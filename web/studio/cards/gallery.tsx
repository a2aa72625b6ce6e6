import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { counted } from "../../common/dom";
import { type Card, cards, chosenCard } from "../state";
import { useViewport } from "../widgets";
import { Badge, CardFace, useSubscribedFaces } from "./card";
import {
  CAPTION_HEIGHT,
  GAP,
  HEADING_HEIGHT,
  layOutLines,
  SIDE_GAP,
  scaleToFill,
  type ViewOptions,
} from "./layout";

/** Every card, of which only those in view are in the page. */
export function Gallery(props: { shown: Card[]; scale: number; options: ViewOptions }) {
  const { shown, options } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const view = useViewport(scroller);
  const deck = shown[0]?.deck;
  const scale = deck ? scaleToFill(deck, view.width, props.scale, options) : props.scale;
  const lines = useMemo(
    () => layOutLines(shown, view.width, scale, options),
    [shown, view.width, scale, options.guides, options.sides.length],
  );
  const inView = lines.filter(
    ({ top, height }) => top + height > view.top && top < view.top + view.height,
  );
  const chosen = cards.value[chosenCard.value ?? -1];
  const end = lines.at(-1);
  useSubscribedFaces(
    inView.flatMap((line) => line.cards),
    options.sides,
    scale,
  );

  useLayoutEffect(() => {
    const box = scroller.current;
    const line = lines.find((each) => chosen && each.cards.includes(chosen));
    if (!box || !line) return;
    const seen =
      Math.min(line.top + line.height, box.scrollTop + box.clientHeight) -
      Math.max(line.top, box.scrollTop);
    // A card that was clicked stays under the pointer.
    const enough = box.matches(":hover")
      ? 1
      : Math.min(line.height, box.clientHeight) - CAPTION_HEIGHT;
    if (seen < enough) box.scrollTop = line.top - HEADING_HEIGHT;
  }, [chosen?.index]);

  const isChosen = ({ deck, row }: Card) => deck.sheet === chosen?.deck.sheet && row === chosen.row;
  return (
    <div class="gallery" ref={scroller}>
      <div style={{ height: `${end ? end.top + end.height : 0}px` }}>
        {inView.map(({ top, height, deck, cards }) => (
          <div
            key={top}
            class="line"
            style={{ top: `${top}px`, height: `${height}px`, gap: `${GAP}px` }}
          >
            {cards.length === 0 && (
              <h3>
                {deck.name}
                <small>
                  {counted(deck.cards.length, "card")} · {deck.width} × {deck.height} mm
                </small>
              </h3>
            )}
            {cards.map((card) => (
              <figure key={card.index} class={isChosen(card) ? "chosen" : ""}>
                <div style={{ gap: `${SIDE_GAP}px` }}>
                  {options.sides.map((side) => (
                    <CardFace
                      key={side}
                      card={card}
                      side={side}
                      scale={scale}
                      guides={options.guides}
                    />
                  ))}
                </div>
                <figcaption>
                  <small>{card.index + 1}</small>
                  <span>{card.name}</span>
                  <Badge card={card} />
                </figcaption>
              </figure>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}
