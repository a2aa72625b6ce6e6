"""A game as versioned JSON: where it started, the moves since, and where it stands."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from typing import Any, Final

from cardloom.table.engine.game import Game
from cardloom.table.engine.notation import decode, encode
from cardloom.table.engine.placing import stacks_of
from cardloom.table.engine.table import Table
from cardloom.table.model.cards import Card, standard_deck
from cardloom.table.model.errors import Refusal, RulesError, SaveError, blame
from cardloom.table.model.events import Event
from cardloom.table.model.history import History, State, Step
from cardloom.table.model.moves import Move
from cardloom.table.model.results import Result, completed
from cardloom.table.model.variables import Scope, ScopedValues, freeze, thaw

FORMAT: Final = "cardloom-game"
VERSION: Final = 1

_STANDARD_KEYS: Final = frozenset(card.key for card in standard_deck())
_DAMAGED: Final = "the saved game is damaged; restore it from a copy"

Json = dict[str, Any]


def save(table: Table) -> str:
    moves = [step_json(table, step) for step in (*table.steps, *table.undone)]
    return json.dumps({**without_moves(table), "moves": moves}, separators=(",", ":"))


def without_moves(table: Table) -> Json:
    """The part of a saved game that does not grow, for a store that adds moves one by one."""
    history = table._history
    start, now = history.deal.after if history else table._state(), table._state()
    cards = {card.key: card for state in (start, now) for pile in state.piles for card in pile}
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": table.game.title,
        "options": table.game.options,
        "seats": table.game.seats,
        "seed": table.seed,
        "cards": {key: _face(cards[key]) for key in sorted(cards.keys() - _STANDARD_KEYS)},
        "start": position(table, start),
        "undone": len(history.undone) if history else 0,
        "now": position(table, now),
    }


def load(text: str | bytes, make_game: Callable[..., Game]) -> Table:
    """Replay the moves. If the rules now lead elsewhere, resume where it stood, without undo."""
    document = read_document(text)
    try:
        return _resume(document, make_game)
    except SaveError:
        raise
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise SaveError(_DAMAGED) from None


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
        raise SaveError(_DAMAGED)
    return document


def step_json(table: Table, step: Step) -> Json:
    spots = {
        card._serial: (stack.name, index)
        for stack, pile in zip(table.stacks, step.before.piles, strict=True)
        for index, card in enumerate(pile)
    }
    return {"seat": step.seat, **encode(step.move, lambda card: spots.get(card._serial))}


def position(table: Table, state: State) -> Json:
    """A state with its cards as keys; `-` marks one that lies face down."""

    def values(scope: Scope) -> Json:
        return thaw(state.scoped[scope]) if scope in state.scoped else {}

    def card_json(card: Card) -> str | list[Any]:
        key, own = "+-"[card.face_down] + card.key, state.scoped.get(("card", card._serial))
        return [key, thaw(own)] if own else key

    seats, result = range(table.game.seats), state.result
    names = [stack.name for stack in table.stacks]
    return {
        "stacks": {
            n: list(map(card_json, p)) for n, p in zip(names, state.piles, strict=True) if p
        },
        "vars": thaw(state.vars),
        "stack_vars": {name: own for name in names if (own := values(("stack", name)))},
        "seat_vars": [values(("seat", seat)) for seat in seats],
        "secrets": [values(("secret", seat)) for seat in seats],
        "turn": state.turn,
        "chance": f"{state.chance:016x}",
        "result": result and [list(result.winners), list(result.losers), result.reason],
    }


def table_at(game: Game, seed: str, where: Json, faces: Json) -> Table:
    """A table whose history begins at a position."""
    table = object.__new__(Table)
    try:
        table._lay_out(game, seed, stacks_of(game))
    except Exception as error:
        raise blame(error) from error
    state = _state(table, where, faces)
    table._restore(state)
    table._history = History(Step(0, Move("deal"), state, state))
    return table


def _face(card: Card) -> Json:
    made_up = card.key.startswith("#")
    return {"name": card.name, "cells": dict(card.cells)} if made_up else {"name": card.name}


def _resume(document: Json, make_game: Callable[..., Game]) -> Table:
    title = make_game().title
    if title != document["game"]:
        raise SaveError(f"this is a saved game of {document['game']}, not of {title}")
    try:
        game = make_game(seats=document["seats"], **document["options"])
    except ValueError as error:
        raise SaveError(f"the game has changed since it was saved: {error}") from None
    seed, faces = str(document["seed"]), document["cards"]
    standing = table_at(game, seed, document["now"], faces)
    try:
        table = Table(game, seed)
        if position(table, table._state()) != document["start"]:
            table = table_at(game, seed, document["start"], faces)
        for data in document["moves"]:
            table.apply(data["seat"], decode(table, data["seat"], data))
        for _ in range(document["undone"]):
            table.undo()
        if position(table, table._state()) == document["now"]:
            return table
    except (Refusal, RulesError, SaveError):
        pass
    text = "The rules or cards have changed since this game was saved, so earlier moves are final"
    standing._history = History(
        Step(0, Move("deal"), standing._state(), standing._state(), [Event("resumed", text, {})])
    )
    return standing


def _state(table: Table, where: Json, faces: Json) -> State:
    if gone := [name for name in where["stacks"] if name not in table]:
        raise SaveError(f"the game no longer has these stacks: {', '.join(gone)}")
    scoped: ScopedValues = {("stack", name): own for name, own in where["stack_vars"].items()}
    for seat in range(table.game.seats):
        scoped["seat", seat] = where["seat_vars"][seat]
        scoped["secret", seat] = where["secrets"][seat]
    missing: set[str] = set()
    deck = {card.key: card for card in table.game.cards}

    def cards(entries: list[Any]) -> Iterator[Card]:
        for entry in entries:
            marked, own = (entry, {}) if isinstance(entry, str) else entry
            face = faces.get(marked[1:], {})
            try:
                made_up = "cells" in face and Card.named(face["name"], **face["cells"])
                card = made_up or (deck.get(marked[1:]) or Card.parse(marked[1:])).copy()
            except ValueError:
                missing.add(face["name"])
                continue
            scoped["card", card._serial] = own
            yield card.down if marked[0] == "-" else card

    piles = [tuple(cards(where["stacks"].get(stack.name, []))) for stack in table.stacks]
    if missing:
        raise SaveError(
            f"the deck no longer has {', '.join(sorted(missing))}; "
            "put back what was renamed or removed, or start a new game"
        )
    if where["turn"] not in (None, *range(table.game.seats)):
        raise ValueError(where["turn"])
    result = completed(Result(*where["result"]), table.game.seats) if where["result"] else None
    scoped = {scope: dict(freeze(own)) for scope, own in scoped.items() if own}
    variables = dict(freeze(where["vars"]))
    return State(piles, variables, scoped, where["turn"], int(where["chance"], 16), result)
