// What floats over the felt for a moment.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../../common/dom";
import type { Player } from "../input/player";
import type { Session } from "../session";
import type { TableProps } from "./parts";

const NOTICE_MS = { least: 3500, perLetter: 60 };
const ZOOMED_HEIGHT = 460;
const EDGE = 10;

interface OverlayProps {
  player: Player;
  felt: HTMLElement;
}

export function Zoom({ player, felt }: OverlayProps) {
  if (!player.zoomed.value) return null;
  const { card, near } = player.zoomed.value;
  const [across, down] = [felt.clientWidth - EDGE, felt.clientHeight - EDGE];
  const scale = Math.min(
    Math.min(ZOOMED_HEIGHT, down - EDGE) / near.height,
    (across * 0.8) / near.width,
  );
  const [width, height] = [near.width * scale, near.height * scale];
  const beside = near.x < across / 2 ? near.x + near.width + EDGE : near.x - width - EDGE;
  const style = {
    left: `${clamp(beside, EDGE, across - width)}px`,
    top: `${clamp(near.y + (near.height - height) / 2, EDGE, down - height)}px`,
    width: `${width}px`,
    height: `${height}px`,
    borderRadius: `${width * 0.055}px`,
  };
  return (
    <img class="zoom" src={card.picture} alt={`A close look at ${card.label}`} style={style} />
  );
}

export function ChoiceMenu({ player, felt }: OverlayProps) {
  const menu = player.choiceMenu.value;
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!menu || !list.current) return;
    const { style, offsetWidth: width, offsetHeight: height } = list.current;
    const { x, y } = menu.near;
    style.left = `${clamp(x + (menu.near.width - width) / 2, EDGE, felt.clientWidth - width - EDGE)}px`;
    style.top = `${clamp(y + menu.near.height / 3, EDGE, felt.clientHeight - height - EDGE)}px`;
    const before = document.activeElement as HTMLElement | null;
    list.current.querySelector("button")?.focus();
    return () => before?.focus();
  }, [menu]);
  if (!menu) return null;
  const close = () => {
    player.choiceMenu.value = undefined;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const { nextElementSibling, previousElementSibling } = event.target as HTMLElement;
    const next = { ArrowDown: nextElementSibling, ArrowUp: previousElementSibling }[event.key];
    (next as HTMLElement | undefined)?.focus();
    if (event.key === "Escape") close();
  };
  return (
    <div
      class="backdrop"
      onPointerDown={(event) => event.target === event.currentTarget && close()}
    >
      <div class="menu" role="menu" ref={list} onKeyDown={onKeyDown}>
        {menu.items.map(({ text, choose }) => (
          <button
            key={text}
            type="button"
            role="menuitem"
            class="quiet"
            onClick={() => {
              close();
              choose();
            }}
          >
            {text}
          </button>
        ))}
      </div>
    </div>
  );
}

export function Notice({ session }: { session: Session }) {
  const notice = session.notice.value;
  useEffect(() => {
    const toRead = Math.max(NOTICE_MS.least, (notice?.text.length ?? 0) * NOTICE_MS.perLetter);
    const timer = setTimeout(() => {
      session.notice.value = undefined;
    }, toRead);
    return () => clearTimeout(timer);
  }, [notice]);
  const text = session.online.value ? notice?.text : "Reconnecting…";
  return (
    <div class="notices" role="status">
      {text && <p key={text}>{text}</p>}
    </div>
  );
}

export function Fault({ session }: { session: Session }) {
  if (!session.fault.value) return null;
  const dismiss = () => {
    session.fault.value = undefined;
  };
  return (
    <section class="fault" role="alert">
      <b>The game's rules went wrong. The table is as it was.</b>
      <pre>{session.fault.value}</pre>
      <button type="button" onClick={dismiss}>
        Dismiss
      </button>
    </section>
  );
}

export function UndoVote({ session, room }: TableProps) {
  if (!room.vote) return null;
  const { text, waitingFor, asker } = room.vote;
  const names = waitingFor.map((seat) => room.seats[seat]?.name ?? "");
  const vote = (agree: boolean) => () => session.request({ type: "vote", agree });
  return (
    <section class="vote" role="alert">
      <span>{text}</span>
      {waitingFor.includes(room.you.seat ?? -1) ? (
        <div class="choices">
          <button type="button" onClick={vote(false)}>
            Refuse
          </button>
          <button type="button" class="primary" onClick={vote(true)}>
            Allow
          </button>
        </div>
      ) : (
        <small>Waiting for {new Intl.ListFormat("en").format(names)}</small>
      )}
      {asker === room.you.seat && (
        <div class="choices">
          <button type="button" onClick={vote(false)}>
            Withdraw
          </button>
        </div>
      )}
    </section>
  );
}
