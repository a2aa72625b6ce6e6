"""Cards that are being dragged from one stack to another."""

from __future__ import annotations

from typing import Self

from cardloom.table.model.base_stack import BaseStack


class Drag:
    """Lifted cards. They have left their source, and go back unless they are dropped.

    As a context manager it cancels itself on the way out.
    """

    def __init__(self, source: BaseStack, count: int) -> None:
        self.source = source
        self.cards = source.last(count)
        self._whole = source.cards
        self._active = True
        source._dragged_from, source.cards = len(source.cards), source.cards[:-count]

    def accepts(self, target: BaseStack) -> bool:
        """Ask a target, as on hover. If its query raises, the cards go back."""
        if not self._active or target is self.source:
            return False
        try:
            return bool(target._settings.can_drop(target, self.cards, self.source))
        except BaseException:
            self.cancel()
            raise

    def drop(self, target: BaseStack | None) -> bool:
        """Release the cards over a stack or over nothing, and say whether they landed."""
        if target is None or not self.accepts(target):
            self.cancel()
            return False
        self._active, self.source._dragged_from = False, None
        target._receive(self.cards)
        if on_drop := target._settings.on_drop:
            on_drop(target, self.source, len(self.cards))
        return True

    def cancel(self) -> None:
        if self._active:
            self._active, self.source._dragged_from = False, None
            self.source.cards = self._whole

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cancel()


def lift(stack: BaseStack, count: int) -> Drag | None:
    """Start a drag if the stack agrees."""
    settings = stack._settings
    reachable = 0 < count <= settings.spread.pickable(len(stack))
    return Drag(stack, count) if reachable and settings.can_split(stack, count) else None
