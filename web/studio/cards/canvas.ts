// Paints the server's display lists on a canvas.
import type { DisplayItem, DisplayList, Gradient } from "../protocol";

type Context = CanvasRenderingContext2D;
/** Paints in mm from the cut card's top left. */
export type Painter = (context: Context) => void;

const MAX_CACHED_PICTURES = 300;
const MAX_PAINT_MS_PER_FRAME = 5;

const outlines = new Map<number, Path2D>();
const pictures = new Map<string, Promise<HTMLCanvasElement>>();
let frame: { begun: number; shown: Promise<void> } | null = null;

/** Waits for the next frame if this one is full, so that the first cards need not wait for all. */
export async function yieldIfFrameIsFull(): Promise<void> {
  frame ??= { begun: performance.now(), shown: endOfFrame() };
  if (performance.now() - frame.begun > MAX_PAINT_MS_PER_FRAME) await frame.shown;
}

async function endOfFrame(): Promise<void> {
  // The first callback comes before this frame is painted, and the second after.
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  frame = null;
}

/** Call this for each face as it comes, since a later face may use an earlier one's outlines. */
export function compile(list: DisplayList): Promise<Painter> {
  for (const [number, data] of Object.entries(list.outlines)) {
    const path = new Path2D(typeof data === "string" ? data : undefined);
    if (typeof data !== "string") {
      for (const [glyph, e, f] of data) path.addPath(outline(glyph), { e, f });
    }
    outlines.set(Number(number), path);
  }
  return compileItems(list.items);
}

async function compileItems(items: DisplayItem[]): Promise<Painter> {
  const parts = await Promise.all(items.map(compileItem));
  return (context) => {
    for (const part of parts) {
      context.save();
      part(context);
      context.restore();
    }
  };
}

async function compileItem(item: DisplayItem): Promise<Painter> {
  if ("picture" in item) {
    const pixels = await cachedPicture(item.picture);
    return (context) => {
      context.imageSmoothingQuality = "high";
      context.drawImage(pixels, ...item.box);
    };
  }
  if ("words" in item) {
    const [x, y, size] = item.at;
    const words = item.words.map(([word, along]) => [outline(word), along] as const);
    return (context) => {
      context.fillStyle = item.fill;
      context.transform(size, 0, 0, size, x, y);
      let pen = 0;
      for (const [word, along] of words) {
        context.translate(along - pen, 0);
        context.fill(word);
        pen = along;
      }
    };
  }
  if ("outline" in item) {
    const path = outline(item.outline);
    const { fill, stroke, evenOdd } = item;
    return (context) => {
      if (fill) {
        context.fillStyle = style(context, fill);
        context.fill(path, evenOdd ? "evenodd" : "nonzero");
      }
      if (!stroke || stroke.width <= 0) return;
      context.strokeStyle = style(context, stroke.paint);
      context.lineWidth = stroke.width;
      if (stroke.round) context.lineCap = context.lineJoin = "round";
      if (stroke.dash >= 0.001) context.setLineDash([stroke.dash, stroke.gap ?? stroke.dash]);
      context.stroke(path);
    };
  }
  const clip = item.clip === null ? null : outline(item.clip);
  const inside = await compileItems(item.items);
  const [first, second] = item.items;
  const isOneMark =
    first &&
    !second &&
    ("picture" in first || ("outline" in first && !(first.fill && first.stroke)));
  return (context) => {
    context.transform(...item.matrix);
    if (clip) context.clip(clip);
    if (item.opacity < 1 && !isOneMark) return paintWithOpacity(context, inside, item.opacity);
    context.globalAlpha = item.opacity;
    inside(context);
  };
}

/** A layer fades as one, so its parts must not show through each other. */
function paintWithOpacity(context: Context, inside: Painter, opacity: number): void {
  const offscreen = createCanvas(context.canvas.width, context.canvas.height);
  offscreen.setTransform(context.getTransform());
  inside(offscreen);
  context.resetTransform();
  context.globalAlpha = opacity;
  context.drawImage(offscreen.canvas, 0, 0);
}

function outline(number: number): Path2D {
  return outlines.get(number) ?? new Path2D();
}

function style(context: Context, paint: string | Gradient): string | CanvasGradient {
  if (typeof paint === "string") return paint;
  const [first, last, start, end] = paint;
  const gradient = context.createLinearGradient(...start, ...end);
  gradient.addColorStop(0, first);
  gradient.addColorStop(1, last);
  return gradient;
}

function createCanvas(width: number, height: number): Context {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d") as Context;
}

function cachedPicture(address: string): Promise<HTMLCanvasElement> {
  const pixels = pictures.get(address) ?? loadPicture(address);
  pictures.delete(address);
  pictures.set(address, pixels);
  if (pictures.size > MAX_CACHED_PICTURES) pictures.delete(pictures.keys().next().value ?? "");
  return pixels;
}

async function loadPicture(address: string): Promise<HTMLCanvasElement> {
  const image = new Image();
  // Firefox's `decode` does not wait for an SVG inside the picture, but its `load` does.
  const loaded = new Promise((resolve) => image.addEventListener("load", resolve));
  image.src = address;
  await Promise.all([loaded, image.decode()]).catch((error) => {
    pictures.delete(address);
    throw error;
  });
  const context = createCanvas(image.width, image.height);
  context.drawImage(image, 0, 0);
  return context.canvas;
}
