// Keys on a surface. They act on the selection, or on what is under the mouse, or on the focus.

import { shortcutKey } from "../../common/shortcuts";
import { centre } from "../board/geometry";
import { Piece } from "../board/piece";
import type { Player } from "../input/player";
import { ARROWS, isForPanel, nearest } from "../input/shared-keys";
import type { Pair } from "../protocol";
import type { Commands } from "./commands";
import type { Gestures } from "./gestures";
import { Item } from "./item";
import type { Moves } from "./moves";
import { riders, snapPoints, thingAt } from "./picking";
import type { Presence } from "./presence";
import { distance, minus, PIXELS_PER_MM, plus, times } from "./space";
import type { Surface, Thing } from "./surface";

/** For the help. */
export const SURFACE_KEYS = [
  ["Tab, Arrows", "Go from piece to piece. Before that, the arrows pan"],
  ["Enter", "Draw, roll, or open a menu"],
  ["M", "Open the menu, which shows its items' keys"],
  ["Space, Ctrl+A", "Select this, or all in this hand or area"],
  ["Shift+Arrows", "Slide it, or move it along your hand"],
  ["Z, Shift+Z", "Zoom in and out"],
  ["0, H", "Fit all, and my seat"],
  ["V, I", "Look closely, and point"],
  ["Escape", "Let go"],
  ["U, Ctrl+Z", "Undo"],
  ["R, Ctrl+Y", "Redo"],
] as const;

const PAN_PIXELS = 80;
const ZOOM_STEP = 1.3;
const SLIDE = 15 * PIXELS_PER_MM;

export class Keys {
  constructor(
    private readonly surface: Surface,
    private readonly player: Player,
    private readonly moves: Moves,
    private readonly commands: Commands,
    private readonly gestures: Gestures,
    private readonly presence: Presence,
  ) {
    addEventListener("keydown", (event) => this.down(event));
    surface.element.addEventListener("focusin", ({ target }) => {
      const thing = this.focused();
      if (!thing || !(target as Element).matches(":focus-visible")) return;
      gestures.mouse = undefined;
      if (!surface.inHand(thing)) surface.camera.reveal(thing.box);
    });
  }

  private down(event: KeyboardEvent): void {
    const target = event.target as Element;
    const typing = isForPanel(event);
    const presses = target.closest?.("button") && ["Enter", " "].includes(event.key);
    const action = this.surface.space && !typing && !presses && !event.altKey && this.action(event);
    if (!action) return;
    event.preventDefault();
    this.gestures.abandon();
    this.gestures.unhover();
    this.player.zoomed.value = undefined;
    action();
  }

  private action(event: KeyboardEvent): (() => void) | undefined {
    const { surface, player, commands, gestures } = this;
    const { camera } = surface;
    const key = shortcutKey(event);
    const undo = () => player.undoOrRedo("undo");
    const redo = () => player.undoOrRedo("redo");
    const focused = this.focused();
    const thing = (gestures.mouse && thingAt(surface, gestures.mouse)) ?? focused;
    if (event.ctrlKey || event.metaKey) {
      const all = () =>
        commands.select((thing ? surface.itemOf(thing) : surface.hand)?.pieces ?? []);
      return { z: event.shiftKey ? redo : undo, y: redo, a: all }[key];
    }
    const arrow = ARROWS[key];
    if (arrow && event.shiftKey) return () => this.slide(thing, arrow);
    if (arrow)
      return () => (focused ? this.go(focused, arrow) : camera.pan(times(arrow, -PAN_PIXELS)));
    const spot = thing
      ? centre(surface.screenBox(thing))
      : (gestures.mouse ?? centre(camera.window));
    const zoom = (factor: number) => () => camera.zoomBy(factor, gestures.mouse);
    const enlarged = player.zoomed.value !== undefined;
    const menu = () => {
      if (commands.selected.value.length > 1) return commands.selectionMenu();
      return thing ? commands.menuOf(thing) : commands.feltMenu(spot);
    };
    const general: Record<string, (() => void) | undefined> = {
      Escape: () => this.letGo(),
      Enter: focused && (() => commands.activate(focused)),
      " ": thing && (() => commands.toggle(thing)),
      m: () => commands.open(menu()),
      v: () => enlarged || gestures.enlarge(thing),
      i: () => this.presence.ping(camera.toWorld(spot)),
      z: zoom(event.shiftKey ? 1 / ZOOM_STEP : ZOOM_STEP),
      "+": zoom(ZOOM_STEP),
      "=": zoom(ZOOM_STEP),
      "-": zoom(1 / ZOOM_STEP),
      0: () => surface.look("all"),
      h: () => surface.look("seat"),
      u: undo,
      r: redo,
    };
    return commands.keyAction(key, thing) ?? general[key];
  }

  private letGo(): void {
    if (!this.commands.selected.value.length) (document.activeElement as HTMLElement).blur();
    this.commands.select([]);
    this.player.cancel();
  }

  /** A stack stands for its top card. */
  private focused(): Thing | undefined {
    const active = document.activeElement;
    const item = [...this.surface.items.values()].find(({ element }) => element.contains(active));
    if (!item || (item.isObject && !item.holdsCards) || item.kind === "bag") return item;
    return item.pieces.find(({ element }) => element === active) ?? item.pieces.at(-1) ?? item;
  }

  private go(from: Thing, arrow: Pair): void {
    const { surface } = this;
    const stops = [...surface.items.values()].flatMap((item): Thing[] =>
      item.isSquared ? [item] : item.pieces,
    );
    const places = stops.map((stop) => ({ stop, point: centre(surface.screenBox(stop)) }));
    nearest(places, centre(surface.screenBox(from)), arrow)?.stop.element.focus();
  }

  private slide(thing: Thing | undefined, arrow: Pair): void {
    const { surface, commands, moves } = this;
    const chosen = commands.selected.value;
    const things = chosen.length ? chosen : thing && commands.enabled ? [thing] : [];
    const [first] = things;
    if (!first || (first instanceof Item && !first.isObject)) return;
    const at = surface.anchor(first);
    if (first instanceof Piece && surface.inHand(first)) {
      const index = Math.max(0, first.index + arrow[0]);
      if (arrow[0]) moves.drop(new Map([[first, at]]), { onto: surface.hand, index });
      else if (arrow[1] < 0) commands.keyAction("p", first)?.();
      return;
    }
    const snap = nearest(snapPoints(surface), at, arrow);
    const isNear = snap && distance(snap.point, at) < 2 * snap.reach;
    const by = isNear ? minus(snap.point, at) : times(arrow, SLIDE);
    const all = things.flatMap((each) => [each, ...riders(surface, each)]);
    moves.drop(new Map(all.map((each) => [each, plus(surface.anchor(each), by)])), {});
    surface.show();
    surface.camera.reveal(first.box);
  }
}
