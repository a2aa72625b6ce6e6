"""A table that was arranged by hand, as an opening setup."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator

from cardloom.deck.setup import OpeningPiece, OpeningPile, Point, Setup
from cardloom.games.controls import PlacementInfo
from cardloom.games.free.layout import Extent
from cardloom.games.free.piles import AREA, MADE, MIDDLE, TableItem
from cardloom.games.free.setup import FreeSetup
from cardloom.table import Card, Refusal, Stack, Table

_Namer = Callable[[Card], str]


def arranged_setup(game: FreeSetup, table: Table, seat: int) -> Setup:
    """Hands, rows and whatever else the settings deal are left to those settings."""
    keys = Counter(name for name, _ in {(card.name, card.key) for card in game.cards})

    def name_of(card: Card) -> str:
        if card.printed is None:
            raise Refusal(f"{card.name} is not in the project's files, so it cannot be saved.")
        return card.name if keys[card.name] == 1 else card.key

    items = {item.entry: item for item in game.setup.piles}
    points: dict[str, Point] = dict(game.setup.at)
    for item in game.piles.values():
        stack = table[item.name]
        if item.seat not in (None, seat) or (placement := game.placement(stack)) is None:
            continue
        at = _measured_from(game, placement, item.seat, seat)
        if item.opening is None or item.only:
            points[name_of(item.only) if item.only else item.name] = at
            continue
        now = item.changed_by(stack.vars)
        items[item.opening.entry] = item.opening._replace(
            name=item.label if item.label in game.setup.piles_referred_to else now.label,
            face_up=now.face_up,
            listed=_listed(game, table, item, name_of),
            number=placement.value if item.kind == "counter" else item.opening.number,
            at=at,
            angle=placement.angle,
            locked=placement.locked,
        )
    piles = list(items.values())
    for stack in table.group(MADE):
        if stack.vars["seat"] in (None, seat):
            piles.append(_opening(game, stack, name_of, {each.name for each in piles}))
    pieces = [
        *_pieces(game, table[MIDDLE], MIDDLE, name_of),
        *_pieces(game, table[AREA, seat], AREA, name_of),
    ]
    # Without it, the seats would close in on what was saved.
    middle = Extent(*game.layout.surface.middle)
    halves = min(-middle.left, middle.right), min(-middle.top, middle.bottom)
    size = game.setup.size if any(game.setup.size) else tuple(max(1, 2 * int(n)) for n in halves)
    return game.setup._replace(
        counters=dict(table.vars_of(seat)["counters"]),
        piles=tuple(piles),
        pieces=tuple(pieces),
        at=points,
        size=(size[0], size[1]),
    )


def _measured_from(
    game: FreeSetup, placement: PlacementInfo, seat: int | None, viewer: int
) -> Point:
    """A shared pile may lie on a seat's mat, and a seat's pile off it."""

    def origin(each: int | None) -> Point:
        return (0, 0) if each is None else game.layout.surface.seats[(each - viewer) % game.seats]

    now, wanted = origin(placement.seat), origin(seat)
    x, y = placement.at
    return round(x + now[0] - wanted[0], 1), round(y + now[1] - wanted[1], 1)


def _listed(game: FreeSetup, table: Table, item: TableItem, name_of: _Namer) -> dict[str, int]:
    """The cards in a pile that its `deck` and `where` would not put there."""
    before = dict(item.opening.listed) if item.opening else {}
    if item.kind not in ("pile", "bag") or any(deal.to == item.label for deal in game.setup.deals):
        return before
    now = Counter(name_of(c) for c in table[item.name] if game.opening_pile(c).role != item.role)
    is_dealt = any(deal.source in ("", item.label) for deal in game.setup.deals)
    feeds_row = any(p.kind == "row" and game.refill_of(p) == item.name for p in game.piles.values())
    # Where cards have been dealt from, one that is missing tells nothing.
    return dict(Counter(before) | now) if is_dealt or feeds_row else dict(sorted(now.items()))


def _opening(game: FreeSetup, stack: Stack, name_of: _Namer, taken: set[str]) -> OpeningPile:
    item, placement = game.item(stack), game.placement(stack)
    assert item
    assert placement
    name = item.label
    if item.kind in ("pile", "bag") and (not name or name in taken):
        numbered = (f"{name or 'Pile'} {n}" for n in range(1, len(taken) + 2))
        name = next(each for each in numbered if each not in taken)
    return OpeningPile(
        name,
        face_up=item.face_up,
        kind=item.kind,
        listed=dict(sorted(Counter(map(name_of, stack)).items())),
        each_seat=placement.seat is not None,
        number=placement.value if item.kind == "counter" else placement.number,
        at=placement.at,
        angle=placement.angle,
        locked=placement.locked,
    )


def _pieces(game: FreeSetup, stack: Stack, role: str, name_of: _Namer) -> Iterator[OpeningPiece]:
    dealt = [deal for deal in game.setup.deals if deal.to == role for _ in range(deal.number)]
    # A dealt card that has not been moved has no `mm`.
    by_deal = set()
    for card in sorted(stack, key=lambda card: "mm" in stack.table.vars_of(card)):
        if deal := next((each for each in dealt if each.cards.takes(card.printed)), None):
            dealt.remove(deal)
            by_deal.add(id(card))
    for card in stack:
        own = stack.table.vars_of(card)
        if id(card) not in by_deal:
            angle, face_up = own.get("angle", 0), not card.face_down
            yield OpeningPiece(
                name_of(card), game.centre_of(stack, card), angle, face_up, role == AREA
            )
