"""A table that was arranged by hand, as an opening setup."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator

from cardloom.deck.setup import OpeningPiece, OpeningPile, Point, Setup
from cardloom.games.free.piles import AREA, HAND, MADE, MIDDLE, TableItem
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
        if item.seat not in (None, seat) or (lies := game.placement(stack)) is None:
            continue
        at = lies.at if lies.seat == item.seat else game.layout.centres[item.role]
        if item.opening is None or item.only:
            points[name_of(item.only) if item.only else item.name] = at
            continue
        now = item.changed_by(stack.vars)
        items[item.opening.entry] = item.opening._replace(
            name=item.label if _is_referred_to(game.setup, item.label) else now.label,
            face_up=now.face_up,
            listed=_listed(game, table, item, name_of),
            number=lies.value if item.kind == "counter" else item.opening.number,
            at=at,
            angle=lies.angle,
        )
    piles = list(items.values())
    for stack in table.group(MADE):
        if stack.vars["seat"] in (None, seat):
            piles.append(_opening(game, stack, name_of, {each.name for each in piles}))
    pieces = [
        *_pieces(game, table[MIDDLE], MIDDLE, name_of),
        *_pieces(game, table[AREA, seat], AREA, name_of),
    ]
    return game.setup._replace(piles=tuple(piles), pieces=tuple(pieces), at=points)


def _is_referred_to(setup: Setup, name: str) -> bool:
    steps = [step for button in setup.buttons for step in button.steps]
    return name in {
        *(pile.refill for pile in setup.piles),
        *(end for deal in setup.deals for end in (deal.source, deal.to)),
        *(end for step in steps for end in (step.subject, step.target)),
    } - {""}


def _listed(game: FreeSetup, table: Table, item: TableItem, name_of: _Namer) -> dict[str, int]:
    """The cards in a pile that its `deck` and `where` would not put there."""
    before = dict(item.opening.listed) if item.opening else {}
    dealt = {end for deal in game.setup.deals for end in (deal.source, deal.to)}
    feeds_row = any(p.kind == "row" and game.refill_of(p) == item.name for p in game.piles.values())
    cards = [card for card in table[item.name] if game.opening_pile(card).role != item.role]
    if item.kind not in ("pile", "bag") or item.label in dealt - {HAND} or feeds_row:
        # Some of its cards have been dealt, so one that is missing tells nothing.
        is_target = any(deal.to == item.label for deal in game.setup.deals)
        if is_target or item.kind not in ("pile", "bag"):
            return before
        return dict(Counter(before) | Counter(map(name_of, cards)))
    return dict(sorted(Counter(map(name_of, cards)).items()))


def _opening(game: FreeSetup, stack: Stack, name_of: _Namer, taken: set[str]) -> OpeningPile:
    item, lies = game.item(stack), game.placement(stack)
    assert item and lies, "whatever is made in play is drawn"  # noqa: PT018
    name = item.label
    if item.kind in ("pile", "bag") and (not name or name in taken):
        numbered = (f"{name or 'Pile'} {n}" for n in range(1, len(taken) + 2))
        name = next(each for each in numbered if each not in taken)
    return OpeningPile(
        name,
        face_up=item.face_up,
        kind=item.kind,
        listed=dict(sorted(Counter(map(name_of, stack)).items())),
        each_seat=lies.seat is not None,
        number=lies.value if item.kind == "counter" else lies.number,
        at=lies.at,
        angle=lies.angle,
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
        if id(card) not in by_deal and "mm" in own:
            angle, face_up = own.get("angle", 0), not card.face_down
            yield OpeningPiece(name_of(card), own["mm"], angle, face_up, role == AREA)
