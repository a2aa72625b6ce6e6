"""A seat's moves, each with a code to type, and the reading of typed lines."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from cardloom.table import Button, Card, Move, Refusal, Seat, View, Widget
from cardloom.table.model.events import spoken
from cardloom.table.model.moves import DRAG, HIT
from cardloom.table.model.questions import DONE
from cardloom.table.view.answers import Answer, answers
from cardloom.table.view.projection import Spot
from cardloom.terminal.labels import COMMAND_LETTERS, Labels, Place
from cardloom.terminal.text import shortened


@dataclass(eq=False)
class Choice:
    move: Move
    start: Place | None
    """Where the cursor finds it; None for a button."""
    code: str = ""
    button: Button | None = None
    answer: Answer | None = None


class Choices:
    """`keys` are the game's own letters for kinds of move. `given` keeps those that we gave out."""

    def __init__(
        self,
        view: View,
        widgets: Sequence[Widget],
        open_kinds: Sequence[str],
        keys: Mapping[str, str],
        given: dict[str, str],
        names: Sequence[str],
    ) -> None:
        self.view, self.labels = view, Labels(view, [*keys.values(), *given.values()])
        self._keys, self._given, self._open_kinds = keys, given, open_kinds
        self._places = self.labels.places()
        self.buttons = [each for each in widgets if isinstance(each, Button) and not view.asked]
        unlisted = [each.move for each in self.buttons if each.move.kind in open_kinds]
        self.all = [Choice(each.move, each.place, answer=each) for each in answers(view, names)]
        listed = [move for move in view.legal if move == DONE or not view.question]
        self.all += [self._choice(move) for move in (*listed, *unlisted)]
        self._meanings: dict[str, list[Choice]] = defaultdict(list)
        offered = [each for each in self.all if each.answer]
        self._numbers = {each: n for n, each in enumerate(offered, 1)}
        values = (each.move.args.get("value") for each in offered)
        self._only_words = all(isinstance(each, str) and not each.isdecimal() for each in values)
        self._give_codes()

    def key_of(self, move: Move) -> str:
        """The letter for a move that needs nothing else, kept for the whole game."""
        if move.card or move.onto or move.args:
            return ""
        if move.kind not in self._keys and move.kind not in self._given:
            taken = {*COMMAND_LETTERS, *self.labels.stacks.values()}
            taken |= {*self._keys.values(), *self._given.values()}
            free = (c for c in move.kind.lower() if c in ascii_lowercase and c not in taken)
            self._given[move.kind] = next(free, "")
        return self._keys.get(move.kind) or self._given[move.kind]

    def acts_alone(self, letter: str) -> bool:
        """Whether a letter is a whole move, and starts no other."""
        if any(letter == self.key_of(each.move) for each in self.buttons):
            return True
        starting = {each.code for each in self.all if each.code.startswith(letter)}
        return letter.isalpha() and starting == {letter}

    def starts_answer(self, letter: str) -> bool:
        """Whether a word that answers the question begins with it."""
        words = (each.answer.text for each in self.all if each.answer and each.start is None)
        return any(tidy(word).startswith(letter) for word in words)

    def knows(self, line: str) -> bool:
        return line in self._meanings

    def read(self, line: str) -> Move:
        """The move that a line asks for, legal or not. Raises Refusal if it is no move."""
        meant = self._meanings.get(line, [])
        if len(meant) == 1:
            return meant[0].move
        if meant:
            codes = ", ".join(each.code for each in meant)
            raise Refusal(f"Say which: {shortened(codes, 200)}")
        if self.view.question:
            if line in ("done", self.key_of(DONE)):
                return DONE
            raise Refusal(f"`{shortened(line, 20)}` is no answer here; m lists them, ? helps.")
        for button in self.buttons:
            if line in (self.key_of(button.move), *self._names(button.move, button)):
                return button.move
        for kind in self._open_kinds:
            if line == spoken(kind).lower():
                return Move(kind)
        return self._unlisted(line)

    def _choice(self, move: Move) -> Choice:
        source, _, target = self.view.gesture(move)
        button = next((each for each in self.buttons if each.move == move), None)
        return Choice(move, source or target, button=button)

    def _give_codes(self) -> None:
        """A move's code is the first of its spellings that means nothing else."""
        spellings = {choice: list(self._spellings(choice)) for choice in self.all}
        for choice, found in spellings.items():
            for spelling in dict.fromkeys(found):
                self._meanings[spelling].append(choice)
        for choice, found in spellings.items():
            for spelling in found:
                # Of the drags between two stacks, the plain spelling is the one of fewest cards.
                if choice.move.kind == DRAG and self._meanings[spelling][0] is choice:
                    self._meanings[spelling] = [choice]
            unique = (each for each in found if self._meanings[each] == [choice])
            choice.code = next(unique, "")
            if not choice.code:
                choice.code = f"{found[-1]} #{self._meanings[found[-1]].index(choice) + 1}"
                self._meanings[choice.code] = [choice]
        taken = set(self._meanings)
        for choice in self.all:
            if not choice.answer and (source := self._ends(choice.move)[0]) and source not in taken:
                self._meanings[source].append(choice)

    def _spellings(self, choice: Choice) -> Iterator[str]:
        move = choice.move
        if choice.answer:
            yield from self._answer_spellings(choice, choice.answer.text)
            return
        source, target = self._ends(move)
        kind = self._keys.get(move.kind) or spoken(move.kind).lower()
        details = [self._word(value) for value in move.args.values()]
        if move.kind == DRAG:
            yield from self._pair(source, target)
            yield from (f"{pair} {move['count']}" for pair in self._pair(source, target))
        elif choice.start is None:
            yield from filter(None, [self.key_of(move)])
            yield from self._names(move, choice.button)
        else:
            first, both = source or target, self._pair(source, target) if source and target else []
            if move.kind not in self._keys:
                yield from (first, *both)
                if details:
                    yield " ".join([first, *details])
            yield from self._pair(kind, first)
            yield " ".join(filter(None, [kind, source, target, *details]))

    def _answer_spellings(self, choice: Choice, text: str) -> Iterator[str]:
        """The same whether it is picked or not. Words are numbered if nothing else is offered."""
        if choice.start is not None:
            label = self.labels.of(choice.start)
            yield from (label, f"{'card' if isinstance(choice.start, tuple) else 'pile'} {label}")
            return
        if self._only_words:
            yield str(self._numbers[choice])
        word = tidy(text)
        yield from filter(None, (word, {"yes": "y", "no": "n"}.get(word), f"say {word}".strip()))

    def _names(self, move: Move, button: Button | None) -> list[str]:
        parts = (move.card, move.onto, *move.args.values())
        words = [spoken(move.kind), *(self._word(part) for part in parts if part is not None)]
        names = [" ".join(words), *([str(button.label)] if button else [])]
        return [tidy(name) for name in names]

    def _pair(self, first: str, second: str) -> list[str]:
        """With and without a space. Two single characters are usually written together."""
        spaced, joined = f"{first} {second}", first + second
        if joined in self._places:
            return [spaced]
        return (
            [joined, spaced] if len(joined) == 2 and first not in self._verbs else [spaced, joined]
        )

    @property
    def _verbs(self) -> dict[str, str]:
        return {key: kind for kind, key in self._keys.items()}

    def _ends(self, move: Move) -> tuple[str, str]:
        source, _, target = self.view.gesture(move)
        by_stack = move.kind == DRAG and move["source"] != self.labels.hand
        ends = move["source"] if by_stack else source, target
        first, second = ("" if end is None else self.labels.of(end) for end in ends)
        return first, second

    def _word(self, value: object) -> str:
        if isinstance(value, tuple):
            return " ".join(map(self._word, value))
        spot = self.view.spot(value) if isinstance(value, Card) else None
        return self.labels.of(spot) if spot else tidy(str(value))

    def _unlisted(self, line: str) -> Move:
        """Make the move that seems meant, so that the rules can say what is wrong with it."""
        words = line.split()
        words = list(line) if len(line) == 2 and line not in self._places else words
        kind = self._verbs.get(words[0]) if words[1:] else None
        words = words[1:] if kind else words
        count = int(words.pop()) if len(words) == 3 and words[2].isdecimal() else 1
        if len(words) > 2 or not all(word in self._places for word in words):
            raise Refusal(f"`{shortened(line, 20)}` is not a move here; m lists them, ? helps.")
        source, *onto = (self._places[word] for word in words)
        if isinstance(source, int):
            raise Refusal("Nothing happens there.")
        kinds = [each.move.kind for each in self.all if _stack(each.start) == _stack(source)]
        kinds = [each for each in kinds if each not in (DRAG, HIT, *self._keys)]
        card = self._card_at(source)
        if card and not card.hidden and (kind or kinds):
            aim = onto[0] if onto else None
            target = self._card_at(aim) if isinstance(aim, tuple) else aim
            target = Seat(target) if isinstance(target, int) else target
            return Move(kind or kinds[0], card, target)
        if isinstance(source, str) and onto and not isinstance(onto[0], int):
            if not card:
                raise Refusal(f"There is no card in {spoken(source)}.")
            return Move.drag(source, str(_stack(onto[0])), count)
        if card and not card.hidden:
            raise Refusal(f"You cannot play {card} now.")
        raise Refusal("Nothing happens there.")

    def _card_at(self, place: Spot | str) -> Card | None:
        if isinstance(place, str):
            return self.view[place].top
        return self.view[place[0]].cards[place[1]]


def tidy(line: str) -> str:
    """As lines are compared: in lower case, with single spaces and no byte-order mark."""
    return " ".join(line.replace("\ufeff", "").lower().split())


def _stack(place: Place | None) -> str | int | None:
    return place[0] if isinstance(place, tuple) else place
