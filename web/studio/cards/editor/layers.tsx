import { signal, useSignal } from "@preact/signals";
import { ArrowDown, ArrowUp, ChevronRight, CopyPlus, Square, Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { LayerInfo } from "../../protocol";
import { IconButton } from "../../widgets";
import { duplicate, remove, restack, reveal } from "./commands";
import { isInside } from "./geometry";
import { hovered } from "./overlay";
import { lastScene, perform, renumbering, select, selected, whenReady } from "./session";
import { LAYER_ICONS } from "./tools";

const LAYER_TYPE = "application/x-cardloom-layer";

/** Folders that were opened or closed by hand. The others are open if they hold the selection. */
const opened = signal<Record<string, boolean>>({});
const dropAt = signal<{ id: string; inFront: boolean } | null>(null);

/** The list shows only the first pass of a Repeat. */
const listedId = (id: string) => id.replace(/\d+:/g, "0:");

export function Layers() {
  const list = useRef<HTMLDivElement>(null);
  const all = (lastScene.value?.layers ?? []).filter(({ repetition }) => !repetition);
  const chosen = selected.value.map(listedId);
  const isOpen = ({ id, kind }: LayerInfo) =>
    chosen.some((each) => isInside(each, id)) || (opened.value[id] ?? kind === "If");

  useLayoutEffect(() => {
    const [box, row] = [list.current, list.current?.querySelector<HTMLElement>(".chosen-layer")];
    if (!box || !row) return;
    const lowest = row.offsetTop + row.offsetHeight - box.clientHeight;
    box.scrollTop = Math.min(Math.max(box.scrollTop, lowest), row.offsetTop);
  }, [chosen.join(), all.length, lastScene.value?.selected.join()]);

  const rows = (parent: string, depth: number): preact.JSX.Element[] =>
    all
      .filter((layer) => layer.parent === parent)
      .reverse()
      .flatMap((layer) => [
        <Row
          key={layer.id}
          layer={layer}
          depth={depth}
          chosen={chosen.includes(layer.id)}
          open={all.some((each) => each.parent === layer.id) ? isOpen(layer) : undefined}
        />,
        ...(isOpen(layer) ? rows(layer.id, depth + 1) : []),
      ]);
  const tools = [
    [ArrowUp, "Bring forward", () => restack(1)],
    [ArrowDown, "Send backward", () => restack(-1)],
    [CopyPlus, "Duplicate the layer", () => duplicate()],
    [Trash2, "Delete the layer", () => remove()],
  ] as const;
  return (
    <section class="layers" aria-label="Layers">
      <header>
        <h3>Layers</h3>
        {tools.map(([icon, label, act]) => (
          <IconButton icon={icon} label={label} onClick={act} disabled={!chosen.length} />
        ))}
      </header>
      <div
        ref={list}
        role="tree"
        aria-label="Layers, front first"
        aria-multiselectable
        aria-busy={renumbering.value > 0}
      >
        {rows("", 0)}
      </div>
    </section>
  );
}

function Row(props: { layer: LayerInfo; depth: number; chosen: boolean; open?: boolean }) {
  const { layer, depth, chosen, open } = props;
  const { id, kind, name } = layer;
  const renaming = useSignal(false);
  const Icon = LAYER_ICONS[kind] ?? Square;
  const drop = dropAt.value?.id === id && (dropAt.value.inFront ? "drop-above" : "drop-below");
  const isInFront = ({ currentTarget, clientY }: DragEvent) => {
    const box = (currentTarget as Element).getBoundingClientRect();
    return clientY < box.top + box.height / 2;
  };

  function choose(event: MouseEvent | KeyboardEvent) {
    const adds = event.shiftKey || event.ctrlKey || event.metaKey;
    whenReady(() => {
      const others = selected.value.filter((each) => listedId(each) !== id);
      select(adds ? (others.length < selected.value.length ? others : [...others, id]) : [id]);
      reveal(layer);
    });
  }

  function toggle(event: MouseEvent) {
    event.stopPropagation();
    if (selected.value.some((each) => isInside(listedId(each), id))) select([id]);
    opened.value = { ...opened.value, [id]: !open };
  }

  function rename(label: string) {
    if (renaming.value && label !== name) void perform({ type: "label", id, label });
    renaming.value = false;
  }

  return (
    <div
      role="treeitem"
      tabIndex={0}
      class={`${chosen ? "chosen-layer" : ""} ${drop || ""}`}
      aria-label={name}
      aria-level={depth + 1}
      aria-selected={chosen}
      aria-expanded={open}
      title={`${kind}, line ${layer.span.line} of ${layer.span.file}`}
      style={{ paddingLeft: `${4 + 12 * depth}px` }}
      draggable={!renaming.value}
      onClick={choose}
      onKeyDown={(event) => {
        if (event.key !== " " || renaming.value) return;
        event.preventDefault();
        choose(event);
      }}
      onDblClick={() => {
        renaming.value = !!layer.shape;
      }}
      onPointerEnter={() => {
        hovered.value = id;
      }}
      onPointerLeave={() => {
        hovered.value = "";
      }}
      onDragStart={(event) => event.dataTransfer?.setData(LAYER_TYPE, id)}
      onDragOver={(event) => {
        if (!event.dataTransfer?.types.includes(LAYER_TYPE)) return;
        event.preventDefault();
        dropAt.value = { id, inFront: isInFront(event) };
      }}
      onDragEnd={() => {
        dropAt.value = null;
      }}
      onDrop={(event) => {
        const moved = event.dataTransfer?.getData(LAYER_TYPE);
        dropAt.value = null;
        if (!moved || moved === id) return;
        void perform({ type: "reorder", id: moved, target: id, in_front: isInFront(event) });
      }}
    >
      {open === undefined ? (
        <i />
      ) : (
        <button type="button" aria-label={open ? "Fold" : "Unfold"} onClick={toggle}>
          <ChevronRight size={13} />
        </button>
      )}
      <Icon size={14} />
      {renaming.value ? (
        <input
          aria-label="Layer name"
          defaultValue={name}
          ref={(input) => {
            if (input && document.activeElement !== input) {
              input.focus();
              input.select();
            }
          }}
          onBlur={(event) => rename(event.currentTarget.value)}
          onKeyDown={({ key, currentTarget }) => {
            if (key === "Enter" || key === "Escape") {
              rename(key === "Enter" ? currentTarget.value : name);
            }
          }}
        />
      ) : (
        <span class={layer.shape || open !== undefined ? "" : "muted"}>{name}</span>
      )}
    </div>
  );
}
