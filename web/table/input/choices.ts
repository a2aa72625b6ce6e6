// Questions about the moves that the server has listed. The page knows no rules of its own.
import { type Aim, FELT } from "../board/board";
import type { Choice, Scene, Spot } from "../protocol";

const same = (a: Spot | string | undefined, b: Spot) =>
  Array.isArray(a) && a[0] === b[0] && a[1] === b[1];

export const stackOf = (target: Spot | string) => (Array.isArray(target) ? target[0] : target);

/** The choices that start with this card, whether or not they take it anywhere. */
export function startingAt(scene: Scene, spot: Spot): Choice[] {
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
export function drops(scene: Scene, spot: Spot, aims: Aim[]): Choice[] {
  const choices = startingAt(scene, spot);
  const taken = aims.map((aim) => (aim === FELT ? thrown(choices) : endingAt(choices, aim)));
  return taken.find((found) => found.length) ?? [];
}

/** A card of the game's own moves needs no aim if there is only one place for it. */
function thrown(choices: Choice[]): Choice[] {
  const places = new Set(choices.map(({ to }) => JSON.stringify(to)));
  return places.size === 1 ? choices.filter(({ move }) => move.kind !== "drag") : [];
}

/** The choices that need only a click here. */
export function clicks(scene: Scene, aim: Aim): Choice[] {
  const own = aim.index === undefined ? [] : startingAt(scene, [aim.stack, aim.index]);
  const alone = own.filter((choice) => choice.to === undefined);
  if (alone.length) return alone;
  return endingAt(
    scene.choices.filter((choice) => !choice.from),
    aim,
  );
}

/** A card that is aimed at comes before its stack. The bare part of a stack stands for its cards. */
function endingAt(choices: Choice[], { stack, index }: Aim): Choice[] {
  const here = choices.filter(({ to }) => to !== undefined && stackOf(to) === stack);
  const onCard = here.filter(({ to }) => same(to, [stack, index ?? -1]));
  const onStack = here.filter(({ to }) => to === stack);
  if (onCard.length) return onCard;
  return onStack.length || index !== undefined ? onStack : here;
}
