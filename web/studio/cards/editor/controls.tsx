// The control for each kind of property.
import { useSignal } from "@preact/signals";
import {
  AlignVerticalJustifyCenter,
  AlignVerticalJustifyEnd,
  AlignVerticalJustifyStart,
  ChevronDown,
  type LucideIcon,
  TextAlignCenter,
  TextAlignEnd,
  TextAlignJustify,
  TextAlignStart,
  X,
} from "lucide-preact";
import type { PropertyState } from "../../protocol";
import { iconAddress } from "../../server";
import { project } from "../../state";
import { IconButton } from "../../widgets";
import { fontAddress, togglePicker } from "./picker";

type Value = string | number | boolean;
export interface ControlProps {
  property: PropertyState;
  label: string;
  set(value: Value): Promise<void>;
  /** Shows a value on the card without keeping it. */
  show(value: Value): void;
  /** Ends what `show` began, and keeps nothing. */
  cancel(): void;
}

const ACROSS = {
  left: TextAlignStart,
  middle: TextAlignCenter,
  right: TextAlignEnd,
  justify: TextAlignJustify,
};
const DOWN = {
  top: AlignVerticalJustifyStart,
  middle: AlignVerticalJustifyCenter,
  bottom: AlignVerticalJustifyEnd,
};

export const spaced = (word: string) => word.replaceAll("_", " ");

/** An input's attributes. What is typed stays, whatever arrives, until it has been acted on. */
export function useField(
  value: string,
  commit: (text: string) => Promise<void> | void,
  { show, cancel }: { show?(text: string): void; cancel?(): void } = {},
) {
  const typed = useSignal<string | null>(null);
  const sent = useSignal<string | null>(null);
  type Input = { currentTarget: HTMLInputElement | HTMLTextAreaElement };
  async function finish() {
    const text = typed.value;
    if (text === null) return;
    typed.value = null;
    if (text === (sent.value ?? value)) return cancel?.();
    sent.value = text;
    await commit(text);
    if (sent.value === text) sent.value = null;
  }
  return {
    value: typed.value ?? sent.value ?? value,
    onInput({ currentTarget }: Input) {
      typed.value = currentTarget.value;
      show?.(currentTarget.value);
    },
    onChange: finish,
    onBlur: finish,
    onKeyDown(event: KeyboardEvent) {
      if (event.key === "Escape") {
        typed.value = null;
        cancel?.();
      } else if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
        event.preventDefault();
        void finish();
      }
    },
  };
}

function NumberControl({ property, label, set }: ControlProps) {
  const { value, step, unit, measure } = property;
  const field = useField(`${value ?? ""}`, (text) => {
    if (text.trim()) return set(Number(text));
  });
  // With no fixed step, the browser accepts any decimals; the arrows then step from here.
  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!way) return field.onKeyDown(event);
    event.preventDefault();
    const next = Number(field.value) + way * step * (event.shiftKey ? 10 : 1);
    event.currentTarget.value = `${Number(next.toFixed(4))}`;
    field.onInput(event);
    void field.onChange();
  }
  return (
    <span class="number">
      <input
        type="number"
        step="any"
        aria-label={label}
        placeholder="auto"
        {...field}
        onKeyDown={onKeyDown}
      />
      <small>{unit || measure}</small>
    </span>
  );
}

function ShareControl({ property, label, set, show, cancel }: ControlProps) {
  const field = useField(`${property.value ?? 1}`, (text) => set(Number(text)), {
    show: (text) => show(Number(text)),
    cancel,
  });
  return (
    <>
      <input type="range" min={0} max={1} step={0.01} aria-label={label} {...field} />
      <output>{Math.round(100 * Number(field.value))}%</output>
    </>
  );
}

function ColorControl({ property, label, set, show, cancel }: ControlProps) {
  const color = `${property.value ?? ""}`;
  const picked = useField(color || "#fefefe", set, { show, cancel });
  const written = useField(color, (text) =>
    set(text.trim().replace(/^(?=[\da-f]{6}$)/i, "#") || "none"),
  );
  return (
    <>
      <input type="color" class={color ? "" : "none"} aria-label={`${label} picker`} {...picked} />
      <input aria-label={label} placeholder="none" spellcheck={false} {...written} />
      {property.can_be_none && color && (
        <IconButton icon={X} label={`No ${label.toLowerCase()}`} onClick={() => set("none")} />
      )}
    </>
  );
}

function SwitchControl({ property, label, set }: ControlProps) {
  const field = useField(`${property.value}`, (text) => set(text === "true"));
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={field.value === "true"}
      onChange={({ currentTarget }) => {
        currentTarget.value = `${currentTarget.checked}`;
        field.onInput({ currentTarget });
        void field.onChange();
      }}
    />
  );
}

function ChoiceControl({ property: { words, value, name }, label, set }: ControlProps) {
  const icons: Record<string, LucideIcon> | undefined = [ACROSS, DOWN].find((each) =>
    words.every((word) => word in each),
  );
  if (!icons && name !== "pivot") {
    return (
      <select aria-label={label} value={`${value}`} onChange={(e) => set(e.currentTarget.value)}>
        {words.map((word) => (
          <option value={word}>{spaced(word)}</option>
        ))}
      </select>
    );
  }
  return (
    <div class={icons ? "segments" : "pivots"} role="group" aria-label={label}>
      {words.map((word) => {
        const Icon = icons?.[word];
        return (
          <button
            type="button"
            title={spaced(word)}
            aria-label={spaced(word)}
            aria-pressed={word === value}
            onClick={() => set(word)}
          >
            {Icon && <Icon size={14} />}
          </button>
        );
      })}
    </div>
  );
}

function TextControl({ property, label, set, show, cancel }: ControlProps) {
  const field = useField(`${property.value ?? ""}`, set, { show, cancel });
  return <textarea rows={1} aria-label={label} {...field} />;
}

function PickedControl({ property, label, set }: ControlProps) {
  const kind = property.control as "font" | "picture" | "icon";
  const current = `${property.value ?? ""}`;
  const name = current.replace(/^(asset|icon):/, "");
  const picture = {
    font: fontAddress(current),
    icon: iconAddress(current),
    picture: project.value?.assets.find((each) => each.name === name)?.picture,
  }[kind];
  return (
    <button
      type="button"
      class={`picked ${kind}`}
      aria-label={`${label}: ${name || "none"}`}
      onClick={({ currentTarget: anchor }) =>
        togglePicker({ kind, anchor, current, words: property.words, pick: set })
      }
    >
      {picture && <img src={picture} alt="" />}
      {kind !== "font" && <span>{name || "Choose…"}</span>}
      <ChevronDown size={14} />
    </button>
  );
}

export const CONTROLS = {
  number: NumberControl,
  share: ShareControl,
  color: ColorControl,
  switch: SwitchControl,
  choice: ChoiceControl,
  text: TextControl,
  font: PickedControl,
  picture: PickedControl,
  icon: PickedControl,
};
