import {
  Circle,
  Columns3,
  Folder,
  GalleryHorizontal,
  GalleryVertical,
  GitBranch,
  Group,
  Hexagon,
  Image,
  type LucideIcon,
  Magnet,
  PenTool,
  PictureInPicture2,
  QrCode,
  Redo2,
  Repeat,
  Slash,
  Square,
  Swords,
  TextAlignStart,
  Type,
  Undo2,
} from "lucide-preact";
import { IconButton } from "../../widgets";
import { type Dragged, draggable } from "../dragging";
import { add, group, snapping } from "./commands";
import { togglePicker } from "./picker";
import { history, lastScene, selected, undo } from "./session";

export const LAYER_ICONS: Record<string, LucideIcon> = {
  Text: Type,
  TextBox: TextAlignStart,
  Rectangle: Square,
  Ellipse: Circle,
  Polygon: Hexagon,
  Line: Slash,
  Path: PenTool,
  Icon: Swords,
  Image,
  Qr: QrCode,
  Group,
  Row: GalleryHorizontal,
  Column: GalleryVertical,
  Miniature: PictureInPicture2,
  Template: Folder,
  Repeat,
  If: GitBranch,
};
const SHAPES = {
  Text: "Add text",
  TextBox: "Add a text box",
  Rectangle: "Draw a rectangle",
  Ellipse: "Draw an ellipse",
  Polygon: "Draw a polygon",
  Line: "Draw a line",
  Qr: "Place a QR code",
};
const CONTAINERS = [
  ["Group", "Group the selection", Group],
  ["Row", "Line the selection up across", GalleryHorizontal],
  ["Column", "Line the selection up downward", GalleryVertical],
] as const;
const PICKED = [
  ["column", "Print a column", Columns3, (column: string): Dragged => ({ column })],
  ["picture", "Place a picture", Image, (content: string): Dragged => ({ kind: "Image", content })],
  ["icon", "Place an icon", Swords, (content: string): Dragged => ({ kind: "Icon", content })],
] as const;

/** A click adds a shape in the middle of the card, and a drag where it is dropped. */
export function Tools() {
  const disabled = !!lastScene.value?.locked;
  const button = (label: string) =>
    ({
      type: "button",
      class: "quiet icon-button",
      title: label,
      "aria-label": label,
      disabled,
    }) as const;
  return (
    <div class="canvas-tools" role="toolbar" aria-label="Canvas tools">
      {PICKED.map(([kind, label, Icon, dragged]) => (
        <button
          {...button(label)}
          onClick={({ currentTarget: anchor }) =>
            togglePicker({ kind, anchor, dragged, pick: (value) => add(dragged(value)) })
          }
        >
          <Icon size={16} />
        </button>
      ))}
      <hr />
      {Object.entries(SHAPES).map(([kind, label]) => {
        const Icon = LAYER_ICONS[kind] ?? Square;
        return (
          <button {...button(label)} {...draggable({ kind })} onClick={() => add({ kind })}>
            <Icon size={16} />
          </button>
        );
      })}
      {CONTAINERS.map(([kind, label, icon]) => (
        <IconButton
          icon={icon}
          label={label}
          disabled={!selected.value.length}
          onClick={() => group(kind)}
        />
      ))}
      <hr />
      <IconButton
        icon={Magnet}
        label="Snap"
        pressed={snapping.value}
        onClick={() => {
          snapping.value = !snapping.value;
        }}
      />
      <IconButton
        icon={Undo2}
        label="Undo"
        disabled={!history.value?.past.value.length}
        onClick={() => undo("undo")}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        disabled={!history.value?.future.value.length}
        onClick={() => undo("redo")}
      />
    </div>
  );
}
