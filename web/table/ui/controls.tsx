// The tray, the dice, and the buttons of the table's own menu.

import { Ellipsis } from "lucide-preact";
import type { Box } from "../board/geometry";
import { pipStyles } from "../dice";
import type { ActionInfo, DiceInfo, TrayInfo } from "../protocol";
import type { TableProps } from "./parts";

export function within(felt: HTMLElement, event: Event): Box {
  const { x, y, width, height } = (event.currentTarget as Element).getBoundingClientRect();
  const origin = felt.getBoundingClientRect();
  return { x: x - origin.x, y: y - origin.y, width, height };
}

function Buttons({
  player,
  actions,
  last,
}: TableProps & { actions: ActionInfo[]; last?: boolean }) {
  return actions.map((action) => (
    <button
      key={action.label}
      type="button"
      class={last && action === actions.at(-1) ? "primary" : ""}
      onClick={() => player.menus.choose(action)}
    >
      {action.label}
    </button>
  ));
}

async function saveSetup(session: TableProps["session"]): Promise<void> {
  const answer = await session.request({ type: "setup" });
  if (answer.type !== "done") return;
  const left = answer.unsaved?.join("; ");
  const rest = left ? `, but for ${left}` : "";
  session.notify(`Saved in cardloom.toml. New games will open like this${rest}.`);
}

export function MenuButtons({ felt, ...at }: TableProps & { felt: HTMLElement }) {
  const { menus } = at.scene;
  if (!menus) return null;
  const more = (event: Event) => {
    const save = {
      label: "Save as the opening setup",
      run: () => at.player.queue.run(() => saveSetup(at.session)),
    };
    const forCard = at.room.you.host && at.scene.surface ? [save] : [];
    at.player.menus.shown.value = { near: within(felt, event), forCard, forStack: menus.table };
  };
  return (
    <>
      <Buttons {...at} actions={menus.buttons} />
      <button type="button" aria-haspopup="menu" onClick={more}>
        <Ellipsis size={16} /> More
      </button>
    </>
  );
}

export function TrayPanel({
  tray,
  felt,
  ...at
}: TableProps & { tray: TrayInfo; felt: HTMLElement }) {
  return (
    <section class="tray" aria-label={tray.title}>
      <div role="status">
        <h2>{tray.title}</h2>
        <p>{tray.text}</p>
      </div>
      <ul class={tray.exhibits.length > 3 ? "many" : ""}>
        {tray.exhibits.map((item, index) => {
          const { card, caption, spot } = item;
          const picture = <img src={card.picture} alt={card.label} loading="lazy" />;
          const open = (event: Event) => at.player.menus.openInTray(item, within(felt, event));
          return (
            <li key={index}>
              {spot ? (
                <button type="button" class="quiet" aria-haspopup="menu" onClick={open}>
                  {picture}
                </button>
              ) : (
                picture
              )}
              {caption}
            </li>
          );
        })}
      </ul>
      <div class="choices">
        <Buttons {...at} actions={tray.buttons} last />
      </div>
    </section>
  );
}

export function DiceRow({ values, sides, rolls }: DiceInfo) {
  return (
    <div class="dice" role="img" aria-label={`Rolled ${values.join(", ")}`} key={rolls}>
      {values.map((value, index) => (
        <span key={index}>
          {sides === 6 ? (
            pipStyles(value).map((style) => <i key={style} style={style} />)
          ) : (
            <b>{value}</b>
          )}
        </span>
      ))}
    </div>
  );
}
