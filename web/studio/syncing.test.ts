// Two tabs, an outside program and restarts of the server, interleaved at random. Each message
// waits in a queue until it is delivered, and a restart loses those that are waiting.
import assert from "node:assert/strict";
import { test } from "node:test";
import { seededRandom } from "../common/random";
import type { Rows } from "./protocol";
import { SheetModel } from "./sheet/model";
import { type Saved, SyncedRows } from "./syncing";

type Random = ReturnType<typeof seededRandom>;

const TITLES = ["name", "kind", "first", "second", "program"];
const DECK = [TITLES, ...["Wolf", "Bear", "Bolt"].map((name) => [name, "Beast", "", "", ""])];

/** Let an answer be acted on, and the write that follows it be sent. */
async function settle(): Promise<void> {
  for (let turn = 0; turn < 10; turn++) await Promise.resolve();
}

class Server {
  isUp = true;
  saved: Saved = { version: "0", rows: DECK, outside: true };
  readonly tabs: Tab[] = [];

  write(rows: Rows, writer?: Tab): void {
    this.saved = { version: `${+this.saved.version + 1}`, rows, outside: !writer };
    for (const tab of this.tabs) if (tab !== writer) this.send(tab, this.saved);
  }

  send(tab: Tab, saved: Saved): void {
    if (this.isUp) tab.inbox.push(() => tab.draft.receive(saved));
  }

  async stop(): Promise<void> {
    this.isUp = false;
    for (const tab of this.tabs) {
      tab.inbox.length = tab.outbox.length = 0;
      tab.hangUp();
    }
    await settle();
  }

  start(): void {
    if (this.isUp) return;
    this.isUp = true;
    for (const tab of this.tabs) this.send(tab, { ...this.saved, outside: true });
  }
}

class Tab {
  readonly inbox: (() => void)[] = [];
  readonly outbox: (() => void)[] = [];
  readonly draft: SyncedRows;
  readonly model: SheetModel;
  hangUp = () => {};
  /** The card whose cell is being typed in. */
  card = "";

  constructor(
    server: Server,
    readonly title: string,
  ) {
    this.draft = new SyncedRows(server.saved, {
      isOnline: () => server.isUp,
      keep: () => true,
      later: () => {},
      write: (version, { at, count, rows }) =>
        new Promise((resolve, reject) => {
          this.hangUp = () => reject(new Error("stopped"));
          this.outbox.push(() => {
            const isCurrent = version === server.saved.version;
            if (isCurrent) server.write(server.saved.rows.toSpliced(at, count, ...rows), this);
            else server.send(this, server.saved);
            const answer = isCurrent ? server.saved.version : null;
            this.inbox.push(() => resolve(answer));
          });
        }),
    });
    const sheet = { name: "Cards", file: "", locked: "", header: 0, offset: 2, columns: [] };
    this.model = new SheetModel({ ...sheet, titles: TITLES }, this.draft, () => ({}));
    server.tabs.push(this);
  }

  column(title: string): number {
    return this.model.columns.value.findIndex(({ name }) => name === title);
  }

  /** Answer each banner as someone would who wants to lose nothing. */
  answer(): void {
    if (this.draft.conflicts.value.length) this.draft.resolve("mine");
    else if (this.draft.canRestore.value) this.draft.restore();
  }
}

async function run(random: Random, seed: string, hasOldCopies: boolean): Promise<void> {
  const server = new Server();
  const tabs = [new Tab(server, "first"), new Tab(server, "second")];
  /** Each writer has a column of its own, so there is one right result. */
  const expected = new Map<string, string>();
  const names = DECK.slice(1).map(([name]) => name);
  let opened: Rows = DECK;

  function inProgram(change: (rows: string[][], header: number) => void, from = server.saved.rows) {
    const rows = from.map((row) => [...row]);
    change(
      rows,
      rows.findIndex((row) => row.includes("name")),
    );
    if (!random(3)) server.write([]);
    server.write(rows);
    opened = rows;
  }

  for (let step = 0; step < 60; step++) {
    const tab = tabs[random(2)] as Tab;
    const { model } = tab;
    const action = random(24);
    if (action < 5) {
      if (!model.editing.value) {
        const row = random(model.count.value);
        tab.card = model.text({ row, column: tab.column("name") });
        model.select({ row, column: tab.column(tab.title) });
        model.startEditing();
      }
      // As a key does, this goes wherever the cursor now is.
      const text = `${tab.card}-${tab.title}-${step}`;
      model.write(model.cursor.value, [[text]]);
      expected.set(`${tab.card} ${tab.title}`, text);
    } else if (action < 6) model.moveBy(0, 0);
    else if (action < 7) {
      names.push(`Card ${step}`);
      model.select({ row: model.count.value, column: tab.column("name") });
      model.write(model.cursor.value, [[`Card ${step}`]]);
    } else if (action < 12) tab.outbox.shift()?.();
    else if (action < 19) tab.inbox.shift()?.();
    else if (action < 20) await (server.isUp && random(2) ? server.stop() : server.start());
    else if (action < 22) {
      inProgram(
        (rows, header) => {
          const titles = rows[header] ?? [];
          const row = titles.map((title) => (title === "name" ? `Card ${step}` : ""));
          rows.splice(header + 1 + random(rows.length - header), 0, row);
          names.push(`Card ${step}`);
        },
        hasOldCopies ? opened : undefined,
      );
    } else if (!hasOldCopies) {
      inProgram((rows, header) => {
        const [kind, at] = [random(3), random(5)];
        if (kind === 0) rows.push(...rows.splice(header + 1).reverse());
        else if (kind === 1) rows.unshift([`Draft ${step}`]);
        else
          for (const row of rows.slice(header)) {
            while (row.length < at) row.push("");
            row.splice(at, 0, row === rows[header] ? `new ${step}` : "");
          }
      });
    }
    await settle();
    if (!hasOldCopies) assert.deepEqual(tab.draft.conflicts.value, [], seed);
  }

  server.start();
  const isQuiet = (tab: Tab) => !tab.inbox.length && !tab.outbox.length;
  do {
    for (const tab of tabs) {
      (tab.outbox.shift() ?? tab.inbox.shift())?.();
      await settle();
      if (tabs.every(isQuiet)) for (const each of tabs) each.answer();
    }
  } while (!tabs.every(isQuiet));

  const { rows } = server.saved;
  const header = rows.findIndex((row) => row.includes("name"));
  const [titles = [], ...body] = rows.slice(header);
  const nameOf = (row: readonly string[]) => row[titles.indexOf("name")];
  const found = body.flatMap((row) =>
    row.flatMap((cell, at) =>
      cell.includes("-") ? [[`${nameOf(row)} ${titles[at]}`, cell] as const] : [],
    ),
  );
  assert.deepEqual(body.map(nameOf).sort(), names.sort(), seed);
  assert.deepEqual(new Map(found), expected, seed);
  for (const tab of tabs) assert.deepEqual(tab.draft.rows.value, rows, seed);
}

test("all typing ends in its own card and column, and every new card is kept", async () => {
  for (let seed = 0; seed < 250; seed++)
    await run(seededRandom(seed * 7919), `seed ${seed}`, false);
});

test("so it does when the program saves a copy that it opened earlier", async () => {
  for (let seed = 0; seed < 250; seed++) await run(seededRandom(seed * 7919), `seed ${seed}`, true);
});
