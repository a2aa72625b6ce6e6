import {
  autocompletion,
  type Completion,
  type CompletionContext,
  closeCompletion,
  currentCompletions,
  insertCompletionText,
  selectedCompletionIndex,
  startCompletion,
} from "@codemirror/autocomplete";
import { type EditorState, Prec } from "@codemirror/state";
import { type EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { element } from "../../common/dom";
import type { SuggestionInfo } from "../protocol";
import { call, iconAddress } from "../server";
import { project } from "../state";

type CompletionOption = Completion & { choice: SuggestionInfo };

const BOOSTS: Record<string, number> = { property: 2, variable: 2, word: 1, asset: 1 };

/** Completion and hover help, both of which the server works out. */
export function help(file: string) {
  // The server counts characters, and the editor counts UTF-16 units.
  const place = (state: EditorState, at: number) => ({
    file,
    text: state.doc.toString(),
    at: [...state.sliceDoc(0, at)].length,
  });

  async function complete(context: CompletionContext) {
    if (!context.explicit && !context.matchBefore(/[\w[{".:]$|[:=] $/)) return null;
    const found = await call("complete", place(context.state, context.pos)).catch(() => null);
    // Enter after a colon or a number must start a new line, not accept a choice.
    const inText = found?.choices.some(({ kind }) => kind === "icon" || kind === "asset");
    if (!found || (!context.explicit && !inText && context.matchBefore(/:$|\b[\d.]+$/)))
      return null;
    const options = found.choices.map(toOption);
    return { from: context.pos - found.typed, options, validFor: /^[\w-]*$/ };
  }

  return [
    Prec.highest(keymap.of([{ key: "Enter", run: closeIfWhole }])),
    autocompletion({
      override: [complete],
      icons: false,
      maxRenderedOptions: 50,
      addToOptions: [
        { position: 10, render: (each) => picture((each as CompletionOption).choice) },
      ],
    }),
    hoverTooltip(async ({ state }, at) => {
      const word = state.wordAt(at);
      const choice = word && (await call("explain", place(state, word.from)).catch(() => null));
      if (!word || !choice) return null;
      const title = element("div", {}, element("b", {}, choice.label), choice.detail);
      title.prepend(picture(choice));
      const dom = element("div", { class: "hover-help" }, title, withCodeSpans(choice.doc));
      return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
    }),
  ];
}

/** A word that is typed in full needs no completing, so Enter goes on to start a new line. */
function closeIfWhole(view: EditorView): boolean {
  const { state } = view;
  const { head } = state.selection.main;
  const typed = state.sliceDoc(state.doc.lineAt(head).from, head);
  const isWhole = ({ label }: Completion) =>
    typed.endsWith(label) && !/[\w-]$/.test(typed.slice(0, -label.length));
  if (selectedCompletionIndex(state) === 0 && currentCompletions(state).some(isWhole)) {
    closeCompletion(view);
  }
  return false;
}

function toOption(choice: SuggestionInfo): CompletionOption {
  const { label, detail, doc, after, kind } = choice;
  return {
    choice,
    label,
    detail,
    boost: BOOSTS[kind],
    info: doc ? () => withCodeSpans(doc) : undefined,
    apply(view, _, from, to) {
      const rest = view.state.sliceDoc(to, view.state.doc.lineAt(to).to);
      const mark = after.trim();
      const end = mark && rest.startsWith(mark) ? to + mark.length : to;
      view.dispatch(insertCompletionText(view.state, label + (end > to ? mark : after), from, end));
      if (end === to && after === ": ") startCompletion(view);
    },
  };
}

function picture({ kind, label, detail }: SuggestionInfo): HTMLElement {
  const asset = () => project.value?.assets.find(({ name }) => `asset:${name}` === label);
  const src = kind === "icon" ? iconAddress(label) : kind === "asset" && asset()?.picture;
  if (src) return element("img", { class: `choice ${kind}`, src, alt: "", loading: "lazy" });
  const style = kind === "color" && `background: ${detail}`;
  return element("span", { class: `choice ${kind}`, style });
}

export function withCodeSpans(text: string): HTMLElement {
  const parts = text.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part));
  return element("div", {}, ...parts);
}
