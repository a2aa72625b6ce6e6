// A game's options and number of seats, as the fields of a form.
import type { GameInfo, OptionInfo, Value } from "../protocol";
import { sentence } from "./parts";

export function OptionFields({ game, seats }: { game: GameInfo; seats: number }) {
  const [least, most] = game.seats;
  const choices = Array.from({ length: most - least + 1 }, (_, index) => least + index);
  return (
    <>
      {least < most && (
        <Field name="seats" option={{ name: "players", help: "", choices, value: seats }} />
      )}
      {game.options.map((option) => (
        <Field key={option.name} name={`option ${option.name}`} option={option} />
      ))}
    </>
  );
}

export function chosen(
  game: GameInfo,
  form: FormData,
): { options: Record<string, Value>; seats: number } {
  const options = game.options.map(({ name, value, choices }) => {
    const text = form.get(`option ${name}`);
    if (typeof value === "boolean") return [name, text !== null];
    return [name, choices.find((choice) => `${choice}` === text) ?? `${text}`];
  });
  return {
    options: Object.fromEntries(options),
    seats: Number(form.get("seats") ?? game.seats[0]),
  };
}

function Field({ name, option }: { name: string; option: OptionInfo }) {
  const { value, choices, help } = option;
  const words = (
    <span>
      {sentence(option.name)}
      <small>{help}</small>
    </span>
  );
  if (typeof value === "boolean") {
    return (
      <label class="field">
        {words}
        <input type="checkbox" name={name} defaultChecked={value} />
      </label>
    );
  }
  if (!choices.length) {
    const mode = typeof value === "number" ? "decimal" : "text";
    return (
      <label class="field">
        {words}
        <input inputMode={mode} name={name} defaultValue={`${value}`} />
      </label>
    );
  }
  return (
    <div class="field" role="radiogroup" aria-label={sentence(option.name)}>
      {words}
      <div class="segments">
        {choices.map((choice) => (
          <label key={choice}>
            <input type="radio" name={name} value={`${choice}`} defaultChecked={choice === value} />
            {`${choice}`}
          </label>
        ))}
      </div>
    </div>
  );
}
