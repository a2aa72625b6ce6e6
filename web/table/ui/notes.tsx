// Notes that players pin to cards, and the files that the host can download.

import { useSignal } from "@preact/signals";
import { Download } from "lucide-preact";
import { useRef } from "preact/hooks";
import { download } from "../../common/dom";
import type { Subject } from "../input/menus";
import type { CardInfo, FileFormat } from "../protocol";
import { isHidden } from "../scene";
import { type Closable, Dialog, submitted, type TableProps } from "./parts";

const FILES: Record<FileFormat, [name: string, meaning: string]> = {
  ddd: ["Deck as .ddd", "Every card as it now stands, to edit or to play again"],
  pdf: ["Deck as PDF", "Pages to print and cut"],
  csv: ["Notes as CSV", "What the players pinned to cards"],
};

export function NoteList({ notes }: Pick<CardInfo, "notes">) {
  if (!notes) return null;
  return (
    <ul class="notes">
      {notes.map(({ by, text }, index) => (
        <li key={index}>
          <b>{by}</b> {text}
        </li>
      ))}
    </ul>
  );
}

export function NoteForm({ session, player, scene, subject }: TableProps & { subject?: Subject }) {
  const inSight = Object.entries(scene.stacks).flatMap(([stack, { cards }]) =>
    cards.flatMap((card, index) => (isHidden(card) ? [] : { stack, index, count: 1, card })),
  );
  // A card stays on the list if it is taken while the note is typed.
  const byName = useRef(new Map<string | undefined, Subject>()).current;
  for (const each of inSight) byName.set(each.card.label, each);
  const [name, refusal] = [useSignal([...byName.keys()].at(-1)), useSignal("")];
  const chosen = subject ?? byName.get(name.value);
  const close = () => {
    player.menus.note.value = undefined;
  };
  const pin = async (form: FormData) => {
    // Play goes on while the note is typed.
    const card = chosen && player.menus.withCard({ kind: "" }, chosen)?.card;
    const note = { card, picture: chosen?.card.picture, text: `${form.get("text")}` };
    const seen = scene.version;
    const answer = await session.request({ type: "note", ...note, seen }, { quiet: true });
    if (answer.type === "done") close();
    else refusal.value = answer.reason;
  };
  return (
    <Dialog title="Pin a note" close={close}>
      <form class="asking drafting" onSubmit={submitted(pin)}>
        <figure>{chosen && <img src={chosen.card.picture} alt={chosen.card.label} />}</figure>
        <div>
          {!subject && (
            <label>
              <span>Card</span>
              <select
                value={name.value}
                onChange={(event) => (name.value = event.currentTarget.value)}
              >
                {[...byName.keys()].sort().map((label) => (
                  <option key={label}>{label}</option>
                ))}
              </select>
            </label>
          )}
          <NoteList notes={chosen?.card.notes} />
          <label>
            <span>Note</span>
            <textarea name="text" rows={5} maxLength={500} required />
          </label>
          <small>The designer gets it, and so does anyone who sees this card.</small>
          <p class="refusal" role="alert">
            {refusal}
          </p>
          <div class="choices">
            <button type="submit" class="primary">
              Pin it
            </button>
          </div>
        </div>
      </form>
    </Dialog>
  );
}

export function Downloads({ session, room, close }: TableProps & Closable) {
  const [making, refusal] = [useSignal<FileFormat>(), useSignal("")];
  const save = async (format: FileFormat) => {
    const answer = await session.request({ type: "download", format }, { quiet: true });
    if (answer.type === "refused" || !answer.link) return "reason" in answer ? answer.reason : "";
    const response = await fetch(answer.link.address);
    if (!response.ok) return response.text();
    download(answer.link.name, await response.blob());
    return "";
  };
  const take = async (format: FileFormat) => {
    making.value = format;
    refusal.value = await save(format).catch(() => "The table cannot be reached just now.");
    making.value = undefined;
  };
  return (
    <Dialog title="Download" close={close}>
      {room.downloads.map((format) => (
        <div class="field" key={format}>
          <span class="muted">{FILES[format][1]}</span>
          <button type="button" disabled={making.value === format} onClick={() => take(format)}>
            <Download size={15} /> {FILES[format][0]}
          </button>
        </div>
      ))}
      <p class="refusal" role="alert">
        {refusal}
      </p>
    </Dialog>
  );
}
