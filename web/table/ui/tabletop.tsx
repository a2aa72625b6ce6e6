// What floats over a surface: the other players, the view's buttons, and the selection's.

import { Armchair, Ellipsis, Maximize, X, ZoomIn, ZoomOut } from "lucide-preact";
import type { Tabletop } from "../surface/tabletop";
import { within } from "./controls";
import type { TableProps } from "./parts";
import { Plate } from "./seats";

const ZOOM_STEP = 1.4;

export function TabletopControls({ tabletop, ...at }: TableProps & { tabletop: Tabletop }) {
  const { surface, commands } = tabletop;
  const { seats, you } = at.room;
  const others = seats
    .map((_, n) => ((you.seat ?? -1) + 1 + n) % seats.length)
    .filter((seat) => seat !== you.seat);
  const views = [
    ["Zoom in", ZoomIn, () => surface.camera.zoomBy(ZOOM_STEP)],
    ["Zoom out", ZoomOut, () => surface.camera.zoomBy(1 / ZOOM_STEP)],
    ["Fit all", Maximize, () => surface.look("all")],
    ["My seat", Armchair, () => surface.look("seat")],
  ] as const;
  const selected = commands.selected.value.length;
  const more = (event: Event) =>
    commands.open(commands.selectionMenu(within(surface.element, event)));
  return (
    <>
      <div class="over-table">
        <div class="others">
          {others.map((seat) => (
            <div key={seat}>
              <Plate {...at} number={seat} />
              <button
                type="button"
                title="Look at their play area"
                aria-label={`Look at seat ${seat + 1}`}
                onClick={() => surface.lookAtSeat(seat)}
              />
            </div>
          ))}
        </div>
        <div class="views" role="toolbar" aria-label="View">
          {views.map(([name, Icon, act]) => (
            <button
              key={name}
              type="button"
              class="quiet"
              title={name}
              aria-label={name}
              onClick={act}
            >
              <Icon size={17} />
            </button>
          ))}
        </div>
      </div>
      {selected > 0 && (
        <div class="selection" role="toolbar" aria-label="Selection">
          <b role="status">{selected} selected</b>
          <button type="button" class="primary" aria-haspopup="menu" onClick={more}>
            <Ellipsis size={16} /> Actions
          </button>
          <button
            type="button"
            class="quiet"
            aria-label="Select none"
            onClick={() => commands.select([])}
          >
            <X size={16} />
          </button>
        </div>
      )}
    </>
  );
}
