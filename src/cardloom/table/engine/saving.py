"""A game as versioned JSON: where it started, the moves since, and where it stands."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Final

from cardloom.table.engine.notation import encode
from cardloom.table.model.cards import Card, standard_deck
from cardloom.table.model.errors import SaveError
from cardloom.table.model.history import Step
from cardloom.table.model.layout import Fan, Gravity, Spread
from cardloom.table.model.moves import Move
from cardloom.table.model.questions import Question
from cardloom.table.model.results import Result, completed
from cardloom.table.model.stack_settings import Look, StackSettings
from cardloom.table.model.state import Snapshot
from cardloom.table.model.variables import Scope, ScopedValues, freeze, thaw

FORMAT: Final = "cardloom-game"
VERSION: Final = 1
DAMAGED: Final = "the saved game is damaged; restore it from a copy"
SIGNS_OF_DAMAGE: Final = (
    ArithmeticError,
    AttributeError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
)

_STANDARD_KEYS: Final = frozenset(card.key for card in standard_deck())
_SAVED_SETTINGS: Final = (
    "role",
    "owner",
    "private",
    "at",
    "label",
    "lit",
    "look",
    "spread",
    "hidden",
)

Json = dict[str, Any]
Stacks = Mapping[str, StackSettings]
NewStack = Callable[[str, int | None], StackSettings]
"""Makes again, from its role and owner, a stack that was added in play."""


def read_document(text: str | bytes) -> Json:
    try:
        document = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError):
        raise SaveError("the saved game is cut short or damaged; restore it from a copy") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise SaveError("this is not a saved cardloom game")
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise SaveError("a newer cardloom saved this game; upgrade to resume it")
    if version != VERSION:
        raise SaveError(DAMAGED)
    return document


def step_json(step: Step) -> Json:
    return _move_json(step.seat, step.move, step.before)


def _move_json(seat: int, move: Move, before: Snapshot) -> Json:
    def spot_of(card: Card) -> tuple[str, int] | None:
        spots = (
            (name, index)
            for name, pile in before.piles.items()
            for index, each in enumerate(pile)
            if each._serial == card._serial
        )
        return next(spots, None)

    return {"seat": seat, **encode(move, spot_of)}


def faces_json(*states: Snapshot) -> Json:
    """The names of the cards on the table, and the cells of those that the rules made up."""
    states += tuple(state.pending.start for state in states if state.pending)
    cards = {c.key: c for state in states for pile in state.piles.values() for c in pile}
    return {key: _face(cards[key]) for key in sorted(cards.keys() - _STANDARD_KEYS)}


def _face(card: Card) -> Json:
    made_up = card.key.startswith("#")
    return {"name": card.name, "cells": dict(card.cells)} if made_up else {"name": card.name}


def position_json(state: Snapshot, seats: int, declared: Stacks) -> Json:
    """A state with its cards as keys; `-` marks one that lies face down.

    In mid-question it is the state before the move, with what is needed to run the move again.
    """
    if pending := state.pending:
        asked = (*(each.questions for each in pending.answers), pending.questions)
        move = pending.move and _move_json(pending.seat, pending.move, pending.start)
        answers = [_answer_json(seat, each[seat]) for each in asked for seat in each]
        start = position_json(pending.start, seats, declared)
        return {**start, "pending": {"move": move, "answers": answers}}

    def values(scope: Scope) -> Json:
        return thaw(state.scoped[scope]) if scope in state.scoped else {}

    def card_json(card: Card) -> str | list[Any]:
        key = f"-{card.key}" if card.face_down else f"+{card.key}"
        own = state.scoped.get(("card", card._serial))
        return [key, thaw(own)] if own else key

    result = state.result
    position = {
        "stacks": {name: list(map(card_json, pile)) for name, pile in state.piles.items() if pile},
        "vars": thaw(state.vars),
        "stack_vars": {name: own for name in state.piles if (own := values(("stack", name)))},
        "seat_vars": [values(("seat", seat)) for seat in range(seats)],
        "secrets": [values(("secret", seat)) for seat in range(seats)],
        "turn": state.turn,
        "chance": f"{state.rng:016x}",
        "result": result and _result_json(result),
    }
    if changes := _settings_json(state.settings, declared):
        position["stack_settings"] = changes
    return position


def _result_json(result: Result) -> list[Any]:
    extras = [list(result.scores), thaw(result.teams)] if result.scores or result.teams else []
    return [list(result.winners), list(result.losers), result.reason, *extras]


def _answer_json(seat: int, question: Question) -> Json:
    chosen, finished = list(question._chosen), question._finished
    return {"seat": seat, "asked": question_json(question), "picks": chosen, "done": finished}


def question_json(question: Question) -> list[Any]:
    """Enough to tell whether the rules still ask the same."""
    options = [each.key if isinstance(each, Card) else str(each) for each in question.options]
    return [question.prompt, question.least, question.most, *options]


def same_position(ours: Json, saved: Json) -> bool:
    """A game that was saved without its stacks' settings still matches."""
    return {**saved, **ours} == {**ours, **saved} and ours.keys() >= saved.keys()


def _settings_json(stacks: Stacks, declared: Stacks) -> Json:
    """What play has changed, by stack; None for one that has gone. Functions cannot be saved."""
    changes: Json = dict.fromkeys(name for name in declared if name not in stacks)
    for name, stack in stacks.items():
        first = declared.get(name)
        for setting in _SAVED_SETTINGS if stack is not first else ():
            value = getattr(stack, setting)
            if first is None or value != getattr(first, setting):
                with suppress(TypeError):
                    changes[name] = {**changes.get(name, {}), setting: thaw(freeze(value))}
    return changes


def _read_settings(changes: Json, declared: Stacks, new_stack: NewStack) -> Stacks:
    stacks = dict(declared)
    for name, saved in changes.items():
        if saved is None:
            stacks.pop(name, None)
            continue
        given = {setting: freeze(saved[setting]) for setting in _SAVED_SETTINGS if setting in saved}
        if "look" in given:
            given["look"] = Look(*given["look"])
        if "spread" in given:
            gravity, size, step, fan, *rest = given["spread"]
            fan = fan and Fan(fan[0], Gravity(fan[1]), fan[2])
            given["spread"] = Spread(Gravity(gravity), size, step, fan, *rest)
        stack = stacks.get(name) or new_stack(given["role"], given["owner"])
        stacks[name] = stack._replace(**given)
    return stacks if changes else declared


def read_position(
    where: Json,
    faces: Json,
    seats: int,
    deck: Sequence[Card],
    declared: Stacks,
    new_stack: NewStack,
) -> Snapshot:
    stacks = _read_settings(where.get("stack_settings", {}), declared, new_stack)
    if gone := [name for name in where["stacks"] if name not in stacks]:
        raise SaveError(f"the game no longer has these stacks: {', '.join(gone)}")
    scoped: ScopedValues = {("stack", name): own for name, own in where["stack_vars"].items()}
    for seat in range(seats):
        scoped["seat", seat] = where["seat_vars"][seat]
        scoped["secret", seat] = where["secrets"][seat]
    missing: set[str] = set()
    by_key = {card.key: card for card in deck}

    def cards(entries: list[Any]) -> Iterator[Card]:
        for entry in entries:
            marked, own = (entry, {}) if isinstance(entry, str) else entry
            face = faces.get(marked[1:], {})
            try:
                made_up = "cells" in face and Card.named(face["name"], **face["cells"])
                card = made_up or (by_key.get(marked[1:]) or Card.parse(marked[1:])).copy()
            except ValueError:
                missing.add(face["name"])
                continue
            scoped["card", card._serial] = own
            yield card.down if marked[0] == "-" else card

    piles = {name: tuple(cards(where["stacks"].get(name, []))) for name in stacks}
    if missing:
        raise SaveError(
            f"the deck no longer has {', '.join(sorted(missing))}; "
            "put back what was renamed or removed, or start a new game"
        )
    if where["turn"] not in (None, *range(seats)):
        raise ValueError(where["turn"])
    result = completed(Result(*where["result"]), seats) if where["result"] else None
    scoped = {scope: dict(freeze(own)) for scope, own in scoped.items() if own}
    variables = dict(freeze(where["vars"]))
    rng = int(where["chance"], 16)
    return Snapshot(piles, stacks, variables, scoped, where["turn"], rng, result, 0)
