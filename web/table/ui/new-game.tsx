import { useSignal } from "@preact/signals";
import { Download, FolderOpen, LayoutGrid, RotateCcw } from "lucide-preact";
import { useRef } from "preact/hooks";
import { download } from "../../common/dom";
import type { Request } from "../protocol";
import { chosen, OptionFields } from "./options";
import { type Closable, Dialog, submitted, type TableProps } from "./parts";

export function NewGame({ session, room, scene, close }: TableProps & Closable) {
  const picker = useRef<HTMLInputElement>(null);
  const refusal = useSignal("");
  const ask = async (request: Request) => {
    const answer = await session.request(request, { quiet: true });
    if (answer.type === "refused") {
      refusal.value = answer.reason;
      return;
    }
    close();
    const { file } = answer;
    if (file) download(file.name, new Blob([file.text], { type: "application/json" }));
  };
  const deal = (form: FormData) =>
    ask({
      type: "deal",
      ...chosen(room.game, form),
      seed: `${form.get("seed")}`.trim() || undefined,
    });
  const load = async () => {
    const text = await picker.current?.files?.[0]?.text();
    if (picker.current) picker.current.value = ""; // So that the same file can be chosen again.
    if (text !== undefined) ask({ type: "load", text });
  };
  return (
    <Dialog title="New game" close={close}>
      <form onSubmit={submitted(deal)}>
        <OptionFields game={room.game} seats={room.seats.length} />
        <label class="field">
          <span>
            Seed
            <small>
              {scene.seed ? `This deal's is ${scene.seed}` : "The same seed gives the same deal"}
            </small>
          </span>
          <input name="seed" placeholder="Random" autocomplete="off" />
        </label>
        <p class="refusal" role="alert">
          {refusal}
        </p>
        <div class="choices">
          <button type="button" onClick={() => ask({ type: "restart" })}>
            <RotateCcw size={15} /> Restart this deal
          </button>
          <button type="submit" class="primary">
            Deal
          </button>
        </div>
      </form>
      <div class="extras">
        <button type="button" class="quiet" onClick={() => ask({ type: "save" })}>
          <Download size={15} /> Save
        </button>
        <button type="button" class="quiet" onClick={() => picker.current?.click()}>
          <FolderOpen size={15} /> Load
        </button>
        <a class="button quiet" href="./">
          <LayoutGrid size={15} /> All games
        </a>
        <input type="file" accept=".json" hidden ref={picker} onChange={load} />
      </div>
    </Dialog>
  );
}
