import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Side } from "../../protocol";
import type { Card } from "../../state";
import { useViewport } from "../../widgets";
import { Badge, CardFace, useSubscribedFaces } from "../card";
import { showCard } from "./commands";
import { side } from "./session";
import { scale } from "./stage";

const [WIDTH_PX, CAPTION_PX, TOP_PX] = [66, 30, 10];

export const isCopyOf = (a: Card, b?: Card) => a.deck === b?.deck && a.key === b.key;

/** One of each card, of which only those in view are in the page. */
export function Strip({ shown, chosen, sides }: { shown: Card[]; chosen: Card; sides: Side[] }) {
  const scroller = useRef<HTMLDivElement>(null);
  const view = useViewport(scroller);
  const tiles = useMemo(() => {
    const found: { card: Card; copies: number; top: number; bottom: number }[] = [];
    for (const card of shown) {
      const last = found.at(-1);
      const top = last?.bottom ?? TOP_PX;
      const bottom = top + (WIDTH_PX * card.deck.height) / card.deck.width + CAPTION_PX;
      if (last && isCopyOf(card, last.card)) last.copies++;
      else found.push({ card, copies: 1, top, bottom });
    }
    return found;
  }, [shown]);
  const inView = tiles.filter(
    ({ top, bottom }) => bottom > view.top && top < view.top + view.height,
  );
  const others = inView.map(({ card }) => card).filter(({ index }) => index !== chosen.index);
  useSubscribedFaces([chosen, ...others], sides, scale.value);

  useLayoutEffect(() => {
    const [box, tile] = [scroller.current, tiles.find(({ card }) => isCopyOf(card, chosen))];
    if (!box || !tile) return;
    const lowest = tile.bottom - box.clientHeight;
    box.scrollTop = Math.min(Math.max(box.scrollTop, lowest), tile.top - TOP_PX);
  }, [chosen.index]);

  return (
    <div class="strip" ref={scroller}>
      <div style={{ height: `${tiles.at(-1)?.bottom ?? 0}px` }}>
        {inView.map(({ card, copies, top }) => (
          <figure
            key={card.index}
            class={isCopyOf(card, chosen) ? "chosen" : ""}
            title={card.name}
            style={{ top: `${top}px`, width: `${WIDTH_PX}px` }}
          >
            <CardFace
              card={card}
              side={side.value}
              scale={WIDTH_PX / card.deck.width}
              guides={false}
              onClick={() => showCard(card)}
            />
            <figcaption>
              <span>{card.name}</span>
              {copies > 1 && <small>×{copies}</small>}
              <Badge card={card} />
            </figcaption>
          </figure>
        ))}
      </div>
    </div>
  );
}
