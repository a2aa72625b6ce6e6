"""A build's options: the caller's, over the project's, over the defaults."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from cardloom.deck.cards import Card
from cardloom.deck.problems import counted, did_you_mean
from cardloom.export.options import CARD_PAPER, OPTIONS, ExportError, ExportOptions
from cardloom.export.shops import SHOPS
from cardloom.project.settings.file import Settings

_LETTER_COUNTRIES = "BZ CA CL CO CR GT MX NI PA PH PR SV US VE"
_RANGE = re.compile(r"(\d{1,9})(?:\s*([-–])\s*(\d{1,9})?)?")


def choose_options(settings: Settings, given: Mapping[str, Any]) -> ExportOptions:
    """Raises ProblemError for a mistake in the settings, ExportError for one in `given`."""
    for name, value in settings.print.items():
        try:
            _options({name: value})
        except ExportError as error:
            raise settings.print_mistake(name, str(error)) from None
    chosen = {"paper": local_paper(), **settings.print}
    if _options({"shop": given.get("shop", chosen.get("shop", "none"))}).shop != "none":
        # The settings for a printer at home give way to a shop; the caller's do not.
        chosen["paper"] = CARD_PAPER
        if _options({"backs": chosen.get("backs", "duplex")}).backs == "fold":
            del chosen["backs"]
    return _options({**chosen, **given})


def options_for(
    kind: str, settings: Settings, given: Mapping[str, Any]
) -> tuple[ExportOptions, list[str]]:
    """The options that bear on a format, and a note for each of `given` that does not."""
    options, defaults = choose_options(settings, given), ExportOptions()
    ignored = {name: why for name in OPTIONS if (why := why_ignored(name, kind, options))}
    notes = [f"`{name}` has no effect {ignored[name]}" for name in given if name in ignored]
    options = replace(options, **{name: getattr(defaults, name) for name in ignored})
    if given.get("count") and "stack" not in given:
        options = replace(options, stack=0)  # A count that was typed beats a stack that was saved.
    if shop := SHOPS.get(options.shop):
        options = replace(options, bleed=shop.bleed_mm)
    return options, notes


def why_ignored(name: str, kind: str, options: ExportOptions) -> str:
    option = OPTIONS[name]
    if kind not in option.formats:
        return f"on {kind}; it is for {', '.join(option.formats)}"
    if option.sheets_only and options.paper == CARD_PAPER:
        return "when each face has a page of its own"
    if name in ("flip", "back_offset") and options.backs in ("fold", "none"):
        return f"when `backs` is `{options.backs}`"
    if name == "bleed" and options.shop != "none":
        return "with `shop`, which sets its own"
    return ""


def _options(values: Mapping[str, Any]) -> ExportOptions:
    for name in values:
        if name not in OPTIONS:
            fix = did_you_mean(name, OPTIONS, f"the options are {', '.join(OPTIONS)}")
            raise ExportError(f"unknown option `{name}`; {fix}")
    return ExportOptions(**values)


def local_paper() -> str:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), "")
    if not name and sys.platform == "win32":
        import ctypes

        buffer = ctypes.create_unicode_buffer(85)
        ctypes.windll.kernel32.GetUserDefaultLocaleName(buffer, len(buffer))
        name = buffer.value
    country = re.search(r"[_-]([A-Z]{2})\b", name)
    return "letter" if country and country[1] in _LETTER_COUNTRIES.split() else "a4"


def choose_cards(cards: Sequence[Card], wanted: str | Iterable[int] | None) -> Sequence[Card]:
    """Pick cards by their numbers in the project, as `1-9,14,20-` or as integers, or by deck."""
    if wanted is None:
        return cards
    if isinstance(wanted, str):
        ranges = [_range(part.strip(), cards) for part in wanted.split(",") if part.strip()]
    else:
        ranges = [(number, number) for number in wanted]
    for number in (end for ends in ranges for end in ends):
        if not 1 <= number <= len(cards):
            has = counted(len(cards), "card")
            raise ExportError(f"there is no card {number}: the project has {has}, counted from 1")
    numbers = {number for first, last in ranges for number in range(first, last + 1)}
    return [card for card in cards if card.project_card in numbers]


def _range(text: str, cards: Sequence[Card]) -> tuple[int, int]:
    found = _RANGE.fullmatch(text)
    if not found:
        return _range_of_deck(text, cards)
    first = int(found[1])
    last = int(found[3] or len(cards)) if found[2] else first
    if last < first and found[3]:
        raise ExportError(f"the range `{text}` runs backwards; write {last}-{first}")
    return first, last


def _range_of_deck(name: str, cards: Sequence[Card]) -> tuple[int, int]:
    decks = dict.fromkeys(card.deck for card in cards)
    alike = (deck for deck in decks if deck.casefold() == name.casefold())
    deck = name if name in decks else next(alike, None)
    if deck is None:
        fix = did_you_mean(name, decks, f"write numbers like 1-9,14, or one of {', '.join(decks)}")
        raise ExportError(f"`{name}` is not a card number, a range or a deck; {fix}")
    numbers = [card.project_card for card in cards if card.deck == deck]
    return numbers[0], numbers[-1]
