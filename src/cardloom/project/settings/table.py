"""Reads the `[table]` part of `cardloom.toml`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Final

from cardloom.deck.problems import did_you_mean
from cardloom.deck.setup import (
    ItemKind,
    OpeningDeal,
    OpeningPiece,
    OpeningPile,
    Selection,
    Setup,
    Snapping,
)
from cardloom.project.settings.table_steps import PLACES, read_button
from cardloom.project.settings.toml_source import KeyPath, mistake

if TYPE_CHECKING:
    from cardloom.project.settings import schema

_DECK_PILES: Final = ("draw", "discard")


def read_setup(text: str, section: schema.TableSection) -> Setup:
    """Raises ProblemError."""
    items = tuple(_items(text, section))
    piles: dict[str, OpeningPile] = {}
    for item in (each for each in items if each.entry[0] == "piles"):
        path = ("table", *item.entry, "name")
        if not item.name:
            raise mistake(text, path, "each pile needs a name", 'add `name = "Market"`')
        if item.name in piles:
            raise mistake(text, path, f"two piles are called `{item.name}`", "rename one")
        piles[item.name] = item
    for pile in piles.values():
        _check_pile(text, pile, piles)
    setup = Setup(
        section.seats,
        section.counters,
        items,
        tuple(_deal(text, ("table", "deal", n), d, piles) for n, d in enumerate(section.deal)),
        tuple(_piece(text, ("table", "pieces", n), p) for n, p in enumerate(section.pieces)),
        at=section.at,
        size=section.size or (0, 0),
        turn_marker=section.turn_marker,
    )
    buttons = [read_button(text, n, each, setup) for n, each in enumerate(section.buttons)]
    for index, button in enumerate(buttons):
        if button.name in [each.name for each in buttons[:index]]:
            path = ("table", "buttons", index, "name")
            raise mistake(text, path, f"two buttons are called `{button.name}`", "rename one")
    return setup._replace(buttons=tuple(buttons))


def _items(text: str, section: schema.TableSection) -> Iterator[OpeningPile]:
    discards = {pile.refill for pile in section.piles if not pile.row}
    for index, pile in enumerate(section.piles):
        yield _pile(text, index, pile, is_discard=pile.name in discards and not pile.bag)
    for index, board in enumerate(section.boards):
        yield _board(text, index, board)
    for index, die in enumerate(section.dice):
        item = _with_cards(die, "die", ("dice", index))
        if die.sides and (item.cards or item.listed):
            message = "a die whose faces are cards has as many sides as cards"
            raise mistake(text, ("table", "dice", index, "sides"), message, "delete `sides`")
        yield item._replace(number=die.sides or 6)
    for index, counter in enumerate(section.shared_counters):
        item = _placed(counter.name, counter, "counter", ("shared_counters", index))
        if not item.name:
            fix = 'add `name = "Round"`'
            raise mistake(text, ("table", *item.entry), "each counter needs a name", fix)
        yield item._replace(number=counter.value)
    for index, label in enumerate(section.labels):
        item = _placed(label.text, label, "label", ("labels", index))
        if not item.name:
            fix = 'add `text = "Trash"`'
            raise mistake(text, ("table", *item.entry), "each label needs a text", fix)
        yield item


def _placed(
    name: str, entry: schema.LockableSection, kind: ItemKind, where: tuple[str, int]
) -> OpeningPile:
    locked = kind == "board" if entry.locked is None else entry.locked
    return OpeningPile(
        name.strip(), kind=kind, each_seat=entry.each_seat, at=entry.at, entry=where, locked=locked
    )


def _with_cards(entry: schema.CardsSection, kind: ItemKind, where: tuple[str, int]) -> OpeningPile:
    cards = None if entry.deck is None and entry.where is None else _selection(entry)
    return _placed(entry.name, entry, kind, where)._replace(
        cards=cards, listed=entry.cards, angle=entry.angle % 360, face_up=True, shuffle=False
    )


def _pile(text: str, index: int, entry: schema.PileSection, *, is_discard: bool) -> OpeningPile:
    path = ("table", "piles", index)
    forms: dict[str, ItemKind] = {"row": "row", "bag": "bag", "endless": "supply"}
    given = [key for key in forms if getattr(entry, key)]
    kind = forms[given[0]] if given else "pile"
    if entry.each_card and kind != "supply":
        given.append("each_card")
    if len(given) > 1:
        message = f"a pile cannot have both `{given[0]}` and `{given[1]}`"
        raise mistake(text, (*path, given[1]), message, "keep one of the two")
    each_card = entry.each_card or entry.endless
    if entry.face_up is (kind == "bag") and kind in ("bag", "supply"):
        message = "a bag hides its pieces, and an endless supply shows them"
        raise mistake(text, (*path, "face_up"), message, "delete `face_up`")
    shows = each_card or is_discard or kind == "row"
    pile = _with_cards(entry, kind, ("piles", index))._replace(
        face_up=shows if entry.face_up is None else entry.face_up,
        shuffle=entry.shuffle,
        each_card=each_card,
        refill=entry.refill,
        number=entry.row or 0,
    )
    if each_card and not (pile.cards or pile.listed):
        fix = 'choose them with `deck = "Tokens"` or `where`'
        raise mistake(text, (*path, given[0]), f"`{given[0]}` needs some cards", fix)
    if kind == "row" and (pile.cards or pile.listed):
        fix = "put them in a pile of their own, and name that in `refill`"
        raise mistake(text, (*path, "row"), "a row takes its cards from another pile", fix)
    return pile._replace(refill=pile.refill or "draw") if kind == "row" else pile


def _check_pile(text: str, pile: OpeningPile, piles: Mapping[str, OpeningPile]) -> None:
    path: KeyPath = ("table", *pile.entry)
    other = piles.get(pile.name[:-1]) if pile.name[-1].isdigit() else None
    if other and other.each_seat and not pile.each_seat:
        message = f"`{pile.name}` is the name of one seat's `{other.name}`"
        raise mistake(text, (*path, "name"), message, "rename one")
    if not pile.refill:
        return
    path = (*path, "refill")
    source = _named_pile(text, path, pile.refill, piles)
    if source is pile or pile.each_card or (source and source.kind == "row"):
        message = f"`{pile.name}` cannot be refilled from `{pile.refill}`"
        raise mistake(text, path, message, "refill a single pile or a row from another pile")
    if source and source.each_seat and not pile.each_seat:
        message = f"each seat has its own `{source.name}`, but `{pile.name}` is shared"
        raise mistake(text, path, message, "give both `each_seat = true`, or neither")


def _named_pile(
    text: str, path: KeyPath, name: str, piles: Mapping[str, OpeningPile]
) -> OpeningPile | None:
    """None for the first deck's draw or discard pile."""
    if name not in piles and name not in _DECK_PILES:
        fix = did_you_mean(name, piles, "name a pile of [[table.piles]], `draw` or `discard`")
        raise mistake(text, path, f"there is no pile `{name}`", fix)
    if name in piles and piles[name].each_card:
        message = f"`{name}` is a pile for each card, not one pile"
        raise mistake(text, path, message, "name another pile")
    return piles.get(name)


def _board(text: str, index: int, entry: schema.BoardSection) -> OpeningPile:
    path, board = ("table", "boards", index), _with_cards(entry, "board", ("boards", index))
    if bool(board.cards or board.listed) == bool(entry.size):
        fix = 'choose its card with `deck = "Board"`, or give a blank one `size = [400, 300]`'
        raise mistake(text, path, "a board needs either a card or a `size`", fix)
    if (entry.grid is None) != (entry.cell is None) or (entry.origin and not entry.grid):
        key = "grid" if entry.grid else "cell" if entry.cell else "origin"
        fix = 'write `grid = "square"` and `cell = 40`, in millimetres'
        raise mistake(text, (*path, key), "a grid needs both `grid` and `cell`", fix)
    snapping = Snapping(entry.grid, entry.cell or 0, entry.origin, entry.places)
    return board._replace(size=entry.size, snapping=snapping)


def _piece(text: str, path: KeyPath, entry: schema.PieceSection) -> OpeningPiece:
    if not entry.card or entry.at is None:
        fix = 'write `card = "Pawn"` and `at = [0, 0]`'
        raise mistake(text, path, "each piece needs a `card` and an `at`", fix)
    return OpeningPiece(entry.card, entry.at, entry.angle % 360, entry.face_up, entry.each_seat)


def _deal(
    text: str, path: KeyPath, entry: schema.DealSection, piles: Mapping[str, OpeningPile]
) -> OpeningDeal:
    source = _named_pile(text, (*path, "from"), entry.source, piles) if entry.source else None
    target = None if entry.to in PLACES else piles.get(entry.to)
    if entry.to not in PLACES and (target is None or target.each_card):
        places = [*PLACES, *(name for name, pile in piles.items() if not pile.each_card)]
        message = f"cards cannot be dealt to `{entry.to}`"
        raise mistake(text, (*path, "to"), message, f"use {', '.join(places)}")
    if source and source.each_seat and not (target.each_seat if target else entry.to != "table"):
        message = f"each seat has its own `{source.name}`, but `{entry.to}` is shared"
        raise mistake(text, (*path, "to"), message, "deal to hand, area or a pile of each seat")
    return OpeningDeal(_selection(entry), entry.count, entry.source, entry.to, entry.face_up)


def _selection(entry: schema.CardsSection | schema.DealSection) -> Selection:
    where = {
        column: values if isinstance(values, tuple) else (values,)
        for column, values in (entry.where or {}).items()
    }
    return Selection(entry.deck or "", where)
