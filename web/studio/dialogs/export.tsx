import { type Signal, signal, useSignal } from "@preact/signals";
import { Check, FileText, TriangleAlert } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { ExportForm, ExportPreview, ExportResult, OptionValue } from "../protocol";
import { call, post, subscribe } from "../server";
import { decks, preference } from "../state";
import { Dialog, Message, Pager, Paragraph, setter } from "../widgets";
import { OptionField } from "./option";

const format = preference("format", "pdf");
const progress = subscribe("progress", null);
// An export goes on while the dialog is closed.
const busy = signal(false);
const result = signal<ExportResult | null>(null);
const failure = signal("");

function clearOutcome() {
  result.value = null;
  failure.value = "";
}

export function ExportDialog({ onClose }: { onClose(): void }) {
  const form = useSignal<ExportForm | null>(null);
  const request = useSignal({ cards: "", since: "", out: "" });
  const page = useSignal(0);
  const preview = useSignal<ExportPreview | null>(null);
  const kind = format.value;

  const fail = (error: Error) => {
    failure.value = error.message;
  };
  const refreshPreview = () =>
    call("preview", { kind, cards: request.value.cards, page: page.value }).then(
      setter(preview),
      fail,
    );

  useEffect(() => void call("export_form", {}).then(setter(form), fail), [busy.value]);
  useEffect(() => void refreshPreview(), [kind, request.value.cards, page.value, decks.value]);

  useEffect(() => clearOutcome, []);

  function saveOption(name: string, value: OptionValue) {
    clearOutcome();
    call("keep_option", { name, value, kind }).then(refreshPreview, fail);
  }

  async function run() {
    clearOutcome();
    progress.value = null;
    busy.value = true;
    const since = chosen?.drawn && kind !== "box" ? request.value.since : "";
    const cards = kind === "bundle" ? "" : request.value.cards;
    await call("export", { ...request.value, kind, since, cards }).then(setter(result), fail);
    busy.value = false;
  }

  const bind = (name: keyof typeof request.value) => ({
    id: `export-${name}`,
    value: request.value[name],
    onInput(event: { currentTarget: { value: string } }) {
      clearOutcome();
      page.value = 0;
      request.value = { ...request.value, [name]: event.currentTarget.value };
    },
  });

  const chosen = form.value?.formats.find(({ name }) => name === kind);
  const shown = preview.value;
  return (
    <Dialog title="Export" class="export" onClose={onClose}>
      <div class="formats" role="group" aria-label="Format" tabIndex={-1} autofocus>
        {form.value?.formats.map(({ name, help }) => (
          <button
            type="button"
            aria-pressed={name === kind}
            disabled={busy.value}
            onClick={() => {
              clearOutcome();
              page.value = 0;
              format.value = name;
            }}
          >
            <b>{name}</b>
            <small>{help}</small>
          </button>
        ))}
      </div>
      <fieldset class="options" disabled={busy.value}>
        {shown &&
          form.value?.options
            .filter(({ formats }) => formats.includes(kind))
            .map((option) => (
              <OptionField
                key={`${kind} ${option.name}`}
                option={option}
                value={shown.values[option.name]}
                idle={shown.idle[option.name]}
                onChange={(value) => saveOption(option.name, value)}
              />
            ))}
        {kind !== "bundle" && (
          <div class="field" title="Card numbers, such as 1-9,14">
            <label for="export-cards">Cards</label>
            <input placeholder="all, or 1-9,14" {...bind("cards")} />
          </div>
        )}
        {chosen?.drawn && kind !== "box" && !!form.value?.printed.length && (
          <div class="field" title="Only the cards that are new or changed since this PDF">
            <label for="export-since">Changed since</label>
            <select {...bind("since")}>
              <option value="">any time</option>
              {form.value.printed.map((name) => (
                <option>{name}</option>
              ))}
            </select>
          </div>
        )}
        <div class="field" title="A name within the project's folder">
          <label for="export-out">Save as</label>
          <input placeholder="the deck's name" {...bind("out")} />
        </div>
      </fieldset>
      {shown && <PagePreview preview={shown} page={page} clear={kind === "showcase"} />}
      <footer>
        <div role="status">
          {busy.value && <Progress />}
          <Paragraph class="error" text={failure.value} />
          {result.value && <Result {...result.value} />}
        </div>
        {result.value?.download && (
          <a class="button" href={result.value.download} download>
            Download
          </a>
        )}
        {busy.value ? (
          <button type="button" onClick={() => post("cancel").catch(fail)}>
            Cancel
          </button>
        ) : (
          <button type="button" class="primary" disabled={!!shown?.refusal} onClick={run}>
            Export {kind === "bundle" || kind === "box" ? kind : kind.toUpperCase()}
          </button>
        )}
      </footer>
    </Dialog>
  );
}

interface PreviewProps {
  preview: ExportPreview;
  page: Signal<number>;
  /** The picture has no paper behind it. */
  clear: boolean;
}

function PagePreview({ preview, page, clear }: PreviewProps) {
  const { picture, printed, pages, refusal } = preview;
  const asPrinted = useSignal(true);
  const at = Math.min(page.value, pages - 1);
  return (
    <div class="preview">
      {picture ? (
        <>
          {printed && (
            <label>
              <input
                type="checkbox"
                checked={asPrinted.value}
                onChange={() => {
                  asPrinted.value = !asPrinted.value;
                }}
              />
              Printed colours
            </label>
          )}
          <div class={clear ? "clear" : undefined}>
            <img src={(asPrinted.value && printed) || picture} alt={`Page ${at + 1}`} />
          </div>
          <Pager noun="page" at={at} count={pages} goTo={setter(page)} />
        </>
      ) : (
        <p class={refusal ? "empty error" : "empty"}>
          {refusal ? <Message text={refusal} /> : <FileText size={64} strokeWidth={1} />}
        </p>
      )}
    </div>
  );
}

function Progress() {
  const { stage = "Reading", done, total } = progress.value ?? {};
  return (
    <label>
      {stage}… <progress value={done} max={total} />
    </label>
  );
}

function Result({ path, summary, notes, warnings }: ExportResult) {
  return (
    <>
      <p>
        {warnings.length ? (
          <TriangleAlert class="warning" size={15} />
        ) : (
          <Check class="good" size={15} />
        )}{" "}
        <b>{path}</b> <Message text={summary} />
      </p>
      {warnings.length > 0 && (
        <ul aria-label="Warnings">
          {warnings.map((warning) => (
            <li>
              <Message text={warning} />
            </li>
          ))}
        </ul>
      )}
      {notes.map((note) => (
        <small>
          <Message text={note} />
        </small>
      ))}
    </>
  );
}
