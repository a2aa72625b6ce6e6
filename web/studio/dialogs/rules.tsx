import { useSignal } from "@preact/signals";
import { Play } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { act } from "../drafts";
import { play } from "../play";
import type { KitInfo, KitOptionInfo } from "../protocol";
import { call } from "../server";
import { problems, rules } from "../state";
import { Dialog, Paragraph, setter } from "../widgets";
import "./rules.css";

export function RulesDialog({ onClose }: { onClose(): void }) {
  const kits = useSignal<KitInfo[]>([]);
  const refusal = useSignal("");
  const info = rules.value;
  const error = problems.value.find(
    ({ code, severity }) => severity === "error" && /^R|F003/.test(code),
  );

  function send(request: Promise<unknown>) {
    refusal.value = "";
    request.catch(({ message }) => setter(refusal)(message));
  }

  useEffect(() => send(call("kits", {}).then(setter(kits))), []);

  return (
    <Dialog title="Rules" class="rules" onClose={onClose}>
      <div class="body">
        <p class="muted">
          A kit runs the turns, and plays each card by the sentences printed on it.
        </p>
        <div class="kits" role="group" aria-label="Kit">
          {kits.value.map(({ name, help }) => (
            <button
              type="button"
              aria-pressed={name === info?.kit}
              onClick={() => name !== info?.kit && send(act(call("choose_kit", { name })))}
            >
              <b>{name}</b>
              <span>{help}</span>
            </button>
          ))}
        </div>
        {info?.options.map((option) => (
          <label key={`${info.kit} ${option.name}`} for={`kit-${option.name}`}>
            <code>{option.name}</code>
            <span>{option.help}</span>
            <KitOption
              option={option}
              onChange={(value) => send(act(call("set_kit_option", { name: option.name, value })))}
            />
          </label>
        ))}
      </div>
      <footer>
        <Paragraph
          class={refusal.value || error ? "error" : "muted"}
          text={
            refusal.value ||
            [error?.message, error?.fix].filter(Boolean).join("; ") ||
            info?.summary ||
            "With no kit, the cards go on a free table."
          }
        />
        <button type="button" class="primary" onClick={() => play()}>
          <Play size={16} /> Play
        </button>
      </footer>
    </Dialog>
  );
}

function KitOption(props: { option: KitOptionInfo; onChange(value: string | boolean): void }) {
  const { value, choices } = props.option;
  const id = `kit-${props.option.name}`;
  const change = ({ currentTarget }: { currentTarget: { value: string } }) =>
    props.onChange(currentTarget.value);
  if (typeof value === "boolean") {
    return (
      <input id={id} type="checkbox" checked={value} onChange={() => props.onChange(!value)} />
    );
  }
  if (choices.length) {
    return (
      <select id={id} value={value} onChange={change}>
        {choices.map((choice) => (
          <option>{choice}</option>
        ))}
      </select>
    );
  }
  const field = { id, autocomplete: "off", defaultValue: value, onChange: change };
  return typeof value === "number" ? <input type="number" {...field} /> : <input {...field} />;
}
