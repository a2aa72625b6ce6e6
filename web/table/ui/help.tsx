import { KEYS } from "../input/keyboard";
import { SURFACE_KEYS } from "../surface/keys";
import { type Closable, Dialog, Rules, type TableProps } from "./parts";

export function Help({ room, scene, close }: TableProps & Closable) {
  return (
    <Dialog title={room.game.title} close={close}>
      <Rules text={room.game.rules} />
      <h3>Moving cards</h3>
      {scene.menus ? (
        <p>
          Drag a piece anywhere, or onto its like to make a pile. Drag a pile by its label. Click a
          face-down pile to draw, and anything else for its menu. Select several with a box, Shift
          or a long press. Zoom with the wheel or a pinch, and pan with the right button or a
          finger. Right-click or hold the felt to add something, and double-click it to point. Keys
          act on what is under the mouse.
        </p>
      ) : (
        <p>
          Drag a card, or click it and then where it should go. To look closely at a card, hold the
          right mouse button or a finger on it.
        </p>
      )}
      <dl class="keys">
        {(scene.menus ? SURFACE_KEYS : KEYS).map(([keys, meaning]) => (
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
