"""What rules ask of a seat, and the steps by which it answers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Final, NamedTuple

from cardloom.table.model.cards import Card
from cardloom.table.model.moves import Move, arguments
from cardloom.table.model.places import Place, Seat

PICK: Final = "pick"
UNPICK: Final = "unpick"
DONE: Final = Move("done")


class Pile(str):
    """A whole stack among a question's options, by its name."""

    __slots__ = ()


class Question:
    """A choice among cards, stacks, seats, numbers and words. Treat it as immutable.

    `count` is how many to take, or all if there are fewer, or else a pair: least and most.
    `about` tells bots and screens what it is for.
    """

    prompt: str
    options: tuple[Any, ...]
    least: int
    most: int
    ordered: bool
    about: Any

    def __init__(
        self,
        prompt: str,
        options: Iterable[Any],
        *,
        count: int | tuple[int, int] = 1,
        ordered: bool = False,
        where: Callable[[Any], object] | None = None,
        about: Any = None,
    ) -> None:
        if not isinstance(prompt, str) or isinstance(options, str):
            raise TypeError('a question is a prompt, then options, like "Which?", ["Red", "Blue"]')
        least, most = _bounds(count)
        # A set's order differs from one run of Python to the next.
        given = tuple(
            sorted(options, key=_set_order) if isinstance(options, set | frozenset) else options
        )
        fitting = given if where is None else filter(where, given)
        self.prompt, self.ordered = prompt, ordered
        self.options = tuple([each if type(each) is Card else _option(each) for each in fitting])
        self.least, self.most = min(least, len(self.options)), min(most, len(self.options))
        self.about = arguments({"about": about})["about"]
        self._unfiltered, self._is_filtered = given if most else (), where is not None
        self._picks = tuple(map(pick_of, self.options))
        self._chosen: tuple[int, ...] = ()
        self._finished = False

    @property
    def picked(self) -> tuple[Any, ...]:
        """The options picked so far, in that order."""
        return tuple([self.options[index] for index in self._chosen])

    def __repr__(self) -> str:
        return f"<Question {self.prompt!r}: {self.least} to {self.most} of {list(self.options)}>"

    def _has_one_answer(self) -> bool:
        count = len(self.options)
        return self.most == 0 or (self.least == count and not (self.ordered and count > 1))

    def _moves(self) -> tuple[Move, ...]:
        picks, chosen = self._picks, self._chosen
        if chosen:
            picks = tuple([move for index, move in enumerate(picks) if index not in chosen])
        return (*picks, DONE) if len(chosen) >= self.least else picks

    def _unpicks(self) -> tuple[Move, ...]:
        """These are never listed, so that no bot goes round in circles."""
        picks = [self._picks[index] for index in self._chosen]
        return tuple([Move(UNPICK, move.card, move.onto, **move.args) for move in picks])

    def _after(self, move: Move) -> Question:
        """The question after one of its `_moves` or `_unpicks`."""
        if move is DONE:
            return self._with(self._chosen, finished=True)
        if move.kind == UNPICK:
            place = [_same_option(each, move) for each in self._unpicks()].index(True)
            return self._with(self._chosen[:place] + self._chosen[place + 1 :], finished=False)
        index = next(index for index, pick in enumerate(self._picks) if pick is move)
        return self._with((*self._chosen, index), finished=len(self._chosen) + 1 == self.most)

    def _copy(self) -> Question:
        twin = object.__new__(Question)
        twin.__dict__.update(self.__dict__)
        return twin

    def _with(self, chosen: tuple[int, ...], *, finished: bool) -> Question:
        question = self._copy()
        question._chosen, question._finished = chosen, finished
        return question

    def _with_cards(self, replace: Callable[[Card], Card]) -> Question:
        """For looking at only: its moves still name the old cards, so they are left out."""

        def replaced(value: Any) -> Any:
            if isinstance(value, tuple):
                return tuple(map(replaced, value))
            return replace(value) if isinstance(value, Card) else value

        question = self._copy()
        question.options, question.about = replaced(self.options), replaced(self.about)
        question._unfiltered = question._picks = ()
        return question


class Answers(NamedTuple):
    """The finished questions of one call, by seat, and the generator's state at their end."""

    questions: Mapping[int, Question]
    rng: int


def _bounds(count: Any) -> tuple[int, int]:
    match (count, count) if isinstance(count, int) else count:
        case (int(least), int(most)) if 0 <= least <= most:
            return least, most
    raise ValueError(f"`count` is a number from 0 up, or a pair like (0, 3), not {count!r}")


def _set_order(option: object) -> tuple[int, str]:
    name = option.name if isinstance(option, Place) else str(option)
    return option if isinstance(option, int) else 0, name


def _option(value: object) -> Any:
    if isinstance(value, Place):
        return Pile(value.name)
    if isinstance(value, (str, int)):
        return value
    raise TypeError(f"a question offers cards, stacks, seats, integers or words, not {value!r}")


def pick_of(option: Any) -> Move:
    if isinstance(option, Card):
        return Move(PICK, option)
    if isinstance(option, Pile):
        return Move(PICK, onto=str(option))
    return Move(PICK, onto=option) if isinstance(option, Seat) else Move(PICK, value=option)


def _same_option(one: Move, other: Move) -> bool:
    return one.card is other.card and one == other
