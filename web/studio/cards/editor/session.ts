// What the canvas shows, and its talk with the server. Requests go one at a time, each against the
// scripts as the one before left them, so input may run ahead of the replies.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { drafts } from "../../drafts";
import type { Calls, CanvasScene, DeckChecks, ShapeGeometry, Side } from "../../protocol";
import { call, online } from "../../server";
import { type Card, notify, project } from "../../state";
import { compile, type Painter } from "../canvas";
import { faceOf } from "../card";
import { shapesOf } from "./geometry";
import { laterIds, type NumberedLayers, withIds } from "./renumbering";

export type Gesture = Calls["gesture"][0]["gesture"];
type Start = ReturnType<typeof now>;
export type Scene = CanvasScene & { paint: Painter | null; face: string };
/** Where shapes are shown until the server has put them there, by id. */
export type Expected = ReadonlyMap<string, ShapeGeometry>;

const CHECK_EVERY_MS = 150;
const TYPING_PAUSE_MS = 250;
const MIN_CARDS_CHECKED = 20;

/** Null while the canvas is closed. */
export const card = signal<Card | null>(null);
export const side = signal<Side>("front");
export const selected = signal<string[]>([]);
export const alone = signal(false);
/** What the last gesture changes beyond its own shapes, or why it cannot be made. */
export const note = signal<{ text: string; also: string[]; refused?: boolean } | null>(null);
export const checks = signal<DeckChecks | null>(null);
export const isBusy = signal(false);
/** How many unanswered gestures will give the layers other ids. */
export const renumbering = signal(0);
/** A picture that the server has pushed since the scene, as after a key in a cell. */
export const newerPaint = signal<Painter | null>(null);

const settled = signal<Scene | null>(null);
const tried = signal<Scene | null>(null);
const unanswered = signal<Expected[]>([]);
const dragged = signal<Expected | null>(null);

const face = computed(() => (card.value ? `${card.value.index} ${side.value}` : ""));
const scriptDrafts = computed(() =>
  (project.value?.texts ?? [])
    .filter((file) => /\.goblin$/i.test(file))
    .flatMap((file) => drafts.value.get(file) ?? []),
);
const scripts = computed(() =>
  Object.fromEntries(scriptDrafts.value.map(({ file, rows }) => [file, rows.value.join("\n")])),
);

export const scene = computed(() => {
  const latest = tried.value ?? settled.value;
  return latest?.face === face.value ? latest : null;
});
/** The last scene that was not only tried, even if it is of another card. */
export const lastScene = computed(() => settled.value);
export const expected = computed<Expected>(
  () => new Map([...unanswered.value, dragged.value ?? []].flatMap((each) => [...each])),
);
export const layers = computed(() =>
  (scene.value?.layers ?? []).map((layer) => {
    const shape = expected.value.get(layer.id);
    return shape ? { ...layer, shape } : layer;
  }),
);
export const selectedShapes = computed(() => shapesOf(layers.value, selected.value));
export const history = computed(() => scriptDrafts.value[0]);

let queue = Promise.resolve();
let queued = 0;
/** How many of the queued requests may change the layers in ways that the page cannot foresee. */
let blocking = 0;
let waiting: (() => void)[] = [];
let queuedRefresh: { blocks: boolean } | null = null;
let toTry: Parameters<typeof send> | null = null;
let isTrying = false;
let hasChecksToRun = false;
let checkedAt = 0;
let lateRefresh: ReturnType<typeof setTimeout> | undefined;
/** The view that `settled` answers. */
let answered = "";
let sceneScripts = "";
/** The last layers that could be edited, which the page's ids refer to. */
let numbered: NumberedLayers | null = null;
/** For each change of the scripts that was not a gesture, the ids that it gave the layers. */
const idChanges: Map<string, string>[] = [];

function enqueue(job: () => Promise<void>, blocks: boolean): Promise<void> {
  queued++;
  if (blocks) blocking++;
  queue = queue
    .then(job)
    .catch(notify)
    .then(() => {
      queued--;
      if (blocks) blocking--;
      while (waiting.length && !blocking) waiting.shift()?.();
      if (!queued) isBusy.value = false;
      if (!queued && hasChecksToRun) void enqueue(checkMore, false);
    })
    .catch(notify);
  return queue;
}

/** Act on the layers, once they are known and earlier input has been acted on. */
export function whenReady(act: () => void): void {
  if (lateRefresh) catchUp(true);
  if (blocking || waiting.length) waiting.push(act);
  else act();
}

function currentView() {
  return {
    scripts: scripts.value,
    card: card.value?.index ?? 0,
    side: side.value,
    selected: selected.value,
    alone: alone.value,
  };
}

/** Every scene must be compiled, shown or not, since later ones use its outlines. */
async function painted(sent: CanvasScene, view: { card: number; side: Side }): Promise<Scene> {
  const paint = sent.locked ? null : await compile(sent.strokes).catch(() => null);
  hasChecksToRun = true;
  return { ...sent, paint, face: `${view.card} ${view.side}` };
}

function catchUp(isNeeded = false): void {
  clearTimeout(lateRefresh);
  lateRefresh = undefined;
  refresh(true, isNeeded);
}

function refresh(always: boolean, isNeeded = false): void {
  if (always) answered = "";
  // Another selection or another cell leaves the layers as they are, so input need not wait.
  const blocks = isNeeded || !scene.value || JSON.stringify(scripts.value) !== sceneScripts;
  if (answered === JSON.stringify(currentView())) return;
  if (queuedRefresh && (queuedRefresh.blocks || !blocks)) return;
  queuedRefresh = { blocks };
  isBusy.value = true;
  void enqueue(async () => {
    queuedRefresh = null;
    const view = currentView();
    if (!card.value || (isTrying && scene.value) || answered === JSON.stringify(view)) return;
    await readScene();
  }, blocks);
}

/** Gives whether the server answered. */
async function readScene(): Promise<boolean> {
  const view = currentView();
  answered = JSON.stringify(view);
  // If the server is away, this is asked again when it is back.
  const sent = await call("scene", { view }).catch(() => null);
  if (!sent) {
    answered = "";
    return false;
  }
  const next = await painted(sent, view);
  batch(() => {
    if (numbered && !next.locked && !areSame(numbered.scripts, view.scripts)) {
      const ids = laterIds(numbered, { scripts: view.scripts, layers: next.layers });
      idChanges.push(ids);
      selected.value = selected.value.flatMap((id) => ids.get(id) ?? []);
    }
    settle(next, view.scripts);
  });
  return true;
}

function settle(next: Scene, texts: NumberedLayers["scripts"]): void {
  sceneScripts = JSON.stringify(texts);
  if (!next.locked) numbered = { scripts: texts, layers: next.layers };
  settled.value = next;
  newerPaint.value = null;
}

function areSame(some: object, others: object): boolean {
  return JSON.stringify(some) === JSON.stringify(others);
}

/** What a gesture begins from, which gives its ids their meaning. */
function now() {
  return { madeIn: currentView(), since: idChanges.length };
}

function stillValid(where: Expected | undefined, { since }: Start): Expected | undefined {
  return since === idChanges.length ? where : undefined;
}

async function send(gesture: Gesture, { madeIn, since }: Start) {
  while (sceneScripts !== JSON.stringify(scripts.value)) {
    if (!(await readScene())) break;
  }
  // The server refuses an id that no layer has.
  const renamed = (old: string) =>
    idChanges.slice(since).reduce((id, ids) => ids.get(id) ?? "gone", old);
  const view = { ...madeIn, scripts: scripts.value, selected: madeIn.selected.map(renamed) };
  const request = call("gesture", { view, gesture: withIds(gesture, renamed) });
  const outcome = await request.catch(showRefusal);
  return outcome ? { ...outcome, view, scene: await painted(outcome.scene, view) } : null;
}

/** For a drag or an edit that takes a while, in which another program may save a script. */
export function gesturesFromNow() {
  const start = now();
  return {
    tryOut: (gesture: Gesture, where?: Expected) => tryOut(gesture, where, start),
    perform: (gesture: Gesture, where?: Expected) => perform(gesture, where, start),
  };
}

async function checkMore(): Promise<void> {
  const found = card.value && (await call("check_selection", {}).catch(() => null));
  hasChecksToRun = !!found && found.done < found.total;
  // A finding stays up while it is looked for again, so that the bar does not flicker.
  if (!hasChecksToRun || found?.findings.length || (found?.done ?? 0) > MIN_CARDS_CHECKED)
    checks.value = found;
}

function showOutcome(text: string, also: string[]): void {
  note.value = text ? { text, also } : null;
}

function showRefusal(error: Error): void {
  note.value = { text: error.message, also: [], refused: true };
}

export function refuse(reason: string): void {
  showRefusal(new Error(reason));
}

/** Show what a gesture would do, and check the deck for it, while it is still being made. */
export function tryOut(gesture: Gesture, where?: Expected, start = now()): void {
  const isQueued = !!toTry;
  [toTry, isTrying] = [[gesture, start], true];
  dragged.value = stillValid(where, start) ?? null;
  if (isQueued) return;
  void enqueue(async () => {
    const request = toTry;
    toTry = null;
    if (!request) return;
    const outcome = await send(...request);
    if (!isTrying) return;
    batch(() => {
      tried.value = outcome?.scene ?? null;
      if (outcome) showOutcome(outcome.note, outcome.also);
    });
    // A drag that never pauses would otherwise leave no time for the checks.
    if (Date.now() - checkedAt > CHECK_EVERY_MS) {
      checkedAt = Date.now();
      await checkMore();
    }
  }, false);
}

export function abandon(): void {
  [toTry, isTrying] = [null, false];
  batch(() => {
    dragged.value = tried.value = note.value = null;
  });
  refresh(true);
}

/** Make a gesture's edit, as one step to undo. `where` is shown until the server has answered. */
export function perform(gesture: Gesture, places?: Expected, start = now()): Promise<void> {
  const where = stillValid(places, start);
  const renumbers = Number(["duplicate", "group", "delete", "reorder"].includes(gesture.type));
  [toTry, isTrying] = [null, false];
  batch(() => {
    isBusy.value = true;
    renumbering.value += renumbers;
    dragged.value = null;
    if (where) unanswered.value = [...unanswered.value, where];
  });
  return enqueue(async () => {
    let outcome: Awaited<ReturnType<typeof send>>;
    // A script may change, by typing or on disk, while the server works.
    do outcome = await send(gesture, start);
    while (outcome && !areSame(outcome.view.scripts, scripts.value));
    batch(() => {
      unanswered.value = unanswered.value.filter((each) => each !== where);
      renumbering.value -= renumbers;
      tried.value = null;
      if (!outcome) return refresh(true);
      const { view, scene: next } = outcome;
      Object.entries(outcome.scripts).forEach(([file, text], at) => {
        const rows = text.split("\n").map((line) => [line]);
        drafts.value.get(file)?.edit(rows, at === 0);
      });
      if (selected.value.join() === view.selected.join()) selected.value = next.selected;
      answered = JSON.stringify({ ...view, scripts: scripts.value, selected: next.selected });
      settle(next, scripts.value);
      showOutcome(outcome.note, outcome.also);
    });
  }, !where);
}

export function undo(direction: "undo" | "redo"): void {
  isBusy.value = true;
  void enqueue(async () => {
    note.value = null;
    history.value?.[direction]();
  }, true);
}

export function select(ids: string[]): void {
  if (ids.join() === selected.value.join()) return;
  batch(() => {
    selected.value = ids;
    note.value = checks.value = null;
  });
}

effect(() => {
  currentView();
  if (card.value && online.value) untracked(() => refresh(false));
  else if (!card.value) waiting = [];
});

// The server pushes a face when its cells, art or fonts change.
effect(() => {
  const [index, shownSide] = face.value.split(" ");
  if (!shownSide || !online.value) return;
  const pushed = faceOf(Number(index), shownSide as Side).shown.value;
  untracked(() => {
    const isCurrent = !unanswered.value.length && !scriptDrafts.value.some((d) => d.unsaved.value);
    if (isCurrent) newerPaint.value = pushed?.paint ?? null;
    // The outlines can wait for a pause in the typing, or for a press.
    clearTimeout(lateRefresh);
    lateRefresh = setTimeout(catchUp, TYPING_PAUSE_MS);
  });
});

// An id means nothing on another side or in another deck.
const template = computed(() => `${card.value?.deck.name} ${side.value}`);
effect(() => {
  template.value;
  untracked(() => select([]));
});
