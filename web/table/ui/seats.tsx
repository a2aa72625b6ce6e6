// Who is at the table, whose turn it is, and what they have done.

import type { Signal } from "@preact/signals";
import { Bot, Minus, Plus, UserPlus, WifiOff } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Box } from "../board/geometry";
import { seatOf } from "../input/choices";
import type { SeatInfo, WidgetInfo } from "../protocol";
import type { Session } from "../session";
import { seatHue } from "../surface/surface";
import { ChatBox } from "./chat";
import type { TableProps } from "./parts";

type Step = (name: string, by: number) => void;

export function Counters({
  widgets,
  owner,
  step,
}: {
  widgets: WidgetInfo[];
  owner?: number;
  step?: Step;
}) {
  const stepper = (name: string, by: number) =>
    step && (
      <button
        type="button"
        class="step"
        aria-label={`${by > 0 ? "Raise" : "Lower"} ${name}`}
        onClick={() => step(name, by)}
      >
        {by > 0 ? <Plus size={13} /> : <Minus size={13} />}
      </button>
    );
  const counters = widgets.filter((widget) => widget.type === "counter");
  return (
    <dl class="counters">
      {counters
        .filter((counter) => counter.owner === owner)
        .map(({ name, value }) => (
          <div key={name} data-name={name}>
            <dt>{name}</dt>
            {stepper(name, -1)}
            <dd>{value}</dd>
            {stepper(name, 1)}
          </div>
        ))}
    </dl>
  );
}

export function labels(widgets: WidgetInfo[], owner?: number): string {
  return widgets
    .flatMap((widget) => (widget.type === "label" && widget.owner === owner ? widget.text : []))
    .join(" · ");
}

export function Avatar({ seat, number }: { seat: SeatInfo; number: number }) {
  const Icon =
    seat.kind === "person" ? !seat.present && WifiOff : { bot: Bot, open: UserPlus }[seat.kind];
  return (
    <span class={`avatar ${seat.kind}`} style={{ "--hue": seatHue(number) }} aria-hidden="true">
      {Icon ? <Icon size={15} /> : [...seat.name][0]}
    </span>
  );
}

export function Plate({ player, room, scene, number }: TableProps & { number: number }) {
  const seat = room.seats[number];
  if (!seat) return null;
  const toMove = scene.waitingFor.includes(number);
  const away = seat.kind === "person" && !seat.present;
  const note = [away && "away", labels(scene.widgets, number)].filter(Boolean).join(" · ");
  const score = number === room.you.seat ? scene.menus?.score : undefined;
  const step: Step | undefined =
    score && ((name, by) => player.play({ ...score, args: { name, by } }));
  const { lit, hovered } = player.seatTargets.value;
  const picked = scene.question?.answers.find(({ to }) => seatOf(to) === number)?.picked;
  return (
    <div class="plate" role="group" aria-label={seat.name} aria-current={toMove} data-seat={number}>
      {lit.includes(number) && (
        <button
          type="button"
          class={`target${hovered.includes(number) ? " hovered" : ""}`}
          aria-label={`Choose ${seat.name}`}
          aria-pressed={picked ? true : undefined}
          onClick={() => player.tap([{ stack: "", seat: number }])}
        />
      )}
      <Avatar seat={seat} number={number} />
      <span class="who">
        <b>{seat.kind === "open" ? "Open seat" : seat.name}</b>
        {note && <small>{note}</small>}
      </span>
      <Counters widgets={scene.widgets} owner={number} step={step} />
    </div>
  );
}

export function Plates({ boxes, ...at }: TableProps & { boxes: Signal<Map<number, Box>> }) {
  return (
    <div class="plates">
      {[...boxes.value].map(([number, { x, y, width, height }]) => (
        <div
          key={number}
          style={{ left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` }}
        >
          <Plate {...at} number={number} />
        </div>
      ))}
    </div>
  );
}

export function Log({ session }: { session: Session }) {
  const lines = session.log.value;
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(
    () => list.current?.scrollTo(0, list.current.scrollHeight),
    [lines.length, lines.at(-1)],
  );
  return (
    <aside class="log" aria-label="Log">
      <h2>Log</h2>
      {!lines.length && <p class="muted">Nothing yet. Each move will be told here.</p>}
      <ol ref={list}>
        {lines.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ol>
      <ChatBox session={session} />
    </aside>
  );
}
