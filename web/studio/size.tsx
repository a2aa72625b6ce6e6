import type { SizeInfo } from "./protocol";

/** `otherwise` names a value that is none of the sizes. */
export function SizeChoice(props: {
  sizes: readonly SizeInfo[];
  value: string;
  otherwise: string;
  onChoose(size: string): void;
}) {
  const { sizes, value } = props;
  const isListed = sizes.some(({ name }) => name === value);
  const label = (name: string) =>
    name
      .replace("_us", " US")
      .replace("_", " ")
      .replace(/^./, (first) => first.toUpperCase());
  return (
    <select
      aria-label="Card size"
      value={isListed ? value : ""}
      onChange={(event) => props.onChoose(event.currentTarget.value)}
    >
      {props.otherwise && <option value="">{props.otherwise}</option>}
      {sizes.map(({ name, width, height }) => (
        <option value={name}>
          {label(name)}, {width} × {height} mm
        </option>
      ))}
    </select>
  );
}
