"""Each viewer's own ids for the cards, by which a screen matches one view with the next.

A card in sight keeps its id wherever it goes. Hidden cards are interchangeable: the id of one
belongs to its place. Ids are made from views alone, so they tell nothing that the views do not.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from itertools import compress, count
from operator import is_not
from typing import Any, Final, NamedTuple

from cardloom.table.model.cards import Card
from cardloom.table.view.views import StackView, View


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


_MATCH_KEYS: Final[tuple[Callable[[_TrackedPiece], Hashable], ...]] = (
    lambda slot: not slot.card.hidden and (slot.card._serial,),
    lambda slot: (slot.stack, slot.card.key, slot.card.back, (slot.vars and repr(slot.vars)) or ""),
    lambda slot: (slot.stack, slot.card.key, slot.card.back),
)
"""The very card; one that looks the same in the same stack; the same with other variables."""


class PieceIds:
    def __init__(self, first: int = 1) -> None:
        self._stacks: Mapping[str, StackView] = {}
        self._ids: dict[str, tuple[PieceId, ...]] = {}
        self._shuffles = 0
        self._fresh = count(first)

    def follow(self, view: View) -> Mapping[str, tuple[PieceId, ...]]:
        """The ids of the viewer's next view, by stack and bottom first."""
        shuffles = view._source.state.shuffles
        shuffled, self._shuffles = shuffles != self._shuffles, shuffles
        before, after = self._stacks, view.stacks
        kept = {
            name: _unchanged_count(before[name], after[name])
            for name in (() if shuffled else before.keys() & after.keys())
        }
        old, new = _pieces_above(before, kept), _pieces_above(after, kept)
        for slot in old:
            slot.id = self._ids[slot.stack][slot.index].id
        ids = {name: self._ids.get(name, ())[: kept.get(name, 0)] for name in after}
        origins, added = _origins(old, new), defaultdict(list)
        for slot in new:
            origin = origins.get(slot)
            if origin and not _needs_new_id(origin, slot, shuffled):
                added[slot.stack].append(PieceId(origin.id))
            else:
                added[slot.stack].append(PieceId(next(self._fresh), origin.id if origin else None))
        self._stacks, self._ids = after, dict(ids)
        for name, pieces in added.items():
            self._ids[name] += tuple([PieceId(each.id) for each in pieces])
            ids[name] += tuple(pieces)
        return ids


def _unchanged_count(old: StackView, new: StackView) -> int:
    """How many cards at the bottom are as they were. Only those above need matching."""
    differences = compress(count(), map(is_not, old.cards, new.cards))
    same = next(differences, min(len(old.cards), len(new.cards)))
    return same if old.card_vars[:same] == new.card_vars[:same] else 0


def _pieces_above(stacks: Mapping[str, StackView], kept: Mapping[str, int]) -> list[_TrackedPiece]:
    return [
        _TrackedPiece(name, index, stack.cards[index], stack.card_vars[index])
        for name, stack in stacks.items()
        for index in range(kept.get(name, 0), len(stack.cards))
    ]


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
    wanted = len(new)

    def pair(
        old: list[_TrackedPiece],
        new: list[_TrackedPiece],
        match_key: Callable[[_TrackedPiece], Hashable],
    ) -> None:
        if not old or len(origins) == wanted:
            return
        taken, free = set(origins.values()), defaultdict(list)
        for slot in reversed(old):
            if slot not in taken and (key := match_key(slot)):
                free[key].append(slot)
        for slot in new:
            if slot not in origins and (alike := free.get(match_key(slot))):
                origins[slot] = alike.pop()

    for match_key in _MATCH_KEYS:
        pair(old, new, match_key)
    # The rest came into sight, left it, or passed unseen between stacks: in place, or from afar.
    hidden = [slot for slot in old if slot.card.hidden]
    for match_key in (lambda slot: (slot.stack, slot.card.back), lambda slot: (slot.card.back,)):
        pair(hidden, [slot for slot in new if not slot.card.hidden], match_key)
        pair(old, [slot for slot in new if slot.card.hidden], match_key)
    return origins
