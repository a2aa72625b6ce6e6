// The page sends only listed moves, so it has to ask why any other is not allowed.

import type { Spot } from "../protocol";
import type { Target } from "../scene";
import type { Session } from "../session";

/** With no target, the card could not be picked up. The session shows the answer. */
export function explainRefusal(session: Session, [stack, index]: Spot, target?: Target): void {
  if (session.seat === null || index < 0 || target?.stack === stack) return;
  const seen = session.current.version;
  session.request({ type: "why", card: { stack, index }, onto: target && placeOf(target), seen });
}

function placeOf({ stack, index, seat }: Target) {
  if (!stack) return seat === undefined ? undefined : { seat };
  return index === undefined ? stack : { stack, index };
}
