"""Cards in the air between two stacks."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from cardloom.table.engine.stack import Stack


class Drag:
    """Lifted cards. They have left their source, and go back unless they are dropped.

    As a context manager it cancels itself on the way out.
    """

    def __init__(self, source: Stack, count: int) -> None:
        self.source = source
        self.cards = source.last(count)
        self._whole = source.cards
        self._carried = True
        source._held, source.cards = len(source.cards), source.cards[:-count]

    def accepts(self, target: Stack) -> bool:
        """Ask a target, as on hover. If its query raises, the cards go back."""
        if not self._carried or target is self.source:
            return False
        try:
            return bool(target.can_drop(target, self.cards, self.source))
        except BaseException:
            self.cancel()
            raise

    def drop(self, target: Stack | None) -> bool:
        """Release the cards over a stack or over nothing, and say whether they landed."""
        if target is None or not self.accepts(target):
            self.cancel()
            return False
        self._carried, self.source._held = False, None
        target._hold(target.cards + self.cards)
        if target.on_drop:
            target.on_drop(target, self.source, len(self.cards))
        return True

    def cancel(self) -> None:
        if self._carried:
            self._carried, self.source._held = False, None
            self.source.cards = self._whole

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cancel()
