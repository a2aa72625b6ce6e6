// The forms that add, change and remove a sheet's columns, and sheets themselves.
import { useSignal } from "@preact/signals";
import { FormDialog, TextField } from "../dialogs/form";
import { act } from "../drafts";
import type { ColumnInfo } from "../protocol";
import { call } from "../server";
import { decks, openSheet, project } from "../state";
import { setter } from "../widgets";
import type { ShownColumn } from "./columns";
import type { SheetModel } from "./model";

export type SheetForm =
  | { kind: "add sheet" | "rename sheet" | "remove sheet" | "add column"; column?: undefined }
  | { kind: "rename column" | "retype column" | "remove column"; column: ShownColumn };

const TYPE_NAMES: Record<ColumnInfo["type"], string> = {
  text: "Text",
  number: "Number",
  enum: "One of a list",
  bool: "Yes or no",
  color: "Colour",
};
const MAX_OFFERED_CASES = 40;
const UNDO_NOTE = "Undo brings it back.";

export function SheetFormDialog(props: { form: SheetForm; model: SheetModel; onClose(): void }) {
  const { form, model, onClose } = props;
  const { name: sheet, file, locked } = model.sheet.value;
  const column = form.column?.name ?? "";

  /** Open the sheet that a call adds or renames. The server chooses how its name is spelt. */
  async function thenOpen(request: Parameters<typeof act>[0]) {
    const names = () => project.value?.sheets.map(({ name }) => name) ?? [];
    const before = names();
    await act(request);
    openSheet.value = names().find((name) => !before.includes(name)) ?? openSheet.value;
  }

  switch (form.kind) {
    case "add sheet":
      return (
        <FormDialog
          title="Add a sheet"
          action="Add"
          note="It gets a CSV file and a deck of its own."
          submit={(field) => thenOpen(call("add_sheet", { name: field("name") }))}
          onClose={onClose}
        >
          <TextField label="Name" name="name" />
        </FormDialog>
      );
    case "rename sheet":
    case "rename column":
      return (
        <FormDialog
          title={`Rename the ${column ? "column" : "sheet"}`}
          action="Rename"
          note="The script and the data are both changed."
          submit={async (field) =>
            field("name") === (column || sheet) ||
            thenOpen(call("rename", { sheet, column, name: field("name") }))
          }
          onClose={onClose}
        >
          <TextField label="New name" name="name" initial={column || sheet} />
        </FormDialog>
      );
    case "remove sheet": {
      const own = decks.value.filter((deck) => deck.sheet === sheet).map(({ name }) => name);
      const kept = locked ? "Its spreadsheet" : `\`${file}\``;
      return (
        <FormDialog
          title={`Remove the sheet ${sheet}?`}
          action="Remove"
          note={`Its decks go too: ${own.join(", ")}. ${kept} is not deleted. ${UNDO_NOTE}`}
          submit={() => act(call("remove_sheet", { sheet }))}
          onClose={onClose}
        />
      );
    }
    case "remove column":
      return (
        <FormDialog
          title={`Remove the column ${column}?`}
          action="Remove"
          note={`${locked ? "Whatever prints it goes" : "Its cells go, and whatever prints them"}. ${UNDO_NOTE}`}
          submit={() =>
            act(call("remove_column", { sheet, column, position: form.column.position }))
          }
          onClose={onClose}
        />
      );
    default:
      return <ColumnForm model={model} column={form.column} onClose={onClose} />;
  }
}

function ColumnForm(props: { model: SheetModel; column?: ShownColumn; onClose(): void }) {
  const { model, column, onClose } = props;
  const sheet = model.sheet.value.name;
  const isDeclared = !!column && column.type in TYPE_NAMES;
  const type = useSignal((isDeclared ? column.type : "text") as ColumnInfo["type"]);
  const values = column ? model.values(column) : [];
  const offered = column?.cases.length ? column.cases : values.slice(0, MAX_OFFERED_CASES);

  async function submit(field: (name: string) => string) {
    const cases = field("cases").match(/[^,\s](?:[^,]*[^,\s])?/g) ?? [];
    const given = { sheet, kind: type.value, cases };
    if (isDeclared) return act(call("retype_column", { ...given, column: column.name }));
    await act(call("add_column", { ...given, heading: column?.name ?? field("heading") }));
    const last = model.columns.value.findLastIndex(({ compute }) => !compute);
    if (!column) model.select({ row: 0, column: last });
  }

  const empty = { number: "0", color: "white", enum: "the first choice", bool: "no", text: "" };
  return (
    <FormDialog
      title={column ? `The column ${column.name}` : "Add a column"}
      action={column ? "Save" : "Add"}
      note={empty[type.value] && `An empty cell counts as ${empty[type.value]}.`}
      submit={submit}
      onClose={onClose}
    >
      {!column && <TextField label="Heading" name="heading" />}
      <label>
        It holds
        <select
          value={type.value}
          onChange={(event) => setter(type)(event.currentTarget.value as ColumnInfo["type"])}
        >
          {Object.entries(TYPE_NAMES).map(([value, name]) => (
            <option value={value}>{name}</option>
          ))}
        </select>
      </label>
      {type.value === "enum" && (
        <TextField label="Choices, with commas between" name="cases" initial={offered.join(", ")} />
      )}
    </FormDialog>
  );
}
