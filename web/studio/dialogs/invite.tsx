import { play } from "../play";
import { Dialog, Paragraph } from "../widgets";

export function InviteDialog({ onClose }: { onClose(): void }) {
  function share() {
    play({ shared: true });
    onClose();
  }

  return (
    <Dialog title="Play with friends" class="invite" onClose={onClose}>
      <div class="body">
        <p>
          Friends on your network join by a link or a QR code, which the table shows under Players.
          They reach that table only, never the studio or your files. Your firewall may ask first.
        </p>
        <Paragraph
          class="muted"
          text="For friends elsewhere, run `cardloom play` with `--public-url`, behind a tunnel."
        />
        <button type="button" class="primary" onClick={share}>
          Open the table to my network
        </button>
      </div>
    </Dialog>
  );
}
