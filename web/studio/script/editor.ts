import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { indentService, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorSelection, type Text } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { effect } from "@preact/signals";
import type { Draft } from "../drafts";
import type { ProblemInfo, SpanInfo } from "../protocol";
import { commonEnds } from "../rows";
import { problems } from "../state";
import { help, withCodeSpans } from "./help";
import { highlighting, languageOf } from "./languages";

const fromDraft = Annotation.define<boolean>();
const OPENS_BLOCK = /^\s*(?!Include|Front|Back|Box(?:Front|Back|Side|Top))[A-Z]\w*\s*:/;
const UNDO_PAUSE_MS = 500;
const editors = new WeakMap<Draft, EditorView>();

/** A file's editor lasts as long as the page, so that it keeps its place. */
export function editorOf(draft: Draft): EditorView {
  const view = editors.get(draft) ?? createEditor(draft);
  editors.set(draft, view);
  return view;
}

export function reveal(view: EditorView, span: SpanInfo): void {
  const { from, to } = rangeOf(view.state.doc, span);
  const effects = EditorView.scrollIntoView(from, { y: "center" });
  view.dispatch({ selection: EditorSelection.range(from, to), effects });
}

function createEditor(draft: Draft): EditorView {
  let known = draft.rows.peek();
  let lastTyped = { time: 0, step: undefined as unknown };

  /** Undo or redo, and put the cursor where the text changed. */
  function undoOrRedo(step: () => void): boolean {
    const before = view.state.doc.toString();
    step();
    const { from, to, insert } = minimalChange(before, view.state.doc.toString());
    if (insert || from < to) {
      view.dispatch({ selection: { anchor: from + insert.length }, scrollIntoView: true });
    }
    return true;
  }

  const view = new EditorView({
    doc: known.join("\n"),
    extensions: [
      lintGutter(),
      lineNumbers(),
      drawSelection(),
      EditorView.scrollHandler.of(scrollOnlyTheEditor),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSelectionMatches(),
      search({ top: true }),
      languageOf(draft.file),
      syntaxHighlighting(highlighting),
      help(draft.file),
      indentation(draft.file, known.join("\n")),
      /\.ddd$/i.test(draft.file) ? EditorView.lineWrapping : [],
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        { key: "Mod-s", run: () => true },
        { key: "Mod-z", run: () => undoOrRedo(() => draft.undo()), preventDefault: true },
        { key: "Mod-y", run: () => undoOrRedo(() => draft.redo()), preventDefault: true },
        { key: "Mod-Shift-z", run: () => undoOrRedo(() => draft.redo()), preventDefault: true },
        indentWithTab,
        ...defaultKeymap,
        ...searchKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": draft.file }),
      EditorView.updateListener.of(({ docChanged, transactions, state, startState }) => {
        if (!docChanged && !state.selection.eq(startState.selection)) lastTyped.time = 0;
        if (!docChanged || transactions.some((each) => each.annotation(fromDraft))) return;
        known = state.doc.toJSON().map((line) => [line]);
        const isKey = transactions.every(
          (each) => each.isUserEvent("input.type") || each.isUserEvent("delete"),
        );
        const continues =
          isKey &&
          Date.now() - lastTyped.time < UNDO_PAUSE_MS &&
          draft.past.peek().at(-1) === lastTyped.step;
        draft.edit(known, !continues);
        lastTyped = { time: isKey ? Date.now() : 0, step: draft.past.peek().at(-1) };
      }),
    ],
  });
  effect(() => {
    if (draft.rows.value === known) return;
    known = draft.rows.value;
    const changes = minimalChange(view.state.doc.toString(), known.join("\n"));
    view.dispatch({ changes, annotations: fromDraft.of(true) });
  });
  effect(() => {
    const own = problems.value.filter(({ span }) => span?.file === draft.file);
    view.dispatch(setDiagnostics(view.state, diagnostics(view.state.doc, own)));
  });
  return view;
}

/** On a phone the panes scroll too, and showing a shape's line must not carry its card away. */
function scrollOnlyTheEditor(view: EditorView, { head }: { head: number }): boolean {
  if (view.dom.contains(document.activeElement)) return false;
  const [box, { top, bottom }] = [view.scrollDOM, view.lineBlockAt(head)];
  const isWellInView = top >= box.scrollTop && bottom < box.scrollTop + 0.75 * box.clientHeight;
  if (!isWellInView) box.scrollTop = top - box.clientHeight / 3;
  return true;
}

function indentation(file: string, text: string) {
  const unit = text.match(/^(\t| +)(?=\w)/m)?.[0] ?? "  ";
  const isGoblin = /\.goblin$/i.test(file);
  const service = indentService.of((context, at) => {
    const { text: above, from } = context.lineAt(at, -1);
    const opens = isGoblin && OPENS_BLOCK.test(above);
    return context.lineIndent(from, -1) + (opens ? context.unit : 0);
  });
  return [indentUnit.of(unit), service];
}

/** Replace no more than differs, so that the cursor stays where it is. */
function minimalChange(old: string, text: string) {
  const [prefix, suffix] = commonEnds(old, text);
  return {
    from: prefix,
    to: old.length - suffix,
    insert: text.slice(prefix, text.length - suffix),
  };
}

function rangeOf(doc: Text, span: SpanInfo) {
  const line = doc.line(Math.min(Math.max(span.line, 1), doc.lines));
  const offset = (characters: number) =>
    line.from + [...line.text].slice(0, Math.max(characters, 0)).join("").length;
  return { from: offset(span.column - 1), to: offset(span.column - 1 + span.length) };
}

function diagnostics(doc: Text, found: ProblemInfo[]): Diagnostic[] {
  const byPlace = new Map<string, Diagnostic>();
  for (const { span, code, severity, message, fix, cell, where } of found) {
    const key = `${code} ${span?.line} ${span?.column}`;
    if (!span || byPlace.has(key)) continue;
    const text = `${cell ? `${where}: ` : ""}${message}${fix ? `\n${fix}` : ""}`;
    const renderMessage = () => withCodeSpans(text);
    byPlace.set(key, { ...rangeOf(doc, span), severity, source: code, message, renderMessage });
  }
  return [...byPlace.values()];
}
