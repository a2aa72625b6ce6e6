// What is drawn over the card: outlines, handles and guides.
import { signal } from "@preact/signals";
import type { DeckInfo, Point, ShapeGeometry } from "../../protocol";
import { Guides } from "../card";
import { spacing } from "./commands";
import { apply, corners, isShape, minus, pointOf, shapeBounds } from "./geometry";
import { type Handle, marquee, press, readout, snapLines } from "./pointer";
import { checks, layers, note, selectedShapes, side } from "./session";

const HANDLE_PX = 8;
const GRIP_PX = matchMedia("(pointer: coarse)").matches ? 24 : 13;
const KNOB_PX = 22;
const CURSORS = ["ew", "nwse", "ns", "nesw"];
const HANDLES: Record<string, Point> = {
  top: [0.5, 0],
  right: [1, 0.5],
  bottom: [0.5, 1],
  left: [0, 0.5],
  "top left": [0, 0],
  "top right": [1, 0],
  "bottom right": [1, 1],
  "bottom left": [0, 1],
};

export const hovered = signal("");

/** `scale` is in pixels to the millimetre. */
export function Overlay(props: { deck: DeckInfo; scale: number; guides: boolean }) {
  const { deck, scale } = props;
  const { width, height } = deck;
  const chosen = selectedShapes.value;
  const shapes = layers.value.filter(isShape);
  const [x, y] = snapLines.value ?? [];
  const [across, down] = marquee.value ?? [];
  const isFaulty = (line: number, file: string) =>
    checks.value?.findings.some(({ layer }) => layer?.line === line && layer.file === file);
  return (
    <svg aria-hidden="true" class="overlay" viewBox={`0 0 ${width} ${height}`}>
      {snapLines.value && <path class="grid-lines" d={gridLines(width, height)} />}
      {(props.guides || snapLines.value) && <Guides deck={deck} side={side.value} />}
      {shapes.map(({ id, shape }) =>
        note.value?.also.includes(id) ? (
          <Outline key={id} class="also" shape={shape} />
        ) : (
          id === hovered.value &&
          !readout.value && <Outline key={id} class="hovered" shape={shape} />
        ),
      )}
      {chosen.map(({ id, shape, span }) => (
        <Outline
          key={id}
          class={isFaulty(span.line, span.file) ? "selected faulty" : "selected"}
          shape={shape}
        />
      ))}
      {x !== undefined && <path class="snap" d={`M${x} -4V${height + 4}`} />}
      {y !== undefined && <path class="snap" d={`M-4 ${y}H${width + 4}`} />}
      {across && down && (
        <path
          class="marquee"
          d={`M${across[0]} ${down[0]}H${across[1]}V${down[1]}H${across[0]}Z`}
        />
      )}
      {chosen.length === 1 && chosen[0] && <Handles shape={chosen[0].shape} pixel={1 / scale} />}
    </svg>
  );
}

/** The size, place or angle that a drag has reached, under the selection. */
export function Readout({ scale }: { scale: number }) {
  if (!readout.value || !selectedShapes.value.length) return null;
  const [[left, right], [, bottom]] = shapeBounds(selectedShapes.value);
  const translate = `calc(${((left + right) / 2) * scale}px - 50%) ${bottom * scale + 10}px`;
  return (
    <span class="readout" style={{ translate }}>
      {readout.value}
    </span>
  );
}

function gridLines(width: number, height: number): string {
  const marks = (size: number, step: number) =>
    Array.from({ length: Math.floor(size / step) }, (_, at) => (at + 1) * step);
  const upright = marks(width, spacing(0).grid).map((x) => `M${x} 0V${height}`);
  return [...upright, ...marks(height, spacing(1).grid).map((y) => `M0 ${y}H${width}`)].join("");
}

function Outline({ shape, class: names }: { shape: ShapeGeometry; class: string }) {
  const ends = shape.ends.map((end) => apply(shape.matrix, end));
  const points = (ends.length ? ends : corners(shape)).join(" ");
  return (
    <>
      <polygon class="halo" points={points} />
      <polygon class={names} points={points} />
    </>
  );
}

function Handles({ shape, pixel }: { shape: ShapeGeometry; pixel: number }) {
  const grip = (name: string, [x, y]: Point, handle: Handle, cursor: string) => (
    <g
      key={name}
      data-handle={name}
      transform={`translate(${x} ${y}) scale(${pixel})`}
      style={{ cursor }}
      onPointerDown={(event) => press(event, handle)}
    >
      <circle class="grip" r={GRIP_PX / 2} />
      <rect
        class="handle"
        x={-HANDLE_PX / 2}
        y={-HANDLE_PX / 2}
        width={HANDLE_PX}
        height={HANDLE_PX}
        rx={typeof handle === "object" && "resize" in handle ? 1.5 : HANDLE_PX}
      />
    </g>
  );
  if (shape.resize === "ends") {
    const ends = shape.ends.map((end) => apply(shape.matrix, end));
    return <>{ends.map((at, end) => grip(`end ${end}`, at, { end: end ? 1 : 0 }, "crosshair"))}</>;
  }
  const middle = pointOf(shape, [0.5, 0.5]);
  const pixels = (share: Point) =>
    (2 * Math.hypot(...minus(pointOf(shape, share), middle))) / pixel;
  const [wide, high] = [pixels([1, 0.5]), pixels([0.5, 1])];
  // On a small shape, handles must leave room to take hold of the shape itself.
  const isOffered = ([u, v]: Point) => {
    if (shape.resize === "width") return v === 0.5;
    if (shape.resize === "none") return false;
    if (u !== 0.5 && v !== 0.5) return Math.max(wide, high) > 1.6 * GRIP_PX || u + v === 2;
    const [along, between] = u === 0.5 ? [wide, high] : [high, wide];
    return shape.resize === "free" && along > 2 * GRIP_PX && between > 1.4 * GRIP_PX;
  };
  const cursor = (at: Point) => {
    const [x, y] = minus(at, middle);
    return `${CURSORS[(Math.round((4 * Math.atan2(y, x)) / Math.PI) + 4) % 4]}-resize`;
  };
  const top = pointOf(shape, [0.5, 0]);
  const reach = (KNOB_PX * pixel) / Math.hypot(shape.matrix[2], shape.matrix[3]);
  const knob: Point = [top[0] - shape.matrix[2] * reach, top[1] - shape.matrix[3] * reach];
  if (!Number.isFinite(reach)) return null;
  return (
    <>
      <polygon class="stalk" points={`${top} ${knob}`} />
      {grip("rotate", knob, "rotate", "grab")}
      {Object.entries(HANDLES)
        .filter(([, share]) => isOffered(share))
        .map(([name, share]) => {
          const at = pointOf(shape, share);
          return grip(name, at, { resize: share }, cursor(at));
        })}
    </>
  );
}
