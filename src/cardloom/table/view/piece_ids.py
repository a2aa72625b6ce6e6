"""Each viewer's own ids for the cards, by which a screen matches one view with the next.

A card in sight keeps its id wherever it goes. Hidden cards are interchangeable: the id of one
belongs to its place. Ids are made from views alone, so they tell nothing that the views do not.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any, Final, NamedTuple

from cardloom.table.model.cards import Card
from cardloom.table.view.views import View


class PieceId(NamedTuple):
    id: int
    was: int | None = None
    """If the id has just been reissued, the one that it replaces, for animating the change."""


@dataclass(eq=False, slots=True)
class _TrackedPiece:
    stack: str
    index: int
    card: Card
    vars: Mapping[str, Any]
    id: int = 0


_LIKENESSES: Final[tuple[Callable[[_TrackedPiece], Hashable], ...]] = (
    lambda slot: not slot.card.hidden and (slot.card._serial,),
    lambda slot: (slot.stack, slot.card.key, slot.card.back, (slot.vars and repr(slot.vars)) or ""),
    lambda slot: (slot.stack, slot.card.key, slot.card.back),
)
"""The very card; one that looks the same in the same stack; the same with other variables."""


class PieceIds:
    def __init__(self, first: int = 1) -> None:
        self._slots: dict[str, list[_TrackedPiece]] = {}
        self._shuffles = 0
        self._fresh = count(first)

    def follow(self, view: View) -> Mapping[str, tuple[PieceId, ...]]:
        """The ids of the viewer's next view, by stack and bottom first."""
        shuffles = view._source.state.shuffles
        shuffled, self._shuffles = shuffles != self._shuffles, shuffles
        before, after = self._slots, {}
        old, new, ids = list[_TrackedPiece](), list[_TrackedPiece](), {}
        for name, stack in view.stacks.items():
            slots, pairs = (
                before.pop(name, []),
                list(zip(stack.cards, stack.card_vars, strict=True)),
            )
            if shuffled or not _unchanged(slots, pairs):
                old += slots
                slots = [_TrackedPiece(name, n, card, own) for n, (card, own) in enumerate(pairs)]
                new += slots
            after[name] = slots
        old += [slot for slots in before.values() for slot in slots]
        origins = _origins(old, new)
        for slot in new:
            origin = origins.get(slot)
            if origin and not _needs_new_id(origin, slot, shuffled):
                slot.id = origin.id
            else:
                slot.id = next(self._fresh)
                ids[slot] = origin.id if origin else None
        self._slots = after
        return {
            name: tuple([PieceId(slot.id, ids.get(slot)) for slot in slots])
            for name, slots in after.items()
        }


def _unchanged(slots: list[_TrackedPiece], pairs: list[tuple[Card, Mapping[str, Any]]]) -> bool:
    return len(slots) == len(pairs) and all(
        slot.card is card and slot.vars == own
        for slot, (card, own) in zip(slots, pairs, strict=True)
    )


def _needs_new_id(origin: _TrackedPiece, slot: _TrackedPiece, shuffled: bool) -> bool:
    if slot.card.hidden:
        return shuffled or not origin.card.hidden
    moved = (origin.stack, origin.index) != (slot.stack, slot.index)
    return shuffled and (moved or origin.card.hidden)


def _origins(
    old: list[_TrackedPiece], new: list[_TrackedPiece]
) -> dict[_TrackedPiece, _TrackedPiece]:
    """For each new slot, the old one whose card now lies there, as far as the viewer can tell."""
    origins: dict[_TrackedPiece, _TrackedPiece] = {}

    def pair(
        old: list[_TrackedPiece],
        new: list[_TrackedPiece],
        likeness: Callable[[_TrackedPiece], Hashable],
    ) -> None:
        taken, free = set(origins.values()), defaultdict(list)
        for slot in reversed(old):
            if slot not in taken and (key := likeness(slot)):
                free[key].append(slot)
        for slot in new:
            if slot not in origins and (alike := free.get(likeness(slot))):
                origins[slot] = alike.pop()

    for likeness in _LIKENESSES:
        pair(old, new, likeness)
    # The rest came into sight, left it, or passed unseen between stacks: in place, or from afar.
    hidden = [slot for slot in old if slot.card.hidden]
    for likeness in (lambda slot: (slot.stack, slot.card.back), lambda slot: (slot.card.back,)):
        pair(hidden, [slot for slot in new if not slot.card.hidden], likeness)
        pair(old, [slot for slot in new if slot.card.hidden], likeness)
    return origins
