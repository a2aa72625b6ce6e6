import { useSignal } from "@preact/signals";
import type { PlaytestStatus } from "../protocol";
import { call } from "../server";
import { playtest, preference } from "../state";
import { Dialog, Paragraph, Segments } from "../widgets";
import "./playtest.css";

const games = preference("playtest games", 1000);
const sweep = preference("playtest sweep", "");

const TASKS = {
  Cards: {
    task: "playtest",
    help: "Bots play by the kit, or by `game.py`. The sheet then shows how far each card is from fair, in points of win chance.",
  },
  Sweep: {
    task: "sweep",
    help: "Try one number at several values: a cell, like `Smithy.cost=3..6`; one in a sentence, like `Smithy.rules=2..4`; or an option, like `life=15,20`.",
  },
  Decks: { task: "decks", help: "Each list in `decks/` plays each other list." },
  Balance: {
    task: "balance",
    help: "Look for small edits that make the cards fair, and check them on fresh deals. It takes several playtests, and changes nothing until you apply them.",
  },
} as const;
type TaskName = keyof typeof TASKS;
const TASK_NAMES = Object.keys(TASKS) as TaskName[];

export function PlaytestDialog({ onClose }: { onClose(): void }) {
  const errorText = useSignal("");
  const name = useSignal(
    TASK_NAMES.find((each) => TASKS[each].task === playtest.peek()?.task) ?? "Cards",
  );
  const { task, help } = TASKS[name.value];
  const state = playtest.value?.task === task ? playtest.value : null;
  const error = errorText.value || state?.error;

  function ask(asked: Promise<unknown>) {
    errorText.value = "";
    asked.catch(({ message }) => {
      errorText.value = message;
    });
  }

  function startOrStop(event: SubmitEvent) {
    event.preventDefault();
    ask(
      state?.running
        ? call("stop_playtest", {})
        : call("playtest", { games: games.value, task, sweep: sweep.value }),
    );
  }

  return (
    <Dialog title="Playtest" class="playtest" onClose={onClose}>
      <div class="body">
        <Segments label="What to test" words={TASK_NAMES} chosen={name} />
        <Paragraph class="muted" text={help} />
        <form onSubmit={startOrStop}>
          {task === "sweep" && (
            <label class="sweep">
              Values
              <input
                required
                placeholder="Card.cost=3..6"
                defaultValue={sweep.peek()}
                onInput={({ currentTarget }) => {
                  sweep.value = currentTarget.value;
                }}
              />
            </label>
          )}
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
        <Paragraph class="error" role="alert" text={error} />
        {state && <Findings state={state} apply={() => ask(call("apply_balance", {}))} />}
      </div>
    </Dialog>
  );
}

function Findings({ state, apply }: { state: PlaytestStatus; apply(): void }) {
  return (
    <>
      {state.stale && (
        <p class="warning">
          The cards or the rules have changed since. Start again for new figures.
        </p>
      )}
      {state.lines.map((line) => (
        <p>{line}</p>
      ))}
      {state.edits.map((edit) => (
        <div class="edit">
          <strong>{edit.name}</strong> <span class="muted">{edit.column}</span>
          <p>
            <del>{edit.before || "nothing"}</del> <ins>{edit.after}</ins>
          </p>
          <p class="muted">Points from fair: {edit.result}</p>
        </div>
      ))}
      {state.canApply && (
        <button type="button" class="primary apply" onClick={apply}>
          Apply the confirmed edits
        </button>
      )}
      {state.charts.map((chart) => (
        <figure>
          <figcaption>
            <strong>{chart.title}</strong>
            <p class="muted">{chart.caption}</p>
          </figcaption>
          <div dangerouslySetInnerHTML={{ __html: chart.svg }} />
        </figure>
      ))}
    </>
  );
}
