// The viewer's open question: its prompt and buttons, and a tray for cards that are out of reach.

import { useSignal } from "@preact/signals";
import { ChevronDown, ChevronUp } from "lucide-preact";
import type { Board } from "../board/board";
import { isInReach } from "../board/geometry";
import { pickMark, same, seatOf, stackOf } from "../input/choices";
import type { AnswerInfo, MoveInfo, QuestionInfo } from "../protocol";
import { isHidden } from "../scene";
import type { TableProps } from "./parts";

type Props = TableProps & { question: QuestionInfo };

/** More buttons than this get the bar's whole width, and may need scrolling. */
const LONG_LIST = 12;

/** The second click of a double click would answer the next question unread. */
function sender({ player, scene }: TableProps, move: MoveInfo | null) {
  return (event: MouseEvent) => {
    if (event.detail < 2) firstClick = scene.version;
    if (move && firstClick === scene.version) player.play(move, scene.version);
  };
}
let firstClick = -1;

export function QuestionBar({ question, ...at }: Props) {
  const { prompt, progress, answers, about, hasDone, done } = question;
  const { scene, room, player } = at;
  const onButtons = answers.filter(({ to, card }) => !(card || Array.isArray(to)));
  const isLong = onButtons.length > LONG_LIST;
  const nameOf = ({ to, text }: AnswerInfo) => room.seats[seatOf(to) ?? -1]?.name ?? text;
  const look = () => {
    if (about) player.closeLook.value = { title: "", cards: [about], moves: [], seen: 0 };
  };
  const doneButton = hasDone && (
    <button type="button" class="primary" disabled={!done} onClick={sender(at, done)}>
      Done
    </button>
  );
  return (
    <section class={`question${isLong ? " long" : ""}`} aria-label="Question">
      {about && (
        <button type="button" class="about" aria-label={`Look at ${about.label}`} onClick={look}>
          <img src={about.picture} alt="" />
        </button>
      )}
      <p role="status">
        <b>{prompt}</b>{" "}
        <small>{isLong ? `${progress} · ${onButtons.length} options` : progress}</small>
      </p>
      {isLong && doneButton}
      <div class="answers">
        {onButtons.map((answer, index) => (
          <button
            key={index}
            type="button"
            aria-pressed={answer.picked !== undefined}
            data-pick={pickMark(scene, answer) || undefined}
            onClick={sender(at, answer.move)}
          >
            {nameOf(answer)}
          </button>
        ))}
        {!isLong && doneButton}
      </div>
    </section>
  );
}

/** It holds each stack with an offered card that is covered or not drawn, and cards on no stack. */
export function OfferedCards({ question, board, ...at }: Props & { board: Board }) {
  const { scene } = at;
  const folded = useSignal(false);
  // The plates are set by every drawing, after which other cards may be covered.
  board.plates.value;
  const covered = question.answers.filter(
    ({ to }) => Array.isArray(to) && !isInReach(board.piles.get(to[0])?.place, to[1]),
  );
  const onStacks = [...new Set(covered.map(({ to }) => stackOf(to)))].flatMap((name) =>
    (scene.stacks[name]?.cards ?? [])
      .map((card, index) => ({
        card,
        answer: question.answers.find(({ to }) => same(to, [name, index])),
      }))
      .filter(({ card, answer }) => answer || !(board.piles.has(name) || isHidden(card)))
      .reverse(),
  );
  const loose = question.answers.flatMap((answer) =>
    answer.card ? [{ card: answer.card, answer }] : [],
  );
  const items = [...onStacks, ...loose];
  if (!items.length) return null;
  const Arrow = folded.value ? ChevronDown : ChevronUp;
  return (
    <section class={`tray offers${folded.value ? " folded" : ""}`} aria-label="Cards to pick from">
      <header>
        {!folded.value && <h2>{question.prompt}</h2>}
        <button type="button" class="quiet" onClick={() => (folded.value = !folded.value)}>
          <Arrow size={16} /> {folded.value ? "Show the cards" : "See the table"}
        </button>
      </header>
      {!folded.value && (
        <ul class={items.length > 3 ? "many" : ""}>
          {items.map(({ card, answer }, index) => (
            <li key={index}>
              <button
                type="button"
                class="quiet"
                disabled={!answer}
                aria-pressed={answer?.picked !== undefined}
                data-pick={(answer && pickMark(scene, answer)) || undefined}
                onClick={sender(at, answer?.move ?? null)}
              >
                <img src={card.picture} alt={card.label ?? "face down"} loading="lazy" />
              </button>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
