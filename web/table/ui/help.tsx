import { KEYS, MENU_KEYS } from "../input/keyboard";
import { type Closable, Dialog, Rules, type TableProps } from "./parts";

export function Help({ room, scene, close }: TableProps & Closable) {
  return (
    <Dialog title={room.game.title} close={close}>
      <Rules text={room.game.rules} />
      <h3>Moving cards</h3>
      {scene.menus ? (
        <p>
          Drag any card anywhere. Click a face-down pile to draw. For everything else, click a card
          or a pile's label. Keys act on the card under the mouse.
        </p>
      ) : (
        <p>
          Drag a card, or click it and then where it should go. To look closely at a card, hold the
          right mouse button or a finger on it.
        </p>
      )}
      <dl class="keys">
        {(scene.menus ? MENU_KEYS : KEYS).map(([keys, meaning]) => (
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
