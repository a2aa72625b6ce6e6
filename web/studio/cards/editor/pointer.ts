// Presses and drags on the canvas.
import { signal } from "@preact/signals";
import type { Point, ShapeGeometry } from "../../protocol";
import { call } from "../../server";
import { goTo, notify } from "../../state";
import { focusCanvas, moving, reveal, snapping, spacing, transformed } from "./commands";
import {
  type Axis,
  apply,
  type Bounds,
  boundsOf,
  covers,
  inverse,
  isShape,
  isUpright,
  isWithin,
  minus,
  plus,
  pointOf,
  rotation,
  type Shape,
  shapeBounds,
  shapesAt,
} from "./geometry";
import {
  abandon,
  card,
  type Expected,
  type Gesture,
  gesturesFromNow,
  layers,
  refuse,
  scene,
  select,
  selected,
  selectedShapes,
  side,
  whenReady,
} from "./session";
import { edgesOf, snap } from "./snapping";

/** What a press is on: a point of the selected shape's box, an end of a line, or the turning knob. */
export type Handle = { resize: Point } | { end: 0 | 1 } | "rotate";

type Keys = Pick<PointerEvent, "shiftKey" | "altKey" | "ctrlKey" | "metaKey">;
type Plan = (by: Point, keys: Keys) => readonly [Gesture, Expected];
interface Drag {
  move(by: Point, keys: Keys): void;
  drop(): void;
  click?(): void;
}

export const SLACK_PX = 4;
const SNAP_PX = 5;
const DRAG_FROM_PX = 3;
const MIN_SIDE_MM = 0.3;

/** The lines that the drag has snapped to, across and down. Null while nothing is dragged. */
export const snapLines = signal<(number | undefined)[] | null>(null);
export const marquee = signal<Bounds | null>(null);
export const readout = signal("");

/** A pointer's place on the card, in mm, and how many mm a pixel is. */
export function locate({ clientX, clientY }: MouseEvent): [Point, number] {
  const box = document.querySelector("[data-canvas] .artboard")?.getBoundingClientRect();
  const pixel = box && card.value ? card.value.deck.width / box.width : 1;
  return [[(clientX - (box?.x ?? 0)) * pixel, (clientY - (box?.y ?? 0)) * pixel], pixel];
}

/** Follow a press from now on, though the layers under it may not be known yet. */
export function press(down: PointerEvent, handle?: Handle): void {
  if (down.button || !down.isPrimary) return;
  down.preventDefault();
  down.stopPropagation();
  focusCanvas();
  const [start, pixel] = locate(down);
  const over = new AbortController();
  let drag: Drag | undefined;
  let last: [by: Point, Keys] | undefined;

  const follow = (event: PointerEvent) => {
    const by = minus(locate(event)[0], start);
    if (!event.isPrimary || (!last && Math.hypot(...by) < DRAG_FROM_PX * pixel)) return;
    last = [by, event];
    drag?.move(...last);
  };
  const end = (isKept: boolean) => {
    over.abort();
    const finish = () => {
      snapLines.value = marquee.value = null;
      readout.value = "";
      if (!isKept) abandon();
      else if (last) drag?.drop();
      else drag?.click?.();
    };
    if (drag) finish();
    else whenReady(finish);
  };
  const onKey = (event: KeyboardEvent) => {
    event.stopPropagation();
    if (event.key === "Escape") end(false);
  };
  addEventListener("pointermove", follow, over);
  addEventListener("pointerup", () => end(true), over);
  addEventListener("pointercancel", () => end(false), over);
  addEventListener("keydown", onKey, { signal: over.signal, capture: true });
  whenReady(() => {
    drag = begin(start, pixel, down, handle);
    if (last) drag.move(...last);
  });
}

function begin(at: Point, pixel: number, keys: Keys, handle?: Handle): Drag {
  const [only] = selectedShapes.value;
  if (scene.value?.locked) return locked(at, scene.value.locked);
  if (!handle || !only) return pressOnCard(at, pixel, keys);
  if (handle === "rotate") return transforming(turn(only, at));
  const snapper = snapperFor([only.id], pixel);
  return transforming(
    "end" in handle ? moveEnd(only, handle.end, snapper) : resize(only, handle.resize, snapper),
  );
}

/** A click still leads to the shape's line and cell. */
function locked([x, y]: Point, reason: string): Drag {
  const click = () =>
    call("shape_at", { card: card.value?.index ?? 0, side: side.value, x, y }).then(goTo, notify);
  return { move: () => refuse(reason), drop() {}, click };
}

function transforming(plan: Plan): Drag {
  const { tryOut, perform } = gesturesFromNow();
  let planned: ReturnType<Plan> | undefined;
  return {
    move(by, keys) {
      const before = JSON.stringify(planned?.[0]);
      planned = plan(by, keys);
      if (JSON.stringify(planned[0]) !== before) tryOut(...planned);
    },
    drop: () => planned && perform(...planned),
  };
}

/** A badge that a template draws in a group is dragged as one. A click still reaches its parts. */
function wholeOf(part: Shape): Shape {
  const around = layers.value.filter(({ id }) => id !== part.id && isWithin(part.id, [id]));
  const calls = around.filter(({ kind }) => kind === "Template");
  return (
    around.filter(isShape).find(({ id }) => calls.some((call) => isWithin(call.id, [id]))) ?? part
  );
}

function pressOnCard(at: Point, pixel: number, keys: Keys): Drag {
  const { width = 0, height = 0, bleed = 0 } = card.value?.deck ?? {};
  const isOnCard = Math.max(-at[0], -at[1], at[0] - width, at[1] - height) < bleed;
  const under = shapesAt(layers.value, at, SLACK_PX * pixel);
  const before = selected.value;
  const digs = keys.ctrlKey || keys.metaKey;
  const next = under.findIndex(({ id }) => before.includes(id)) + 1;
  const hit = under[digs ? next % under.length : 0];
  const choose = () => {
    select(hit ? [hit.id] : []);
    if (hit) reveal(hit);
  };
  if (keys.shiftKey) {
    const others = before.filter((id) => id !== hit?.id);
    const toggle = () => select(hit && !before.includes(hit.id) ? [...before, hit.id] : others);
    return { ...selecting(at, before), click: toggle };
  }
  // What is selected is dragged even from under another shape, unless that one is the smaller.
  const area = ({ shape: { box, matrix } }: Shape) =>
    Math.abs(box[2] * box[3] * (matrix[0] * matrix[3] - matrix[1] * matrix[2]));
  const isHeld = selectedShapes.value.some(
    (each) => covers(each.shape, at, 0, "box") && (!hit || area(each) < area(hit)),
  );
  if (digs || !(isHeld || (hit && isWithin(hit.id, before)))) {
    if (!hit || (!isOnCard && hit.shape.box[2] * hit.shape.matrix[0] >= width)) {
      return { ...selecting(at, []), click: () => select([]) };
    }
    select([(digs ? hit : wholeOf(hit)).id]);
  }
  const [first] = selectedShapes.value;
  const drag = transforming(move(snapperFor(selected.value, pixel)));
  const drop = () => {
    drag.drop();
    if (first) goTo({ span: first.span, cell: null });
  };
  return { move: drag.move, drop, click: choose };
}

/** A drag over empty ground selects the shapes that it encloses. */
function selecting(start: Point, kept: string[]): Drag {
  const enclosed = (area: Bounds) =>
    layers.value
      .filter(isShape)
      .filter((each) =>
        shapeBounds([each]).every(([least, most], axis) => {
          const [from, to] = area[axis as Axis];
          return from <= least && most <= to;
        }),
      )
      .map(({ id }) => id);
  return {
    move(by) {
      marquee.value = boundsOf([start, plus(start, by)]);
      const ids = [...new Set([...kept, ...enclosed(marquee.value)])];
      select(ids.filter((id) => !ids.some((outer) => outer !== id && isWithin(id, [outer]))));
    },
    drop() {},
  };
}

type Snapper = (edges: [number[], number[]], by: Point, keys: Keys) => Point;

/** Snaps to the card's edges, middle and safe line, to the other shapes, and to the grid. */
function snapperFor(ids: string[], pixel: number): Snapper {
  const { width = 0, height = 0, safe = 0 } = card.value?.deck ?? {};
  const others = layers.value
    .filter(isShape)
    .filter(({ id, shape }) => !isWithin(id, ids) && isUpright(shape))
    .filter(({ shape }) => shape.hit !== "none" && shape.hit !== "line")
    .map((each) => shapeBounds([each]));
  const along = (axis: Axis, size: number) => ({
    lines: [size / 2, safe, size - safe, 0, size, ...others.flatMap((box) => edgesOf(box[axis]))],
    reach: SNAP_PX * pixel,
    ...spacing(axis),
  });
  const [across, down] = [along(0, width), along(1, height)];
  return (edges, by, keys) => {
    if (keys.altKey || !snapping.value) {
      snapLines.value = null;
      return by;
    }
    const [x, y] = [snap(edges[0], by[0], across), snap(edges[1], by[1], down)];
    snapLines.value = [x.line, y.line];
    return [x.by, y.by];
  };
}

const inMm = (...lengths: number[]) => lengths.map((mm) => `${Number(mm.toFixed(1))}`);

function move(snapper: Snapper): Plan {
  const [from, shapes] = [layers.value, selectedShapes.value];
  const [across, down] = shapeBounds(shapes);
  return ([x, y], keys) => {
    const straight: Point = Math.abs(x) > Math.abs(y) ? [x, 0] : [0, y];
    const by = snapper([edgesOf(across), edgesOf(down)], keys.shiftKey ? straight : [x, y], keys);
    readout.value = `${inMm(across[0] + by[0], down[0] + by[1]).join(", ")} mm`;
    return moving(
      from,
      shapes.map(({ id }) => [id, by]),
    );
  };
}

function resize({ id, shape }: Shape, [u, v]: Point, snapper: Snapper): Plan {
  const [left, top, width, height] = shape.box;
  const [a, b, c, d] = shape.matrix;
  const [wide, high] = [width * Math.hypot(a, b), height * Math.hypot(c, d)];
  const held = pointOf(shape, [u, v]);
  const outward = minus(held, pointOf(shape, [0.5, 0.5]));
  const fixed: Point = [1 - u, 1 - v];
  return (by, keys) => {
    // An edge's handle moves along one axis only.
    const pull = by.map((each, axis) => (Math.abs(outward[axis as Axis]) < 1e-6 ? 0 : each));
    const step = isUpright(shape) ? snapper([[held[0]], [held[1]]], pull as Point, keys) : by;
    const [x, y] = apply(inverse(shape.matrix), plus(held, step));
    const factor = (share: number, reached: number, mm: number) =>
      share === 0.5 || !mm ? 1 : Math.max(share ? reached : 1 - reached, MIN_SIDE_MM / mm);
    let factors: Point = [factor(u, (x - left) / width, wide), factor(v, (y - top) / height, high)];
    if (shape.resize === "even" || (keys.shiftKey && u !== 0.5 && v !== 0.5)) {
      const even = (factors[0] * wide ** 2 + factors[1] * high ** 2) / (wide ** 2 + high ** 2 || 1);
      factors = [even || 1, even || 1];
    }
    const [newWidth, newHeight] = [width * factors[0], height * factors[1]];
    const box: ShapeGeometry["box"] = [
      left + fixed[0] * (width - newWidth),
      top + fixed[1] * (height - newHeight),
      newWidth,
      newHeight,
    ];
    readout.value = `${inMm(wide * factors[0], high * factors[1]).join(" × ")} mm`;
    return [{ type: "resize", id, factors, fixed }, new Map([[id, { ...shape, box }]])];
  };
}

function moveEnd({ id, shape }: Shape, end: 0 | 1, snapper: Snapper): Plan {
  const held = apply(shape.matrix, shape.ends[end] ?? [0, 0]);
  return (pull, keys) => {
    const by = snapper([[held[0]], [held[1]]], pull, keys);
    const ends = shape.ends.with(end, apply(inverse(shape.matrix), plus(held, by)));
    readout.value = `${inMm(...plus(held, by)).join(", ")} mm`;
    return [{ type: "end", id, end, by }, new Map([[id, { ...shape, ends }]])];
  };
}

function turn({ id, shape }: Shape, start: Point): Plan {
  const [from, middle] = [layers.value, pointOf(shape, [0.5, 0.5])];
  const bearing = (at: Point) => (Math.atan2(at[1] - middle[1], at[0] - middle[0]) * 180) / Math.PI;
  return (by, keys) => {
    const free = shape.rotate + bearing(plus(start, by)) - bearing(start);
    const nearest = (step: number) => Math.round(free / step) * step;
    const isDrawn = snapping.value && !keys.altKey && Math.abs(nearest(45) - free) < 3;
    const angle = nearest(keys.shiftKey ? 15 : isDrawn ? 45 : 1);
    const degrees = angle - shape.rotate;
    readout.value = `${((((angle + 180) % 360) + 360) % 360) - 180}°`;
    return [{ type: "rotate", id, degrees }, transformed(from, [[id, rotation(degrees, middle)]])];
  };
}
