import { useSignal } from "@preact/signals";
import {
  ArrowDown,
  ArrowUp,
  CopyPlus,
  Grid2x2X,
  ListFilter,
  ListPlus,
  Lock,
  Pencil,
  Plus,
  Redo2,
  Trash2,
  Undo2,
} from "lucide-preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { act, type Draft, drafts } from "../drafts";
import type { SheetInfo } from "../protocol";
import { call } from "../server";
import { notify, openSheet, problems, project, wantedCell } from "../state";
import { IconButton, Paragraph, setter, Tabs } from "../widgets";
import { computedColumns, notesText } from "./computed";
import { showCardOfCursor } from "./following";
import { type SheetForm, SheetFormDialog } from "./forms";
import { Grid, problemsByCell } from "./grid";
import "./sheet.css";
import { SheetModel } from "./model";
import { GlossaryOffer, holdsSentences, Meaning } from "./sentences";

export function SheetPane() {
  const sheets = project.value?.sheets ?? [];
  const sheet = sheets.find(({ name }) => name === openSheet.value) ?? sheets[0];
  const draft = sheet && drafts.value.get(sheet.file);
  const hasError = (name: string) =>
    problems.value.some((each) => each.severity === "error" && each.cell?.sheet === name);
  const names = sheets.map(({ name }) => name);
  const tabs = (
    <Tabs names={names} open={sheet?.name ?? ""} chosen={openSheet} hasError={hasError} />
  );
  return (
    <section class="pane sheet" aria-label="Sheet">
      {sheet && draft ? (
        <OpenSheet key={`${sheet.name} ${sheet.file}`} sheet={sheet} draft={draft} tabs={tabs} />
      ) : (
        <Paragraph
          class="empty"
          text="This deck has no rows. Give a `Sheet:` in the script a `column`, and it appears here."
        />
      )}
    </section>
  );
}

function OpenSheet(props: { sheet: SheetInfo; draft: Draft; tabs: preact.ComponentChild }) {
  const { sheet, draft } = props;
  const model = useMemo(() => new SheetModel(sheet, draft, computedColumns), []);
  const form = useSignal<SheetForm | null>(null);
  const openForm = setter(form);
  const hadForm = useRef(false);
  const wanted = wantedCell.value;

  useLayoutEffect(() => {
    // An emptied file has no headings, but the rows here still do.
    if (sheet.titles.length || sheet.header < 0 || !draft.rows.peek().length)
      model.sheet.value = sheet;
  }, [sheet]);

  useLayoutEffect(() => model.close, []);
  useLayoutEffect(() => showCardOfCursor(model), []);

  useLayoutEffect(() => {
    if (hadForm.current && !form.value) focusGrid();
    hadForm.current = !!form.value;
  }, [form.value]);

  useLayoutEffect(() => {
    if (wanted?.sheet !== sheet.name) return;
    const column = model.columns.value.findIndex(({ name }) => name === wanted.column);
    model.reveal(Math.max(0, wanted.row - 1), column);
    wantedCell.value = null;
  }, [wanted]);

  const { column } = model.cursor.value;
  const row = model.bodyRow(model.cursor.value.row);
  const cellProblems = problemsByCell(sheet.name);
  const name = model.columns.value[column]?.name;
  const problem =
    cellProblems.get(`${row + 1} ${name}`) ??
    cellProblems.get(`${row + 1} `) ??
    cellProblems.get(`0 ${name}`);
  const notes = notesText(sheet.name, row + 1);
  return (
    <>
      <header>
        <div class="sheet-tabs">
          {props.tabs}
          {!isDvorak() && (
            <IconButton
              icon={Plus}
              label="Add a sheet"
              onClick={() => openForm({ kind: "add sheet" })}
            />
          )}
        </div>
        <Tools model={model} onForm={openForm} />
      </header>
      <Grid model={model} onForm={openForm} />
      {notes && <p class="reason notes">{notes}</p>}
      {problem && (
        <Paragraph
          class={`reason ${problem.severity}`}
          text={[problem.message, problem.fix].filter(Boolean).join("; ")}
        />
      )}
      {problem && <GlossaryOffer problem={problem} />}
      {holdsSentences(sheet.name, name) && <Meaning sheet={sheet.name} row={row + 1} />}
      {form.value && (
        <SheetFormDialog form={form.value} model={model} onClose={() => openForm(null)} />
      )}
    </>
  );
}

function Tools({ model, onForm }: { model: SheetModel; onForm(form: SheetForm): void }) {
  const { draft, locked, isArranged } = model;
  const sheet = model.sheet.value;
  const none = model.range.value.top >= model.count.value;
  const history = [
    [Undo2, "Undo", () => draft.undo(), !draft.past.value.length],
    [Redo2, "Redo", () => draft.redo(), !draft.future.value.length],
  ] as const;
  const rowTools = [
    [ListPlus, "Add a row", () => model.insertRow(), false],
    [CopyPlus, "Duplicate the rows", () => model.duplicateRows(), none],
    [ArrowUp, "Move the rows up", () => model.moveRows(-1), none || isArranged],
    [ArrowDown, "Move the rows down", () => model.moveRows(1), none || isArranged],
    [Trash2, "Remove the rows", () => model.removeRows(), none],
  ] as const;
  const forms = [
    [Pencil, "Rename the sheet", "rename sheet", !locked],
    [Grid2x2X, "Remove the sheet", "remove sheet", (project.value?.sheets.length ?? 0) > 1],
  ] as const;
  const thenFocus = (use: () => void) => () => {
    use();
    focusGrid();
  };
  return (
    <div class="tools">
      {locked ? (
        <span class="locked">
          <Lock size={13} /> {sheet.locked}
        </span>
      ) : (
        <span class="file">
          {model.filter.value ? `${model.count.value} of ${model.total.value} rows` : sheet.file}
        </span>
      )}
      {locked && !isDvorak() && (
        <button
          type="button"
          class="edit-here"
          title="Copy these rows to a CSV file, and use that from now on"
          onClick={() => act(call("copy_to_csv", { sheet: sheet.name })).catch(notify)}
        >
          Edit here
        </button>
      )}
      <label class="search">
        <ListFilter size={14} />
        <input
          type="search"
          placeholder="Filter rows"
          value={model.filter.value}
          onInput={(event) => model.arrange(event.currentTarget.value, model.sorting.value)}
        />
      </label>
      {[...history, ...(locked ? [] : rowTools)].map(([icon, label, use, disabled]) => (
        <IconButton icon={icon} label={label} onClick={thenFocus(use)} disabled={disabled} />
      ))}
      {!locked && (
        <button
          type="button"
          class="quiet add-column"
          aria-label="Add a column"
          onClick={() => onForm({ kind: "add column" })}
        >
          <Plus size={15} /> Column
        </button>
      )}
      {forms.map(
        ([icon, label, kind, isOffered]) =>
          isOffered && <IconButton icon={icon} label={label} onClick={() => onForm({ kind })} />,
      )}
    </div>
  );
}

function focusGrid(): void {
  document.querySelector<HTMLElement>(".cursor textarea")?.focus({ preventScroll: true });
}

function isDvorak(): boolean {
  return /\.ddd$/i.test(project.value?.texts[0] ?? "");
}
