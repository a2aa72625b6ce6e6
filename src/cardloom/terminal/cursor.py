"""Choosing a move with the arrow keys: first a card, then where it goes."""

from __future__ import annotations

from cardloom.table.view.projection import Spot
from cardloom.terminal.choices import Choice, Choices
from cardloom.terminal.labels import Place


class Cursor:
    def __init__(self, choices: Choices) -> None:
        self._view = view = choices.view
        starts: dict[object, list[Choice]] = {}
        for choice in choices.all:
            if choice.start is not None:
                starts.setdefault(choice.start, []).append(choice)
        buttons = [
            each
            for each in choices.all
            if each.start is None and (each.answer or each.move in view.legal)
        ]
        # A button that has a key is not walked while there are cards to walk, unless it answers.
        self._stops = list(starts.values())
        self._stops += [
            [each] for each in buttons if len(each.code) > 1 or view.question or not starts
        ]
        self._stop = 0
        self._target: int | None = None

    @property
    def options(self) -> list[Choice]:
        """The moves that Enter chooses among."""
        here = self._stops[self._stop] if self._stops else []
        return here if self._target is None else [here[self._target]]

    @property
    def card(self) -> Spot | None:
        """The target if one is being chosen, and else the card that would move."""
        for option in self.options[:1]:
            source, _, target = self._view.gesture(option.move)
            return target if self._target is not None and isinstance(target, tuple) else source
        return None

    def walk(self, key: str) -> None:
        count = len(self._stops if self._target is None else self._stops[self._stop])
        now = self._stop if self._target is None else self._target
        places = {"next": now + 1, "previous": now - 1, "home": 0, "end": -1}
        if count and self._target is None:
            self._stop = places[key] % count
        elif count:
            self._target = places[key] % count

    def press(self) -> Choice | None:
        """The move to make, or None if there is still a choice of target."""
        options = self.options
        if len(options) > 1:
            self._target = 0
        return options[0] if len(options) == 1 else None

    def release(self) -> None:
        self._target = None

    def go_to(self, choice: Choice) -> None:
        for n, stop in enumerate([*self._stops, [choice]]):
            if choice in stop:
                self._stops[n : n + 1] = [stop]
                self._stop, self._target = n, stop.index(choice) if stop[1:] else None
                return

    def picked(self) -> set[Place]:
        places: set[Place] = set()
        options = self.options
        for option in options[:1]:
            source, count, target = self._view.gesture(option.move)
            if source:
                places |= {(source[0], source[1] + n) for n in range(count)}
            if target is not None and (len(options) == 1 or not source):
                places.add(target)
        return places
