import type { ComponentChild } from "preact";
import { call } from "./server";
import { notify, project } from "./state";

export function languageName(tag: string): string {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(tag) ?? tag;
  } catch {
    return tag;
  }
}

/** The edition and the language that are shown, exported and played. */
export function EditionChoices({ isLabelled = false }) {
  const info = project.value?.editions;
  if (!info) return null;
  const { edition, language } = info;
  const choose = (change: { edition?: string; language?: string }) =>
    call("choose_edition", { edition, language, ...change }).catch(notify);
  const labelled = (text: string, choice: ComponentChild) =>
    isLabelled ? (
      // biome-ignore lint/a11y/noLabelWithoutControl: `choice` is a select
      <label>
        {text}
        {choice}
      </label>
    ) : (
      choice
    );
  return (
    <>
      {info.editions.length > 0 &&
        labelled(
          "Edition to show and print",
          <select
            aria-label="Edition"
            title="Edition"
            value={edition}
            onChange={(event) => choose({ edition: event.currentTarget.value })}
          >
            <option value="">Standard edition</option>
            {info.editions.map((name) => (
              <option value={name}>{name}</option>
            ))}
          </select>,
        )}
      {info.translations.length > 0 &&
        labelled(
          "Language to show and print",
          <select
            aria-label="Language"
            title="Language"
            value={language}
            onChange={(event) => choose({ language: event.currentTarget.value })}
          >
            <option value="">
              {info.own_language ? languageName(info.own_language) : "As written"}
            </option>
            {info.translations.map((tag) => (
              <option value={tag}>{languageName(tag)}</option>
            ))}
          </select>,
        )}
    </>
  );
}
