import { FileUp } from "lucide-preact";
import type { WelcomeInfo } from "./protocol";
import { call, post } from "./server";
import { notify } from "./state";

const ABOUT: Record<string, string> = {
  starter: "Nine cards from one small sheet. The best place to begin.",
  battler: "Toys fight the monsters under the bed. Plays with no code.",
  "deck-builder": "Build an airmail line, card by card. Plays with no code.",
  draft: "Pick, pass and fill a rock pool. Plays with no code.",
  "boxed-game": "Cards, hex tiles, tokens and a board, with their box.",
  duel: "A finished two-player game, with its rules in Python.",
  "playing-cards": "The standard pack, made by loops with no sheet.",
  dvorak: "A Dvorak deck, written as plain text.",
};

export function importProject([file]: File[]): void {
  if (file) post(`import?name=${encodeURIComponent(file.name)}`, file).catch(notify);
}

export function WelcomePage({ folder, templates, bundle }: WelcomeInfo) {
  const start = (template: string) => () => call("start", { template }).catch(notify);
  return (
    <main class="welcome">
      <span class="logo" />
      <h1>Start a deck</h1>
      <p>
        Its files will be kept in <code>{folder}</code>
      </p>
      {bundle && (
        <button type="button" class="primary" onClick={start("")}>
          Import {bundle}
        </button>
      )}
      <label class="button">
        <FileUp size={16} /> Import a file…
        <input
          type="file"
          class="screen-reader-only"
          onChange={(event) => importProject([...(event.currentTarget.files ?? [])])}
        />
      </label>
      <small>
        A spreadsheet, a <code>.cardgoblin.json</code> bundle, or Dvorak cards as MUSH or wiki text
      </small>
      <div class="templates">
        {templates.map((name) => (
          <button type="button" onClick={start(name)}>
            <span class="fan">
              {[0, 1, 2].map((card) => (
                <img src={`sample?template=${name}&card=${card}`} alt="" />
              ))}
            </span>
            <b>{name.replace("-", " ")}</b>
            <span>{ABOUT[name]}</span>
          </button>
        ))}
      </div>
    </main>
  );
}
