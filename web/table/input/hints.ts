// The moves to suggest in one position: the server's hint, and then the others in turn.

import type { ChoiceInfo } from "../protocol";
import type { Scene } from "../scene";
import type { Session } from "../session";

/** A pick within an answer changes the choices, but not the version. */
const positionOf = ({ version, choices }: Scene) => JSON.stringify([version, choices]);

export class Hints {
  private position = "";
  /** Undefined while the server is thinking. */
  private queued?: ChoiceInfo[];

  constructor(private readonly session: Session) {}

  /** Says it too. There is none if the table changes first. */
  async next(): Promise<ChoiceInfo | undefined> {
    const { session } = this;
    const { choices } = session.current;
    const position = positionOf(session.current);
    if (this.position !== position) {
      [this.position, this.queued] = [position, undefined];
      if (choices.length > 1) session.notify("Thinking…");
      const answer = await session.request({ type: "hint" });
      if (positionOf(session.current) !== position) return undefined;
      const hinted = JSON.stringify(answer.type === "done" && answer.hint);
      const isHint = ({ move }: ChoiceInfo) => JSON.stringify(move) === hinted;
      this.queued = [...choices.filter(isHint), ...choices.filter((each) => !isHint(each))];
    }
    if (!this.queued) return undefined;
    const choice = this.queued.shift();
    if (choice) this.queued.push(choice);
    session.notify(choice?.text ?? "There is no move to make.");
    return choice;
  }
}
