"""A view as the JSON that the page draws. Nothing here can see the table itself."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from cardloom.server.table.images.renderer import CardRenderer
from cardloom.table import (
    Button,
    Card,
    Counter,
    Event,
    Game,
    Look,
    Move,
    Result,
    RulesError,
    StackView,
    View,
)
from cardloom.table.engine.notation import encode
from cardloom.table.model.errors import blame
from cardloom.table.model.events import move_words, sentence, spoken
from cardloom.table.model.layout import Spread
from cardloom.table.model.variables import thaw
from cardloom.table.model.widgets import checked_widgets

Json = dict[str, Any]
Notes = Mapping[str, list[Json]]
"""By cards' keys."""
T = TypeVar("T")


def changed(before: Json, after: Json) -> Json:
    return {name: new for name, new in after.items() if name not in before or before[name] != new}


def changed_stacks(before: Json, after: Json) -> Json:
    return {
        name: changed(before.get(name, {}), stack)
        for name, stack in after.items()
        if before.get(name) is not stack and before.get(name) != stack
    }


class SceneBuilder:
    """Describes one game's views. When the game's code raises, a plain default stands in."""

    def __init__(self, game: Game, renderer: CardRenderer, notes: Notes) -> None:
        self._notes = notes
        self._game = game
        self._renderer = renderer
        self._described: dict[str, list[tuple[StackView, Json]]] = {}
        self._plain_cards: dict[tuple[str, str], Json] = {}
        self.faults: list[RulesError] = []

    def stacks(self, view: View) -> Json:
        return {name: self._recall(stack) for name, stack in view.stacks.items()}

    def around_the_stacks(self, view: View, names: Sequence[str]) -> Json:
        first = self._ask(lambda: self._game.suggest(view), None) if view.legal else None
        moves = sorted(view.legal, key=lambda move: move != first) if first else view.legal
        choices = [self._choice(view, move) for move in moves]
        widgets: list[Json] = self._ask(lambda: list(self._widgets(view)), [])
        offered = [widget.get("move") for widget in widgets]
        widgets += [
            {"type": "button", "label": choice["text"], "move": choice["move"], "enabled": True}
            for choice in choices
            if "from" not in choice and "to" not in choice and choice["move"] not in offered
        ]
        return {
            "cardSize": self._renderer.card_size,
            "choices": choices,
            "widgets": widgets,
            "moveCount": view.move_count,
            "result": view.result and _result(view.result, view.seat, names),
        }

    def log(self, told: Iterable[Event | str], seat: int | None, names: Sequence[str]) -> list[str]:
        names = ["you" if each == seat else name for each, name in enumerate(names)]

        def line(event: Event) -> str:
            plain = self._ask(lambda: sentence(event, names), "")
            return self._ask(lambda: str(self._game.narrate(event, names) or ""), plain)

        heard = (each for each in told if isinstance(each, str) or each.to in (None, seat))
        lines = (each if isinstance(each, str) else line(each) for each in heard)
        return list(filter(None, lines))

    def _ask(self, question: Callable[[], T], default: T) -> T:
        try:
            return question()
        except Exception as error:
            self.faults.append(blame(error))
            return default

    def _recall(self, stack: StackView) -> Json:
        """Most stacks look the same to every seat, and as they did before the move."""
        known = self._described.setdefault(stack.name, [])
        for earlier, described in known:
            # Hidden cards are equal whatever their backs.
            if earlier == stack and all(map(operator.is_, earlier.cards, stack.cards)):
                return described
        known[:] = (stack, self._stack(stack)), *known[:2]
        return known[0][1]

    def _stack(self, stack: StackView) -> Json:
        look = stack.look
        plain = self._plain_cards if not (look.back or look.faces) else {}
        cards = [
            plain.get((card.key, card.back))
            or plain.setdefault((card.key, card.back), self._card(card, look))
            for card in stack.cards
        ]
        if any(stack.card_vars):
            pairs = zip(cards, stack.card_vars, strict=True)
            cards = [{**card, "vars": thaw(own)} if own else card for card, own in pairs]
        picture = self._renderer.placeholder(look)
        return {
            "title": spoken(stack.role),
            "owner": stack.owner,
            "private": stack.private,
            "at": stack.at,
            "spread": _spread(stack.spread),
            "look": given(
                picture=picture,
                word=not picture and look.placeholder,
                bare=look.placeholder is None,
                ink=look.ink,
                highlight=look.highlight,
            ),
            "cards": cards,
            "label": str(stack.label),
            "lit": stack.lit,
            "lifts": stack.lifts,
            "doubleClick": stack.double_click,
        }

    def _card(self, card: Card, look: Look) -> Json:
        return given(
            picture=self._renderer.card(card, look),
            label=not card.hidden and (card.name or "card"),
            notes=self._notes.get(card.key),
        )

    def _choice(self, view: View, move: Move) -> Json:
        text = self._ask(lambda: str(self._game.describe(view, move)), "")
        choice = {
            "move": encode(move, view.spot),
            "text": text or move_words(move, view),
        }
        source, count, target = view.gesture(move)
        ends = [end if isinstance(end, str) else end[0] for end in (source, target) if end]
        if all(name in view.stacks and view[name].at is not None for name in ends):
            choice |= given(count=count > 1 and count, to=target, **{"from": source})
        return choice

    def _widgets(self, view: View) -> Iterator[Json]:
        for widget in checked_widgets(self._game.widgets(view)):
            if isinstance(widget, Button):
                playing = view.seat is not None and not view.result
                is_open = playing and widget.move.kind in self._game.open_kinds
                yield {
                    "type": "button",
                    "label": str(widget.label),
                    "move": encode(widget.move, view.spot),
                    "enabled": is_open or widget.move in view.legal,
                    **given(confirm=widget.confirm),
                }
                continue
            owner = {} if widget.owner is None else {"owner": widget.owner}
            if isinstance(widget, Counter):
                value = widget.value if type(widget.value) is int else str(widget.value)
                yield {"type": "counter", "name": str(widget.name), "value": value, **owner}
            else:
                yield {"type": "label", "text": str(widget.text), **owner}


def _spread(spread: Spread) -> Json:
    extras = given(
        fan=spread.fan and spread.fan._asdict(),
        compact=spread.compact,
        locked=spread.locked,
        margin=any(spread.margin) and spread.margin,
    )
    return {"gravity": spread.gravity, "size": spread.size, "step": spread.step, **extras}


def _result(result: Result, seat: int | None, names: Sequence[str]) -> Json:
    outcome = "won" if seat in result.winners else "lost" if seat in result.losers else "draw"
    return {
        "headline": result.headline(seat, names),
        "outcome": "watched" if seat is None else outcome,
        "reason": result.reason,
    }


def given(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value}
