// Small scenes for the unit tests.
import type { ChoiceInfo, SpreadInfo } from "./protocol";
import type { Card, Scene, Stacks } from "./scene";

export const PILE: SpreadInfo = { gravity: "center", size: [1, 1], step: [0, 0] };
export const COLUMN: SpreadInfo = { gravity: "north", size: [1, 3], step: [0.1, 0.25] };
export const ROW: SpreadInfo = { gravity: "west", size: [4, 1], step: [0, 1.04] };

/** Face-up cards with these ids. */
export const cards = (...ids: number[]): Card[] =>
  ids.map((id) => ({ id, picture: `${id}.svg`, label: `card ${id}` }));

export const manyCards = (count: number) => cards(...Array(count).keys());

export const stack = (fields: Partial<Stacks[string]> = {}): Stacks[string] => ({
  ...{ title: "", owner: null, private: false, at: [0, 0], spread: PILE, look: {} },
  ...{ cards: [], label: "", lit: false, lifts: [], doubleClick: false },
  ...fields,
});

export const scene = (stacks: Stacks, choices: ChoiceInfo[] = []): Scene => ({
  ...{ version: 1, cardSize: [63, 88], widgets: [], waitingFor: [], moveCount: 0 },
  ...{ canUndo: false, canRedo: false, result: null, seed: null },
  ...{ question: null, menus: null, tray: null, dice: null, surface: null, stacks, choices },
});
