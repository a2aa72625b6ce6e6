"""A view as the scene that the page draws. Nothing here can see the table itself."""

from __future__ import annotations

import dataclasses
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from cardloom.games.capabilities import capabilities
from cardloom.games.controls import Action, StackStyle, Tray
from cardloom.images.addresses import CardImages
from cardloom.server.table.protocol import scene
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
    Seat,
    StackView,
    View,
)
from cardloom.table.engine.notation import encode
from cardloom.table.engine.numbers import current_numbers, has_numbers
from cardloom.table.model.errors import blame
from cardloom.table.model.events import sentence, spoken
from cardloom.table.model.layout import Spread
from cardloom.table.model.questions import DONE
from cardloom.table.model.variables import thaw
from cardloom.table.model.widgets import checked_widgets
from cardloom.table.view.answers import answers, progress, subject
from cardloom.table.view.messages import move_words, standings, with_names

T = TypeVar("T")


class SceneBuilder:
    """Describes one game's views. When the game's code raises, a plain default stands in."""

    def __init__(
        self, game: Game, card_images: CardImages, notes: Mapping[str, list[scene.NoteInfo]]
    ) -> None:
        """`notes` are by cards' keys."""
        self._notes = notes
        self._game = game
        self._can = capabilities(game)
        self._card_images = card_images
        self._stack_cache: dict[str, list[tuple[StackView, object, scene.StackInfo]]] = {}
        self._card_cache: dict[tuple[str, str], scene.CardInfo] = {}
        self._menu_cache: dict[int, tuple[Sequence[str], scene.MenusInfo | None]] = {}
        self._surface = self._can.surface()
        self.faults: list[RulesError] = []

    def stacks(self, view: View) -> dict[str, scene.StackInfo]:
        for name in self._stack_cache.keys() - view.stacks.keys():
            del self._stack_cache[name]
        return {name: self._cached_stack(view, stack) for name, stack in view.stacks.items()}

    def around_stacks(self, view: View, names: Sequence[str], **from_room: Any) -> scene.SceneInfo:
        first = self._guarded(lambda: self._game.suggest(view), None) if view.legal else None
        moves = sorted(view.legal, key=lambda move: move != first) if first else view.legal
        choices = [self._choice(view, move, names) for move in moves]
        widgets: list[scene.WidgetInfo] = self._guarded(lambda: list(self._widgets(view)), [])
        on_buttons = [each.move for each in widgets if isinstance(each, scene.ButtonWidget)]
        widgets += [
            scene.ButtonWidget(choice.text, choice.move, enabled=True)
            for choice in choices
            if not (choice.source or choice.to or view.question) and choice.move not in on_buttons
        ]
        tray = None if view.result else self._can.tray(view, names)
        dice = self._can.dice(view)
        return scene.SceneInfo(
            card_size=self._card_images.card_size,
            choices=choices,
            widgets=widgets,
            question=self._question(view, names),
            result=self._result(view, view.result, names) if view.result else None,
            menus=self._menus(view, names),
            tray=self._tray(tray) if tray else None,
            dice=scene.DiceInfo(**dice) if dice else None,
            surface=self._surface,
            **from_room,
        )

    def log(self, log: Iterable[Event | str], seat: int | None, names: Sequence[str]) -> list[str]:
        names = ["you" if each == seat else name for each, name in enumerate(names)]

        def line(event: Event) -> str:
            own = self._guarded(lambda: str(self._game.narrate(event, names) or ""), None)
            return self._guarded(lambda: sentence(event, names), "") if own is None else own

        visible = (each for each in log if isinstance(each, str) or each.to in (None, seat))
        lines = (each if isinstance(each, str) else line(each) for each in visible)
        return list(filter(None, lines))

    def _guarded(self, query: Callable[[], T], default: T) -> T:
        try:
            return query()
        except Exception as error:
            self.faults.append(blame(error))
            return default

    def _cached_stack(self, view: View, stack: StackView) -> scene.StackInfo:
        """Most stacks look the same to every seat, and as they did before the move."""
        cached = self._stack_cache.setdefault(stack.name, [])
        if type(self._game)._badges is not Game._badges:
            badges = map(partial(self._game._badges, view), stack.cards, stack.card_vars)
            stack = dataclasses.replace(stack, card_vars=tuple(badges))
        extras = self._can.stack_style(view, stack), self._numbers(view, stack)
        for earlier, its_extras, info in cached:
            # Hidden cards are equal whatever their backs.
            same_cards = all(map(operator.is_, earlier.cards, stack.cards))
            if same_cards and earlier == stack and its_extras == extras:
                return info
        cached[:] = (stack, extras, self._stack(stack, *extras)), *cached[:2]
        return cached[0][2]

    def _numbers(self, view: View, stack: StackView) -> dict[int, list[scene.NumberInfo]]:
        """By index, for the cards that show."""

        def numbers(card: Card) -> list[scene.NumberInfo]:
            return [scene.NumberInfo(*each) for each in current_numbers(self._game, view, card)]

        if not has_numbers(self._game):
            return {}
        shown = range(len(stack) - stack.spread.pickable(len(stack)), len(stack))
        return self._guarded(lambda: {n: own for n in shown if (own := numbers(stack[n]))}, {})

    def _stack(
        self, stack: StackView, style: StackStyle, numbers: Mapping[int, list[scene.NumberInfo]]
    ) -> scene.StackInfo:
        look = stack.look
        cache = self._card_cache if not (look.back or look.faces) else {}
        cards = [
            cache.get((card.key, card.back))
            or cache.setdefault((card.key, card.back), self._card(card, look))
            for card in stack.cards
        ]
        if any(stack.card_vars):
            cards = [
                _with_vars(card, thaw(own), placed=bool(style.placement)) if own else card
                for card, own in zip(cards, stack.card_vars, strict=True)
            ]
        for index, own_numbers in numbers.items():
            cards[index] = replace(cards[index], numbers=own_numbers)
        picture = self._card_images.placeholder(look)
        return scene.StackInfo(
            title=style.title or spoken(stack.role),
            owner=stack.owner,
            private=stack.private,
            at=stack.at,
            spread=_spread(stack.spread),
            look=scene.LookInfo(
                picture=picture,
                word=None if picture else look.placeholder or None,
                bare=look.placeholder is None,
                ink=look.ink or None,
                highlight=look.highlight or None,
            ),
            cards=cards,
            label=str(stack.label) or style.label,
            lit=stack.lit,
            lifts=stack.lifts,
            double_click=stack.double_click,
            loose=style.loose,
            zooms=style.zooms,
            zone=style.zone,
            placement=style.placement,
        )

    def _card(self, card: Card, look: Look) -> scene.CardInfo:
        label = None if card.hidden else str(card) or "card"
        picture, shape = self._card_images.card(card, look), self._can.shape_index(card)
        return scene.CardInfo(picture, label, self._notes.get(card.key), shape=shape)

    def _choice(self, view: View, move: Move, names: Sequence[str]) -> scene.ChoiceInfo:
        text = self._guarded(lambda: str(self._game.describe(view, move)), "")
        text = with_names(text or move_words(move, view), move, view, names)
        choice = scene.ChoiceInfo(_move(move, view), text)
        source, count, target = view.gesture(move)
        places = (end for end in (source, target) if isinstance(end, str | tuple))
        ends = [end if isinstance(end, str) else end[0] for end in places]
        if all(name in view.stacks and view[name].at is not None for name in ends):
            choice.source, choice.count, choice.to = source, max(count, 1), _end(target)
        return choice

    def _result(self, view: View, result: Result, names: Sequence[str]) -> scene.ResultInfo:
        info = _result(result, view.seat, names)
        names = ["you" if each == view.seat else name for each, name in enumerate(names)]
        info.reason = self._can.ending(view, names) or info.reason
        return info

    def _question(self, view: View, names: Sequence[str]) -> scene.QuestionInfo | None:
        if (question := view.question) is None:
            return None
        about = subject(question)
        return scene.QuestionInfo(
            prompt=question.prompt,
            progress=progress(question),
            ordered=question.ordered,
            answers=[
                scene.AnswerInfo(
                    _move(move, view),
                    text,
                    _end(place),
                    picked,
                    self._card(move.card, Look()) if move.card and place is None else None,
                )
                for move, text, place, picked in answers(view, names)
            ],
            about=self._card(about, Look()) if about else None,
            has_done=question.least < question.most or not question.most,
            done=_move(DONE) if DONE in view.legal else None,
        )

    def _widgets(self, view: View) -> Iterator[scene.WidgetInfo]:
        for widget in checked_widgets(self._game.widgets(view)):
            if isinstance(widget, Button):
                playing = view.seat is not None and not view.result
                is_open = playing and widget.move.kind in self._game.open_kinds
                enabled = not view.asked and (is_open or widget.move in view.legal)
                move = _move(widget.move, view)
                yield scene.ButtonWidget(str(widget.label), move, enabled, widget.confirm or "")
            elif isinstance(widget, Counter):
                value = widget.value if type(widget.value) is int else str(widget.value)
                yield scene.CounterWidget(str(widget.name), value, widget.owner)
            else:
                yield scene.LabelWidget(str(widget.text), widget.owner)

    def _menus(self, view: View, names: Sequence[str]) -> scene.MenusInfo | None:
        if view.seat is None or view.result:
            return None
        if view.seat in self._menu_cache and self._menu_cache[view.seat][0] == names:
            return self._menu_cache[view.seat][1]
        info = None
        if menus := self._can.menus(view, names):
            stacks = {
                name: scene.StackMenuInfo(
                    _actions(menu.for_cards),
                    _actions(menu.for_stack),
                    click=_move(menu.click) if menu.click else None,
                    drop=_move(menu.drop) if menu.drop else None,
                )
                for name, menu in menus.stacks.items()
            }
            table, buttons = _actions(menus.table), _actions(menus.buttons)
            rest = _actions(menus.selection), _actions(menus.felt)
            carry = _move(menus.carry) if menus.carry else None
            info = scene.MenusInfo(stacks, table, buttons, _move(menus.score), *rest, carry)
        self._menu_cache[view.seat] = names, info
        return info

    def _tray(self, tray: Tray) -> scene.TrayInfo:
        cards = [
            scene.TrayCardInfo(self._card(card, Look()), caption, spot)
            for card, caption, spot in tray.cards
        ]
        return scene.TrayInfo(tray.title, tray.text, cards, _actions(tray.buttons))


def _with_vars(card: scene.CardInfo, own: dict[str, Any], *, placed: bool) -> scene.CardInfo:
    if not placed:
        return replace(card, vars=own)
    counters = {name or "×": number for name, number in own.get("counters", {}).items()}
    at, angle = (own["x"], own["y"]) if "x" in own else None, own.get("angle") or None
    return replace(card, vars=counters or None, at=at, mm=own.get("mm"), angle=angle)


def _move(move: Move, view: View | None = None) -> scene.MoveInfo:
    return cast(scene.MoveInfo, encode(move, view.spot if view else lambda _: None))


def _end(place: scene.Spot | Seat | str | None) -> scene.Spot | str | scene.SeatTarget | None:
    return scene.SeatTarget(int(place)) if isinstance(place, Seat) else place


def _actions(actions: Sequence[Action]) -> list[scene.ActionInfo]:
    return [
        scene.ActionInfo(
            label=action.label,
            move=_move(action.move) if action.move else None,
            key=action.key,
            fields=action.fields or None,
            more=_actions(action.more) or None,
            only=action.only,
            preview=action.preview,
        )
        for action in actions
        if action.move or action.more
    ]


def _spread(spread: Spread) -> scene.SpreadInfo:
    return scene.SpreadInfo(
        gravity=spread.gravity.value,
        size=spread.size,
        step=spread.step,
        fan=scene.FanInfo(**spread.fan._asdict()) if spread.fan else None,
        compact=bool(spread.compact),
        locked=bool(spread.locked),
        margin=spread.margin if any(spread.margin) else None,
    )


def _result(result: Result, seat: int | None, names: Sequence[str]) -> scene.ResultInfo:
    info = scene.ResultInfo(result.headline(seat, names), "watched", result.reason)
    if result.scores or result.teams:
        rows = standings(result, len(names))
        info.scores = [scene.ScoreInfo(*row) for row in rows]
    if seat is not None:
        won, lost = seat in result.winners, seat in result.losers
        info.outcome = "won" if won else "lost" if lost else "draw"
    return info
