// Context menus, and the forms that some of their items open.

import { useSignal } from "@preact/signals";
import { ChevronLeft, ChevronRight } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../../common/dom";
import { shortcutKey } from "../../common/shortcuts";
import type { ContextMenu, MenuAction, Subject } from "../input/menus";
import type { ActionInfo, FormField, Value } from "../protocol";
import { isHidden } from "../scene";
import { NoteList } from "./notes";
import { Dialog, submitted, type TableProps } from "./parts";

const EDGE = 10;
const PREVIEW_MS = 160;
const LONG_TEXT = 100;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

export function ActionMenu({
  player,
  scene,
  menu,
  felt,
}: TableProps & { menu: ContextMenu; felt: HTMLElement }) {
  const { menus } = player;
  const { subject, near } = menu;
  const inner = useSignal<{ action: MenuAction; subject?: Subject }>();
  const panel = useRef<HTMLDivElement>(null);
  // The click that ends the tap which opened the menu must not choose from it.
  const pressed = useRef(false);
  const items = () => [...(panel.current?.querySelectorAll("button") ?? [])];
  useLayoutEffect(() => {
    const before = document.activeElement as HTMLElement | null;
    const { style, offsetWidth: width, offsetHeight: height } = panel.current as HTMLElement;
    const [across, down] = [felt.clientWidth - width - EDGE, felt.clientHeight - height - EDGE];
    const right = near.x + near.width + EDGE;
    style.setProperty(
      "--x",
      `${clamp(right > across ? near.x - width - EDGE : right, EDGE, across)}px`,
    );
    style.setProperty("--y", `${clamp(near.y + (near.height - height) / 2, EDGE, down)}px`);
    style.minHeight = `${height}px`;
    // On some systems the right click that opened it ends here.
    const backdrop = panel.current?.parentElement;
    backdrop?.addEventListener("contextmenu", (event) => event.preventDefault());
    return () => before?.focus();
  }, []);
  useLayoutEffect(() => items()[inner.value ? 1 : 0]?.focus(), [inner.value]);
  const close = () => {
    menus.shown.value = undefined;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const all = items();
    const step = STEPS[event.key];
    if (step) all.at((all.indexOf(event.target as HTMLButtonElement) + step) % all.length)?.focus();
    else if (event.key === "Escape") close();
    else if (event.key === "ArrowLeft") inner.value = undefined;
    else if (event.ctrlKey || event.metaKey || event.altKey) return;
    else {
      const wanted = event.key === "ArrowRight" ? ":focus[aria-haspopup]" : undefined;
      const keyed = all.find((each) =>
        wanted ? each.matches(wanted) : each.dataset.key === shortcutKey(event),
      );
      if (!keyed) return;
      keyed.click();
    }
    event.preventDefault();
    event.stopPropagation();
  };
  const item = (action: MenuAction, act: () => void) => (
    <button
      key={action.label}
      type="button"
      role="menuitem"
      class="quiet"
      aria-haspopup={action.more && "menu"}
      data-key={action.key}
      onClick={(event) => (pressed.current || !event.detail) && act()}
    >
      {action.label + (action.fields ? "…" : "")}
      {action.more && <ChevronRight size={15} />}
    </button>
  );
  const list = (actions: MenuAction[], about?: Subject) =>
    actions.map((action) =>
      item(action, () => {
        if (action.more) inner.value = { action, subject: about };
        else menus.choose(action, about);
      }),
    );
  const seen = subject && !isHidden(subject.card) ? subject.card : undefined;
  const shape = scene.surface?.shapes[seen?.shape ?? 0];
  const forCard = [
    ...list(menu.forCard, subject),
    seen && item({ label: "Pin a note", key: "n", fields: [] }, () => menus.writeNote(subject)),
  ];
  const groups = seen ? [forCard, list(menu.forStack)] : [list(menu.forStack), forCard];
  return (
    <div
      class="backdrop"
      onPointerDown={(event) => {
        pressed.current = true;
        if (event.target === event.currentTarget) close();
      }}
    >
      <div class="menu with-card" ref={panel}>
        {seen && (
          <figure>
            <img
              src={seen.picture}
              alt={seen.label}
              style={shape && { aspectRatio: shape.size.join("/") }}
            />
            <NoteList notes={seen.notes} />
          </figure>
        )}
        <div role="menu" onKeyDown={onKeyDown}>
          {inner.value ? (
            <>
              <button type="button" class="quiet back" onClick={() => (inner.value = undefined)}>
                <ChevronLeft size={15} /> {inner.value.action.label}
              </button>
              {list(inner.value.action.more ?? [], inner.value.subject)}
            </>
          ) : (
            groups.map((group, n) => group.some(Boolean) && <section key={n}>{group}</section>)
          )}
        </div>
      </div>
    </div>
  );
}

export function ActionForm(props: TableProps & { action: ActionInfo; subject?: Subject }) {
  const { session, player, action, subject } = props;
  const fields = action.fields ?? [];
  // The form for a card that exists starts from its words, which come with the first preview.
  const usual = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
  const values = useSignal<Record<string, Value>>(action.preview && subject ? {} : usual);
  const [picture, refusal] = [useSignal<string>(), useSignal("")];
  const close = () => {
    player.menus.form.value = undefined;
  };
  const ask = async (type: "move" | "preview") => {
    const { kind = "", ...rest } = action.move ?? {};
    const args = { ...action.move?.args, ...values.value };
    const move = player.menus.withCard({ kind, ...rest, args }, subject);
    const seen = session.scene.value?.version ?? 0;
    const answer = move && (await session.request({ type, move, seen }, { quiet: true }));
    refusal.value = answer?.type === "done" ? "" : (answer?.reason ?? "That card has moved.");
    return answer?.type === "done" ? answer : undefined;
  };
  useEffect(() => {
    if (!action.preview) return;
    const show = async () => {
      const preview = (await ask("preview"))?.preview;
      if (!preview) return;
      if (!Object.keys(values.value).length) values.value = preview.values;
      const image = Object.assign(new Image(), { src: preview.picture });
      image.onload = () => (picture.value = preview.picture);
    };
    const timer = setTimeout(show, picture.value ? PREVIEW_MS : 0);
    return () => clearTimeout(timer);
  }, [values.value]);
  const set = (name: string) => (value: Value) => {
    values.value = { ...values.value, [name]: value };
  };
  return (
    <Dialog title={action.label} close={close}>
      <form
        class={action.preview ? "asking drafting" : "asking"}
        onSubmit={submitted(async () => (await ask("move")) && close())}
      >
        {action.preview && (
          <figure>{picture.value && <img src={picture.value} alt="Preview of the card" />}</figure>
        )}
        <div>
          {fields.map((field) => (
            <Input
              key={field.name}
              {...field}
              value={values.value[field.name] ?? ""}
              set={set(field.name)}
            />
          ))}
          <p class="refusal" role="alert">
            {refusal}
          </p>
          <div class="choices">
            <button type="button" onClick={close}>
              Cancel
            </button>
            <button type="submit" class="primary">
              {action.preview ? "Put it to the vote" : action.label}
            </button>
          </div>
        </div>
      </form>
    </Dialog>
  );
}

function Input(props: Omit<FormField, "value"> & { value: Value; set(value: Value): void }) {
  const { label, value, least, most, choices, set } = props;
  const typed = (event: Event) => set((event.target as HTMLInputElement).value);
  let control = <input value={`${value}`} maxLength={most} autocomplete="off" onInput={typed} />;
  if (choices.length) {
    const pick = (index: number) => set(choices[index]?.[0] ?? value);
    control = (
      <select value={`${value}`} onChange={(event) => pick(event.currentTarget.selectedIndex)}>
        {choices.map(([each, words]) => (
          <option key={each} value={each}>
            {words}
          </option>
        ))}
      </select>
    );
  } else if (typeof value === "number") {
    const entered = (number: number) => Number.isNaN(number) || set(number);
    control = (
      <input
        type="number"
        required
        min={least}
        max={most}
        defaultValue={`${value}`}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => entered(event.currentTarget.valueAsNumber)}
      />
    );
  } else if (most > LONG_TEXT) {
    control = <textarea rows={5} value={`${value}`} maxLength={most} onInput={typed} />;
  }
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: `control` is one
    <label>
      <span>{label}</span>
      {control}
    </label>
  );
}
