"""A free table's stacks: which there are, how large, and where each lies."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, ClassVar, Final

from msgspec.structs import replace

from cardloom.deck.setup import Point, Setup
from cardloom.games.capabilities import Capabilities
from cardloom.games.controls import PieceShapeInfo, PlacementInfo, SurfaceInfo
from cardloom.games.free import layout
from cardloom.games.free.layout import CARD_GAP, POKER, Extent, Footprint, TableLayout
from cardloom.games.free.piles import (
    AREA,
    HAND,
    MADE,
    MIDDLE,
    TableItem,
    chooses,
    deck_piles,
    is_called,
    is_loose,
    made_item,
    opening_items,
)
from cardloom.table import Card, Game, Gravity, Look, Refusal, Stack, StackView, Table

_ROW: dict[str, Any] = {"gravity": Gravity.WEST, "size": (4, 1), "step": (0, 1.04)}
_SIZES: Final = {"bag": (56, 60), "die": (22, 22), "counter": (56, 26)}
_LETTER_WIDTH: Final = 4.6
_LINE_LETTERS: Final = 30
_LINE_HEIGHT: Final = 10
_PLACE_REACH: Final = 20
_LARGEST_CARD: Final = 130


class FreePlaces(Game, Capabilities):
    setup: ClassVar[Setup] = Setup()
    piles_by_deck: ClassVar[bool] = True
    """If not, all decks share one draw pile and one discard pile."""

    def __init__(self, *, seats: int | None = None, **rest: Any) -> None:
        super().__init__(seats=seats or max(self.setup.seats, self.min_seats), **rest)

    @cached_property
    def piles(self) -> dict[str, TableItem]:
        """What the table opens with, by the names of the stacks."""
        of_decks = deck_piles(self.cards if self.piles_by_deck else ())
        items = (*of_decks, *opening_items(self.cards, self.setup, self.seats))
        return {item.name: item for item in items}

    def stacks(self) -> Iterator[Stack]:
        for n, item in enumerate(self.piles.values()):
            yield Stack(item.role, owner=item.seat, at=(n, 0))
        yield Stack(MIDDLE, at=(len(self.piles), 0), label="Table", **_ROW)
        for seat in range(self.seats):
            yield Stack(AREA, owner=seat, at=(0, 0), label="Play area", **_ROW)
            yield Stack(HAND, owner=seat, at=(4, 0), private=True, look=Look("Hand"), **_ROW)

    # Finding piles

    def item(self, stack: Stack | StackView) -> TableItem | None:
        """As it now is. None for a hand, a play area or the middle."""
        if stack.name.startswith(MADE):
            return made_item(stack.name, stack.vars)
        item = self.piles.get(stack.name)
        return item.changed_by(stack.vars) if item and stack.vars else item

    def pile_called(self, name: str, seat: int | None) -> str:
        """The stack that the settings mean by the name of a pile."""
        for item in self.piles.values():
            opening = item.opening
            is_pile = opening and opening.entry[0] == "piles" and opening.name == name
            if is_pile and item.seat in (None, seat):
                return item.name
        return name

    def refill_of(self, item: TableItem) -> str:
        refill = item.opening.refill if item.opening else ""
        return refill and self.pile_called(refill, item.seat)

    def pile_of(self, card: Card, *, face_up: bool) -> str:
        """The discard pile of a card's deck, or else its draw pile."""
        deck = card.printed.deck if card.printed else None
        piles = [p for p in self.piles.values() if p.face_up == face_up and p.deck is not None]
        return next((pile for pile in piles if pile.deck == deck), piles[0]).name

    def opening_pile(self, card: Card) -> TableItem:
        """The first that chooses it, else its draw pile. If each seat has one, the first seat's."""
        if card.key not in self._homes:
            chosen = (
                item
                for item in self.piles.values()
                if item.opening and (item.only is None or item.only.key == card.key)
                if item.only or (item.opening.cards and item.opening.cards.takes(card.printed))
            )
            draw_pile = self.piles[self.pile_of(card, face_up=False)]
            self._homes[card.key] = next(chosen, draw_pile)
        return self._homes[card.key]

    @cached_property
    def _homes(self) -> dict[str, TableItem]:
        return {}

    def own_draw_pile(self, seat: int) -> TableItem | None:
        own = [p for p in self.piles.values() if p.seat == seat and p.kind in ("pile", "bag")]
        refilled = (pile for pile in own if self.refill_of(pile))
        return next(refilled, None) or next((pile for pile in own if not pile.face_up), None)

    def discard_pile(self, card: Card, seat: int) -> str:
        """A token's supply, what refills the seat's deck or the card's, or else the card's own."""
        home = self.opening_pile(card)
        if home.kind == "supply":
            return home.name if home.seat is None else f"{home.role}{seat}"
        own = self.own_draw_pile(seat)
        sample = own and self._samples[own.name]
        if sample and self.size_of(sample) != self.size_of(card):
            own = None  # A coin or a tile is not shuffled into a deck of cards.
        refill = (own and self.refill_of(own)) or self.refill_of(home)
        if not refill and home.only and home.seat is None:
            return home.name
        return refill or self.pile_of(card, face_up=True)

    def draw_pile_for(self, name: str) -> str:
        """The draw pile that goes with a discard pile."""
        for item in self.piles.values():
            if item.kind != "row" and self.refill_of(item) == name:
                return item.name
        if not name.startswith("discard"):
            raise Refusal("That is only for a discard pile.")
        return name.replace("discard", "draw", 1)

    @cached_property
    def unused(self) -> set[str]:
        """The decks' own piles that the setup has no use for. They show only while filled."""
        named = {self.refill_of(item) for item in self.piles.values()}
        for button in self.setup.buttons:
            ends = (end for step in button.steps for end in (step.subject, step.target))
            named.update(self.pile_called(end, 0) for end in ends)
        boards = [each for each in self.setup.piles if each.kind == "board"]
        for card in self.cards:
            if any(chooses(board, card) for board in boards):
                continue
            home = self.opening_pile(card)
            named.add(home.name)
            if home.kind == "pile" and max(self.size_of(card)) <= _LARGEST_CARD:
                named.add(self.discard_pile(card, 0))
        of_decks = {item.name for item in self.piles.values() if item.deck is not None}
        return of_decks - named if self.cards and self.piles_by_deck else set()

    # Sizes and positions

    @cached_property
    def _shapes(self) -> dict[str, PieceShapeInfo]:
        """By the name of a back, which is all that a hidden card tells."""
        printed = {card.back: card.printed for card in self.cards if card.printed}
        return {
            back: PieceShapeInfo(card.grid[:2], card.cut.path if card.cut else "")
            for back, card in printed.items()
        } or {"": PieceShapeInfo(POKER)}

    @cached_property
    def _distinct_shapes(self) -> list[PieceShapeInfo]:
        return list(dict.fromkeys(self._shapes.values()))

    def shape_index(self, card: Card) -> int:
        shape = None if self.single_back and card.hidden else self._shapes.get(card.back)
        return self._distinct_shapes.index(shape) if shape else 0

    def size_of(self, card: Card) -> Point:
        return self._distinct_shapes[self.shape_index(card)].size

    def turn_step(self, card: Card) -> int:
        """The least turn, in degrees, that leaves a piece in line with its neighbours."""
        cut = card.printed and card.printed.cut
        return 60 if cut and cut.kind == "hexagon" else 90

    @cached_property
    def _usual_size(self) -> Point:
        """Of the largest piece that a player might hold."""
        held = (c for c in self.cards if self.opening_pile(c).kind not in ("board", "die"))
        sizes = {size for card in held if max(size := self.size_of(card)) <= _LARGEST_CARD}
        return max(sizes, key=lambda size: (size[1], size[0]), default=POKER)

    def _item_size(self, item: TableItem, top: Card | None) -> Point:
        opening = item.opening
        if opening and opening.size:
            return opening.size
        if item.kind == "label":
            lines = -(-len(item.label) // _LINE_LETTERS)
            letters = min(len(item.label), _LINE_LETTERS)
            return round(letters * _LETTER_WIDTH + 8), lines * _LINE_HEIGHT + 4
        if item.kind in _SIZES and not (item.kind == "die" and top):
            return _SIZES[item.kind]
        width, height = self.size_of(top) if top else self._usual_size
        if item.kind == "row" and opening:
            return opening.number * (width + CARD_GAP) - CARD_GAP, height
        return width, height

    @cached_property
    def _opening_sizes(self) -> dict[str, Point]:
        return {name: self._item_size(p, self._samples[name]) for name, p in self.piles.items()}

    @cached_property
    def _samples(self) -> dict[str, Card | None]:
        return {name: self._sample(item) for name, item in self.piles.items()}

    def _sample(self, item: TableItem) -> Card | None:
        """A card like those that an item is meant for."""
        if item.only:
            return item.only
        for each in (item, self.piles.get(self.refill_of(item))):
            for card in self.cards if each else ():
                of_deck = each and card.printed and card.printed.deck == each.deck
                if of_deck or (each and each.opening and chooses(each.opening, card)):
                    return card
        return None

    @cached_property
    def layout(self) -> TableLayout:
        shared, own = dict[str, Footprint](), dict[str, Footprint]()
        groups: dict[object, float] = {}
        for name, item in self.piles.items():
            if item.seat:
                continue
            size, opening = self._opening_sizes[name], item.opening
            at = opening.at if opening else self.setup.at.get(name)
            if item.only and opening:
                # The piles of one entry run rightward from its point.
                offset = groups.get(opening.entry, 0)
                groups[opening.entry] = offset + size[0] + layout.GAP
                own_point = (p for n, p in self.setup.at.items() if is_called(item.only, n))
                at = next(own_point, at and (at[0] + offset, at[1]))
            footprint = Footprint(size, at, item.kind == "board")
            (shared if item.seat is None else own)[item.role] = footprint
        pieces = (piece.at for piece in self.setup.pieces if not piece.each_seat)
        least = [Extent.at(at, self._usual_size) for at in pieces]
        return layout.lay_out(
            shared,
            own,
            self.unused,
            card=self._usual_size,
            seats=self.seats,
            least=[*least, Extent.at((0, 0), self.setup.size)],
            needs_felt=not self.piles_by_deck
            or any(deal.to == MIDDLE for deal in self.setup.deals),
        )

    def surface(self) -> SurfaceInfo:
        return replace(self.layout.surface, shapes=self._distinct_shapes)

    def placement(self, stack: Stack | StackView) -> PlacementInfo | None:
        name, own, item = stack.name, stack.vars, self.item(stack)
        if item is None:
            box = self.layout.open_felt if stack.owner is None else self.layout.area
            if not is_loose(stack):
                return PlacementInfo("hand", stack.owner, box.centre, self._usual_size, name)
            if stack.owner is None:
                return PlacementInfo("middle", None, box.centre, box.size, name)
            return PlacementInfo("area", stack.owner, box.centre, box.size, name)
        is_default_board = item.kind == "board" and item.opening and item.opening.is_default
        if (name in self.unused or is_default_board) and not stack.cards:
            return None
        opening, is_made = item.opening, name not in self.piles
        keeps_size = not is_made and item.kind != "label" and (item.kind != "pile" or not stack)
        size = self._opening_sizes[name] if keeps_size else self._item_size(item, stack.top)
        snaps, reach = self._snaps.get(name, ((), 0))
        number = own.get("sides", opening.number if opening else 0)
        return PlacementInfo(
            item.kind,
            own.get("seat") if "mm" in own else item.seat,
            own.get("mm") or self.layout.centres[item.role],
            size,
            f"{MADE}{item.kind}" if is_made else name,
            angle=own.get("angle", opening.angle if opening else 0),
            fanned=own.get("fanned", False),
            locked=own.get("locked", opening.locked if opening else item.kind == "board"),
            number=0 if item.kind == "counter" else number,
            value=own.get("value", number if item.kind in ("die", "counter") else 0),
            rolls=own.get("rolls", 0),
            snaps=snaps,
            reach=reach,
        )

    @cached_property
    def _snaps(self) -> dict[str, tuple[tuple[Point, ...], float]]:
        return {
            name: (
                tuple(layout.snap_points(snapping, self._opening_sizes[name])),
                snapping.cell * 0.75 or _PLACE_REACH,
            )
            for name, item in self.piles.items()
            if item.opening and item.kind == "board"
            for snapping in [item.opening.snapping]
        }

    def centre_of(self, stack: Stack, card: Card) -> Point:
        """Where a loose card lies."""
        own: Mapping[str, Any] = stack.table.vars_of(card)
        box = self.layout.open_felt if stack.owner is None else self.layout.area
        width, height = self.size_of(card)
        point: Point = own.get("mm") or (
            round(box.left + width / 2 + own["x"] * (box.width - width), 1),
            round(box.top + height / 2 + own["y"] * (box.height - height), 1),
        )
        return point

    def vacant_point(self, table: Table, stack: Stack, size: Point) -> Point:
        """In a loose stack."""
        taken = [Extent.at(self.centre_of(stack, card), self.size_of(card)) for card in stack]
        taken += [
            Extent.at(each.at, each.size)
            for each in filter(None, map(self.placement, table.stacks))
            if each.seat == stack.owner and each.kind not in ("hand", "area", "middle")
        ]
        box = self.layout.open_felt if stack.owner is None else self.layout.area
        return layout.vacant_point(box, size, taken)
