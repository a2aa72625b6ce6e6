import type { ExportOptionInfo, OptionValue } from "../protocol";
import { notify } from "../state";
import { withoutCode } from "../widgets";

interface Props {
  option: ExportOptionInfo;
  value: OptionValue | undefined;
  /** Why it has no effect just now, if it has none. */
  idle: string | undefined;
  onChange(value: OptionValue): void;
}

export function OptionField(props: Props) {
  const { name, kind, help } = props.option;
  const words = name
    .replaceAll("_", " ")
    .replace("pdfx", "PDF/X")
    .replace(/\b(dpi|icc|jpeg|url)\b/, (word) => word.toUpperCase());
  return (
    <fieldset
      class="field"
      disabled={!!props.idle}
      title={props.idle ? `No effect ${withoutCode(props.idle)}` : help}
    >
      <label for={`option-${name}`}>{words}</label>
      <Control {...props} />
      {(kind === "length" || kind === "offset") && <small>mm</small>}
      {name === "ink_limit" && <small>%</small>}
      {name === "fan" && <small>cards</small>}
      {kind === "switch" && <small>{help}</small>}
    </fieldset>
  );
}

function Control({ option, value, onChange }: Props) {
  const { kind, choices, limits } = option;
  const id = `option-${option.name}`;
  const number = (shown: unknown, change: (value: number) => void, label?: string) => (
    <input
      type="number"
      id={label === "Down" ? undefined : id}
      title={label}
      min={limits[0]}
      max={limits[1]}
      step={kind === "whole" ? 1 : "any"}
      key={shown}
      defaultValue={`${shown}`}
      onChange={({ currentTarget: field }) => {
        // Firefox lets any text be typed, such as `3mm`.
        if (!field.validity.badInput) return change(field.valueAsNumber || 0);
        field.value = `${shown}`;
        notify(new Error(`\`${option.name}\` is still ${shown}: type only a number, with no unit`));
      }}
    />
  );

  if (kind === "switch") {
    return <input type="checkbox" id={id} checked={!!value} onChange={() => onChange(!value)} />;
  }
  if (kind === "length" || kind === "whole") return number(value, onChange);
  if (kind === "offset") {
    const [right = 0, down = 0] = value as number[];
    return (
      <>
        {number(right, (mm) => onChange([mm, down]), "Right")}
        {number(down, (mm) => onChange([right, mm]), "Down")}
      </>
    );
  }
  const set = (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value);
  if (kind === "address") {
    return <input id={id} defaultValue={`${value}`} placeholder="https://" onChange={set} />;
  }
  if (kind === "pattern") {
    return (
      <>
        <input
          id={id}
          list="patterns"
          defaultValue={`${value}`}
          placeholder="{deck}-{name}-{side}"
          onChange={set}
        />
        <datalist id="patterns">
          <option value="{name}[{face},{count}]">The Game Crafter</option>
          <option value="{number}{side}">Numbered</option>
        </datalist>
      </>
    );
  }
  if (kind === "profile") {
    return (
      <select id={id} value={`${value}`} onChange={set}>
        <option value="">standard profile</option>
        {[...new Set([...choices, `${value}`])].filter(Boolean).map((file) => (
          <option>{file}</option>
        ))}
        {!choices.length && <option disabled>or put an .icc file in the project's folder</option>}
      </select>
    );
  }
  const isCustom = !choices.includes(`${value}`);
  return (
    <>
      <select id={id} value={`${value}`} onChange={set}>
        {choices.map((choice) => (
          <option>{choice}</option>
        ))}
        {kind === "paper" && <option value={isCustom ? `${value}` : "200x280"}>other</option>}
      </select>
      {isCustom && (
        <input aria-label="Width x height in mm" defaultValue={`${value}`} onChange={set} />
      )}
    </>
  );
}
