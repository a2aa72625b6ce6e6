import { useSignal } from "@preact/signals";
import { call } from "../server";
import { playtest, preference } from "../state";
import { Dialog, Paragraph } from "../widgets";
import "./playtest.css";

const games = preference("playtest games", 1000);

export function PlaytestDialog({ onClose }: { onClose(): void }) {
  const errorText = useSignal("");
  const state = playtest.value;
  const error = errorText.value || state?.error;

  function startOrStop(event: SubmitEvent) {
    event.preventDefault();
    errorText.value = "";
    const asked = state?.running
      ? call("stop_playtest", {})
      : call("playtest", { games: games.value });
    asked.catch(({ message }) => {
      errorText.value = message;
    });
  }

  return (
    <Dialog title="Playtest" class="playtest" onClose={onClose}>
      <div class="body">
        <Paragraph
          class="muted"
          text="Bots play by the kit, or by `game.py`. The sheet then shows each card's effect: the points of win chance that drawing it adds."
        />
        <form onSubmit={startOrStop}>
          <label>
            Games
            <input
              type="number"
              min={1}
              required
              defaultValue={games.peek()}
              onInput={({ currentTarget }) => {
                games.value = currentTarget.valueAsNumber || 1;
              }}
            />
          </label>
          <button type="submit" class={state?.running ? "" : "primary"}>
            {state?.running ? "Stop" : "Start"}
          </button>
          {state?.running && (
            <label class="progress muted">
              {state.stage}
              <progress value={state.done} max={state.total || 1} />
            </label>
          )}
          {state?.hasReport && (
            <a class="button" href="playtest" target="_blank" rel="noopener">
              Open the report
            </a>
          )}
        </form>
        {state?.lines.map((line) => (
          <p>{line}</p>
        ))}
        <Paragraph class="error" role="alert" text={error} />
      </div>
    </Dialog>
  );
}
