import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { ButtonWidget } from "../protocol";
import { DiceRow, MenuButtons } from "./controls";
import { offersPlayAgain, PlayAgain } from "./ending";
import { Dialog, hasSpace, type TableProps } from "./parts";
import { QuestionBar } from "./question";
import { labels, Plate } from "./seats";

/** The viewer's own plate, what the game has to say, and its buttons. */
export function ActionBar({ join, felt, ...at }: TableProps & { join(): void; felt: HTMLElement }) {
  const { session, player, room, scene } = at;
  const asking = useSignal<ButtonWidget>();
  const { seat } = room.you;
  const several = room.seats.length > 1;
  const { question } = scene;
  const all = seat === null ? [] : scene.widgets.filter((widget) => widget.type === "button");
  const buttons = question ? all.filter((button) => button.enabled) : all;
  // Room is kept for the next question, so that the table does not jump between them.
  const hasAsked = useRef(false);
  hasAsked.current ||= question !== null;
  const said = labels(scene.widgets);
  const personal = scene.menus || scene.widgets.some((widget) => "owner" in widget);
  const again = offersPlayAgain(at);
  const isEmpty = !said && !buttons.length && !personal && !hasAsked.current && !again;
  if (!several && seat !== null && isEmpty) return null;
  const press = (button?: ButtonWidget) => {
    const confirmed = !button?.confirm || asking.value === button;
    asking.value = confirmed ? undefined : button;
    if (button && confirmed) player.play(button.move);
  };
  return (
    <footer class={`actions${hasAsked.current ? " asks" : ""}`}>
      {seat !== null && (several || personal) && <Plate {...at} number={seat} />}
      <p class="status" role="status">
        {several && <b>{turn(at)}</b>}
        <span>{said || (room.hasLog && session.log.value.at(-1))}</span>
      </p>
      {question && <QuestionBar {...at} question={question} />}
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
        {again && <PlayAgain {...at} />}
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
