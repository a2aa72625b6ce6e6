// The project's decks and languages, in forms.
import { useSignal } from "@preact/signals";
import { Plus, Trash2 } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { act } from "../drafts";
import { EditionChoices, languageName } from "../editions";
import type { DeckForm, FileChange, SetupForm, SizeInfo } from "../protocol";
import { call } from "../server";
import { SizeChoice } from "../size";
import { project } from "../state";
import { Dialog, IconButton, Paragraph, setter } from "../widgets";
import "./form.css";

const LANGUAGES = `ar cs da de el en es fi fr he hu it ja ko nb nl pl pt pt-BR ro ru sv th tr uk
  zh-Hans zh-Hant`.split(/\s+/);

export function SetupDialog({ onClose }: { onClose(): void }) {
  const form = useSignal<SetupForm | null>(null);
  const refusal = useSignal("");
  const waiting = useSignal(0);
  const decks = form.value?.decks ?? [];
  const editions = project.value?.editions;

  async function send(request?: Promise<readonly FileChange[]>) {
    const refuse = ({ message }: Error) => setter(refusal)(message);
    refusal.value = "";
    waiting.value++;
    if (request) await act(request).catch(refuse);
    const latest = await call("setup_form", {}).catch(refuse);
    // An answer to an earlier change would put the later one's field back for a moment.
    if (!--waiting.value && latest) form.value = latest;
  }

  function change(name: string, fields: Partial<DeckForm>) {
    const old = form.value?.decks.find((each) => each.name === name);
    if (!form.value || !old) return;
    const deck = { ...old, ...fields };
    const changed = form.value.decks.map((each) => (each === old ? deck : each));
    form.value = { ...form.value, decks: changed };
    void send(call("change_deck", { deck }));
  }

  function addDeck(event: SubmitEvent) {
    event.preventDefault();
    const fields = event.target as HTMLFormElement;
    const [name, like] = ["name", "like"].map((each) => `${new FormData(fields).get(each)}`.trim());
    void send(call("add_deck", { name: name ?? "", like: like ?? "" }));
    fields.reset();
  }

  useEffect(() => void send(), []);

  return (
    <Dialog title="Decks and languages" class="setup" onClose={onClose}>
      <div class="body" aria-busy={waiting.value > 0}>
        {decks.map((deck) => (
          <DeckFields
            key={deck.name}
            deck={deck}
            sizes={form.value?.sizes ?? []}
            onChange={(fields) => change(deck.name, fields)}
            onRemove={
              decks.length > 1 ? () => send(call("remove_deck", { deck: deck.name })) : undefined
            }
          />
        ))}
        {decks.length > 0 && (
          <form class="fields" onSubmit={addDeck}>
            <label>
              New deck
              <input name="name" required autocomplete="off" placeholder="Its name" />
            </label>
            <label>
              With the sheet and look of
              <select name="like">
                {decks.map(({ name }) => (
                  <option>{name}</option>
                ))}
              </select>
            </label>
            <button type="submit">
              <Plus size={15} /> Add the deck
            </button>
          </form>
        )}
        <h3>Languages and editions</h3>
        <div class="fields">
          <LanguageChoice
            label="The cards are written in"
            value={editions?.own_language ?? ""}
            empty="Not said"
            onChoose={(language) => send(call("set_language", { language }))}
          />
          <LanguageChoice
            label="Add columns to translate into"
            value=""
            empty="Choose…"
            onChoose={(language) => send(call("add_translation", { language }))}
          />
        </div>
        <div class="fields">
          <EditionChoices isLabelled />
        </div>
      </div>
      <footer>
        <Paragraph
          class={refusal.value ? "error" : ""}
          text={refusal.value || "Each change is saved at once, and Undo takes it back."}
        />
      </footer>
    </Dialog>
  );
}

function DeckFields(props: {
  deck: DeckForm;
  sizes: readonly SizeInfo[];
  onChange(fields: Partial<DeckForm>): void;
  onRemove?(): void;
}) {
  const { deck, sizes, onChange, onRemove } = props;
  const columns = project.value?.sheets.find(({ name }) => name === deck.sheet)?.columns ?? [];
  const counts = new Map([["", "One of each"]]);
  for (const { name, type } of columns) if (type === "number") counts.set(`[${name}]`, name);
  if (!counts.has(deck.copies)) counts.set(deck.copies, "As the script says");
  return (
    <fieldset class="fields" aria-label={deck.name}>
      <span class="name">
        <b>{deck.name}</b>
        <small>from the sheet {deck.sheet}</small>
      </span>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: SizeChoice is a select */}
      <label>
        Size
        <SizeChoice
          sizes={sizes}
          value={deck.size}
          otherwise={sizes.some(({ name }) => name === deck.size) ? "" : "As the script says"}
          onChoose={(size) => onChange({ size })}
        />
      </label>
      <label>
        Copies
        <select
          value={deck.copies}
          onChange={(event) => onChange({ copies: event.currentTarget.value })}
        >
          {[...counts].map(([value, label]) => (
            <option value={value}>{label}</option>
          ))}
        </select>
      </label>
      <label class="check">
        <input
          type="checkbox"
          checked={deck.landscape}
          onChange={(event) => onChange({ landscape: event.currentTarget.checked })}
        />
        Landscape
      </label>
      {onRemove && <IconButton icon={Trash2} label="Remove the deck" onClick={onRemove} />}
    </fieldset>
  );
}

function LanguageChoice(props: {
  label: string;
  value: string;
  empty: string;
  onChoose(tag: string): void;
}) {
  const tags = [...new Set([...LANGUAGES, props.value])].filter(Boolean);
  tags.sort((a, b) => languageName(a).localeCompare(languageName(b)));
  return (
    <label>
      {props.label}
      <select value={props.value} onChange={(event) => props.onChoose(event.currentTarget.value)}>
        {!props.value && <option value="">{props.empty}</option>}
        {tags.map((tag) => (
          <option value={tag}>{languageName(tag)}</option>
        ))}
      </select>
    </label>
  );
}
