import { useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isImeKey } from "../../common/ime";
import { rowsToText, textToRows } from "./clipboard";
import { matchingCases } from "./columns";
import { handleKey, MOVES } from "./keys";
import type { SheetModel } from "./model";
import { completed, holdsSentences, useCompletion } from "./sentences";

/**
 * The text field that lies on the current cell and always has the grid's focus. Until editing
 * begins it is empty and unseen, so that typing, input methods and the clipboard all just work.
 */
export function Cursor(props: {
  model: SheetModel;
  field: RefObject<HTMLTextAreaElement | null>;
  box: { left: string; top: string; width: string };
  opensUpward: boolean;
}) {
  const { model, field } = props;
  const cell = model.cursor.value;
  const column = model.columns.value[cell.column];
  const editing = model.editing.value;
  const isList = column?.type === "enum";
  /** A case is written once it is chosen; any other cell is written as it is typed. */
  const search = useSignal("");
  const highlightShift = useSignal(0);
  /** The step to undo that holds this cell's typing. */
  const typingStep = useRef<unknown>(null);
  const cases = isList && editing ? matchingCases(column.cases, search.value) : [];
  const current = search.value ? 0 : Math.max(0, cases.indexOf(model.text(cell)));
  const highlighted = cases.at((current + highlightShift.value) % cases.length);

  /** The text to complete: what was last typed, if the caret was then at its end. */
  const typedText = useSignal<string | null>(null);
  const completion = useCompletion(editing ? typedText.value : null);
  /** The completion that the arrow keys have reached. Enter takes no other. */
  const reached = useSignal<number | null>(null);
  const offered = reached.value ?? (completion.typed ? 0 : null);

  useLayoutEffect(() => {
    if (editing) return;
    typingStep.current = null;
    typedText.value = null;
    search.value = "";
    highlightShift.value = 0;
  }, [editing, cell]);

  const hasTyped = () => model.draft.past.value.at(-1) === typingStep.current;

  function type(text: string) {
    if (!model.canEdit(column)) {
      if (field.current) field.current.value = "";
      return;
    }
    model.editing.value ??= "quick";
    if (isList) {
      search.value = text;
      highlightShift.value = 0;
    } else {
      const isAtEnd = field.current?.selectionEnd === text.length && !/^$|[.!]$/.test(text);
      typedText.value =
        isAtEnd && holdsSentences(model.sheet.value.name, column.name) ? text : null;
      reached.value = null;
      if (text === model.text(cell)) return;
      model.write(cell, [[text]], !hasTyped());
      typingStep.current = model.draft.past.value.at(-1);
    }
  }

  function finish(move = () => model.moveBy(0, 0), chosen = highlighted ?? search.value) {
    if (isList && chosen && chosen !== model.text(cell)) model.write(cell, [[chosen]]);
    move();
  }

  function complete(index: number) {
    const choice = completion.choices[index];
    if (!choice || !field.current) return;
    field.current.value = completed(field.current.value, completion.typed, choice);
    type(field.current.value);
  }

  function handleCompletionKey({ key, shiftKey, altKey, ctrlKey }: KeyboardEvent): boolean {
    const count = completion.choices.length;
    const step = key === "ArrowDown" ? 1 : key === "ArrowUp" ? -1 : 0;
    if (!count || shiftKey || altKey || ctrlKey) return false;
    if (step) reached.value = ((offered ?? Math.min(-step, 0)) + step + count) % count;
    else if (key === "Tab" && offered !== null) complete(offered);
    else if (key === "Enter" && reached.value !== null) complete(reached.value);
    else if (key === "Escape") typedText.value = null;
    else {
      if (/^(Arrow|Home)/.test(key)) typedText.value = null;
      return false;
    }
    return true;
  }

  function handleEditingKey({ key, shiftKey, altKey, ctrlKey }: KeyboardEvent): boolean {
    const move = key.startsWith("Arrow") ? MOVES[key] : undefined;
    if (key === "Escape") {
      if (hasTyped()) model.draft.undo();
      model.moveBy(0, 0);
    } else if (key === "Enter" && (shiftKey || altKey || ctrlKey) && !isList && field.current) {
      const { selectionStart, selectionEnd } = field.current;
      field.current.setRangeText("\n", selectionStart, selectionEnd, "end");
      type(field.current.value);
    } else if (key === "Enter") finish(() => model.nextRow());
    else if (key === "Tab") finish(() => model.tab(shiftKey ? -1 : 1));
    else if (isList && move?.[0]) highlightShift.value += move[0];
    else if (move && editing === "quick" && !shiftKey) finish(() => model.moveBy(...move));
    else return false;
    return true;
  }

  function handleClipboard(event: ClipboardEvent) {
    if (editing || !event.clipboardData) return;
    event.preventDefault();
    if (event.type === "paste") {
      const text = event.clipboardData.getData("text/plain");
      if (text) model.paste(textToRows(text));
      return;
    }
    event.clipboardData.setData("text/plain", rowsToText(model.selected()));
    if (event.type === "cut") model.fill(() => "");
  }

  const text = model.text(cell);
  return (
    <div class={`cursor ${editing ? "editing" : ""}`} style={props.box}>
      <textarea
        ref={field}
        rows={1}
        aria-label={`${column?.name}, row ${model.bodyRow(cell.row) + model.sheet.value.offset}: ${text}`}
        placeholder={editing ? text : ""}
        value={!editing ? "" : isList ? search.value : text}
        style={{ "--lines": editing ? text.split("\n").length : 1 }}
        spellcheck={column?.type === "text"}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (isImeKey(event)) return;
          const handled = editing
            ? handleCompletionKey(event) || handleEditingKey(event)
            : handleKey(model, event);
          if (handled) event.preventDefault();
        }}
        onBlur={() =>
          editing && document.hasFocus() && finish(undefined, search.value && highlighted)
        }
        onCopy={handleClipboard}
        onCut={handleClipboard}
        onPaste={handleClipboard}
      />
      <Choices
        labels={cases}
        highlighted={cases.indexOf(highlighted ?? "")}
        upward={props.opensUpward}
        onChoose={(index) => finish(undefined, cases[index])}
      />
      <Choices
        labels={completion.choices.map(({ label }) => label)}
        highlighted={offered}
        upward={props.opensUpward}
        onChoose={complete}
      />
    </div>
  );
}

function Choices(props: {
  labels: string[];
  highlighted: number | null;
  upward: boolean;
  onChoose(index: number): void;
}) {
  const { labels, highlighted } = props;
  if (!labels.length) return null;
  return (
    <div class={`cases ${props.upward ? "upward" : ""}`} role="listbox">
      {labels.map((label, index) => (
        <div
          role="option"
          tabIndex={-1}
          aria-selected={index === highlighted}
          ref={(option) =>
            void (index === highlighted && option?.scrollIntoView({ block: "nearest" }))
          }
          onMouseDown={(event) => {
            event.preventDefault();
            props.onChoose(index);
          }}
        >
          {label}
        </div>
      ))}
    </div>
  );
}
