import { KEYS } from "../input/keyboard";
import { type AtTable, type Closable, Dialog, Rules } from "./parts";

export function Help({ room, close }: AtTable & Closable) {
  return (
    <Dialog title={room.game.title} close={close}>
      <Rules text={room.game.rules} />
      <h3>Moving cards</h3>
      <p>
        Drag a card, or click it and then where it should go. To look closely at a card, hold the
        right mouse button or a finger on it.
      </p>
      <dl class="keys">
        {KEYS.map(([keys, meaning]) => (
          <div key={keys}>
            <dt>
              {keys.split(", ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
