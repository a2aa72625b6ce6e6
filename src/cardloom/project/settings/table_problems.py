"""Whether the project's cards have all that its `[table]` names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from cardloom.deck.cards import Card, Deck
from cardloom.deck.problems import Problem, Speller, did_you_mean
from cardloom.deck.setup import MAX_SNAP_POINTS, OpeningPile, Selection, Setup, names_of
from cardloom.project.settings.toml_source import KeyPath, locate, mistake


def setup_problems(text: str, setup: Setup, decks: Sequence[Deck]) -> Iterator[Problem]:
    if not decks:
        return
    for pile in setup.piles:
        path = ("table", *pile.entry)
        found = list(_selection_problems(text, path, pile.cards, decks)) if pile.cards else []
        yield from found or _item_problems(text, pile, decks)
    for index, deal in enumerate(setup.deals):
        yield from _selection_problems(text, ("table", "deal", index), deal.cards, decks)
    # A sheet that is being written, or cannot be read, has no rows.
    if all(deck.cards for deck in decks):
        yield from _name_problems(text, setup, decks)
        yield from _empty_selections(text, setup, decks)


def _no_effect(text: str, path: KeyPath, message: str, fix: str) -> Problem:
    return Problem("F012", message, fix, locate(text, path))


def _empty_selections(text: str, setup: Setup, decks: Sequence[Deck]) -> Iterator[Problem]:
    """Only warnings, since the cards may be yet to write. A wrong name has its own error."""
    cards = [card for deck in decks for card in deck.cards]

    def unmatched(entry: KeyPath, selection: Selection, left: Sequence[Card]) -> Iterator[Problem]:
        path = ("table", *entry)
        if any(map(selection.takes, left)) or any(
            _selection_problems(text, path, selection, decks)
        ):
            return
        path = (*path, "where" if selection.where else "deck")
        if any(map(selection.takes, cards)):
            yield _no_effect(text, path, "earlier piles take all these cards", "move this one up")
        else:
            yield _no_effect(text, path, "this chooses no card", "check its values")

    left = cards
    for pile in setup.piles:
        if pile.cards and pile.entry[0] == "piles":
            yield from () if pile.each_card else unmatched(pile.entry, pile.cards, left)
            left = [card for card in left if not pile.cards.takes(card)]
    for index, deal in enumerate(setup.deals):
        yield from unmatched(("deal", index), deal.cards, cards)


def _name_problems(text: str, setup: Setup, decks: Sequence[Deck]) -> Iterator[Problem]:
    listed: list[tuple[KeyPath, str]] = [
        *(((*p.entry, "cards", name), name) for p in setup.piles for name in p.listed),
        *((("pieces", n, "card"), piece.card) for n, piece in enumerate(setup.pieces)),
    ]
    if not listed and not setup.at:
        return
    cards = [card for deck in decks for card in deck.cards]
    known = Counter(name for card in cards for name in names_of(card))
    names = dict.fromkeys(card.name for card in cards)
    speller = Speller()
    for path, name in listed:
        if name not in known:
            fix = speller.did_you_mean(name, names, "write its name as the sheet has it")
            yield mistake(text, ("table", *path), f"there is no card `{name}`", fix).problem
    suffixes = ["", *(f"-{deck.name}" for deck in decks[1:])]
    piles = [role + suffix for suffix in suffixes for role in ("draw", "discard")]
    for name in setup.at:
        if name not in known and name not in piles:
            otherwise = f"name a card, or {', '.join(piles)}"
            fix = speller.did_you_mean(name, chain(piles, names), otherwise)
            yield mistake(text, ("table", "at", name), f"there is no pile `{name}`", fix).problem


def _item_problems(text: str, item: OpeningPile, decks: Sequence[Deck]) -> Iterator[Problem]:
    if item.kind not in ("board", "die") and not item.each_card:
        return
    path = ("table", *item.entry)
    chosen = [
        card
        for deck in decks
        for card in deck.cards
        if (item.cards and item.cards.takes(card)) or item.listed.keys() & names_of(card)
    ]
    if item.cards and not chosen and all(deck.cards for deck in decks):
        yield mistake(text, (*path, "where"), "this chooses no card", "check its values").problem
    if item.kind == "board" and len(distinct := {names_of(card) for card in chosen}) > 1:
        message = f"a board is one card, but this chooses {len(distinct)}"
        fix = "give each its own [[table.boards]], chosen with `where` or `cards`"
        yield mistake(text, path, message, fix).problem
    width, height = item.size or (chosen[0].grid[:2] if chosen else (0, 0))
    if (cell := item.snapping.cell) and width * height / cell**2 > MAX_SNAP_POINTS:
        message = f"this grid has over {MAX_SNAP_POINTS:,} cells"
        yield mistake(text, (*path, "cell"), message, "give `cell` in millimetres").problem
    if not width:
        return
    size = f"the board is {width:g} x {height:g} mm"
    if cell > min(width, height) + 2:
        yield _no_effect(text, (*path, "cell"), "no cell fits on the board", size)
    for index, (x, y) in enumerate(item.snapping.places):
        if not (0 <= x <= width and 0 <= y <= height):
            fix = f"measure from its top left corner; {size}"
            yield _no_effect(text, (*path, "places", index), "this place is off the board", fix)


def _selection_problems(
    text: str, path: KeyPath, selection: Selection, decks: Sequence[Deck]
) -> Iterator[Problem]:
    wanted, where = selection
    names = [deck.name for deck in decks]
    if wanted and wanted not in names:
        fix = did_you_mean(wanted, names, f"the decks are {', '.join(names)}")
        yield mistake(text, (*path, "deck"), f"there is no deck `{wanted}`", fix).problem
    samples = [deck.cards[0] for deck in decks if deck.cards and wanted in ("", deck.name)]
    columns = dict.fromkeys(name for card in samples for name in (*card.cells, *card.loop))
    for column in where:
        if samples and column not in columns:
            message = f"no card has a column `{column}`"
            fix = did_you_mean(column, columns, f"the columns are {', '.join(columns)}")
            yield mistake(text, (*path, "where", column), message, fix).problem
