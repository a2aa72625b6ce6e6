"""Which boxes a project has, and what each holds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from cardloom.deck.cards import Card, Deck
from cardloom.deck.problems import Problem, ProblemError, counted, errors_among
from cardloom.export.box.art import BoxArt, panel_cards, panel_problems
from cardloom.export.box.layout import TuckBox, box_pages
from cardloom.export.box.net import BoxSize, Net
from cardloom.export.options import ExportOptions
from cardloom.export.pages import Page
from cardloom.project.contents import Contents
from cardloom.typeset.cards import picture_sources
from cardloom.typeset.drawing import Drawing, Item
from cardloom.typeset.pieces import Materials

if TYPE_CHECKING:
    from cardloom.export.press.inks import Press


class Boxes(NamedTuple):
    boxes: tuple[TuckBox, ...] = ()
    problems: tuple[Problem, ...] = ()
    """What is wrong with their panels."""
    notes: tuple[str, ...] = ()

    def printable(self) -> Boxes:
        """Raises ProblemError if a panel cannot be drawn."""
        if errors := errors_among(self.problems):
            raise ProblemError(errors[0])
        return self

    def pages(self, options: ExportOptions) -> list[Page]:
        return [page for box in self.boxes for page in box_pages(box, options)]


class _Filling(NamedTuple):
    deck: Deck
    """The one whose panels, or whose back, the box shows."""
    cards: list[Card]
    """All that it holds, the deck's own first."""

    def size(self, options: ExportOptions) -> BoxSize:
        return BoxSize.holding(self.deck.grid[:2], options.count or len(self.cards), options)


def plan_boxes(
    contents: Contents, cards: Sequence[Card], options: ExportOptions, press: Press | None = None
) -> Boxes:
    fillings, loose = _fillings(contents, cards)
    boxes = tuple(_box(contents, filling, options) for filling in fillings)
    problems = _problems(fillings, options, contents.materials, press)
    return Boxes(boxes, problems, tuple(_notes(loose, options)))


def box_problems(
    contents: Contents, options: ExportOptions, materials: Materials, press: Press | None = None
) -> tuple[Problem, ...]:
    """What is wrong with the panels that the Card blocks name."""
    return _problems(_fillings(contents, contents.cards)[0], options, materials, press)


def _problems(
    fillings: Sequence[_Filling], options: ExportOptions, materials: Materials, press: Press | None
) -> tuple[Problem, ...]:
    shift = press.shift if press else None
    panels = (panel_cards(each.deck, each.size(options)) for each in fillings)
    return tuple(problem for each in panels for problem in panel_problems(each, materials, shift))


def _fillings(contents: Contents, cards: Sequence[Card]) -> tuple[list[_Filling], list[Deck]]:
    """A box for each deck that has panels or, if none has, for the deck with the most cards.

    The first box of a size also holds the other decks of that size. The rest are returned.
    """
    of_deck = {deck.name: [c for c in cards if c.deck == deck.name] for deck in contents.decks}
    decks = [deck for deck in contents.decks if of_deck[deck.name]]
    owners = [deck for deck in decks if deck.box_panels]
    owners = owners or [max(decks, key=lambda deck: (_is_of_cards(deck), len(of_deck[deck.name])))]
    loose = [deck for deck in decks if deck not in owners]
    fillings = []
    for deck in owners:
        held = [deck, *(other for other in loose if other.grid[:2] == deck.grid[:2])]
        loose = [other for other in loose if other not in held]
        fillings.append(_Filling(deck, [card for each in held for card in of_deck[each.name]]))
    return fillings, loose


def _is_of_cards(deck: Deck) -> bool:
    """Rather than of tokens, or a board."""
    return len(deck.cards) > 1 and (deck.cut is None or deck.cut.kind == "rounded")


def _box(contents: Contents, filling: _Filling, options: ExportOptions) -> TuckBox:
    (deck, cards), size = filling, filling.size(options)
    card = next((c for c in cards if c.deck == deck.name and not c.error), deck.cards[0])
    panels = panel_cards(deck, size)
    contents.art.prefetch(picture_sources([card, *panels.values()]))
    art = BoxArt(card, panels, contents.printed_title, contents.materials, options.bleed)

    def drawn(net: Net) -> tuple[Item, ...]:
        if not options.ink_saver:
            return art.on(net)
        from cardloom.export.ink_saver import ink_saver

        return ink_saver(Drawing(*size[:2], art.on(net))).items

    holds = counted(options.count or len(cards), "sleeved card" if options.sleeves else "card")
    holds = f"a stack of {options.stack:g} mm" if options.stack else holds
    return TuckBox(contents.printed_title, card, size, holds, drawn, options.bleed)


def _notes(loose: Sequence[Deck], options: ExportOptions) -> Iterator[str]:
    if options.stack and options.count:
        yield "`count` has no effect when `stack` is measured"
    if loose and not (options.stack or options.count):
        names = ", ".join(f"`{deck.name}`" for deck in loose)
        yield (
            f"the box leaves no room for {names}, of another size; measure all that goes in it "
            "and give that as `stack`, or choose a deck with `cards`"
        )
