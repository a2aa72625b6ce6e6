import { signal } from "@preact/signals";
import { Trophy, X } from "lucide-preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { counted } from "../../common/dom";
import { reducedMotion } from "../board/board";
import { type Celebrated, celebrate } from "../board/celebration";
import type { ResultInfo, RoomInfo } from "../protocol";
import type { TableProps } from "./parts";
import { Avatar } from "./seats";

/** Whether the ending has been closed, to look at the table. */
const dismissed = signal(false);

export function offersPlayAgain({ room, scene }: TableProps): boolean {
  return Boolean(scene.result && dismissed.value && mayDeal(room));
}

const mayDeal = ({ you }: RoomInfo) => you.host || you.seat !== null;

export function PlayAgain({ session, scene }: Pick<TableProps, "session" | "scene">) {
  const deal = () => session.request({ type: "deal", seen: scene.version });
  return (
    <button type="button" class="primary" data-once onClick={deal}>
      Play again
    </button>
  );
}

export function Ending({
  session,
  room,
  scene,
  result,
  board,
}: TableProps & { result: ResultInfo; board: Celebrated }) {
  const panel = useRef<HTMLElement>(null);
  // It waits for the last cards to land.
  const delay = useMemo(() => board.busyMs ?? 0, []);
  const won = result.outcome === "won";
  const alone = room.seats.length === 1;
  useEffect(() => {
    if (dismissed.value) return;
    panel.current?.focus({ preventScroll: true });
    return won && !reducedMotion.matches ? celebrate(board, delay) : undefined;
  }, [dismissed.value]);
  useEffect(
    () => () => {
      dismissed.value = false;
    },
    [],
  );
  if (dismissed.value) return null;
  const dismiss = () => {
    dismissed.value = true;
  };
  const replay = () => session.request({ type: "restart", seen: scene.version });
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
          <button type="button" onClick={replay}>
            Replay this deal
          </button>
        )}
        {mayDeal(room) && <PlayAgain session={session} scene={scene} />}
      </div>
      <button type="button" class="quiet close" aria-label="Close" onClick={dismiss}>
        <X size={18} />
      </button>
    </section>
  );
}
