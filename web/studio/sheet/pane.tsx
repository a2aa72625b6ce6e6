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
import { Dialog, IconButton, Message, Tabs } from "../parts";
import { notesText } from "../playing";
import type { SheetInfo } from "../protocol";
import { call } from "../server";
import { cards, chooseRow, openSheet, problems, project, wantedCell } from "../state";
import { faultsOf, Grid } from "./grid";
import "./sheet.css";
import { Table } from "./table";

export function SheetPane() {
  const sheets = project.value?.sheets ?? [];
  const sheet = sheets.find(({ name }) => name === openSheet.value) ?? sheets[0];
  const draft = sheet && drafts.value.get(sheet.file);
  const isFaulty = (name: string) =>
    problems.value.some((each) => each.severity === "error" && each.cell?.sheet === name);
  const names = sheets.map(({ name }) => name);
  const tabs = (
    <Tabs names={names} open={sheet?.name ?? ""} chosen={openSheet} isFaulty={isFaulty} />
  );
  return (
    <section class="pane sheet" aria-label="Sheet">
      {sheet && draft ? (
        <OpenSheet key={`${sheet.name} ${sheet.file}`} sheet={sheet} draft={draft} tabs={tabs} />
      ) : (
        <p class="empty">
          <Message text="This deck has no rows. Give a `Sheet:` in the script a `column`, and it appears here." />
        </p>
      )}
    </section>
  );
}

function OpenSheet(props: { sheet: SheetInfo; draft: Draft; tabs: preact.ComponentChild }) {
  const { sheet, draft } = props;
  const table = useMemo(() => new Table(sheet, draft), []);
  const first = useMemo(() => table.cursor.peek(), []);
  /** The column being renamed, or the empty text for the sheet itself. */
  const renaming = useSignal<string | null>(null);
  const rename = (column: string | null) => {
    renaming.value = column;
  };
  const wanted = wantedCell.value;

  useLayoutEffect(() => {
    table.sheet.value = sheet;
  }, [sheet]);

  useLayoutEffect(() => {
    if (wanted?.sheet !== sheet.name) return;
    const column = table.columns.value.findIndex(({ name }) => name === wanted.column);
    table.select({ row: wanted.row - 1, column });
    wantedCell.value = null;
  }, [wanted]);

  useSignalEffect(() => {
    const spot = table.cursor.value;
    // A row that is being typed in gets its cards a moment later.
    if (table.editing.value) cards.value;
    if (spot !== first) chooseRow(sheet.name, spot.row + 1);
  });

  const { row, column } = table.cursor.value;
  const faults = faultsOf(sheet.name);
  const name = table.columns.value[column]?.name;
  const fault =
    faults.get(`${row + 1} ${name}`) ?? faults.get(`${row + 1} `) ?? faults.get(`0 ${name}`);
  const notes = notesText(sheet, row + 1);
  return (
    <>
      <header>
        {props.tabs}
        {sheet.locked ? (
          <span class="locked">
            <Lock size={13} /> {sheet.locked}
          </span>
        ) : (
          <Tools table={table} onRename={() => rename("")} />
        )}
      </header>
      <Grid table={table} onRename={rename} />
      {notes && <p class="reason notes">{notes}</p>}
      {fault && (
        <p class={`reason ${fault.severity}`}>
          <Message text={[fault.message, fault.fix].filter(Boolean).join("; ")} />
        </p>
      )}
      {renaming.value !== null && (
        <RenameDialog sheet={sheet.name} column={renaming.value} onClose={() => rename(null)} />
      )}
    </>
  );
}

function Tools({ table, onRename }: { table: Table; onRename(): void }) {
  const { draft } = table;
  const none = table.range.value.top >= table.count.value;
  const tools = [
    [Undo2, "Undo", () => draft.undo(), !draft.past.value.length],
    [Redo2, "Redo", () => draft.redo(), !draft.future.value.length],
    [Plus, "Add a row", () => table.insertRow(), false],
    [CopyPlus, "Duplicate the rows", () => table.duplicateRows(), none],
    [ArrowUp, "Move the rows up", () => table.moveRows(-1), none],
    [ArrowDown, "Move the rows down", () => table.moveRows(1), none],
    [Trash2, "Remove the rows", () => table.removeRows(), none],
  ] as const;
  const thenFocus = (act: () => void) => () => {
    act();
    document.querySelector<HTMLElement>(".cursor textarea")?.focus({ preventScroll: true });
  };
  return (
    <div class="tools">
      <span class="file">{draft.file}</span>
      {tools.map(([icon, label, act, disabled]) => (
        <IconButton icon={icon} label={label} onClick={thenFocus(act)} disabled={disabled} />
      ))}
      <IconButton icon={Pencil} label="Rename the sheet" onClick={onRename} />
    </div>
  );
}

function RenameDialog(props: { sheet: string; column: string; onClose(): void }) {
  const { sheet, column, onClose } = props;
  const refusal = useSignal("");

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const name = `${new FormData(event.target as HTMLFormElement).get("name")}`.trim();
    if (name === (column || sheet)) return onClose();
    const done = () => {
      if (!column) openSheet.value = name;
      onClose();
    };
    call("rename", { sheet, column, name }).then(done, (error) => {
      refusal.value = error.message;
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
        <p class={refusal.value ? "error" : ""}>
          <Message text={refusal.value || "The script and the data are both changed."} />
        </p>
      </form>
    </Dialog>
  );
}
