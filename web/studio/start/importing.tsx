// From a spreadsheet to a project: what was found in it, and how the cards are to look.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { counted } from "../../common/dom";
import type { FoundTab, ImportChoices, ImportForm, TabChoice } from "../protocol";
import { call, online } from "../server";
import { SizeChoice } from "../size";
import { panes } from "../state";
import { Dialog, Paragraph, setter, withCode } from "../widgets";
import { drops } from "./dropping";

const ROLES = { title: "Title", rules: "Rules text", art: "Art", copies: "Copies" };

const isSameTab = (a: Pick<FoundTab, "file" | "tab">, b: typeof a) =>
  a.file === b.file && a.tab === b.tab;

export function ImportDialog(props: { spreadsheets: readonly string[]; onClose(): void }) {
  const tabs = useSignal<TabChoice[]>([]);
  const size = useSignal("");
  const layout = useSignal("classic");
  const form = useSignal<ImportForm | null>(null);
  const previews = useSignal<Record<string, readonly string[]>>({});
  const isBusy = useSignal(true);
  const refusal = useSignal("");
  const shown = useSignal<FoundTab | null>(null);
  const choices = (name: string): ImportChoices => ({
    tabs: tabs.value,
    size: size.value,
    layout: name,
  });
  const refuse = ({ message }: Error) => setter(refusal)(message);

  useEffect(() => {
    let isCurrent = true;
    isBusy.value = true;
    refusal.value = "";
    async function load() {
      const found = await call("import_form", { choices: choices(layout.value) });
      if (!isCurrent) return;
      form.value = found;
      const hasCards = found.tabs.some(({ cards }) => cards);
      for (const name of hasCards ? Object.keys(found.layouts) : []) {
        const pictures = await call("import_preview", { choices: choices(name) });
        if (!isCurrent) return;
        previews.value = { ...previews.value, [name]: pictures };
      }
      if (!hasCards) previews.value = {};
    }
    load()
      .catch((error) => isCurrent && refuse(error))
      .finally(() => isCurrent && setter(isBusy)(false));
    return () => {
      isCurrent = false;
    };
  }, [tabs.value, size.value, drops.value, online.value, props.spreadsheets.join()]);

  const choiceOf = ({ file, tab }: FoundTab): TabChoice =>
    tabs.value.find((each) => isSameTab(each, { file, tab })) ?? {
      file,
      tab,
      used: null,
      header: null,
      roles: {},
      printed: {},
    };
  function choose(tab: FoundTab, change: Partial<TabChoice>) {
    const others = tabs.value.filter((each) => !isSameTab(each, tab));
    tabs.value = [...others, { ...choiceOf(tab), ...change }];
    shown.value = tab;
  }

  function makeDeck() {
    // Whoever starts here needs no script yet, and the canvas has more room without it.
    panes.value = { Script: false, Cards: true, Sheet: true };
    call("import_cards", { choices: choices(layout.value) }).catch(refuse);
  }

  const found = form.value?.tabs ?? [];
  const tab =
    found.find((each) => shown.value && isSameTab(each, shown.value)) ??
    found.find(({ cards }) => cards) ??
    found[0];
  const cards = found.reduce((sum, each) => sum + each.cards, 0);
  const hasFiles = props.spreadsheets.length > 1;
  return (
    <Dialog title="Make a deck from your cards" class="importing" onClose={props.onClose}>
      <div class="body" aria-busy={isBusy.value}>
        <section aria-label="What was found">
          <h3>1. Check what was found</h3>
          <div class="found-tabs">
            {found.map((each) => {
              const name = [hasFiles || !each.tab ? each.file : "", each.tab].filter(Boolean);
              return (
                <span key={name.join()} class={each === tab ? "shown" : ""}>
                  <input
                    type="checkbox"
                    aria-label={`Use ${name.join(": ")}`}
                    checked={choiceOf(each).used ?? each.cards > 0}
                    onChange={(event) => choose(each, { used: event.currentTarget.checked })}
                  />
                  <button type="button" class="quiet" onClick={() => setter(shown)(each)}>
                    {name.join(": ")}
                    <small>{each.cards ? counted(each.cards, "card") : "left out"}</small>
                  </button>
                </span>
              );
            })}
          </div>
          {tab && (
            <TabDetails
              tab={tab}
              choice={choiceOf(tab)}
              onChoose={(change) => choose(tab, change)}
            />
          )}
          {form.value?.problems.slice(0, 5).map((text) => (
            <Paragraph class="warning" text={text} />
          ))}
          <ul class="report">
            {form.value?.report.map((line) => (
              <li class={line.startsWith(" ") ? "detail" : ""}>{withCode(line)}</li>
            ))}
          </ul>
        </section>
        <section aria-label="Layout">
          <h3>
            2. Choose a layout
            <SizeChoice
              sizes={form.value?.sizes ?? []}
              value={size.value}
              otherwise="Poker, or larger if needed"
              onChoose={setter(size)}
            />
          </h3>
          <div class="layouts">
            {Object.entries(form.value?.layouts ?? {}).map(([name, about]) => (
              <button
                key={name}
                type="button"
                aria-pressed={name === layout.value}
                onClick={() => setter(layout)(name)}
              >
                <span class="samples">
                  {previews.value[name]?.map((src) => (
                    <img src={src} alt="" />
                  ))}
                </span>
                <b>{name.replace("-", " ")}</b>
                <small>{about}</small>
              </button>
            ))}
          </div>
        </section>
      </div>
      <footer>
        <Paragraph
          class={refusal.value ? "error" : "muted"}
          text={refusal.value || "Every shape can be moved and restyled afterwards."}
        />
        <button
          type="button"
          class="primary"
          autofocus
          disabled={!!form.value && !cards}
          onClick={makeDeck}
        >
          Make the deck
        </button>
      </footer>
    </Dialog>
  );
}

function TabDetails(props: {
  tab: FoundTab;
  choice: TabChoice;
  onChoose(change: Partial<TabChoice>): void;
}) {
  const { tab, choice, onChoose } = props;
  const header = choice.header ?? tab.header;
  const roles = { ...tab.roles, ...choice.roles };
  const width = Math.max(...tab.rows.map((row) => row.length));
  const setHeader = (row: number) => onChoose({ header: row, used: true, roles: {}, printed: {} });
  return (
    <>
      <div class="cells">
        <table>
          <tbody>
            {tab.rows.map((row, at) => (
              <tr class={at === header ? "header" : tab.card_rows.includes(at) ? "" : "left-out"}>
                <th>
                  <button
                    type="button"
                    class="quiet"
                    title="Make this row the headings"
                    onClick={() => setHeader(at)}
                  >
                    {at + 1}
                  </button>
                </th>
                {Array.from({ length: width }, (_, column) => (
                  <td>{row[column]}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="roles">
        <label>
          Headings
          <select value={header} onChange={(event) => setHeader(+event.currentTarget.value)}>
            <option value={-1}>None</option>
            {tab.rows.map((_, at) => (
              <option value={at}>Row {at + 1}</option>
            ))}
          </select>
        </label>
        {Object.entries(ROLES).map(([role, label]) => (
          <label>
            {label}
            <select
              disabled={!tab.cards}
              value={roles[role] ?? "none"}
              onChange={({ currentTarget: { value } }) =>
                onChoose({ roles: { ...choice.roles, [role]: value } })
              }
            >
              <option value="none">None</option>
              {tab.columns.map((heading) => (
                <option value={heading}>{heading}</option>
              ))}
            </select>
          </label>
        ))}
      </div>
      {Object.keys(tab.printed).length > 0 && (
        <fieldset class="printed">
          <legend>Also on the card</legend>
          {Object.entries(tab.printed).map(([heading, isPrinted]) => (
            <label key={heading}>
              <input
                type="checkbox"
                checked={choice.printed[heading] ?? isPrinted}
                onChange={({ currentTarget: { checked } }) =>
                  onChoose({ printed: { ...choice.printed, [heading]: checked } })
                }
              />
              {heading}
            </label>
          ))}
        </fieldset>
      )}
    </>
  );
}
