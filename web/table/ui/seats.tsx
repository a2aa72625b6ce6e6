// Who is at the table, whose turn it is, and what they have done.

import { type Signal, useSignal } from "@preact/signals";
import { Bot, Minus, Plus, UserPlus, WifiOff } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Box } from "../board/geometry";
import type { ButtonWidget, SeatInfo, WidgetInfo } from "../protocol";
import { DiceRow, MenuButtons } from "./controls";
import { Dialog, hasSpace, type TableProps } from "./parts";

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
          <div key={name}>
            <dt>{name}</dt>
            {stepper(name, -1)}
            <dd>{value}</dd>
            {stepper(name, 1)}
          </div>
        ))}
    </dl>
  );
}

function labels(widgets: WidgetInfo[], owner?: number): string {
  return widgets
    .flatMap((widget) => (widget.type === "label" && widget.owner === owner ? widget.text : []))
    .join(" · ");
}

export function Avatar({ seat, number }: { seat: SeatInfo; number: number }) {
  const Icon =
    seat.kind === "person" ? !seat.present && WifiOff : { bot: Bot, open: UserPlus }[seat.kind];
  return (
    <span class={`avatar ${seat.kind}`} style={{ "--hue": 40 + number * 137 }} aria-hidden="true">
      {Icon ? <Icon size={15} /> : [...seat.name][0]}
    </span>
  );
}

function Plate({ player, room, scene, number }: TableProps & { number: number }) {
  const seat = room.seats[number];
  if (!seat) return null;
  const toMove = scene.waitingFor.includes(number);
  const away = seat.kind === "person" && !seat.present;
  const note = [away && "away", labels(scene.widgets, number)].filter(Boolean).join(" · ");
  const score = number === room.you.seat ? scene.menus?.score : undefined;
  const step: Step | undefined =
    score && ((name, by) => player.play({ ...score, args: { name, by } }));
  return (
    <div class="plate" role="group" aria-label={seat.name} aria-current={toMove} data-seat={number}>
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

/** The viewer's own plate, what the game has to say, and its buttons. */
export function ActionBar({ join, felt, ...at }: TableProps & { join(): void; felt: HTMLElement }) {
  const { session, player, room, scene } = at;
  const asking = useSignal<ButtonWidget>();
  const { seat } = room.you;
  const several = room.seats.length > 1;
  const buttons = seat === null ? [] : scene.widgets.filter((widget) => widget.type === "button");
  const said = labels(scene.widgets);
  const personal = scene.menus || scene.widgets.some((widget) => "owner" in widget);
  if (!several && seat !== null && !said && !buttons.length && !personal) return null;
  const press = (button?: ButtonWidget) => {
    const confirmed = !button?.confirm || asking.value === button;
    asking.value = confirmed ? undefined : button;
    if (button && confirmed) player.play(button.move);
  };
  return (
    <footer class="actions">
      {seat !== null && (several || personal) && <Plate {...at} number={seat} />}
      <p class="status" role="status">
        {several && <b>{turn(at)}</b>}
        <span>{said || (room.hasLog && session.log.value.at(-1))}</span>
      </p>
      {scene.dice && <DiceRow {...scene.dice} />}
      <div class="buttons">
        <MenuButtons {...at} felt={felt} />
        {buttons.map((button) => (
          <button
            key={button.label}
            type="button"
            class={button.confirm ? "" : "primary"}
            disabled={!button.enabled}
            onClick={() => press(button)}
          >
            {button.label}
          </button>
        ))}
        {seat === null && hasSpace(room) && (
          <button type="button" class="primary" onClick={join}>
            Join the game
          </button>
        )}
      </div>
      {asking.value && (
        <Dialog title={asking.value.label} close={() => press()}>
          <p>{asking.value.confirm}</p>
          <div class="choices">
            <button type="button" onClick={() => press()}>
              Cancel
            </button>
            <button type="button" class="primary" onClick={() => press(asking.value)}>
              Yes
            </button>
          </div>
        </Dialog>
      )}
    </footer>
  );
}

function turn({ room, scene }: TableProps): string {
  if (scene.waitingFor.includes(room.you.seat ?? -1)) return "Your turn";
  const seats = scene.waitingFor.flatMap((number) => room.seats[number] ?? []);
  const names = seats.map(({ kind, name }) => (kind === "open" ? "someone to join" : name));
  return names.length ? `Waiting for ${new Intl.ListFormat("en").format(new Set(names))}` : "";
}

export function Log({ lines }: { lines: string[] }) {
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
    </aside>
  );
}
