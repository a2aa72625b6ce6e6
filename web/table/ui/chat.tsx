import { SendHorizontal } from "lucide-preact";
import type { Session } from "../session";

const MAX_LENGTH = 300;

export function ChatBox({ session }: { session: Session }) {
  const say = async (event: SubmitEvent) => {
    event.preventDefault();
    const input = (event.target as HTMLFormElement).querySelector("input") as HTMLInputElement;
    const text = input.value;
    if (!text.trim()) return;
    input.value = "";
    const answer = await session.request({ type: "chat", text });
    if (answer.type === "refused") input.value ||= text;
  };
  return (
    <form class="chat" onSubmit={say}>
      <input
        aria-label="Chat"
        placeholder="Say something"
        maxLength={MAX_LENGTH}
        autocomplete="off"
      />
      <button type="submit" class="quiet" aria-label="Send">
        <SendHorizontal size={17} />
      </button>
    </form>
  );
}
