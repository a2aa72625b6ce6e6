"""A seat's open question, and its moves, in the words that screens show."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cardloom.table.model.cards import Card
from cardloom.table.model.events import capitalised, value_words
from cardloom.table.model.moves import Move
from cardloom.table.model.places import Seat
from cardloom.table.model.questions import UNPICK, Question, pick_of
from cardloom.table.view.messages import stack_words
from cardloom.table.view.projection import Spot
from cardloom.table.view.views import View


class Answer(NamedTuple):
    """One of a question's options."""

    move: Move
    """Picks it, or takes the pick back."""
    text: str
    place: Spot | Seat | str | None
    """None for a word, a number, or a card that is not on the table."""
    picked: int
    """Its place among the picks, from 1; or 0."""


def answers(view: View, names: Sequence[str]) -> list[Answer]:
    question, found = view.question, list[Answer]()
    if question is None:
        return found
    order = {index: n for n, index in enumerate(question._chosen, 1)}
    for index, option in enumerate(question.options):
        move = pick_of(option)
        if index in order:
            move = Move(UNPICK, move.card, move.onto, **move.args)
        source, _, target = view.gesture(move)
        if isinstance(target, Seat):
            text = capitalised(names[target])
        elif isinstance(target, str):
            text = capitalised(stack_words(target, view, names))
        else:
            text = value_words(option)
        found.append(Answer(move, text, source or target, order.get(index, 0)))
    return found


def progress(question: Question) -> str:
    """`Pick 3`, `Pick up to 2`, `1 of 3 picked`."""
    least, most, picked = question.least, question.most, len(question.picked)
    if not most:
        return "Nothing to pick"
    count = str(most) if least == most else f"{least} to {most}" if least else f"up to {most}"
    if picked:
        return f"{picked} of {count} picked"
    return f"Pick {count}" + (", in order" if question.ordered and most > 1 else "")


def subject(question: Question) -> Card | None:
    """The visible card that it is about, if there is one."""
    about = question.about if isinstance(question.about, tuple) else (question.about,)
    return next((each for each in about if isinstance(each, Card) and not each.hidden), None)
