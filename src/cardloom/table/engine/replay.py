"""Questions by replay.

A Python frame cannot be copied or saved. So a question with no recorded answer unwinds the move,
and its answer runs the move again from the start, with all the answers so far.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Final

from cardloom.table.model.cards import Card, renumber
from cardloom.table.model.events import Event
from cardloom.table.model.moves import Move, with_cards
from cardloom.table.model.questions import Answers, Question
from cardloom.table.model.rng import Chance, Shuffler
from cardloom.table.model.state import JournalEntry, PendingMove, Snapshot, State
from cardloom.table.view.information_set import appearance, exchanged, exchanged_card
from cardloom.table.view.projection import Projection

MAX_GUESSED_ANSWERS: Final = 4


class Unanswered(BaseException):
    """Unwinds a move. It is no `Exception`, so that the rules do not catch it."""

    def __init__(self, questions: Mapping[int, Question]) -> None:
        self.questions = questions


class ReplayError(Exception):
    def __init__(self) -> None:
        super().__init__(
            "the move asked a different question when it was run again with an answer; "
            "rules must take all chance from `table.random`, and keep all state on the table"
        )


class Replay:
    """One run of a move that has been answered, from its start."""

    def __init__(
        self, state: State, pending: PendingMove, journal: list[JournalEntry] | None
    ) -> None:
        """The `journal` takes what happens after the last answer; the rest is on record."""
        self._state, self._journal = state, journal
        self._answers = list(reversed(pending.answers))
        self._new_cards = list(reversed(pending.new_cards))
        self._known = _serials(pending.start)
        self._first_new_serial = Card.joker("red")._serial
        state.on_push = self._card_for

    def check_finished(self) -> None:
        if self._answers:
            raise ReplayError

    def answer(self, questions: Mapping[int, Question]) -> dict[int, list[Any]]:
        if not self._answers:
            raise Unanswered(questions)
        recorded = self._answers.pop()
        if _prompts(questions) != _prompts(recorded.questions):
            raise ReplayError
        # Chance may have moved on while the question was open, as it does in a sample.
        self._state.rng.state = recorded.rng
        if not self._answers:
            self._state.journal = self._journal
        return {seat: _picked(recorded.questions[seat], each) for seat, each in questions.items()}

    def _card_for(self, card: Card) -> Card:
        """A card that the move brings to the table is the same physical card in each run."""
        if card._serial in self._known or not self._new_cards:
            return card
        recorded = self._new_cards.pop()
        self._known.add(recorded._serial)
        if card.key != recorded.key or card._serial < self._first_new_serial:
            return recorded.down if card.face_down else recorded.up
        scoped = self._state.scoped
        if own := scoped.pop(("card", card._serial), None):
            scoped["card", recorded._serial] = own
        renumber(card, recorded._serial)
        return card


def _prompts(questions: Mapping[int, Question]) -> dict[int, str]:
    return {seat: question.prompt for seat, question in questions.items()}


def _picked(recorded: Question, asked: Question) -> list[Any]:
    """A recorded answer, as the options of the question that is asked now."""
    options = {_identity(option): option for option in asked.options}
    picked = []
    for index, option in zip(recorded._chosen, recorded.picked, strict=True):
        if _identity(option) in options:
            picked.append(options[_identity(option)])
        elif recorded.options == asked.options:  # Cards that are on no stack are made anew.
            picked.append(asked.options[index])
        else:
            raise ReplayError
    if not asked.least <= len(picked) <= asked.most:
        raise ReplayError
    return picked


def _identity(option: Any) -> tuple[type, Any]:
    return type(option), option._serial if isinstance(option, Card) else option


def _serials(state: Snapshot) -> set[int]:
    return {card._serial for pile in state.piles.values() for card in pile}


def new_cards(start: Snapshot, pushed: Sequence[Card]) -> tuple[Card, ...]:
    """Those that were not on the table at the start, in the order in which they came."""
    known = _serials(start) if pushed else set()
    return tuple({card._serial: card for card in pushed if card._serial not in known}.values())


def record_answer(state: State, pending: PendingMove, seat: int, move: Move) -> PendingMove | None:
    """Take one step of an answer. Gives the move to run again, once all answers are in."""
    questions = {**pending.questions, seat: pending.questions[seat]._after(move)}
    pending = pending._replace(questions=questions)
    if pending.asked:
        state.wait_for(pending)
        return None
    return pending._replace(answers=(*pending.answers, Answers(questions, state.rng.state)))


def answers_itself(question: Question, state: State, seats: int) -> bool:
    """With one possible answer it does, unless a filter on hidden cards is what left only one."""
    if not question._has_one_answer():
        return False
    given = {each._serial for each in question._unfiltered if isinstance(each, Card)}
    for name, stack in state.settings.items() if given and seats > 1 else ():
        hidden = {card._serial for card in state.piles[name] if stack.private or card.face_down}
        if hidden & given and (question._is_filtered or not hidden <= given):
            return False
    return True


def guessed(pending: PendingMove, exchange: Mapping[int, Card], seat: int) -> PendingMove:
    """The move as it would have gone, had cards been in each other's places from the start."""
    other = partial(exchanged_card, exchange=exchange)
    return pending._replace(
        start=exchanged(pending.start, exchange, seat),
        move=pending.move and with_cards(pending.move, other),
        answers=tuple(
            Answers({n: each._with_cards(other) for n, each in old.questions.items()}, old.rng)
            for old in pending.answers
        ),
        new_cards=tuple(map(other, pending.new_cards)),
    )


Change = Callable[[PendingMove], PendingMove]


def secret_changes(now: Snapshot, move: PendingMove, seat: int, rng: Shuffler) -> Iterator[Change]:
    """Ways to guess anew what the rules may be keeping from a seat: rolls, and others' answers."""
    if move.start.rng != now.rng:
        yield partial(_with_other_chance, rng=rng)
    others = [(n, who) for n, each in enumerate(move.answers) for who in each.questions]
    for index, other in [each for each in others if each[1] != seat][-MAX_GUESSED_ANSWERS:]:
        yield partial(_with_other_answer, index=index, seat=other, rng=rng)


def _with_other_chance(move: PendingMove, rng: Shuffler) -> PendingMove:
    def fresh() -> int:
        return Chance(repr(rng.random())).state

    answers = tuple(each._replace(rng=fresh()) for each in move.answers)
    return move._replace(start=move.start._replace(rng=fresh()), answers=answers)


def _with_other_answer(move: PendingMove, index: int, seat: int, rng: Shuffler) -> PendingMove:
    answers = list(move.answers)
    questions = dict(answers[index].questions)
    question, chance = questions[seat], Chance(repr(rng.random()))
    order = list(range(len(question.options)))
    chance.shuffle(order)
    chosen = order[: chance.randint(question.least, question.most)]
    questions[seat] = question._with(tuple(chosen), finished=True)
    answers[index] = answers[index]._replace(questions=questions)
    return move._replace(answers=tuple(answers))


def shown_by_move(state: State, seat: int) -> object:
    """What a replayed move has told a seat, and what it is asking of it."""
    question = Projection(state.snapshot(), seat).question()
    heard = [e for e in state.journal or () if isinstance(e, Event) and e.to in (None, seat)]
    return heard, question and (question.options, question.least, question.most, question.about)


def take_over_question(guess: State, real: Snapshot, seat: int) -> bool:
    """If a replayed guess looks like the real state to a seat, give it the seat's picks so far.

    The other seats' picks are secret, so in the guess they have yet to answer.
    """
    ours, theirs = guess.pending, real.pending
    if ours is None or theirs is None:
        return False
    if _outline(guess.snapshot(), ours, seat) != _outline(real, theirs, seat):
        return False
    if asked := theirs.questions.get(seat):
        own = ours.questions[seat]._with(asked._chosen, finished=asked._finished)
        guess.wait_for(ours._replace(questions={**ours.questions, seat: own}))
    return True


def _outline(state: Snapshot, pending: PendingMove, seat: int) -> object:
    own = pending.questions.get(seat)
    table = appearance(state._replace(pending=None, turn=None), seat)
    progress = len(pending.answers), list(pending.questions)
    return table, progress, own and (own.prompt, len(own.options))
