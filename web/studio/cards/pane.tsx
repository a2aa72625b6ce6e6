import { computed, signal } from "@preact/signals";
import { Scissors, TriangleAlert } from "lucide-preact";
import { useRef } from "preact/hooks";
import { drafts } from "../drafts";
import type { Side } from "../protocol";
import {
  badges,
  type Card,
  cards,
  chosenCard,
  goTo,
  preference,
  problems,
  project,
  stale,
} from "../state";
import {
  IconButton,
  Message,
  Pager,
  Paragraph,
  SearchBox,
  Segments,
  useViewport,
} from "../widgets";
import { CardFace, useSubscribedFaces } from "./card";
import "./cards.css";
import { Gallery } from "./gallery";
import { shownSize, type ViewOptions } from "./layout";

const SIDES: Record<"Front" | "Back" | "Both", Side[]> = {
  Front: ["front"],
  Back: ["back"],
  Both: ["front", "back"],
};
const DEFAULT_SCALE = 2.5;

const mode = signal<"All" | "One">("All");
const sides = signal<keyof typeof SIDES>("Front");
const guides = preference("guides", false);
const zoom = preference("zoom", 1);
const query = signal("");

const fold = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** The cards whose name, deck or cells hold every word of the search. */
const found = computed(() => {
  const words = fold(query.value).split(/\s+/).filter(Boolean);
  if (!words.length) return cards.value;
  return cards.value.filter(({ name, deck, row }) => {
    const sheet = project.value?.sheets.find((each) => each.name === deck.sheet);
    const cells = sheet && drafts.value.get(sheet.file)?.rows.peek()[sheet.header + row];
    const text = fold(`${name} ${deck.name} ${cells ?? ""}`);
    return words.every((word) => text.includes(word));
  });
});

export function CardsPane() {
  const options = { sides: SIDES[sides.value], guides: guides.value };
  const shown = found.value;
  return (
    <section class="pane cards" aria-label="Cards" data-stale={stale.value || undefined}>
      <header>
        <Segments label="How many" words={["All", "One"]} chosen={mode} />
        <Segments label="Side" words={["Front", "Back", "Both"]} chosen={sides} />
        <IconButton
          icon={Scissors}
          label="Cut and safe lines"
          pressed={guides.value}
          onClick={() => {
            guides.value = !guides.value;
          }}
        />
        <input
          type="range"
          aria-label="Zoom"
          title="Zoom"
          min={0.5}
          max={3}
          step={0.05}
          value={zoom.value}
          onInput={(event) => {
            zoom.value = event.currentTarget.valueAsNumber;
          }}
        />
        <SearchBox placeholder="Search cards" query={query} />
      </header>
      {stale.value && <Stale />}
      {shown.length === 0 ? (
        <p class="empty">{query.value ? "No card has those words." : "There are no cards yet."}</p>
      ) : mode.value === "All" ? (
        <Gallery shown={shown} scale={DEFAULT_SCALE * zoom.value} options={options} />
      ) : (
        <OneCard shown={shown} options={options} />
      )}
    </section>
  );
}

function Stale() {
  const error = problems.value.find(({ severity }) => severity === "error");
  return (
    <button type="button" class="stale" onClick={() => error && goTo(error)}>
      <TriangleAlert size={14} />
      {cards.value.length > 0 && <b>Stale</b>}
      <span>
        {error?.where}: <Message text={error?.message ?? ""} />
      </span>
    </button>
  );
}

function OneCard({ shown, options }: { shown: Card[]; options: ViewOptions }) {
  const stage = useRef<HTMLDivElement>(null);
  const view = useViewport(stage);
  const chosen = shown.findIndex(({ index }) => index === chosenCard.value);
  const at = Math.max(0, chosen);
  const card = shown[at] as Card;
  const [width, height] = shownSize(card.deck, options);
  const fit = Math.min(
    (view.width - 60) / width / options.sides.length,
    (view.height - 36) / height,
  );
  const scale = Math.max(fit * zoom.value, 0.5);
  useSubscribedFaces([card], options.sides, scale);

  const goToCard = (index: number) => {
    const next = shown[index];
    if (!next) return;
    chosenCard.value = next.index;
    goTo({ span: null, cell: { sheet: next.deck.sheet, row: next.row, column: "" } });
  };
  return (
    <>
      <div class="stage" ref={stage}>
        <div>
          {options.sides.map((side) => (
            <CardFace key={side} card={card} side={side} scale={scale} guides={options.guides} />
          ))}
        </div>
      </div>
      <Pager noun="card" at={at} count={shown.length} goTo={goToCard}>
        <b>{card.name}</b> {card.deck.name} ·
      </Pager>
      {badges.value?.[card.index]?.map((finding) => (
        <Paragraph class="reason warning" text={finding} />
      ))}
    </>
  );
}
