// A panel's button acts once for a double click, and the second click does not fall through the
// panel that the first one closed.

const DOUBLE_CLICK_MS = 500;
const SAME_PLACE = 4;
const ONCE = ":is(dialog, .ending, .vote) .choices button, [data-once]";

export function ignoreSecondClicks(): void {
  let first: { click: MouseEvent; button: Element } | undefined;
  const stop = (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  const onClick = (click: MouseEvent) => {
    if (first && click.detail > 1) return stop(click);
    const button = (click.target as Element).closest(ONCE);
    first = button && click.detail ? { click, button } : undefined;
  };
  // The table acts on presses, which the browser does not count.
  const onPress = (press: PointerEvent) => {
    if (!first || first.button.isConnected) return;
    const { x, y, timeStamp } = first.click;
    const isNear = Math.hypot(press.x - x, press.y - y) < SAME_PLACE;
    if (isNear && press.timeStamp - timeStamp < DOUBLE_CLICK_MS) stop(press);
  };
  addEventListener("click", onClick, { capture: true });
  addEventListener("pointerdown", onPress, { capture: true });
}
