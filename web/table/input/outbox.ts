// Moves go to the server one at a time. What the player does meanwhile waits its turn, and is then
// judged against the server's answer; dropped cards are shown where they were put all along.
import type { Stacks } from "../board/layout";
import { isHidden } from "../board/matching";
import type { Card, Pair, Request } from "../protocol";
import type { Session } from "../session";

/** Cards as they were picked up. */
export interface Grip {
  stack: string;
  index: number;
  count: number;
  card: Card;
}

export interface Guess {
  grip: Grip;
  onto: string;
  /** At a free table: its place in a loose stack, or in a hand. */
  at?: Pair;
  index?: number;
}

export class Outbox {
  private sent?: { guess?: Guess };
  private readonly waiting: { act: () => void; guess?: Guess }[] = [];

  constructor(
    private readonly session: Session,
    private readonly redraw: () => void,
  ) {}

  /** Whether the scene's choices may be out of date. */
  get busy(): boolean {
    return this.sent !== undefined;
  }

  /** Act now, or as soon as every earlier move has been answered. */
  inTurn(act: () => void, guess?: Guess): void {
    if (this.busy) this.waiting.push({ act, guess });
    else act();
  }

  async send(request: Request, guess?: Guess, refused?: () => void): Promise<void> {
    this.sent = { guess };
    const answer = await this.session.ask(request, { quiet: refused !== undefined });
    this.sent = undefined;
    if (answer.type === "refused") refused?.();
    while (!this.busy && this.waiting.length) this.waiting.shift()?.act();
    this.redraw();
  }

  /** The server's scene now holds the move that was sent. */
  confirm(): void {
    if (this.sent) this.sent.guess = undefined;
  }

  forget(): void {
    this.confirm();
    this.waiting.length = 0;
  }

  /** The stacks as they will be if the server agrees to everything. */
  expected(stacks: Stacks): Stacks {
    const guesses = [this.sent, ...this.waiting].flatMap((each) => each?.guess ?? []);
    return guesses.reduce(withGuess, stacks);
  }
}

/** Where the gripped card is in its stack now, or -1. */
export function find(stacks: Stacks, { stack, index, card }: Grip): number {
  const cards = stacks[stack]?.cards ?? [];
  if (isHidden(card) && !card.at) return index < cards.length ? index : -1;
  const inPlace = (each: Card) => each.label === card.label && `${each.at}` === `${card.at}`;
  const alike = (each: Card) => each.picture === card.picture;
  // An edit may have redrawn it.
  const tests = [(each: Card) => inPlace(each) && alike(each), inPlace];
  for (const test of isHidden(card) ? tests : [...tests, alike]) {
    const found = cards[index] && test(cards[index]) ? index : cards.findLastIndex(test);
    if (found >= 0) return found;
  }
  return -1;
}

function withGuess(stacks: Stacks, { grip, onto, at, index: place }: Guess): Stacks {
  const [source, target, index] = [stacks[grip.stack], stacks[onto], find(stacks, grip)];
  const stays = source === target && !at && place === undefined;
  if (!source || !target || stays || index < 0) return stacks;
  const moved = source.cards.slice(index, index + grip.count).map((card) => ({ ...card, at }));
  const left = source.cards.toSpliced(index, grip.count);
  const lying = source === target ? left : target.cards;
  return {
    ...stacks,
    [grip.stack]: { ...source, cards: left },
    [onto]: { ...target, cards: lying.toSpliced(place ?? lying.length, 0, ...moved) },
  };
}
