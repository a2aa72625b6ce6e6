import { computed, signal } from "@preact/signals";
import { Scissors, TriangleAlert } from "lucide-preact";
import { drafts } from "../drafts";
import type { Side } from "../protocol";
import { cards, goTo, preference, problems, project, stale } from "../state";
import { IconButton, Message, SearchBox, Segments } from "../widgets";
import "./cards.css";
import { CardEditor } from "./editor/editor";
import { zoom as canvasZoom, MAX_ZOOM } from "./editor/stage";
import { Gallery } from "./gallery";

const SIDES: Record<"Front" | "Back" | "Both", Side[]> = {
  Front: ["front"],
  Back: ["back"],
  Both: ["front", "back"],
};
const DEFAULT_SCALE = 2.5;

const mode = signal<"All" | "One">("One");
const sides = signal<keyof typeof SIDES>("Front");
const guides = preference("guides", false);
const galleryZoom = preference("zoom", 1);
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
  const zoom = mode.value === "All" ? galleryZoom : canvasZoom;
  return (
    <section class="pane cards" aria-label="Cards" data-stale={stale.value || undefined}>
      <header>
        <Segments label="How many" words={["One", "All"]} chosen={mode} />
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
          max={mode.value === "All" ? 3 : MAX_ZOOM}
          step={0.05}
          value={zoom.value}
          onInput={(event) => {
            zoom.value = event.currentTarget.valueAsNumber;
          }}
        />
        <button
          type="button"
          class="quiet zoom"
          title="Back to the first size"
          onClick={() => {
            zoom.value = 1;
          }}
        >
          {Math.round(100 * zoom.value)}%
        </button>
        <SearchBox placeholder="Search cards" query={query} />
      </header>
      {stale.value && <Stale />}
      {shown.length === 0 ? (
        <p class="empty">{query.value ? "No card has those words." : "There are no cards yet."}</p>
      ) : mode.value === "All" ? (
        <Gallery shown={shown} scale={DEFAULT_SCALE * zoom.value} options={options} />
      ) : (
        <CardEditor shown={shown} {...options} />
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
