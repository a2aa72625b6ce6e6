import { numberWords } from "../board/piece";
import type { CloseLook } from "../input/close-look";
import { Dialog, sentence, type TableProps } from "./parts";

export function CloseLookSheet({ player, look }: TableProps & { look: CloseLook }) {
  const { title, cards, moves, seen } = look;
  const close = () => {
    player.closeLook.value = undefined;
  };
  const [only] = cards.length === 1 ? cards : [];
  const changed = only?.numbers?.filter(({ printed }) => printed !== undefined) ?? [];
  return (
    <Dialog title={sentence(title || (only?.label ?? ""))} close={close}>
      <div class={`close-look${only ? "" : " many"}`}>
        {cards.map((card, index) => (
          <img key={index} src={card.picture} alt={card.label} />
        ))}
      </div>
      {changed.length > 0 && <p class="muted">Now {changed.map(numberWords).join(", ")}</p>}
      {moves.length > 0 && (
        <div class="choices stacked">
          {moves.map(({ move, text }, index) => (
            <button
              key={index}
              type="button"
              class="primary"
              onClick={() => player.play(move, seen)}
            >
              {text}
            </button>
          ))}
        </div>
      )}
    </Dialog>
  );
}
