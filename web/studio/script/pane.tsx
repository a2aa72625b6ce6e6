import { useLayoutEffect, useRef } from "preact/hooks";
import { drafts } from "../drafts";
import { openText, problems, project, wantedSpan } from "../state";
import { Tabs } from "../widgets";
import { editorOf, reveal } from "./editor";
import "./script.css";

export function ScriptPane() {
  const holder = useRef<HTMLDivElement>(null);
  const texts = project.value?.texts ?? [];
  const file = texts.includes(openText.value) ? openText.value : (texts[0] ?? "");
  const draft = drafts.value.get(file);
  const span = wantedSpan.value;

  useLayoutEffect(() => {
    const view = draft && editorOf(draft);
    holder.current?.replaceChildren(...(view ? [view.dom] : []));
    view?.dispatch({ scrollIntoView: true });
  }, [draft]);

  useLayoutEffect(() => {
    if (draft && span?.file === file) reveal(editorOf(draft), span);
    wantedSpan.value = null;
  }, [span]);

  const hasError = (name: string) =>
    problems.value.some((each) => each.severity === "error" && each.span?.file === name);
  return (
    <section class="pane script" aria-label="Script">
      <header>
        <Tabs names={texts} open={file} chosen={openText} hasError={hasError} />
      </header>
      <div class="editor" ref={holder} />
    </section>
  );
}
