"""What a free table adds to a scene: loose cards, menus, dice and the tray."""

from __future__ import annotations

from collections.abc import Sequence

from cardloom.games.free import FreeTable
from cardloom.games.free.controls import Action, Exhibit, Tray
from cardloom.games.free.piles import is_loose
from cardloom.server.table.images.renderer import CardRenderer
from cardloom.server.table.protocol.scene import Json, Notes, SceneBuilder, given
from cardloom.table import Look, Move, StackView, View
from cardloom.table.engine.notation import encode
from cardloom.table.model.variables import thaw


class FreeSceneBuilder(SceneBuilder):
    def __init__(self, game: FreeTable, renderer: CardRenderer, notes: Notes) -> None:
        super().__init__(game, renderer, notes)
        self._free = game
        self._menus: dict[int, tuple[Sequence[str], Json]] = {}

    def around_the_stacks(self, view: View, names: Sequence[str]) -> Json:
        tray = None if view.result else self._free.tray(view, names)
        return {
            **super().around_the_stacks(view, names),
            "menus": None if view.seat is None or view.result else self._menus_of(view, names),
            "tray": tray and self._tray(tray),
            "dice": thaw(view.vars.get("dice")),
        }

    def _stack(self, stack: StackView) -> Json:
        described = super()._stack(stack)
        if pile := self._free.piles.get(stack.name):
            described["title"] = pile.words.removeprefix("the ")
        if is_loose(stack):
            described["loose"] = True
            described["cards"] = list(map(_lying, described["cards"]))
        return described

    def _menus_of(self, view: View, names: Sequence[str]) -> Json:
        seat = view.seat or 0
        if seat not in self._menus or self._menus[seat][0] != names:
            menus = self._free.menus(self._free, seat, names)
            stacks = {
                name: {
                    "cards": _actions(menu.for_cards),
                    "stack": _actions(menu.for_stack),
                    **given(click=menu.click and _move(menu.click)),
                }
                for name, stack in view.stacks.items()
                for menu in [menus.of(stack)]
            }
            table, buttons = _actions(menus.of_table()), _actions(menus.buttons())
            score = _move(Move("score"))
            described = {"stacks": stacks, "table": table, "buttons": buttons, "score": score}
            self._menus[seat] = names, described
        return self._menus[seat][1]

    def _tray(self, tray: Tray) -> Json:
        return {
            "title": tray.title,
            "text": tray.text,
            "exhibits": list(map(self._exhibit, tray.exhibits)),
            "buttons": _actions(tray.buttons),
        }

    def _exhibit(self, exhibit: Exhibit) -> Json:
        card = self._card(exhibit.card, Look())
        return {"card": card, **given(caption=exhibit.caption, spot=exhibit.spot)}


def _lying(card: Json) -> Json:
    marks = card["vars"]
    counters = {name or "×": number for name, number in marks.get("counters", {}).items()}
    rest = {name: value for name, value in card.items() if name != "vars"}
    return {
        **rest,
        "at": [marks["x"], marks["y"]],
        **given(angle=marks.get("angle"), vars=counters),
    }


def _actions(actions: Sequence[Action]) -> list[Json]:
    return [
        given(
            label=action.label,
            move=action.move and _move(action.move),
            key=action.key,
            fields=[field._asdict() for field in action.fields],
            more=_actions(action.more),
            only=action.only,
            preview=action.preview,
        )
        for action in actions
        if action.move or action.more
    ]


def _move(move: Move) -> Json:
    return encode(move, lambda _: None)
