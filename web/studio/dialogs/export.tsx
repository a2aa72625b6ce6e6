import { useSignal } from "@preact/signals";
import { Check, ChevronLeft, ChevronRight, FileText } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { Dialog, IconButton, Message } from "../parts";
import type { ExportForm, ExportPreview, ExportResult, OptionValue } from "../protocol";
import { call, follow, post } from "../server";
import { decks, preference } from "../state";
import { OptionField } from "./option";

const format = preference("format", "pdf");
const progress = follow("progress", null);

export function ExportDialog({ onClose }: { onClose(): void }) {
  const form = useSignal<ExportForm | null>(null);
  const request = useSignal({ cards: "", since: "", out: "" });
  const page = useSignal(0);
  const preview = useSignal<ExportPreview | null>(null);
  const result = useSignal<ExportResult | null>(null);
  const failure = useSignal("");
  const busy = useSignal(false);
  const kind = format.value;

  const fail = (error: Error) => {
    failure.value = error.message;
  };
  const look = () =>
    call("preview", { kind, cards: request.value.cards, page: page.value }).then((seen) => {
      preview.value = seen;
    }, fail);

  useEffect(() => {
    call("export_form", {}).then((fields) => {
      form.value = fields;
    }, fail);
  }, [busy.value]);
  useEffect(() => void look(), [kind, request.value.cards, page.value, decks.value]);

  function forget() {
    result.value = null;
    failure.value = "";
  }

  function keep(name: string, value: OptionValue) {
    forget();
    call("keep_option", { name, value }).then(look, fail);
  }

  async function run() {
    forget();
    progress.value = null;
    busy.value = true;
    const since = chosen?.drawn ? request.value.since : "";
    const cards = kind === "bundle" ? "" : request.value.cards;
    result.value = await call("export", { ...request.value, kind, since, cards }).catch(
      (error) => fail(error) ?? null,
    );
    busy.value = false;
  }

  const ask = (name: keyof typeof request.value) => ({
    id: `export-${name}`,
    value: request.value[name],
    onInput(event: { currentTarget: { value: string } }) {
      forget();
      page.value = 0;
      request.value = { ...request.value, [name]: event.currentTarget.value };
    },
  });

  const chosen = form.value?.formats.find(({ name }) => name === kind);
  const seen = preview.value;
  return (
    <Dialog title="Export" class="export" onClose={onClose}>
      <div class="formats" role="group" aria-label="Format" tabIndex={-1} autofocus>
        {form.value?.formats.map(({ name, help }) => (
          <button
            type="button"
            aria-pressed={name === kind}
            disabled={busy.value}
            onClick={() => {
              forget();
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
        {seen &&
          form.value?.options
            .filter(({ formats }) => formats.includes(kind))
            .map((option) => (
              <OptionField
                key={option.name}
                option={option}
                value={seen.values[option.name]}
                idle={seen.idle[option.name]}
                onChange={(value) => keep(option.name, value)}
              />
            ))}
        {kind !== "bundle" && (
          <div class="field" title="Card numbers, such as 1-9,14">
            <label for="export-cards">Cards</label>
            <input placeholder="all, or 1-9,14" {...ask("cards")} />
          </div>
        )}
        {chosen?.drawn && !!form.value?.printed.length && (
          <div class="field" title="Only the cards that are new or changed since this PDF">
            <label for="export-since">Changed since</label>
            <select {...ask("since")}>
              <option value="">any time</option>
              {form.value.printed.map((name) => (
                <option>{name}</option>
              ))}
            </select>
          </div>
        )}
        <div class="field" title="A name within the project's folder">
          <label for="export-out">Save as</label>
          <input placeholder="the deck's name" {...ask("out")} />
        </div>
      </fieldset>
      {seen && (
        <Sheet
          preview={seen}
          page={Math.min(page.value, seen.pages - 1)}
          onTurn={(to) => {
            page.value = to;
          }}
        />
      )}
      <footer>
        <div role="status">
          {busy.value && <Progress />}
          {failure.value && (
            <p class="error">
              <Message text={failure.value} />
            </p>
          )}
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
          <button type="button" class="primary" disabled={!!seen?.refusal} onClick={run}>
            Export {kind === "bundle" ? kind : kind.toUpperCase()}
          </button>
        )}
      </footer>
    </Dialog>
  );
}

function Sheet(props: { preview: ExportPreview; page: number; onTurn(page: number): void }) {
  const { picture, pages, refusal } = props.preview;
  const { page, onTurn } = props;
  return (
    <div class="preview">
      {picture ? (
        <>
          <div>
            <img src={picture} alt={`Page ${page + 1}`} />
          </div>
          <nav class="pager">
            <IconButton
              icon={ChevronLeft}
              label="Previous page"
              disabled={page === 0}
              onClick={() => onTurn(page - 1)}
            />
            <span>
              {page + 1} of {pages}
            </span>
            <IconButton
              icon={ChevronRight}
              label="Next page"
              disabled={page + 1 === pages}
              onClick={() => onTurn(page + 1)}
            />
          </nav>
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

function Result({ path, summary, notes }: ExportResult) {
  return (
    <>
      <p>
        <Check class="good" size={15} /> <b>{path}</b> <Message text={summary} />
      </p>
      {notes.map((note) => (
        <small>
          <Message text={note} />
        </small>
      ))}
    </>
  );
}
