import { useComputed, useSignal } from "@preact/signals";
import { Baseline, ChevronDown, Hash, List, Palette, SquareCheck } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { clamp } from "../../common/dom";
import { drag, useViewport } from "../parts";
import { notesText } from "../playing";
import type { ProblemInfo } from "../protocol";
import { problems } from "../state";
import { fittingWidth, type ShownColumn } from "./columns";
import { Cursor, isTicked } from "./cursor";
import type { Spot, Table } from "./table";

const ROW = 29;
const GUTTER = 48;
const SPARE_ROWS = 4;
const TYPE_ICONS = { text: Baseline, number: Hash, enum: List, bool: SquareCheck, color: Palette };
const HINTS: Partial<Record<ShownColumn["type"], string>> = {
  unused: "The script does not read this column",
  figure: "Worked out by cardloom; it is not in the file",
};

/** The problems of a sheet, by `row column`. A whole row's has no column; the header is row 0. */
export function faultsOf(sheet: string): Map<string, ProblemInfo> {
  const faults = new Map<string, ProblemInfo>();
  for (const problem of problems.value.toReversed()) {
    const { cell } = problem;
    if (cell?.sheet === sheet) faults.set(`${cell.row} ${cell.column}`, problem);
  }
  return faults;
}

function marking(fault?: ProblemInfo, otherwise?: string) {
  const title = fault ? `${fault.message}\n${fault.fix}`.replaceAll("`", "") : otherwise;
  return { title, "data-fault": fault?.severity, "aria-invalid": fault?.severity === "error" };
}

export function Grid({ table, onRename }: { table: Table; onRename(column: string): void }) {
  const scroller = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  const view = useViewport(scroller, SPARE_ROWS * ROW);
  const faults = useComputed(() => faultsOf(table.sheet.value.name)).value;
  const resized = useSignal<Record<string, number>>({});
  const columns = table.columns.value;
  const fitted = useMemo(
    () => columns.map((column) => fittingWidth(column, table.draft.rows.value)),
    [columns.map(({ name }) => name).join(), Math.min(table.count.value, 100) >> 3],
  );
  const widths = columns.map(({ name }, at) => resized.value[name] ?? fitted[at] ?? 0);
  const edge = (column: number) => widths.slice(0, column).reduce((a, b) => a + b, GUTTER);
  const { top, bottom, left, right } = table.range.value;
  const [cursor, corner] = [table.cursor.value, table.corner.value];

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box) return;
    const y = corner.row * ROW;
    box.scrollTop = clamp(box.scrollTop, y + 2 * ROW - box.clientHeight, y);
    if (left === 0 && right === columns.length - 1) return;
    const [from, to] = [edge(corner.column), edge(corner.column + 1)];
    // The playtest's figures stay at the right edge, over whatever scrolls beneath them.
    const last = columns.at(-1);
    const pinned = last?.figure && last.name === "playtest" ? (widths.at(-1) ?? 0) : 0;
    const least = to + pinned - box.clientWidth;
    box.scrollLeft = Math.min(Math.max(box.scrollLeft, least), from - GUTTER);
  }, [corner]);

  function spotAt({ clientX, clientY }: MouseEvent): Spot {
    const box = scroller.current;
    const origin = box?.getBoundingClientRect() ?? { x: 0, y: 0 };
    const x = clientX - origin.x + (box?.scrollLeft ?? 0);
    const row = Math.floor((clientY - origin.y + (box?.scrollTop ?? 0)) / ROW) - 1;
    return { row, column: columns.findLastIndex((_, at) => edge(at) <= x) };
  }

  function press(event: MouseEvent) {
    if (event.button) return;
    event.preventDefault();
    field.current?.focus({ preventScroll: true });
    const spot = spotAt(event);
    const hit = (selector: string) => (event.target as Element).closest(selector);
    if (hit("[role=rowheader]")) return pressRowNumber(spot.row, event.shiftKey);
    table.select(spot, event.shiftKey);
    if (hit(".tick")) table.write(spot, [[isTicked(table.text(spot)) ? "FALSE" : "TRUE"]]);
    else if ((hit(".opens") || event.detail > 1) && table.canEdit(columns[spot.column])) {
      table.editing.value = "full";
    } else drag((moved) => table.select(spotAt(moved), true));
  }

  function pressRowNumber(row: number, extend: boolean) {
    const isHeld = row >= top && row <= bottom && left === 0 && right === columns.length - 1;
    if (extend || !isHeld) table.selectRows(extend ? cursor.row : row, row);
    const grip = row - table.range.value.top;
    let hasMoved = false;
    drag((event) => {
      const by = spotAt(event).row - grip - table.range.value.top;
      if (!extend && table.moveRows(by, !hasMoved)) hasMoved = true;
    });
  }

  function resize(event: PointerEvent, column: ShownColumn, width: number) {
    event.preventDefault();
    drag(({ x }) => {
      resized.value = { ...resized.value, [column.name]: clamp(width + x - event.x, 50, 1200) };
    });
  }

  const first = Math.max(0, Math.floor(view.top / ROW) - SPARE_ROWS);
  const last = Math.min(table.shownRows, Math.ceil((view.top + view.height) / ROW) + SPARE_ROWS);
  const notesOn = (row: number) => notesText(table.sheet.value, row + 1);
  const renameHint = table.locked ? "" : "Double-click to rename";
  const tracks = [GUTTER, ...widths].map((width) => `${width}px`).join(" ");
  return (
    <div class="grid" ref={scroller} style={{ "--row": `${ROW}px`, "--tracks": tracks }}>
      <div
        role="grid"
        aria-label={table.sheet.value.name}
        aria-rowcount={table.shownRows + 1}
        aria-readonly={table.locked}
        style={{ height: `${(table.shownRows + 1) * ROW}px`, width: `${edge(columns.length)}px` }}
      >
        <div role="row" class="headings" tabIndex={-1}>
          <div />
          {columns.map((column, at) => {
            const { name, type } = column;
            const Icon = type !== "unused" && type !== "figure" && TYPE_ICONS[type];
            return (
              <div
                role="columnheader"
                tabIndex={-1}
                class={type}
                data-figure={column.figure && name}
                {...marking(faults.get(`0 ${name}`), HINTS[type] ?? renameHint)}
                onDblClick={() => Icon && !table.locked && onRename(name)}
              >
                {Icon && <Icon size={13} />}
                {name}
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
            style={{ top: `${(row + 1) * ROW}px` }}
            onMouseDown={press}
          >
            <div
              role="rowheader"
              tabIndex={-1}
              class={notesOn(row) && "noted"}
              {...marking(faults.get(`${row + 1} `), notesOn(row) || undefined)}
            >
              {row < table.count.value ? row + table.sheet.value.offset : "+"}
            </div>
            {columns.map((column, at) => (
              <div
                role="gridcell"
                tabIndex={-1}
                class={column.figure && column.name === "notes" ? "figure prose" : column.type}
                {...(column.figure
                  ? { title: table.text({ row, column: at }) }
                  : marking(faults.get(`${row + 1} ${column.name}`)))}
              >
                <CellText
                  text={table.text({ row, column: at })}
                  type={
                    column.figure || (row < table.count.value && !table.locked)
                      ? column.type
                      : "text"
                  }
                />
              </div>
            ))}
          </div>
        ))}
      </div>
      <div
        class="range"
        style={{
          left: `${edge(left)}px`,
          top: `${(top + 1) * ROW}px`,
          width: `${edge(right + 1) - edge(left)}px`,
          height: `${(bottom - top + 1) * ROW}px`,
        }}
      />
      <Cursor
        table={table}
        field={field}
        box={{
          left: `${edge(cursor.column)}px`,
          top: `${(cursor.row + 1) * ROW}px`,
          width: `${widths[cursor.column]}px`,
        }}
        opensUpward={cursor.row * ROW - view.top > view.height / 2}
      />
    </div>
  );
}

function CellText({ text, type }: { text: string; type: ShownColumn["type"] }) {
  return (
    <>
      {type === "bool" && <i class={`tick ${isTicked(text) ? "ticked" : ""}`} />}
      {type === "color" && text && <i class="swatch" style={{ backgroundColor: text }} />}
      <span data-flag={type === "figure" ? text.split(" ")[0] : undefined}>
        {text.replaceAll("\n", " ↵ ")}
      </span>
      {type === "enum" && <ChevronDown class="opens" size={14} />}
    </>
  );
}
