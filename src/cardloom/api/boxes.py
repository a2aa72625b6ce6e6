"""Which boxes a project has, and what each holds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardloom.deck.cards import Card, Deck
from cardloom.deck.problems import Problem, ProblemError, counted, errors_among
from cardloom.export.box.art import USUAL_BLEED, BoxArt, panel_cards, panel_problems
from cardloom.export.box.layout import TuckBox, box_pages
from cardloom.export.box.net import BoxSize, Net
from cardloom.export.options import ExportOptions
from cardloom.export.pages import Page
from cardloom.project.contents import Contents
from cardloom.typeset.cards import picture_sources
from cardloom.typeset.drawing import Drawing, Item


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


def plan_boxes(contents: Contents, cards: Sequence[Card], options: ExportOptions) -> Boxes:
    """A box for each deck that has panels or, if none has, for the deck with the most cards.

    The first box of a size also holds the other decks of that size.
    """
    counts = Counter(card.deck for card in cards)
    decks = [deck for deck in contents.decks if counts[deck.name]]
    owners = [deck for deck in decks if deck.box_panels]
    owners = owners or [max(decks, key=lambda deck: (_is_of_cards(deck), counts[deck.name]))]
    loose = [deck for deck in decks if deck not in owners]
    boxes, problems = [], []
    for deck in owners:
        held = [deck, *(other for other in loose if other.grid[:2] == deck.grid[:2])]
        loose = [other for other in loose if other not in held]
        count = options.count or sum(counts[each.name] for each in held)
        first = next((c for c in cards if c.deck == deck.name and not c.error), deck.cards[0])
        box, found = _box(contents, deck, first, count, options)
        boxes.append(box)
        problems += found
    return Boxes(tuple(boxes), tuple(problems), tuple(_notes(loose, options)))


def _is_of_cards(deck: Deck) -> bool:
    """Rather than of tokens, or a board."""
    return len(deck.cards) > 1 and (deck.cut is None or deck.cut.kind == "rounded")


def _box(
    contents: Contents, deck: Deck, card: Card, count: int, options: ExportOptions
) -> tuple[TuckBox, list[Problem]]:
    size = BoxSize.holding((deck.grid.width_mm, deck.grid.height_mm), count, options)
    panels, bleed = panel_cards(deck, size), options.bleed or USUAL_BLEED
    contents.art.prefetch(picture_sources([card, *panels.values()]))
    art = BoxArt(card, panels, contents.title, contents.materials, bleed)

    def drawn(net: Net) -> tuple[Item, ...]:
        if not options.ink_saver:
            return art.on(net)
        from cardloom.export.ink_saver import ink_saver

        return ink_saver(Drawing(*size[:2], art.on(net))).items

    holds = counted(count, "sleeved card" if options.sleeves else "card")
    holds = f"a stack of {options.stack:g} mm" if options.stack else holds
    box = TuckBox(contents.title, card, size, holds, drawn, bleed)
    return box, panel_problems(panels, contents.materials)


def _notes(loose: Sequence[Deck], options: ExportOptions) -> Iterator[str]:
    if options.stack and options.count:
        yield "`count` has no effect when `stack` is measured"
    if loose and not (options.stack or options.count):
        names = ", ".join(f"`{deck.name}`" for deck in loose)
        yield (
            f"the box leaves no room for {names}, of another size; measure all that goes in it "
            "and give that as `stack`, or choose a deck with `cards`"
        )
