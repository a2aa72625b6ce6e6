// The list of games.

import { counted } from "../../common/dom";
import type { GameInfo, UnfinishedInfo } from "../protocol";
import type { Session } from "../session";
import { chosen, OptionFields } from "./options";
import { Rules, submitted } from "./parts";

const SUITS = ["♠", "♥", "♣", "♦"];

export function Games({ session, games }: { session: Session; games: GameInfo[] }) {
  const open = async (game: GameInfo, form: FormData) => {
    const answer = await session.request({ type: "open", game: game.name, ...chosen(game, form) });
    if (answer.type === "done" && answer.room) location.search = `room=${answer.room}`;
  };
  return (
    <main class="games">
      <header>
        <p>cardloom</p>
        <h1>What shall we play?</h1>
      </header>
      <Unfinished games={session.unfinished.value} />
      {games.map((game, index) => (
        <form
          key={game.name}
          aria-label={game.title}
          data-suit={SUITS[index % SUITS.length]}
          onSubmit={submitted((form) => open(game, form))}
        >
          <small>{players(game.seats)}</small>
          <h2>{game.title}</h2>
          <Rules text={game.rules} />
          <OptionFields game={game} seats={game.seats[0]} />
          <button type="submit" class="primary">
            Play {game.title}
          </button>
        </form>
      ))}
    </main>
  );
}

function Unfinished({ games }: { games: UnfinishedInfo[] }) {
  if (!games.length) return null;
  const when = new Intl.DateTimeFormat("en", {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  return (
    <nav class="unfinished" aria-label="Unfinished games">
      <h2>Go on with</h2>
      {games.map(({ room, title, details, changed }) => (
        <a key={room} href={`?room=${room}`}>
          <b>{title}</b>
          <small>{[details, when.format(changed * 1000)].filter(Boolean).join(" · ")}</small>
        </a>
      ))}
    </nav>
  );
}

function players([least, most]: [number, number]): string {
  if (most === 1) return "Solitaire";
  return `${least < most ? `${least} to ` : ""}${counted(most, "player")}`;
}
