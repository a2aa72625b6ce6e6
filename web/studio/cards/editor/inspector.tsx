import { signal, useSignal } from "@preact/signals";
import {
  AlignCenterHorizontal,
  AlignCenterVertical,
  AlignEndHorizontal,
  AlignEndVertical,
  AlignHorizontalSpaceBetween,
  AlignStartHorizontal,
  AlignStartVertical,
  AlignVerticalSpaceBetween,
  Columns3,
  EllipsisVertical,
} from "lucide-preact";
import type { PropertyState, SetProperty } from "../../protocol";
import { IconButton, Paragraph, withCode, withoutCode } from "../../widgets";
import { align, space } from "./commands";
import { CONTROLS, spaced, useField } from "./controls";
import { isInside } from "./geometry";
import {
  abandon,
  alone,
  lastScene,
  perform,
  renumbering,
  select,
  selected,
  tryOut,
} from "./session";

/** A property goes in the first section that matches it, and otherwise under "More". */
const SECTIONS = {
  Content: /^(text|src|code|data|points|key|deck|side|fit|sides|inner|gap|clip|style|level)$/,
  Look: /^(font|size|color|background|align|valign|line_height|overflow|radius|opacity)$/,
  Place: /^(x|y|to_x|to_y|width|height|max_width|rotate|scale|pivot)$/,
  Gradient: /^gradient/,
  Outline: /^(stroke|stroke_width|dash)$/,
  Shadow: /^shadow/,
  More: /./,
};
const LABELS: Record<string, string> = {
  src: "Picture",
  code: "Icon",
  color: "Colour",
  valign: "Vertically",
  gradient_to: "Fade to",
  gradient_angle: "Direction",
  stroke: "Outline",
  stroke_width: "Thickness",
  shadow_opacity: "Strength",
};
const ALIGNMENTS = [
  [AlignStartVertical, "Align left", 0, 0],
  [AlignCenterVertical, "Align centres", 0, 0.5],
  [AlignEndVertical, "Align right", 0, 1],
  [AlignStartHorizontal, "Align top", 1, 0],
  [AlignCenterHorizontal, "Align middles", 1, 0.5],
  [AlignEndHorizontal, "Align bottom", 1, 1],
] as const;

const folded = signal(["Gradient", "Outline", "Shadow", "More"]);

function sectionOf({ name }: PropertyState): string | undefined {
  return Object.entries(SECTIONS).find(([, names]) => names.test(name))?.[0];
}

export function Inspector() {
  const scene = lastScene.value;
  const ids = scene?.selected ?? [];
  const layer = scene?.layers.find(({ id }) => id === ids.at(-1));
  if (!scene || !layer) {
    return (
      <section class="inspector idle" aria-label="Inspector">
        <Paragraph
          text={
            scene?.locked ||
            "Press a shape to move or restyle it, and double-click text to reword it. Drag a column's heading onto the card to print it."
          }
        />
      </section>
    );
  }
  const shapeIds = ids.filter((id) => scene.layers.some((each) => each.id === id && each.shape));
  const outer = scene.layers.filter(({ id }) => isInside(layer.id, id)).slice(-2);
  return (
    // Until the selection's own properties arrive, these are still the last one's.
    <section
      class="inspector"
      aria-label="Inspector"
      inert={selected.value.at(-1) !== layer.id || renumbering.value > 0}
    >
      <header>
        {ids.length === 1 &&
          outer.map(({ id, name }) => (
            <button type="button" title={`Select ${name}`} onClick={() => select([id])}>
              {name}
            </button>
          ))}
        <h3>{ids.length > 1 ? `${ids.length} layers` : layer.name}</h3>
        {ids.length === 1 && layer.kind !== layer.name && <small>{layer.kind}</small>}
      </header>
      <div class="arrange" role="toolbar" aria-label="Arrange">
        {ALIGNMENTS.map(([icon, label, axis, share]) => (
          <IconButton icon={icon} label={label} onClick={() => align(axis, share)} />
        ))}
        {([AlignHorizontalSpaceBetween, AlignVerticalSpaceBetween] as const).map((icon, at) => (
          <IconButton
            icon={icon}
            label={`Space evenly ${at ? "down" : "across"}`}
            disabled={ids.length < 3}
            onClick={() => space(at ? 1 : 0)}
          />
        ))}
      </div>
      <div class="properties">
        {Object.entries(SECTIONS).map(([title, names]) => {
          const place = ({ name }: PropertyState) => names.source.search(`[(|]${name}[|)]`);
          const own = scene.properties
            .filter((each) => sectionOf(each) === title)
            .sort((a, b) => place(a) - place(b));
          return (
            own.length > 0 && (
              <Section key={title} title={title} isUsed={own.some((each) => each.formula)}>
                {own.map((property) => (
                  <Property key={`${ids} ${property.name}`} ids={shapeIds} property={property} />
                ))}
              </Section>
            )
          );
        })}
        <label class="alone" title="Otherwise a change goes to the style or let behind a value">
          <input
            type="checkbox"
            checked={alone.value}
            onChange={({ currentTarget }) => {
              alone.value = currentTarget.checked;
            }}
          />
          Leave styles and lets as they are
        </label>
      </div>
    </section>
  );
}

function Section(props: { title: string; isUsed: boolean; children: preact.ComponentChildren }) {
  const { title, isUsed, children } = props;
  return (
    <details
      open={!folded.value.includes(title)}
      onToggle={({ currentTarget: { open } }) => {
        folded.value = [...folded.value.filter((each) => each !== title), ...(open ? [] : [title])];
      }}
    >
      <summary class={isUsed ? "used" : ""}>{title}</summary>
      {children}
    </details>
  );
}

function Property({ ids, property }: { ids: string[]; property: PropertyState }) {
  const { name, column, columns, origin, formula, control, value } = property;
  const label = LABELS[name] ?? spaced(name).replace(/^.|\b[xy]$/g, (first) => first.toUpperCase());
  const isWriting = useSignal(false);
  const gesture = (to: SetProperty["to"], value: SetProperty["value"]): SetProperty => ({
    type: "set",
    ids,
    name,
    to,
    value,
  });
  const formulaField = useField(formula, (text) => perform(gesture("formula", text)));
  // Editing the result of a text's formula would lose the formula.
  const showsFormula = isWriting.value || (control === "text" && property.is_worked_out);
  const source = showsFormula ? "formula" : column ? `column ${column}` : "value";
  const Control = CONTROLS[control];

  function chooseSource({ currentTarget: menu }: { currentTarget: HTMLSelectElement }) {
    const [to, chosen = ""] = menu.value.split(" ") as [SetProperty["to"], string?];
    const isFixed = to === "value" && !column && isWriting.value;
    isWriting.value = to === "formula";
    menu.value = source;
    if (to === "formula" || isFixed) return;
    void perform(gesture(to, to === "value" ? (value ?? "none") : chosen));
  }

  const menu = (
    <select aria-label={`${label} comes from`} value={source} onChange={chooseSource}>
      <option value="value">{control === "text" ? "Fixed text" : "A fixed value"}</option>
      {columns.length > 0 && (
        <optgroup label="A column">
          {columns.map((each) => (
            <option value={`column ${each}`}>{each}</option>
          ))}
        </optgroup>
      )}
      <option value="formula">A formula</option>
      {property.removable && <option value="default">The default</option>}
    </select>
  );
  const isColumn = column && !showsFormula;
  return (
    <div class="property">
      <span title={withoutCode(property.doc)}>{label}</span>
      <div>
        {showsFormula ? (
          <input
            class="formula"
            aria-label={`${label} formula`}
            spellcheck={false}
            {...formulaField}
          />
        ) : isColumn ? (
          <span class="from-column">
            <Columns3 size={13} />
            {menu}
          </span>
        ) : (
          <Control
            property={property}
            label={label}
            set={(next) => perform(gesture("value", next))}
            show={(next) => tryOut(gesture("value", next))}
            cancel={abandon}
          />
        )}
      </div>
      {!isColumn && (
        <span class="source" title="A fixed value, a column or a formula">
          <EllipsisVertical size={14} />
          {menu}
        </span>
      )}
      {origin && !showsFormula && <small title={withoutCode(origin)}>{withCode(origin)}</small>}
    </div>
  );
}
