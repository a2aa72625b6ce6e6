// Keys that come between asking to edit a text and the server saying which text that is.
import { element } from "../../../common/dom";
import { isImeKey } from "../../../common/ime";
import { focusCanvas } from "./commands";

/** A run of these stands for the unknown text, so that End and Home work, and Backspace spares it. */
const UNKNOWN = "\ufffc";
const UNKNOWN_LENGTH = 100;

export interface Typed {
  text: string;
  selection: [start: number, end: number];
  /** Enter, Escape or a press elsewhere has already ended the edit. */
  isFinished: boolean;
}

export function endsEditing(event: KeyboardEvent): boolean {
  const isEnter = event.key === "Enter" && !event.shiftKey && !event.altKey;
  return !isImeKey(event) && (isEnter || event.key === "Escape");
}

/** Take the keyboard now. The result gives it back, and tells what the keys make of `first`. */
export function holdTyping(): (first: string) => Typed {
  const field = element("textarea", { class: "early-typing", "aria-label": "Text" });
  const untouched = UNKNOWN.repeat(UNKNOWN_LENGTH);
  field.value = untouched;
  document.body.append(field);
  field.focus({ preventScroll: true });
  field.select();
  field.onkeydown = (event) => {
    if (!endsEditing(event)) return;
    event.preventDefault();
    if (event.key === "Escape") field.value = untouched;
    focusCanvas();
  };
  return (first) => {
    const filled = (end?: number) =>
      field.value
        .slice(0, end)
        .replace(UNKNOWN, () => first)
        .replaceAll(UNKNOWN, "");
    const typed: Typed = {
      text: filled(),
      selection: [filled(field.selectionStart).length, filled(field.selectionEnd).length],
      isFinished: document.activeElement !== field,
    };
    if (!typed.isFinished) focusCanvas();
    field.remove();
    return typed;
  };
}
