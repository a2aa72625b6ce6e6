// Where shapes are on the card. Lengths are mm from its top left.
import type { LayerInfo, Point, ShapeGeometry } from "../../protocol";

export type Matrix = ShapeGeometry["matrix"];
/** The least and the most of x, then of y. */
export type Bounds = [[number, number], [number, number]];
export type Axis = 0 | 1;
export type Shape = LayerInfo & { shape: ShapeGeometry };

export const isShape = (layer: LayerInfo): layer is Shape => !!layer.shape;
export const isInside = (id: string, outer: string) => id.startsWith(`${outer}/`);
export const isWithin = (id: string, outers: readonly string[]) =>
  outers.some((outer) => id === outer || isInside(id, outer));
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];
export const translation = ([x, y]: Point): Matrix => [1, 0, 0, 1, x, y];

export function apply([a, b, c, d, e, f]: Matrix, [x, y]: Point): Point {
  return [a * x + c * y + e, b * x + d * y + f];
}

/** Each transform in turn. */
export function chain(...steps: Matrix[]): Matrix {
  return steps.reduce(([a, b, c, d, e, f], [A, B, C, D, E, F]) => [
    a * A + b * C,
    a * B + b * D,
    c * A + d * C,
    c * B + d * D,
    e * A + f * C + E,
    e * B + f * D + F,
  ]);
}

export function inverse([a, b, c, d, e, f]: Matrix): Matrix {
  const area = a * d - b * c;
  return [d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area];
}

export function rotation(degrees: number, about: Point): Matrix {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return chain(translation(minus([0, 0], about)), [cos, sin, -sin, cos, ...about]);
}

export function isUpright({ matrix: [a, b, c, d] }: ShapeGeometry): boolean {
  return Math.min(Math.abs(b) + Math.abs(c), Math.abs(a) + Math.abs(d)) < 1e-6;
}

/** A point of a shape's box, given as shares of the way across and down it. */
export function pointOf({ matrix, box: [x, y, width, height] }: ShapeGeometry, [u, v]: Point) {
  return apply(matrix, [x + u * width, y + v * height]);
}

export function corners(shape: ShapeGeometry): Point[] {
  return [0, 1, 2, 3].map((at) => pointOf(shape, [at === 1 || at === 2 ? 1 : 0, at >> 1]));
}

export function boundsOf(points: Point[]): Bounds {
  const range = (axis: Axis): [number, number] => {
    const values = points.map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  };
  return [range(0), range(1)];
}

export const shapeBounds = (shapes: Shape[]) =>
  boundsOf(shapes.flatMap(({ shape }) => corners(shape)));

/** The outermost shapes that these layers are or hold. */
export function shapesOf(layers: LayerInfo[], ids: readonly string[]): Shape[] {
  const found: Shape[] = [];
  for (const layer of layers.filter(isShape)) {
    const isHeld = isInside(layer.id, found.at(-1)?.id ?? "none");
    if (isWithin(layer.id, ids) && !isHeld) found.push(layer);
  }
  return found;
}

/** The shapes at a point, front first. `slack` is how near a thin one must be. */
export function shapesAt(layers: LayerInfo[], at: Point, slack: number): Shape[] {
  const shapes = layers.filter(isShape);
  const clipped = shapes.filter(({ shape }) => shape.clips && !covers(shape, at, 0, "box"));
  return shapes
    .filter(({ shape }) => covers(shape, at, slack))
    .filter(({ id }) => !clipped.some((group) => isInside(id, group.id)))
    .reverse();
}

export function covers(shape: ShapeGeometry, at: Point, slack: number, hit = shape.hit): boolean {
  const [x, y] = apply(inverse(shape.matrix), at);
  const [left, top, width, height] = shape.box;
  const near = slack / Math.hypot(shape.matrix[0], shape.matrix[1]);
  if (hit === "none") return false;
  if (hit === "line") {
    const [toX, toY] = shape.ends[1] ?? [0, 0];
    const along = Math.min(Math.max((x * toX + y * toY) / (toX ** 2 + toY ** 2 || 1), 0), 1);
    return Math.hypot(x - along * toX, y - along * toY) <= near;
  }
  const depth =
    hit === "oval" || hit === "ring"
      ? ((1 - Math.hypot((2 * (x - left)) / width - 1, (2 * (y - top)) / height - 1)) *
          Math.min(width, height)) /
        2
      : Math.min(x - left, left + width - x, y - top, top + height - y);
  if (hit === "edge" || hit === "ring") return Math.abs(depth) <= near;
  return depth >= (Math.min(width, height) < 2 * near ? -near : 0);
}
