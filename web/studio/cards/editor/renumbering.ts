// A layer's id is its place in the script, so an edit made elsewhere may give it to another layer.
import { Pairing } from "../../alignment";
import type { Calls, LayerInfo } from "../../protocol";

type Gesture = Calls["gesture"][0]["gesture"];

export interface NumberedLayers {
  scripts: Record<string, string>;
  layers: readonly LayerInfo[];
}

/** Each layer's later id, by its earlier one. A layer that has gone is left out. */
export function laterIds(before: NumberedLayers, after: NumberedLayers): Map<string, string> {
  const pairing = new Pairing(before.layers.length, after.layers.length);
  const later = descriptions(after);
  for (const [at, keys] of descriptions(before).entries()) pairing.linkEqual(keys, later[at] ?? []);
  return new Map(
    before.layers.flatMap(({ id }, at) => {
      const partner = after.layers[pairing.later[at] ?? -1];
      return partner ? [[id, partner.id] as const] : [];
    }),
  );
}

/** Ways to tell the layers apart, the surest first. */
function descriptions({ scripts, layers }: NumberedLayers): string[][] {
  const lines = new Map(Object.entries(scripts).map(([file, text]) => [file, text.split("\n")]));
  const blocks = layers.map(({ span }) => blockAt(lines.get(span.file) ?? [], span.line - 1));
  const inParents = new Map<string, string>();
  layers.forEach(({ id, parent }, at) => {
    inParents.set(id, `${inParents.get(parent) ?? ""}\n${blocks[at]}`);
  });
  return [
    [...inParents.values()],
    blocks,
    layers.map(({ kind, name }) => `${kind} ${name}`),
    layers.map(({ kind, id }) => `${kind} ${id} of ${layers.length}`),
  ];
}

function blockAt(lines: string[], first: number): string {
  const margin = (at: number) => lines[at]?.search(/\S/) ?? 0;
  let end = first + 1;
  while (margin(end) < 0 || margin(end) > margin(first)) end++;
  return lines
    .slice(first, end)
    .map((line) => line.trim())
    .join("");
}

export function withIds(gesture: Gesture, renamed: (id: string) => string): Gesture {
  if (gesture.type === "move") {
    const moves = Object.entries(gesture.by).map(([id, by]) => [renamed(id), by]);
    return { ...gesture, by: Object.fromEntries(moves) };
  }
  if ("ids" in gesture) return { ...gesture, ids: gesture.ids.map(renamed) };
  if ("target" in gesture) {
    return { ...gesture, id: renamed(gesture.id), target: renamed(gesture.target) };
  }
  return "id" in gesture ? { ...gesture, id: renamed(gesture.id) } : gesture;
}
