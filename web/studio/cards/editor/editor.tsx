// One card, large, to be designed by hand.

import { ChevronLeft, ChevronRight, CircleCheck, TriangleAlert } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted } from "../../../common/dom";
import { shortcutKey } from "../../../common/shortcuts";
import type { Side } from "../../protocol";
import { badges, type Card, cards, chosenCard } from "../../state";
import { IconButton, Message, withoutCode } from "../../widgets";
import { duplicate, group, nudge, remove, restack, selectAll, showCard } from "./commands";
import "./editor.css";
import { followShownCard } from "./following";
import { Inspector } from "./inspector";
import { Layers } from "./layers";
import { Picker, picking } from "./picker";
import * as session from "./session";
import { Stage, zoom, zoomBy } from "./stage";
import { isCopyOf, Strip } from "./strip";
import { editing, editText } from "./text_editor";
import { Tools } from "./tools";

export function CardEditor(props: { shown: Card[]; sides: Side[]; guides: boolean }) {
  const { shown, sides, guides } = props;
  const last = useRef(0);
  // A row that has no card yet leaves the last one up.
  const wanted = Math.min(chosenCard.value ?? last.current, cards.value.length - 1);
  const at = Math.max(
    0,
    shown.findIndex(({ index }) => index === wanted),
  );
  const card = shown[at] as Card;
  last.current = card.index;

  useLayoutEffect(() => {
    session.card.value = card;
  }, [card]);
  useLayoutEffect(followShownCard, []);
  useLayoutEffect(() => {
    if (!sides.includes(session.side.value)) session.side.value = sides[0] ?? "front";
  }, [sides]);
  useLayoutEffect(
    () => () => {
      session.card.value = picking.value = editing.value = null;
    },
    [],
  );

  const previous = shown.slice(0, at).findLast((each) => !isCopyOf(each, card));
  const next = shown.slice(at).find((each) => !isCopyOf(each, card));
  return (
    <div
      class="card-editor"
      role="none"
      onKeyDown={(event) =>
        onKey(
          event,
          () => showCard(previous),
          () => showCard(next),
        )
      }
    >
      <Tools />
      <Stage card={card} guides={guides} both={sides.length > 1} />
      <Note />
      <Strip shown={shown} chosen={card} sides={sides} />
      <footer>
        <IconButton
          icon={ChevronLeft}
          label="Previous card"
          disabled={!previous}
          onClick={() => showCard(previous)}
        />
        <span class="position" title={`${card.name}, of ${card.deck.name}`}>
          {at + 1} of {shown.length.toLocaleString("en")}
        </span>
        <IconButton
          icon={ChevronRight}
          label="Next card"
          disabled={!next}
          onClick={() => showCard(next)}
        />
        <Findings card={card} />
      </footer>
      <aside>
        <Inspector />
        <Layers />
      </aside>
      {picking.value && <Picker key={picking.value.kind} {...picking.value} />}
    </div>
  );
}

function onKey(event: KeyboardEvent, previous: () => void, next: () => void): void {
  const target = event.target as Element;
  const far = event.shiftKey ? 10 : 1;
  const plain: Record<string, () => void> = {
    ArrowLeft: () => nudge(-far, 0),
    ArrowRight: () => nudge(far, 0),
    ArrowUp: () => nudge(0, -far),
    ArrowDown: () => nudge(0, far),
    Delete: remove,
    Backspace: remove,
    Escape: () => session.whenReady(() => session.select([])),
    "]": () => restack(1),
    "[": () => restack(-1),
    PageUp: previous,
    PageDown: next,
    "+": () => zoomBy(1.25),
    "=": () => zoomBy(1.25),
    "-": () => zoomBy(0.8),
    "0": () => zoomBy(1 / zoom.value),
  };
  if (!target.closest("button, summary")) {
    plain.Enter = () => editText(() => session.selectedShapes.value[0]);
  }
  const withControl: Record<string, () => void> = {
    z: () => session.whenReady(() => session.undo(event.shiftKey ? "redo" : "undo")),
    y: () => session.whenReady(() => session.undo("redo")),
    d: duplicate,
    g: () => group("Group"),
    a: selectAll,
  };
  const hasControl = event.ctrlKey || event.metaKey;
  const key = shortcutKey(event);
  const isUndo = hasControl && "zy".includes(key) && !target.closest(".text-editor");
  const command = (hasControl ? withControl : plain)[key];
  if (!command || (target.closest("input, textarea, select") && !isUndo)) return;
  event.preventDefault();
  // What has been typed is an edit of its own, which is then the one to undo.
  if (target.closest("input, textarea")) target.dispatchEvent(new Event("change"));
  command();
}

function Note() {
  const note = session.note.value;
  return (
    <div class="note" role="status">
      {note && (
        <p class={note.refused ? "refused" : ""}>
          <Message text={note.text} />
        </p>
      )}
    </div>
  );
}

/** The print checks: of the selection on every card, or with none, of this card. */
function Findings({ card }: { card: Card }) {
  const checks = session.selected.value.length ? session.checks.value : null;
  const isDone = !!checks && checks.done === checks.total;
  return (
    <div class="findings" role="status" aria-label="Print checks">
      {checks?.findings.map(({ code, summary, message, worst, name, layer }) => (
        <button
          key={`${code} ${layer?.line}`}
          type="button"
          title={`The worst is ${name}: ${withoutCode(message)}`}
          onClick={() => showCard(cards.value[worst])}
        >
          <TriangleAlert size={13} />
          {summary}
          {!isDone && " so far"}
          <u>{name}</u>
        </button>
      ))}
      {checks && !checks.findings.length && checks.total > 0 && (
        <span class={isDone ? "good" : "muted"}>
          {isDone && <CircleCheck size={13} />}
          {isDone ? "No problems on" : "Checking"} {counted(checks.total, "card")}
        </span>
      )}
      {!session.selected.value.length &&
        badges.value?.[card.index]?.map((finding) => (
          <span class="warning" title={withoutCode(finding)}>
            <TriangleAlert size={13} />
            <span>
              <Message text={finding} />
            </span>
          </span>
        ))}
    </div>
  );
}
