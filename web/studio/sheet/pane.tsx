import { useSignal, useSignalEffect } from "@preact/signals";
import {
  ArrowDown,
  ArrowUp,
  CopyPlus,
  Lock,
  Pencil,
  Plus,
  Redo2,
  Trash2,
  Undo2,
} from "lucide-preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { type Draft, drafts } from "../drafts";
import type { SheetInfo } from "../protocol";
import { call } from "../server";
import { cards, chooseRow, openSheet, problems, project, wantedCell } from "../state";
import { Dialog, IconButton, Paragraph, setter, Tabs } from "../widgets";
import { computedColumns, notesText } from "./computed";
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
  const first = useMemo(() => model.cursor.peek(), []);
  /** The column being renamed, or the empty text for the sheet itself. */
  const renaming = useSignal<string | null>(null);
  const rename = setter(renaming);
  const wanted = wantedCell.value;

  useLayoutEffect(() => {
    model.sheet.value = sheet;
  }, [sheet]);

  useLayoutEffect(() => {
    if (wanted?.sheet !== sheet.name) return;
    const column = model.columns.value.findIndex(({ name }) => name === wanted.column);
    model.select({ row: wanted.row - 1, column });
    wantedCell.value = null;
  }, [wanted]);

  useSignalEffect(() => {
    const cell = model.cursor.value;
    // A row that is being typed in gets its cards a moment later.
    if (model.editing.value) cards.value;
    if (cell !== first) chooseRow(sheet.name, cell.row + 1);
  });

  const { row, column } = model.cursor.value;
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
        {props.tabs}
        {sheet.locked ? (
          <span class="locked">
            <Lock size={13} /> {sheet.locked}
          </span>
        ) : (
          <Tools model={model} file={draft.file} onRename={() => rename("")} />
        )}
      </header>
      <Grid model={model} onRename={rename} />
      {notes && <p class="reason notes">{notes}</p>}
      {problem && (
        <Paragraph
          class={`reason ${problem.severity}`}
          text={[problem.message, problem.fix].filter(Boolean).join("; ")}
        />
      )}
      {problem && <GlossaryOffer problem={problem} />}
      {holdsSentences(sheet.name, name) && <Meaning sheet={sheet.name} row={row + 1} />}
      {renaming.value !== null && (
        <RenameDialog sheet={sheet.name} column={renaming.value} onClose={() => rename(null)} />
      )}
    </>
  );
}

function Tools({ model, file, onRename }: { model: SheetModel; file: string; onRename(): void }) {
  const { draft } = model;
  const none = model.range.value.top >= model.count.value;
  const tools = [
    [Undo2, "Undo", () => draft.undo(), !draft.past.value.length],
    [Redo2, "Redo", () => draft.redo(), !draft.future.value.length],
    [Plus, "Add a row", () => model.insertRow(), false],
    [CopyPlus, "Duplicate the rows", () => model.duplicateRows(), none],
    [ArrowUp, "Move the rows up", () => model.moveRows(-1), none],
    [ArrowDown, "Move the rows down", () => model.moveRows(1), none],
    [Trash2, "Remove the rows", () => model.removeRows(), none],
  ] as const;
  const thenFocus = (act: () => void) => () => {
    act();
    document.querySelector<HTMLElement>(".cursor textarea")?.focus({ preventScroll: true });
  };
  return (
    <div class="tools">
      <span class="file">{file}</span>
      {tools.map(([icon, label, act, disabled]) => (
        <IconButton icon={icon} label={label} onClick={thenFocus(act)} disabled={disabled} />
      ))}
      <IconButton icon={Pencil} label="Rename the sheet" onClick={onRename} />
    </div>
  );
}

function RenameDialog(props: { sheet: string; column: string; onClose(): void }) {
  const { sheet, column, onClose } = props;
  const errorText = useSignal("");

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const name = `${new FormData(event.target as HTMLFormElement).get("name")}`.trim();
    if (name === (column || sheet)) return onClose();
    const done = () => {
      if (!column) openSheet.value = name;
      onClose();
    };
    call("rename", { sheet, column, name }).then(done, (error) => {
      errorText.value = error.message;
    });
  }

  return (
    <Dialog title={`Rename the ${column ? "column" : "sheet"}`} class="rename" onClose={onClose}>
      <form onSubmit={submit}>
        <input
          name="name"
          aria-label="New name"
          autocomplete="off"
          defaultValue={column || sheet}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button type="submit" class="primary">
          Rename
        </button>
        <Paragraph
          class={errorText.value ? "error" : ""}
          text={errorText.value || "The script and the data are both changed."}
        />
      </form>
    </Dialog>
  );
}
