// Cells that a kit reads as rules: completing them, and saying how they were understood.
import { useSignal } from "@preact/signals";
import { BookPlus, Check } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { act } from "../drafts";
import type { CompletionInfo, ProblemInfo, SuggestionInfo } from "../protocol";
import { call } from "../server";
import { notify, rules } from "../state";

export function holdsSentences(sheet: string, column = ""): boolean {
  return !!rules.value?.columns[sheet]?.includes(column);
}

/** What may follow `text`, which is null when nothing is to be completed. */
export function useCompletion(text: string | null): CompletionInfo {
  const answer = useSignal<(CompletionInfo & { text: string }) | null>(null);
  useEffect(() => {
    if (text === null) return;
    let isCurrent = true;
    const keep = (found: CompletionInfo) => {
      if (isCurrent) answer.value = { ...found, text };
    };
    call("complete_sentence", { text }).then(keep, () => {});
    return () => {
      isCurrent = false;
    };
  }, [text]);
  const found = answer.value;
  if (text === null || found?.text !== text) return { typed: 0, choices: [] };
  // A word that is whole needs no completing, and Tab must then leave the cell.
  const word = text.slice(text.length - found.typed).toLowerCase();
  const isWhole = found.choices.some(({ label }) => label.toLowerCase() === word);
  return isWhole ? { typed: 0, choices: [] } : found;
}

export function completed(text: string, typed: number, { label, after }: SuggestionInfo): string {
  return text.slice(0, text.length - typed) + label + after;
}

export function Meaning({ sheet, row }: { sheet: string; row: number }) {
  const meaning = rules.value?.meanings[sheet]?.[row];
  return meaning ? (
    <p class="reason meaning" role="status">
      <b>
        <Check size={14} /> Plays as
      </b>
      <span>{meaning}</span>
    </p>
  ) : null;
}

/** The glossary line that an R001 offers. Either side can be changed before it is added. */
export function GlossaryOffer({ problem }: { problem: ProblemInfo }) {
  if (!problem.word) return null;
  const [words, meaning] = problem.glossary ?? [problem.word, ""];

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const line = { words: `${form.get("words")}`, meaning: `${form.get("meaning")}` };
    act(call("add_to_glossary", line)).then(
      () => notify(`Added \`${line.words}\` to the glossary in cardloom.toml`),
      notify,
    );
  }

  return (
    <form class="glossary-offer" key={`${words} ${meaning}`} onSubmit={submit}>
      <input
        name="words"
        aria-label="Your words"
        autocomplete="off"
        required
        defaultValue={words}
      />
      means
      <input
        name="meaning"
        aria-label="Their meaning"
        autocomplete="off"
        placeholder="words that the kit reads"
        required={!problem.glossary}
        defaultValue={meaning}
      />
      <button type="submit">
        <BookPlus size={15} /> Add to the glossary
      </button>
    </form>
  );
}
