import { ArrowDownAZ, ArrowUpZA, Pencil, Shapes, Trash2, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../../common/dom";
import type { ShownColumn } from "./columns";
import type { SheetForm } from "./forms";
import type { SheetModel } from "./model";

/** What can be done with a column. It opens at `anchor`, the button in the column's heading. */
export function ColumnMenu(props: {
  model: SheetModel;
  column: ShownColumn;
  anchor: DOMRect;
  onForm(form: SheetForm): void;
  onClose(): void;
}) {
  const { model, column, anchor, onForm, onClose } = props;
  const menu = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = menu.current;
    if (!box) return;
    box.showPopover();
    const [width, height] = [box.offsetWidth, box.offsetHeight];
    box.style.left = `${clamp(anchor.right - width, 4, innerWidth - width - 4)}px`;
    box.style.top = `${clamp(anchor.bottom + 4, 4, innerHeight - height - 4)}px`;
    box.querySelector("button")?.focus();
  }, []);

  const sort = (descending?: boolean) => () =>
    model.arrange(
      model.filter.value,
      descending === undefined ? null : { column: column.name, descending },
    );
  const isStored = !column.compute;
  const isDeclared = isStored && column.type !== "unused";
  const items = [
    [ArrowDownAZ, "Sort up", sort(false), true],
    [ArrowUpZA, "Sort down", sort(true), true],
    [X, "Stop sorting", sort(), model.sorting.value],
    [Pencil, "Rename…", () => onForm({ kind: "rename column", column }), isDeclared],
    [
      Shapes,
      isDeclared ? "Change what it holds…" : "Use it on the cards…",
      () => onForm({ kind: "retype column", column }),
      isStored && column.name,
    ],
    [Trash2, "Remove…", () => onForm({ kind: "remove column", column }), isStored],
  ] as const;
  return (
    <div
      ref={menu}
      class="column-menu"
      role="menu"
      popover="auto"
      onToggle={(event) => event.newState === "closed" && onClose()}
    >
      {items.map(
        ([Icon, label, choose, isOffered]) =>
          isOffered && (
            <button
              type="button"
              role="menuitem"
              class="quiet"
              onClick={() => {
                onClose();
                choose();
              }}
            >
              <Icon size={15} /> {label}
            </button>
          ),
      )}
    </div>
  );
}
