import { useComputed, useSignal } from "@preact/signals";
import {
  ArrowDown,
  ArrowUp,
  Baseline,
  ChevronDown,
  Hash,
  List,
  Palette,
  SquareCheck,
} from "lucide-preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { clamp } from "../../common/dom";
import { draggableColumn } from "../cards/dragging";
import type { ProblemInfo } from "../protocol";
import { playtest, problems } from "../state";
import { drag, setter, useViewport, withoutCode } from "../widgets";
import { fittingWidth, type ShownColumn } from "./columns";
import { notesText } from "./computed";
import { Cursor } from "./cursor";
import type { SheetForm } from "./forms";
import { ColumnMenu } from "./menu";
import { type CellIndex, isTrue, type SheetModel } from "./model";
import { holdsSentences } from "./sentences";

const ROW_HEIGHT = 29;
const GUTTER_WIDTH = 48;
const OVERSCAN_ROWS = 4;
const TYPE_ICONS = { text: Baseline, number: Hash, enum: List, bool: SquareCheck, color: Palette };
const STALE_HINT = "From a playtest of cards or rules that have since changed";
const HINTS: Partial<Record<ShownColumn["type"], string>> = {
  unused: "The script does not read this column",
  computed: "Worked out by cardloom; it is not in the file",
};

/** The problems of a sheet, by `row column`. A whole row's has no column; the header is row 0. */
export function problemsByCell(sheet: string): Map<string, ProblemInfo> {
  const cellProblems = new Map<string, ProblemInfo>();
  for (const problem of problems.value.toReversed()) {
    const { cell } = problem;
    if (cell?.sheet === sheet) cellProblems.set(`${cell.row} ${cell.column}`, problem);
  }
  return cellProblems;
}

function problemAttributes(problem?: ProblemInfo, otherwise?: string) {
  const title = problem ? withoutCode(`${problem.message}\n${problem.fix}`) : otherwise;
  return {
    title,
    "data-problem": problem?.severity,
    "aria-invalid": problem?.severity === "error",
  };
}

export function Grid({ model, onForm }: { model: SheetModel; onForm(form: SheetForm): void }) {
  const menu = useSignal<{ column: ShownColumn; anchor: DOMRect } | null>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  const view = useViewport(scroller, OVERSCAN_ROWS * ROW_HEIGHT);
  const cellProblems = useComputed(() => problemsByCell(model.sheet.value.name)).value;
  const resized = useSignal<Record<string, number>>({});
  const columns = model.columns.value;
  // Refitted only now and then, so that columns hold still during typing.
  const fitted = useMemo(
    () => columns.map((column) => fittingWidth(column, model.draft.rows.value)),
    [columns.map(({ name }) => name).join(), Math.floor(Math.min(model.count.value, 100) / 8)],
  );
  const widths = columns.map(({ name }, at) => resized.value[name] ?? fitted[at] ?? 0);
  const edge = (column: number) => widths.slice(0, column).reduce((a, b) => a + b, GUTTER_WIDTH);
  const { top, bottom, left, right } = model.range.value;
  const [cursor, corner] = [model.cursor.value, model.corner.value];

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box) return;
    const y = corner.row * ROW_HEIGHT;
    box.scrollTop = clamp(box.scrollTop, y + 2 * ROW_HEIGHT - box.clientHeight, y);
    if (left === 0 && right === columns.length - 1) return;
    const [from, to] = [edge(corner.column), edge(corner.column + 1)];
    // The playtest's effects stay at the right edge, over whatever scrolls beneath them.
    const last = columns.at(-1);
    const pinned = last?.compute && last.name === "playtest" ? (widths.at(-1) ?? 0) : 0;
    const minScroll = to + pinned - box.clientWidth;
    box.scrollLeft = Math.min(Math.max(box.scrollLeft, minScroll), from - GUTTER_WIDTH);
  }, [corner]);

  function cellAt({ clientX, clientY }: MouseEvent): CellIndex {
    const box = scroller.current;
    const origin = box?.getBoundingClientRect() ?? { x: 0, y: 0 };
    const x = clientX - origin.x + (box?.scrollLeft ?? 0);
    const row = Math.floor((clientY - origin.y + (box?.scrollTop ?? 0)) / ROW_HEIGHT) - 1;
    return { row, column: columns.findLastIndex((_, at) => edge(at) <= x) };
  }

  function onPress(event: MouseEvent) {
    if (event.button) return;
    event.preventDefault();
    field.current?.focus({ preventScroll: true });
    const cell = cellAt(event);
    const hit = (selector: string) => (event.target as Element).closest(selector);
    if (hit("[role=rowheader]")) return onPressRowNumber(cell.row, event.shiftKey);
    model.select(cell, event.shiftKey);
    if (hit(".tick")) model.toggle(cell);
    else if (hit(".opens") || event.detail > 1) model.startEditing();
    else drag((moved) => model.select(cellAt(moved), true));
  }

  function onPressRowNumber(row: number, extend: boolean) {
    const isSelected = row >= top && row <= bottom && left === 0 && right === columns.length - 1;
    if (extend || !isSelected) model.selectRows(extend ? cursor.row : row, row);
    const grabOffset = row - model.range.value.top;
    let hasMoved = false;
    drag((event) => {
      const by = cellAt(event).row - grabOffset - model.range.value.top;
      if (!extend && model.moveRows(by, !hasMoved)) hasMoved = true;
    });
  }

  function resize(event: PointerEvent, column: ShownColumn, width: number) {
    event.preventDefault();
    drag(({ x }) => {
      resized.value = { ...resized.value, [column.name]: clamp(width + x - event.x, 50, 1200) };
    });
  }

  const first = Math.max(0, Math.floor(view.top / ROW_HEIGHT) - OVERSCAN_ROWS);
  const last = Math.min(
    model.shownRows,
    Math.ceil((view.top + view.height) / ROW_HEIGHT) + OVERSCAN_ROWS,
  );
  const notesOn = (row: number) => notesText(model.sheet.value.name, model.bodyRow(row) + 1);
  const shownType = (row: number, { type, compute }: ShownColumn) =>
    compute || (row < model.count.value && !model.locked) ? type : "text";
  // A kit reads its columns whether or not the script does.
  const shownClass = ({ name, type }: ShownColumn) =>
    type === "unused" && holdsSentences(model.sheet.value.name, name) ? "text" : type;
  const renameHint = model.locked ? "" : "Double-click to rename";
  const tracks = [GUTTER_WIDTH, ...widths].map((width) => `${width}px`).join(" ");
  return (
    <div class="grid" ref={scroller} style={{ "--row": `${ROW_HEIGHT}px`, "--tracks": tracks }}>
      <div
        role="grid"
        aria-label={model.sheet.value.name}
        aria-rowcount={model.shownRows + 1}
        aria-readonly={model.locked}
        style={{
          height: `${(model.shownRows + 1) * ROW_HEIGHT}px`,
          width: `${edge(columns.length)}px`,
        }}
      >
        <div role="row" class="headings" tabIndex={-1}>
          <div />
          {columns.map((column, at) => {
            const { name, type } = column;
            const Icon = type !== "unused" && type !== "computed" && TYPE_ICONS[type];
            const sorting = model.sorting.value?.column === name ? model.sorting.value : null;
            const Arrow = !sorting ? ChevronDown : sorting.descending ? ArrowDown : ArrowUp;
            const isStale = !!column.compute && name === "playtest" && playtest.value?.stale;
            return (
              <div
                role="columnheader"
                tabIndex={-1}
                aria-label={isStale ? "old playtest" : name}
                aria-sort={sorting ? (sorting.descending ? "descending" : "ascending") : undefined}
                class={isStale ? "computed stale" : shownClass(column)}
                data-computed={column.compute && name}
                {...(!column.compute && draggableColumn(model.sheet.value.name, name))}
                {...problemAttributes(
                  cellProblems.get(`0 ${name}`),
                  isStale ? STALE_HINT : (HINTS[shownClass(column)] ?? renameHint),
                )}
                onDblClick={() =>
                  Icon && !model.locked && onForm({ kind: "rename column", column })
                }
              >
                {Icon && <Icon size={13} />}
                <span>{isStale ? "old playtest" : name}</span>
                <button
                  type="button"
                  class="quiet"
                  aria-label="Column menu"
                  aria-haspopup="menu"
                  onClick={({ currentTarget }) =>
                    setter(menu)({ column, anchor: currentTarget.getBoundingClientRect() })
                  }
                >
                  <Arrow size={14} />
                </button>
                <i onPointerDown={(event) => resize(event, column, widths[at] ?? 0)} />
              </div>
            );
          })}
        </div>
        {Array.from({ length: Math.max(0, last - first) }, (_, at) => first + at).map((row) => (
          <div
            key={row}
            role="row"
            tabIndex={-1}
            aria-rowindex={row + 2}
            aria-selected={row >= top && row <= bottom}
            style={{ top: `${(row + 1) * ROW_HEIGHT}px` }}
            onMouseDown={onPress}
          >
            <div
              role="rowheader"
              tabIndex={-1}
              class={notesOn(row) && "noted"}
              {...problemAttributes(
                cellProblems.get(`${model.bodyRow(row) + 1} `),
                notesOn(row) || undefined,
              )}
            >
              {row < model.count.value ? model.bodyRow(row) + model.sheet.value.offset : "+"}
            </div>
            {columns.map((column, at) => (
              <div
                role="gridcell"
                tabIndex={-1}
                class={
                  column.compute && column.name === "notes"
                    ? "computed multiline"
                    : shownClass(column)
                }
                {...(column.compute
                  ? { title: model.text({ row, column: at }) }
                  : problemAttributes(
                      cellProblems.get(`${model.bodyRow(row) + 1} ${column.name}`),
                    ))}
              >
                <CellText text={model.text({ row, column: at })} type={shownType(row, column)} />
              </div>
            ))}
          </div>
        ))}
      </div>
      <div
        class="range"
        style={{
          left: `${edge(left)}px`,
          top: `${(top + 1) * ROW_HEIGHT}px`,
          width: `${edge(right + 1) - edge(left)}px`,
          height: `${(bottom - top + 1) * ROW_HEIGHT}px`,
        }}
      />
      <Cursor
        model={model}
        field={field}
        box={{
          left: `${edge(cursor.column)}px`,
          top: `${(cursor.row + 1) * ROW_HEIGHT}px`,
          width: `${widths[cursor.column]}px`,
        }}
        opensUpward={cursor.row * ROW_HEIGHT - view.top > view.height / 2}
      />
      {menu.value && (
        <ColumnMenu
          key={menu.value.column.name}
          {...menu.value}
          model={model}
          onForm={onForm}
          onClose={() => setter(menu)(null)}
        />
      )}
    </div>
  );
}

function CellText({ text, type }: { text: string; type: ShownColumn["type"] }) {
  return (
    <>
      {type === "bool" && <i class={`tick ${isTrue(text) ? "ticked" : ""}`} />}
      {type === "color" && text && <i class="swatch" style={{ backgroundColor: text }} />}
      <span data-flag={type === "computed" ? text.split(" ")[0] : undefined}>
        {text.replaceAll("\n", " ↵ ")}
      </span>
      {type === "enum" && <ChevronDown class="opens" size={14} />}
    </>
  );
}
