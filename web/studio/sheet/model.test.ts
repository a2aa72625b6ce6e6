import assert from "node:assert/strict";
import { test } from "node:test";
import { seededRandom } from "../../common/random";
import { UndoableRows } from "../history";
import type { ColumnInfo } from "../protocol";
import { handleKey } from "./keys";
import { SheetModel } from "./model";

const DECK = "name,cost,rare Wolf,1,x Bear,2, Bolt,3,";

const parse = (text: string) => (text ? text.split(" ").map((row) => row.split(",")) : []);
const file = (model: SheetModel) => model.draft.rows.value.join(" ");
const range = ({ range: { value } }: SheetModel) => [
  value.top,
  value.left,
  value.bottom,
  value.right,
];

function open(text = DECK, locked = "") {
  const draft = new UndoableRows();
  draft.rows.value = parse(text);
  const columns = ["name", "cost", "rare"].map(
    (name): ColumnInfo => ({
      name,
      type: name === "rare" ? "bool" : "text",
      cases: [],
      position: null,
    }),
  );
  const sheet = { name: "Cards", file: "Cards.csv", locked, header: 0, offset: 2, columns };
  const titles = draft.rows.value[0] ?? [];
  return new SheetModel({ ...sheet, titles }, draft, () => ({ cards: (row) => `#${row}` }));
}

/** Returns whether the last key was used. */
function press(model: SheetModel, ...chords: string[]) {
  const used = chords.map((chord) =>
    handleKey(model, {
      code: "",
      key: chord.split("+").at(-1) ?? "",
      shiftKey: chord.includes("Shift+"),
      ctrlKey: chord.includes("Ctrl+"),
      altKey: chord.includes("Alt+"),
      metaKey: false,
    }),
  );
  return used.at(-1);
}

test("arrows move and extend the selection, and stop at the edges", () => {
  const model = open();
  press(model, "ArrowUp", "ArrowDown", "Shift+ArrowRight", "Shift+ArrowUp");
  assert.deepEqual(range(model), [0, 0, 1, 1]);
  assert.deepEqual(model.cursor.value, { row: 1, column: 0 });
  press(model, "Ctrl+ArrowDown", "End");
  assert.deepEqual(range(model), [3, 3, 3, 3]);
});

test("Tab leaves the sheet at its edges, and AltGr types", () => {
  assert.equal(press(open(), "Tab"), true);
  assert.equal(press(open(), "Shift+Tab"), false);
  assert.equal(press(open(), "End", "Tab"), false);
  assert.equal(press(open(), "Ctrl+Alt+z"), false);
});

test("copying everything leaves out the computed columns", () => {
  const model = open();
  press(model, "Ctrl+a");
  assert.deepEqual(model.selected(), parse(DECK).slice(1));
});

test("keys fill down, clear, toggle and move rows", () => {
  const model = open();
  press(model, "Tab", "Shift+ArrowDown", "Ctrl+d");
  assert.equal(file(model), "name,cost,rare Wolf,1,x Bear,1, Bolt,3,");
  press(model, "Delete", "Alt+ArrowDown", "Tab", " ");
  assert.equal(file(model), "name,cost,rare Bolt,3, Wolf,,FALSE Bear,,");
});

test("a paste adds rows and drops headings, and one cell fills a selection", () => {
  const model = open();
  model.select({ row: 2, column: 0 });
  model.paste(parse("Name,COST Mist,4 Fog,5"));
  assert.equal(file(model), "name,cost,rare Wolf,1,x Bear,2, Mist,4, Fog,5,");
  assert.deepEqual(range(model), [2, 0, 3, 1]);
  model.paste([["0"]]);
  assert.equal(file(model), "name,cost,rare Wolf,1,x Bear,2, 0,0, 0,0,");
});

test("an empty file gets its headings, however its first row is added", () => {
  const [typed, inserted] = [open(""), open("")];
  typed.write({ row: 0, column: 1 }, [["7"]]);
  assert.equal(file(typed), "name,cost,rare ,7,");
  inserted.insertRow();
  assert.equal(file(inserted), "name,cost,rare ,,");
});

test("a column bound with `from` is written and recognised by its heading", () => {
  const model = open("name Wolf");
  const sheet = model.sheet.value;
  const columns = sheet.columns.map((each) =>
    each.name === "cost" ? { ...each, heading: "🔨" } : each,
  );
  model.sheet.value = { ...sheet, columns };
  model.paste(parse("Name,🔨 Lynx,2"));
  assert.equal(file(model), "name,🔨,rare Lynx,2");
  assert.equal(model.text({ row: 0, column: 1 }), "2");
});

test("a duplicate is selected, even if the selection reached the row for typing", () => {
  const model = open();
  model.selectRows(1, 3);
  model.duplicateRows();
  assert.equal(file(model), `${DECK} Bear,2, Bolt,3,`);
  assert.deepEqual(range(model), [3, 0, 4, 3]);
});

test("what changes nothing is no step to undo", () => {
  const model = open();
  press(model, "Ctrl+d", "Ctrl+ArrowDown", "Ctrl+Delete");
  model.paste(parse("name,cost"));
  assert.deepEqual([file(model), model.draft.past.value, range(model)], [DECK, [], [3, 0, 3, 0]]);
});

test("the cursor follows its row when the file changes on disk", () => {
  const model = open("name,cost,rare Imp,1, Wolf,1, Bear,2, Imp,1,");
  model.select({ row: 3, column: 1 });
  model.startEditing();
  model.draft.reload(parse("name,cost,rare Imp,1, Fog,0, Wolf,1, Bear,2, Imp,1,"));
  assert.deepEqual([model.cursor.value, model.editing.value], [{ row: 4, column: 1 }, "full"]);
});

test("editing ends when its row is removed on disk", () => {
  const model = open();
  model.startEditing();
  model.draft.reload(parse("name,cost,rare Bear,2, Bolt,3,"));
  assert.equal(model.editing.value, null);
});

const KEYS = `ArrowDown ArrowUp ArrowRight Shift+ArrowDown Shift+ArrowLeft Ctrl+ArrowDown End Home
  Alt+ArrowUp Alt+ArrowDown Delete Ctrl+a Ctrl+d Ctrl+z Ctrl+z Ctrl+y Ctrl+Enter Ctrl+Delete`.split(
  /\s+/,
);

function actAtRandom(model: SheetModel, random: (bound: number) => number) {
  const action = random(8);
  if (action === 0) model.paste(parse("a,b c,d e,f"));
  else if (action === 1) model.write(model.cursor.value, [["typed"]]);
  else if (action === 2) model.duplicateRows();
  else press(model, KEYS[random(KEYS.length)] ?? "");
}

test("whatever is done, the selection stays in the sheet and undo restores the file", () => {
  for (let seed = 0; seed < 300; seed++) {
    const [model, random] = [open(), seededRandom(seed)];
    for (let step = 0; step < 30; step++) {
      actAtRandom(model, random);
      const { bottom, right } = model.range.value;
      assert.ok(bottom < model.shownRows && right < model.columns.value.length, `seed ${seed}`);
      assert.ok([...model.draft.rows.value].every(Array.isArray), `seed ${seed}`);
      assert.ok(file(model).startsWith("name,cost,rare"), `seed ${seed}`);
    }
    while (model.draft.past.value.length) model.draft.undo();
    assert.equal(file(model), DECK, `seed ${seed}`);
  }
});

test("nothing changes a locked sheet", () => {
  const [model, random] = [open(DECK, "Follows Cards.xlsx"), seededRandom(1)];
  for (let step = 0; step < 500; step++) {
    actAtRandom(model, random);
    assert.equal(file(model), DECK);
  }
  assert.equal(press(model, "Home", "Enter"), false);
});

test("a paste goes by its headings, and one that is new adds a column", () => {
  const model = open();
  model.select({ row: 2, column: 2 });
  model.paste(parse("Cost,art,NAME 4,m.png,Mist 5,f.png,Fog"));
  assert.equal(file(model), "name,cost,rare,art Wolf,1,x Bear,2, Mist,4,,m.png Fog,5,,f.png");
});

test("Enter goes back to where a run of Tabs began", () => {
  const model = open();
  press(model, "Tab", "Tab");
  model.nextRow();
  assert.deepEqual(model.cursor.value, { row: 1, column: 0 });
  press(model, "ArrowRight");
  model.nextRow();
  assert.deepEqual(model.cursor.value, { row: 2, column: 1 });
});

test("undo takes back the user's own edit, and spares what came from disk", () => {
  const model = open();
  model.write({ row: 1, column: 1 }, [["9"]]);
  model.draft.reload(parse("id,name,cost,rare 0,Fog,0, 1,Bolt,3,x 2,Bear,9, 3,Wolf,1,x"));
  model.draft.undo();
  assert.equal(file(model), "id,name,cost,rare 0,Fog,0, 1,Bolt,3,x 2,Bear,2, 3,Wolf,1,x");
  model.draft.redo();
  assert.ok(file(model).includes("2,Bear,9,"));
});

test("sorting and filtering change no file, and edits go to the card that is shown", () => {
  const model = open("name,cost,rare Wolf,10,x Bear,2, Bolt,, Boar,9,");
  const names = () =>
    [...Array(model.count.value).keys()].map((row) => model.text({ row, column: 0 })).join();
  model.arrange("", { column: "cost", descending: true });
  assert.equal(names(), "Wolf,Boar,Bear,Bolt");
  model.arrange("BO", model.sorting.value);
  assert.deepEqual([names(), model.draft.past.value], ["Boar,Bolt", []]);
  model.write({ row: 0, column: 0 }, [["Pig"], ["Zap"], ["Eel"]]);
  assert.equal(names(), "Pig,Zap,Eel");
  model.select({ row: 1, column: 0 });
  model.draft.reload(parse("name,cost,rare Eel,, Wolf,10,x Bear,2, Pig,9, Zap,,"));
  model.duplicateRows();
  model.selectRows(0, 0);
  model.removeRows();
  assert.equal(names(), "Zap,Zap,Eel");
  assert.equal(file(model), "name,cost,rare Eel,, Wolf,10,x Bear,2, Zap,, Zap,,");
});
