"""What rules use of a table, besides its stacks: variables, turns, events and questions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, MutableMapping
from typing import Any

from cardloom.table.engine.replay import Replay, Unanswered, answers_itself
from cardloom.table.model.cards import Card
from cardloom.table.model.events import Event
from cardloom.table.model.moves import arguments
from cardloom.table.model.places import Place, Seat
from cardloom.table.model.questions import Pile, Question
from cardloom.table.model.results import Result
from cardloom.table.model.rng import Chance
from cardloom.table.model.state import State
from cardloom.table.model.variables import ScopedVariables


class BaseTable:
    """The part of `Table` that needs no game. It is a handle: the values lie in the state."""

    __slots__ = ("_has_asked", "_named", "_replay", "_seat_vars", "_seats", "_state", "actor")

    def _open(self, state: State, seats: int) -> None:
        self._state, self._seats = state, seats
        self.actor = 0
        """The seat whose move is being listed or made."""
        self._named: dict[Any, Any] = {}
        """The stacks, by name and by role and owner."""
        self._seat_vars: dict[int, ScopedVariables] = {}
        self._replay: Replay | None = None
        self._has_asked = False

    @property
    def vars(self) -> MutableMapping[str, Any]:
        """Variables that everyone can see."""
        return self._state.vars

    @vars.setter  # noqa: A003
    def vars(self, values: Mapping[str, Any]) -> None:
        values = dict(values)
        self._state.vars.clear()
        self._state.vars.update(values)

    @property
    def turn(self) -> int | None:
        """The seat that may move, or None if all may."""
        return self._state.turn

    @turn.setter
    def turn(self, seat: int | None) -> None:
        state = self._state
        state.turn, state.cached = seat, None

    @property
    def result(self) -> Result | None:
        return self._state.result

    @result.setter
    def result(self, result: Result | None) -> None:
        self._state.result, self._state.cached = result, None

    @property
    def random(self) -> Chance:
        return self._state.rng

    @random.setter
    def random(self, rng: Chance) -> None:
        self._state.rng.state = rng.state

    def vars_of(self, thing: int | Card | Place) -> MutableMapping[str, Any]:
        """The public variables of a seat, a stack or a card. A shuffle clears a card's."""
        if isinstance(thing, int):
            if thing not in self._seat_vars:
                self._seat_vars[thing] = ScopedVariables(self._state, ("seat", int(thing)))
            return self._seat_vars[thing]
        if isinstance(thing, Card):
            return ScopedVariables(self._state, ("card", thing._serial))
        return ScopedVariables(self._state, ("stack", thing.name))

    def secrets(self, seat: int) -> MutableMapping[str, Any]:
        """Variables that only one seat can see."""
        return ScopedVariables(self._state, ("secret", seat))

    def next_turn(self) -> None:
        state = self._state
        last = self.actor if state.turn is None else state.turn
        state.turn, state.cached = (last + 1) % self._seats, None

    def others(self, seat: int) -> list[Seat]:
        """The other seats, in turn order."""
        return [Seat((seat + step) % self._seats) for step in range(1, self._seats)]

    def announce(self, kind: str, text: str = "", /, *, to: int | None = None, **data: Any) -> None:
        """Tell everyone, or one seat, what happened. Cards in the data are shown to them."""
        if (journal := self._state.journal) is not None:
            journal.append(tuple.__new__(Event, (kind, text, arguments(data), to)))

    # Questions

    def ask(
        self,
        seat: int,
        prompt: str,
        options: Iterable[Any],
        *,
        count: int | tuple[int, int] = 1,
        ordered: bool = False,
        where: Callable[[Any], object] | None = None,
        about: Any = None,
    ) -> list[Any]:
        """Have a seat pick options, and give them. The arguments are those of a `Question`."""
        question = Question(prompt, options, count=count, ordered=ordered, where=where, about=about)
        return self.ask_together({seat: question})[seat]

    def choose(
        self,
        seat: int,
        prompt: str,
        options: Iterable[Any],
        *,
        optional: bool = False,
        where: Callable[[Any], object] | None = None,
        about: Any = None,
    ) -> Any:
        """Have a seat pick one option. Gives None if it declines, or if there is none."""
        count = (0, 1) if optional else 1
        picked = self.ask(seat, prompt, options, count=count, where=where, about=about)
        return picked[0] if picked else None

    def confirm(self, seat: int, prompt: str, *, about: Any = None) -> bool:
        """Have a seat answer `Yes` or `No`."""
        return self.ask(seat, prompt, ("Yes", "No"), about=about) == ["Yes"]

    def ask_together(self, questions: Mapping[int, Question]) -> dict[int, list[Any]]:
        """Ask several seats at once. No answer shows until all are in."""
        if self._state.pushed_cards is None:
            raise RuntimeError("rules may ask only within `deal`, `play` and `after_move`")
        self._has_asked = True
        answers, unanswered = {}, {}
        for seat, question in questions.items():
            if seat not in range(self._seats):
                raise ValueError(f"the rules asked {seat!r}, but {self._seats_are()}")
            if not isinstance(question, Question):
                raise TypeError(f"each seat is asked a Question, not {question!r}")
            answers[seat] = list(question.options[: question.most])
            if not answers_itself(question, self._state, self._seats):
                unanswered[int(seat)] = question
        if unanswered and self._replay is None:
            raise Unanswered(unanswered)
        if unanswered and self._replay:
            answers.update(self._replay.answer(unanswered))
        return {
            seat: [self._named[each] if type(each) is Pile else each for each in picked]
            for seat, picked in answers.items()
        }

    def question(self, seat: int) -> Question | None:
        """What a seat has been asked and has yet to answer."""
        pending = self._state.pending
        return pending.question(seat) if pending else None

    def _seats_are(self) -> str:
        return f"the seats are 0 to {self._seats - 1}" if self._seats > 1 else "the only seat is 0"
