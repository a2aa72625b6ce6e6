// What keys, buttons and drops do to the selection.
import type { LayerInfo, Point } from "../../protocol";
import { type Card, chosenCard, goTo, preference } from "../../state";
import {
  type Axis,
  type Bounds,
  chain,
  isShape,
  isWithin,
  type Matrix,
  shapeBounds,
  shapesOf,
  translation,
} from "./geometry";
import {
  card,
  type Expected,
  layers,
  perform,
  refuse,
  scene,
  select,
  selected,
  selectedShapes,
  whenReady,
} from "./session";
import { aligned, roundNumber, spaced } from "./snapping";

const GRID_MM = 3;
const STEP_MM = 0.3;

export const snapping = preference("snapping", true);

/** The grid's spacing and a nudge's length along an axis, as round numbers of the script's units. */
export function spacing(axis: Axis): { grid: number; step: number } {
  const unit = scene.value?.unit[axis] ?? 1;
  return { grid: roundNumber(GRID_MM / unit) * unit, step: roundNumber(STEP_MM / unit) * unit };
}

/** Where shapes, and all that is in them, would be after each has its transform. */
export function transformed(from: LayerInfo[], changes: [id: string, Matrix][]): Expected {
  return new Map(
    changes.flatMap(([outer, change]) =>
      from
        .filter(isShape)
        .filter(({ id }) => isWithin(id, [outer]))
        .map(({ id, shape }) => [id, { ...shape, matrix: chain(shape.matrix, change) }] as const),
    ),
  );
}

export function moving(from: LayerInfo[], moves: [id: string, Point][]) {
  const changes = moves.map(([id, by]): [string, Matrix] => [id, translation(by)]);
  return [{ type: "move", by: Object.fromEntries(moves) }, transformed(from, changes)] as const;
}

/** Run a command on the selection, once it is known, if there is one. */
function onSelection<Given extends unknown[]>(command: (...given: Given) => unknown) {
  return (...given: Given) => whenReady(() => selected.value.length && command(...given));
}

export const nudge = onSelection((across: number, down: number) => {
  const by: Point = [across * spacing(0).step, down * spacing(1).step];
  const moves = selectedShapes.value.map(({ id }): [string, Point] => [id, by]);
  return perform(...moving(layers.value, moves));
});

/** Move each selected layer as a whole. */
function arrange(plan: (boxes: Bounds[]) => Point[]): void {
  const parts = selected.value.map((id) => shapesOf(layers.value, [id])).filter((s) => s.length);
  const moves = plan(parts.map(shapeBounds)).flatMap((by, at) =>
    (parts[at] ?? []).map(({ id }): [string, Point] => [id, by]),
  );
  void perform(...moving(layers.value, moves));
}

/** Several layers line up with each other, and one with the card's safe line or its middle. */
export const align = onSelection((axis: Axis, share: number) => {
  const { width = 0, height = 0, safe = 0 } = card.value?.deck ?? {};
  const safeArea: Bounds = [
    [safe, width - safe],
    [safe, height - safe],
  ];
  const frame = selected.value.length > 1 ? shapeBounds(selectedShapes.value) : safeArea;
  arrange((boxes) => aligned(boxes, frame, axis, share));
});

export const space = onSelection((axis: Axis) => arrange((boxes) => spaced(boxes, axis)));
export const duplicate = onSelection(() => perform({ type: "duplicate", ids: selected.value }));
export const group = onSelection((kind: "Group" | "Row" | "Column") =>
  perform({ type: "group", ids: selected.value, kind }),
);
export const remove = onSelection(() => {
  // The focus may be on the layer that goes, and keys must still reach the canvas.
  focusCanvas();
  return perform({ type: "delete", ids: selected.value });
});

/** Swap the selected layer with its neighbour in front (1) or behind (-1). */
export const restack = onSelection((way: 1 | -1) => {
  if (selected.value.length > 1) return refuse("choose one layer to move forward or back");
  const find = (id?: string) => layers.value.find((each) => each.id === id);
  const sibling = (id: string, step: number) =>
    find(id.replace(/\d+$/, (index) => `${Number(index) + step}`));
  let layer = find(selected.value[0]);
  // The only shape of a folder takes the folder with it.
  while (layer && !sibling(layer.id, 1) && !sibling(layer.id, -1)) layer = find(layer.parent);
  const target = layer && sibling(layer.id, way);
  if (!layer || !target) {
    const within = find(layer?.parent)?.name;
    return refuse(`it is already at the ${way > 0 ? "front" : "back"} of ${within ?? "the card"}`);
  }
  return perform({ type: "reorder", id: layer.id, target: target.id, in_front: way > 0 });
});

export function selectAll(): void {
  whenReady(() => select(layers.value.filter(({ parent }) => !parent).map(({ id }) => id)));
}

/** Show a layer's line in the script and its cell in the sheet. */
export function reveal({ span, column }: LayerInfo): void {
  const shown = card.value;
  goTo({
    span,
    cell: shown && column ? { sheet: shown.deck.sheet, row: shown.row, column } : null,
  });
}

export function showCard(next: Card | undefined): void {
  if (!next) return;
  chosenCard.value = next.index;
  goTo({ span: null, cell: { sheet: next.deck.sheet, row: next.row, column: "" } });
}

/** Add a shape, in the middle of the card unless a place is given. */
export function add(what: { kind?: string; content?: string; column?: string }, at?: Point): void {
  whenReady(() => {
    const { width = 0, height = 0 } = card.value?.deck ?? {};
    const place = at ?? [width / 2, height / 2];
    const { kind = "", content = "", column = "" } = what;
    void perform({ type: "add", kind, content, column, at: place, on_dark: isDarkAt(place) });
  });
  focusCanvas();
}

export function focusCanvas(): void {
  document.querySelector<HTMLElement>("[data-canvas]")?.focus({ preventScroll: true });
}

function isDarkAt([x, y]: Point): boolean {
  const canvas = document.querySelector<HTMLCanvasElement>("[data-canvas] .artboard canvas");
  const deck = card.value?.deck;
  if (!canvas?.width || !deck) return false;
  const [left, top] = [(x / deck.width) * canvas.width, (y / deck.height) * canvas.height];
  const pixel = canvas.getContext("2d")?.getImageData(left, top, 1, 1).data ?? [];
  const [red = 255, green = 255, blue = 255, alpha = 0] = pixel;
  return alpha > 0 && 0.3 * red + 0.59 * green + 0.11 * blue < 128;
}
