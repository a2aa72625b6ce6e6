// Names, seats, bots and spectators, and the invitation.

import { useSignal } from "@preact/signals";
import { Check, Copy } from "lucide-preact";
import { useRef } from "preact/hooks";
import { readStored, writeStored } from "../../common/storage";
import type { InvitationInfo, SeatInfo } from "../protocol";
import { type Closable, Dialog, hasSpace, submitted, type TableProps } from "./parts";
import { Avatar } from "./seats";

const NAME_KEY = "cardloom name";

export function Lobby({ close, ...at }: TableProps & Closable) {
  const { session, room } = at;
  const newcomer = room.you.seat === null;
  const name = useSignal((newcomer ? readStored(NAME_KEY) : room.you.name) ?? "");
  const canSit = newcomer && hasSpace(room);
  const refusal = useSignal("");
  /** Gives whether it was done. The name that was typed goes with it. */
  const ask = async (request: { type: "name" | "sit"; seat?: number }) => {
    const wanted = name.value.trim() || room.you.name;
    const isNew = wanted !== room.you.name;
    refusal.value = "";
    if (request.type === "name" && !isNew) return true;
    const answer = await session.request({ ...request, name: wanted }, { quiet: true });
    if (answer.type === "refused") refusal.value = answer.reason;
    else if (isNew) writeStored(NAME_KEY, wanted);
    return answer.type === "done";
  };
  const rename = () => ask({ type: "name" });
  const sit = async (seat?: number) => (await ask({ type: "sit", seat })) && close();
  const watch = async () => (await rename()) && close();
  const leave = async () => {
    close();
    if (!(await rename())) session.notify(refusal.value);
  };
  return (
    <Dialog title={canSit ? `Join ${room.game.title}` : "Players"} close={leave}>
      <form class="naming" onSubmit={submitted(() => (canSit ? sit() : rename()))}>
        <label class="field">
          <span>Your name</span>
          <input
            value={name.value}
            placeholder={room.you.name}
            maxLength={24}
            autocomplete="nickname"
            onInput={(event) => {
              name.value = event.currentTarget.value;
            }}
            onBlur={() => canSit || rename()}
          />
        </label>
        <p class="refusal" role="alert">
          {refusal}
        </p>
        {canSit && (
          <div class="choices">
            <button type="button" onClick={watch}>
              Watch
            </button>
            <button type="submit" class="primary">
              Take a seat
            </button>
          </div>
        )}
      </form>
      <ol class="seats">
        {room.seats.map((seat, number) => (
          <SeatRow key={number} {...at} seat={seat} number={number} sit={() => sit(number)} />
        ))}
      </ol>
      {room.spectators.length > 0 && <p class="muted">Watching: {room.spectators.join(", ")}</p>}
      {!canSit && <Invitation {...room.invitation} />}
    </Dialog>
  );
}

function SeatRow({
  session,
  room,
  seat,
  number,
  sit,
}: TableProps & { seat: SeatInfo; number: number; sit(): void }) {
  const yours = number === room.you.seat;
  const assign = (bot?: string) => session.request({ type: "assign", seat: number, bot });
  return (
    <li>
      <Avatar seat={seat} number={number} />
      <span>
        {seat.kind === "open" ? "Open seat" : seat.name}
        <small>{yours ? "you" : seat.kind === "person" && !seat.present && "away"}</small>
      </span>
      {yours && (
        <button type="button" onClick={() => session.request({ type: "stand" })}>
          Stand up
        </button>
      )}
      {seat.kind === "open" && room.you.seat === null && (
        <button type="button" onClick={sit}>
          Sit here
        </button>
      )}
      {room.you.host && !yours && seat.kind !== "open" && (
        <button type="button" onClick={() => assign()}>
          Open this seat
        </button>
      )}
      {room.you.host && seat.kind === "open" && room.game.bots.length > 0 && (
        <select
          aria-label={`Bot for seat ${number + 1}`}
          value=""
          onChange={(event) => assign(event.currentTarget.value)}
        >
          <option value="">Add a bot</option>
          {room.game.bots.map((bot) => (
            <option key={bot}>{bot}</option>
          ))}
        </select>
      )}
    </li>
  );
}

function Invitation({ url, qr, local }: InvitationInfo) {
  const link = useRef<HTMLInputElement>(null);
  const copied = useSignal(false);
  const copy = async () => {
    link.current?.select();
    // A page on a local network is not "secure", and so has only the older way.
    await (navigator.clipboard?.writeText(url) ?? document.execCommand("copy"));
    copied.value = true;
  };
  return (
    <section class="invitation">
      <img src={qr} alt="QR code of the invitation" />
      <div>
        <h3>Invite friends</h3>
        <p class="muted">
          {local ? (
            <>
              This link works only on this computer. To open it to your network, press Invite in the
              studio, or add <code>--host 0.0.0.0</code> to <code>cardloom play</code>.
            </>
          ) : (
            "Send them this link, or let them scan the code. They need no account."
          )}
        </p>
        <div class="link">
          <input readOnly aria-label="Invitation link" value={url} ref={link} />
          <button type="button" onClick={copy}>
            {copied.value ? <Check size={15} /> : <Copy size={15} />} Copy
          </button>
        </div>
      </div>
    </section>
  );
}
