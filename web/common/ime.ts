const IME_KEY_CODE = 229;

/** Whether an input method, as for Japanese, has taken this key. */
export function isImeKey(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === IME_KEY_CODE;
}

/**
 * Safari sends the Enter that confirms a composition, or the Escape that cancels it, after
 * `compositionend`. Keep it from every field, form and dialog of the page.
 */
export function ignoreLateImeKeys(): void {
  const ignore = (event: KeyboardEvent) => {
    if (isImeKey(event) && !event.isComposing && ["Enter", "Escape"].includes(event.key)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  addEventListener("keydown", ignore, { capture: true });
}
