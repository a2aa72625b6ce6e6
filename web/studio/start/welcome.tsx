import { useSignal } from "@preact/signals";
import { FileUp, FolderUp } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { counted } from "../../common/dom";
import type { WelcomeInfo } from "../protocol";
import { call } from "../server";
import { notify } from "../state";
import { setter } from "../widgets";
import { chosenFiles, drops, sending, startFrom } from "./dropping";
import { ImportDialog } from "./importing";
import "./start.css";

const ABOUT: Record<string, string> = {
  starter: "A few cards from one small sheet. The best place to begin.",
  battler: "Toys fight the monsters under the bed. Plays with no code.",
  "deck-builder": "Build an airmail line, card by card. Plays with no code.",
  draft: "Pick, pass and fill a rock pool. Plays with no code.",
  "boxed-game": "Cards, hex tiles, tokens and a board, with their box.",
  duel: "A finished two-player game, with its rules in Python.",
  "playing-cards": "The standard pack, made by loops with no sheet.",
  dvorak: "A Dvorak deck, written as plain text.",
};

export function WelcomePage({ folder, templates, bundle, spreadsheets }: WelcomeInfo) {
  const start = (template: string) => () => call("start", { template }).catch(notify);
  const isDismissed = useSignal(false);
  useEffect(() => setter(isDismissed)(false), [drops.value]);

  function dismiss() {
    isDismissed.value = true;
    call("discard_dropped", {}).catch(notify);
  }

  const onChange = (event: { currentTarget: HTMLInputElement }) =>
    startFrom(chosenFiles(event.currentTarget));
  return (
    <>
      <main class="welcome">
        <span class="logo" />
        <h1>Start a deck</h1>
        <p>
          Its files will be kept in <code>{folder}</code>
        </p>
        <div class="own-cards">
          <b role="status">
            {sending.value
              ? `Reading ${counted(sending.value, "file")}…`
              : "Drop your spreadsheet here, with its folder of art"}
          </b>
          <div>
            {bundle && (
              <button type="button" class="primary" onClick={start("")}>
                Import {bundle}
              </button>
            )}
            {spreadsheets.length > 0 && (
              <button type="button" class="primary" onClick={() => setter(isDismissed)(false)}>
                Use {spreadsheets.length > 1 ? "the spreadsheets" : spreadsheets[0]}
              </button>
            )}
            <label class="button">
              <FileUp size={16} /> Choose files…
              <input type="file" multiple class="screen-reader-only" onChange={onChange} />
            </label>
            <label class="button">
              <FolderUp size={16} /> Choose a folder…
              <input
                type="file"
                class="screen-reader-only"
                ref={(input) => input?.setAttribute("webkitdirectory", "")}
                onChange={onChange}
              />
            </label>
          </div>
          <small>
            CSV, Excel or ODS. Also a <code>.cardgoblin.json</code> bundle, or Dvorak cards as{" "}
            <code>.ddd</code>, MUSH or wiki text
          </small>
        </div>
        <h2>Or begin with a template</h2>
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
      {spreadsheets.length > 0 && !isDismissed.value && (
        <ImportDialog spreadsheets={spreadsheets} onClose={dismiss} />
      )}
    </>
  );
}
