import { useSignal } from "@preact/signals";
import { Check, CircleX, TriangleAlert } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted, download } from "../common/dom";
import { type Draft, drafts, unsaved } from "./drafts";
import type { ProblemInfo } from "./protocol";
import { online } from "./server";
import { rowsToText } from "./sheet/clipboard";
import {
  cards,
  checking,
  chosenCard,
  decks,
  goTo,
  listedProblems,
  notices,
  panes,
  project,
} from "./state";
import { Message, Paragraph } from "./widgets";

const MAX_LISTED = 200;
const MAX_EXCERPT_LENGTH = 160;

export function StatusBar() {
  const listing = useSignal(false);
  const count = (severity: string) =>
    listedProblems.value.filter((p) => p.severity === severity).length;
  const [errors, warnings] = [count("error"), count("warning")];
  return (
    <>
      {listing.value && <ProblemList />}
      <footer class="status-bar" aria-busy={checking.value}>
        <button
          type="button"
          class="quiet"
          title="Show or hide the problems"
          aria-expanded={listing.value}
          onClick={() => {
            listing.value = !listing.value;
          }}
        >
          {errors > 0 && (
            <span class="error">
              <CircleX size={14} /> {counted(errors, "error")}
            </span>
          )}
          {warnings > 0 && (
            <span class="warning">
              <TriangleAlert size={14} /> {counted(warnings, "warning")}
            </span>
          )}
          {errors + warnings === 0 && (
            <span class="good">
              <Check size={14} /> No problems
            </span>
          )}
        </button>
        <span>
          {counted(cards.value.length, "card")}
          {decks.value.length > 1 && ` in ${decks.value.length} decks`}
        </span>
        {decks.value
          .filter((deck) => deck.cutShort)
          .map((deck) => (
            <span class="error">
              {deck.name} is cut short at {counted(deck.cards.length, "card")} (D007)
            </span>
          ))}
        {checking.value && <span class="checking">Checking the print…</span>}
        <SaveState />
      </footer>
    </>
  );
}

function SaveState() {
  const stuck = unsaved.value.some(
    (draft) => draft.failure.value || draft.isEmptied.value || draft.conflicts.value.length,
  );
  const pending = stuck || !online.value ? "Not saved" : "Saving…";
  return <span class="save-state">{unsaved.value.length ? pending : "Saved"}</span>;
}

function ProblemList() {
  const goToProblem = (problem: ProblemInfo) => {
    const { Script, Cards, Sheet } = panes.value;
    panes.value = { Script: Script || !problem.cell, Cards, Sheet: Sheet || !!problem.cell };
    if (problem.card !== null) chosenCard.value = problem.card;
    goTo(problem);
  };
  return (
    <section class="problems" aria-label="Problems">
      {listedProblems.value.slice(0, MAX_LISTED).map((problem) => (
        <button type="button" class="quiet" onClick={() => goToProblem(problem)}>
          <b class={problem.severity}>{problem.code}</b>
          <span>
            <Message text={problem.message} />
            {problem.cards > 1 && ` (${counted(problem.cards, "card")})`}
            <small>
              <Message text={problem.fix} />
            </small>
          </span>
          <small>{problem.where}</small>
        </button>
      ))}
      {listedProblems.value.length > MAX_LISTED && <p>Mend these to see the rest.</p>}
      {listedProblems.value.length === 0 && (
        <p>The script, the data and the printed look are sound.</p>
      )}
    </section>
  );
}

export function Banners() {
  return (
    <>
      {online.value === false && (
        <div class="banner" role="alert">
          <p>
            <b>The studio is not running.</b> Your typing is kept here, and is saved when you start{" "}
            <code>cardloom studio</code> again.
          </p>
          {unsaved.value.map((draft) => (
            <DownloadDraft draft={draft} />
          ))}
        </div>
      )}
      {[...drafts.value.values()].map((draft) => (
        <DraftBanner key={draft.file} draft={draft} />
      ))}
    </>
  );
}

function DraftBanner({ draft }: { draft: Draft }) {
  const [conflict, ...more] = draft.conflicts.value;
  const shown = conflict ? [conflict] : [];
  const excerpt = (text: string) =>
    text.trim() ? <q>{text.trim().slice(0, MAX_EXCERPT_LENGTH)}</q> : "nothing";
  if (conflict || draft.isEmptied.value) {
    return (
      <div class="banner" role="alert">
        {conflict && !draft.isEmptied.value ? (
          <p>
            <b>{draft.file} was changed elsewhere too.</b> You have {excerpt(conflict.mine)} where
            the file has {excerpt(conflict.theirs)} ({conflict.place}).
            {more.length > 0 && ` ${counted(more.length, "more difference")} to go.`}
          </p>
        ) : (
          <p>
            <b>{draft.file} was emptied or removed by another program.</b> You still have it here.
          </p>
        )}
        <button type="button" onClick={() => draft.resolve("mine", shown)}>
          Keep mine
        </button>
        <button type="button" onClick={() => draft.resolve("theirs", shown)}>
          Take the file's
        </button>
        {more.length > 0 && !draft.isEmptied.value && (
          <>
            <button type="button" onClick={() => draft.resolve("mine")}>
              All mine
            </button>
            <button type="button" onClick={() => draft.resolve("theirs")}>
              All the file's
            </button>
          </>
        )}
      </div>
    );
  }
  if (draft.canRestore.value) {
    return (
      <div class="banner" role="alert">
        <p>
          <b>{draft.file} lacks some of your edits.</b> Another program may have saved its older
          copy.
        </p>
        <button type="button" onClick={() => draft.restore()}>
          Put my edits back
        </button>
        <button type="button" onClick={() => draft.forgetOverwritten()}>
          Leave them out
        </button>
      </div>
    );
  }
  return draft.failure.value ? (
    <div class="banner" role="alert">
      <p>
        <b>{draft.file} is not saved yet.</b> <Message text={draft.failure.value} />
      </p>
      <DownloadDraft draft={draft} />
    </div>
  ) : null;
}

function DownloadDraft({ draft }: { draft: Draft }) {
  const save = () => {
    const rows = draft.rows.value;
    const text = project.value?.texts.includes(draft.file)
      ? rows.join("\n")
      : `\ufeff${rowsToText(rows, draft.file.endsWith(".tsv") ? "\t" : ",")}`;
    download(draft.file, new Blob([text]));
  };
  return (
    <button type="button" onClick={save}>
      Download my {draft.file}
    </button>
  );
}

export function Notices() {
  const list = useRef<HTMLDivElement>(null);
  // Shown afresh each time, so that it lies above any dialog opened since.
  useLayoutEffect(() => {
    list.current?.hidePopover?.();
    list.current?.showPopover?.();
  }, [notices.value]);
  return (
    <div ref={list} class="notices" role="status" popover="manual">
      {notices.value.map(({ text, failed }) => (
        <Paragraph key={text} class={failed ? "failed" : ""} text={text} />
      ))}
    </div>
  );
}
