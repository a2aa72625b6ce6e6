// Queries on the moves that the server has listed. The page knows no rules of its own.

import type { AnswerInfo, ChoiceInfo, Spot } from "../protocol";
import { BACKGROUND, type Scene, type Target } from "../scene";

type End = ChoiceInfo["to"];

export const same = (a: End, b: Spot) => Array.isArray(a) && a[0] === b[0] && a[1] === b[1];

/** Empty for a player. */
export const stackOf = (end: End) =>
  Array.isArray(end) ? end[0] : typeof end === "string" ? end : "";

export const seatOf = (end: End) =>
  typeof end === "object" && "seat" in end ? end.seat : undefined;

/** The option of the open question that a click here picks or takes back. */
export function answerAt(scene: Scene, targets: Target[]): AnswerInfo | undefined {
  const answers = scene.question?.answers ?? [];
  return targets.flatMap((target) =>
    endingAt(answers, { ...target, index: target.index ?? -1 }),
  )[0];
}

/** What marks a pick: its number, if the order matters. */
export function pickMark(scene: Scene, { picked }: AnswerInfo): string {
  return !picked ? "" : scene.question?.ordered ? `${picked}` : "✓";
}

/** The choices that start with this card, whether or not they take it anywhere. */
export function startingAt(scene: Scene, spot: Spot): ChoiceInfo[] {
  return scene.choices.filter((choice) => same(choice.from, spot));
}

/** How many cards a press on this one picks up, or 0. */
export function lifted(scene: Scene, spot: Spot): number {
  const stack = scene.stacks[spot[0]];
  const above = (stack?.cards.length ?? 0) - spot[1];
  if (stack?.lifts.includes(above)) return above;
  return Math.max(0, ...startingAt(scene, spot).map((choice) => choice.count ?? 1));
}

/** The choices that take a card to the first of these places to accept it. */
export function drops(scene: Scene, spot: Spot, targets: Target[]): ChoiceInfo[] {
  const choices = startingAt(scene, spot);
  const taken = targets.map((target) =>
    target === BACKGROUND ? untargeted(choices) : endingAt(choices, target),
  );
  return taken.find((found) => found.length) ?? [];
}

/** A card of the game's own moves needs no target if there is only one place for it. */
function untargeted(choices: ChoiceInfo[]): ChoiceInfo[] {
  const places = new Set(choices.map(({ to }) => JSON.stringify(to)));
  return places.size === 1 ? choices.filter(({ move }) => move.kind !== "drag") : [];
}

/** The choices that need only a click here. */
export function clicks(scene: Scene, target: Target): ChoiceInfo[] {
  const own = target.index === undefined ? [] : startingAt(scene, [target.stack, target.index]);
  const alone = own.filter((choice) => choice.to === undefined);
  if (alone.length) return alone;
  return endingAt(
    scene.choices.filter((choice) => !choice.from),
    target,
  );
}

/** A card that is pointed at comes before its stack. The bare part of a stack stands for its cards. */
function endingAt<T extends { to?: End }>(choices: T[], { stack, index, seat }: Target): T[] {
  if (!stack) return choices.filter(({ to }) => seat !== undefined && seatOf(to) === seat);
  const here = choices.filter(({ to }) => stackOf(to) === stack);
  const onCard = here.filter(({ to }) => same(to, [stack, index ?? -1]));
  const onStack = here.filter(({ to }) => to === stack);
  if (onCard.length) return onCard;
  return onStack.length || index !== undefined ? onStack : here;
}
