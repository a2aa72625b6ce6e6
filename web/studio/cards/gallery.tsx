import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { counted } from "../../common/dom";
import { useViewport } from "../parts";
import type { DeckInfo, Side } from "../protocol";
import { type Card, cards, chosenCard } from "../state";
import { Badge, CardFace, useDrawn } from "./card";

const GAP = 16;
const BETWEEN_SIDES = 6;
const CAPTION = 26;
const HEADING = 38;

export interface Looks {
  sides: Side[];
  guides: boolean;
}

/** A deck's heading, or a line of its cards. */
interface Line {
  top: number;
  height: number;
  deck: DeckInfo;
  cards: Card[];
}

/** The size in mm of a card as it is shown. */
export function extent({ width, height, bleed }: DeckInfo, { guides }: Looks): [number, number] {
  return guides ? [width + 2 * bleed, height + 2 * bleed] : [width, height];
}

/** The scale nearest to the wanted one at which a deck's cards fill a line. */
function filling(deck: DeckInfo, room: number, wanted: number, looks: Looks): number {
  const width = extent(deck, looks)[0] * looks.sides.length;
  const gaps = GAP + BETWEEN_SIDES * (looks.sides.length - 1);
  const across = Math.round((room - GAP) / (width * wanted + gaps));
  return across < 2 ? wanted : Math.floor((room - GAP) / across - gaps) / width;
}

function arrange(shown: Card[], room: number, scale: number, looks: Looks): Line[] {
  const lines: Line[] = [];
  const add = (deck: DeckInfo, height: number, cards: Card[]) => {
    const last = lines.at(-1);
    lines.push({ top: last ? last.top + last.height : 0, height, deck, cards });
  };
  for (const card of shown) {
    const [width, height] = extent(card.deck, looks);
    const tile = (width * scale + BETWEEN_SIDES) * looks.sides.length - BETWEEN_SIDES;
    const across = Math.floor((room - GAP + 0.5) / (tile + GAP));
    const last = lines.at(-1);
    if (last?.deck !== card.deck) add(card.deck, HEADING, []);
    if (last?.deck === card.deck && last.cards.length < across) last.cards.push(card);
    else add(card.deck, height * scale + CAPTION + GAP / 2, [card]);
  }
  return lines;
}

/** Every card, of which only those in view are in the page. */
export function Gallery(props: { shown: Card[]; scale: number; looks: Looks }) {
  const { shown, looks } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const view = useViewport(scroller);
  const deck = shown[0]?.deck;
  const scale = deck ? filling(deck, view.width, props.scale, looks) : props.scale;
  const lines = useMemo(
    () => arrange(shown, view.width, scale, looks),
    [shown, view.width, scale, looks.guides, looks.sides.length],
  );
  const inView = lines.filter(
    ({ top, height }) => top + height > view.top && top < view.top + view.height,
  );
  const chosen = cards.value[chosenCard.value ?? -1];
  const end = lines.at(-1);
  useDrawn(
    inView.flatMap((line) => line.cards),
    looks.sides,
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
    const enough = box.matches(":hover") ? 1 : Math.min(line.height, box.clientHeight) - CAPTION;
    if (seen < enough) box.scrollTop = line.top - HEADING;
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
                <div style={{ gap: `${BETWEEN_SIDES}px` }}>
                  {looks.sides.map((side) => (
                    <CardFace
                      key={side}
                      card={card}
                      side={side}
                      scale={scale}
                      guides={looks.guides}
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
