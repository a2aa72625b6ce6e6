import { useSignal } from "@preact/signals";
import { Trophy, X } from "lucide-preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { counted } from "../../common/dom";
import { type Board, reducedMotion } from "../board/board";
import { celebrate } from "../board/celebration";
import type { ResultInfo } from "../protocol";
import type { TableProps } from "./parts";
import { Avatar } from "./seats";

export function Ending({
  session,
  room,
  scene,
  result,
  board,
}: TableProps & { result: ResultInfo; board: Board }) {
  const dismissed = useSignal(false);
  const panel = useRef<HTMLElement>(null);
  // It waits for the last cards to land.
  const delay = useMemo(() => board.busyMs, []);
  const won = result.outcome === "won";
  const alone = room.seats.length === 1;
  useEffect(() => {
    if (dismissed.value) return;
    panel.current?.focus({ preventScroll: true });
    return won && !reducedMotion.matches ? celebrate(board, delay) : undefined;
  }, [dismissed.value]);
  const again = (type: "deal" | "restart") => () => session.request({ type, seen: scene.version });
  const playAgain = (room.you.host || room.you.seat !== null) && (
    <button type="button" class="primary" onClick={again("deal")}>
      Play again
    </button>
  );
  if (dismissed.value) {
    return (
      <section class="ending closed" aria-label="The ending">
        <div class="choices">
          <button type="button" class="quiet" onClick={() => (dismissed.value = false)}>
            {result.headline}
          </button>
          {playAgain}
        </div>
      </section>
    );
  }
  const dismiss = () => {
    dismissed.value = true;
  };
  const style = { animationDelay: `${delay}ms` };
  return (
    <section
      class={`ending ${result.outcome}`}
      role="alert"
      tabIndex={-1}
      ref={panel}
      style={style}
    >
      {won && <Trophy size={34} strokeWidth={1.4} />}
      <h2>{result.headline}</h2>
      <p>{result.reason || (alone && `in ${counted(scene.moveCount, "move")}`)}</p>
      {result.scores && (
        <ol class="scores" aria-label="Scores">
          {result.scores.map(({ seats, score, won }) => (
            <li key={seats[0]} class={won ? "winner" : ""}>
              {seats.map(
                (n) => room.seats[n] && <Avatar key={n} seat={room.seats[n]} number={n} />,
              )}
              <span>{seats.map((n) => room.seats[n]?.name).join(" and ")}</span>
              <b>{score}</b>
            </li>
          ))}
        </ol>
      )}
      <div class="choices">
        {alone && room.you.host && (
          <button type="button" onClick={again("restart")}>
            Replay this deal
          </button>
        )}
        {playAgain}
      </div>
      <button type="button" class="quiet close" aria-label="Close" onClick={dismiss}>
        <X size={18} />
      </button>
    </section>
  );
}
