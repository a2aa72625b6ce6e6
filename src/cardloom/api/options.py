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
from cardloom.export.formats import FORMATS
from cardloom.export.options import CARD_PAPER, OPTIONS, USUAL_BLEED, ExportError, ExportOptions
from cardloom.export.shops import SHOPS, backs_first
from cardloom.project.settings.file import Settings

_LETTER_COUNTRIES = "BZ CA CL CO CR GT MX NI PA PH PR SV US VE"
_RANGE = re.compile(r"(\d{1,9})(?:\s*([-–])\s*(\d{1,9})?)?")


def choose_options(
    settings: Settings, given: Mapping[str, Any], kind: str = "pdf"
) -> ExportOptions:
    """Raises ProblemError for a mistake in the settings, ExportError for one in `given`."""
    chosen = {"paper": local_paper(), **_settings_for(kind, settings)}
    if kind == "box":
        chosen.pop("backs", None)  # A box has none, and `fold` would refuse paper `card`.
    if given.get("icc") and chosen.get("pdfx", "none") == "none":
        chosen["pdfx"] = "x4"
    wanted = chosen | dict(given)
    printer = _options({name: wanted[name] for name in ("shop", "pdfx") if name in wanted})
    is_press = kind in OPTIONS["pdfx"].formats and printer.pdfx != "none"
    if is_press or (printer.shop != "none" and kind != "box"):
        # The settings for a printer at home give way to a shop or a press; the caller's do not.
        chosen["paper"] = CARD_PAPER
        is_fold = _options({"backs": chosen.get("backs", "duplex")}).backs == "fold"
        if is_fold or (kind == "pdf" and backs_first(printer)):
            chosen.pop("backs", None)
    # No bleed under `[print]` is meant for sheets at home; only a format's own table can insist.
    is_bleed_set = chosen.get("bleed") or "bleed" in settings.print.get(kind, ())
    if (is_press or kind == "box") and not is_bleed_set:
        chosen["bleed"] = USUAL_BLEED
    return _with_shops_press(_options({**chosen, **given}), kind)


def _settings_for(kind: str, settings: Settings) -> dict[str, Any]:
    """`[print]`, and over it the table of this format alone, as `[print.png]`."""
    tables = {n: v for n, v in settings.print.items() if n in FORMATS and isinstance(v, dict)}
    shared = {name: value for name, value in settings.print.items() if name not in tables}
    for table, values in {"": shared, **tables}.items():
        for name, value in values.items():
            try:
                _options({name: value})
            except ExportError as error:
                raise settings.print_mistake(name, str(error), table) from None
    edition = settings.editions[settings.edition].print if settings.edition else {}
    own = {name: value for name, value in tables.get(kind, {}).items() if name not in edition}
    return shared | own


def _with_shops_press(options: ExportOptions, kind: str) -> ExportOptions:
    shop = SHOPS.get(options.shop)
    if not (shop and shop.ink_limit and kind == "pdf"):
        return options
    return replace(options, pdfx="x1a", ink_limit=shop.ink_limit)


def options_for(
    kind: str, settings: Settings, given: Mapping[str, Any]
) -> tuple[ExportOptions, list[str]]:
    """The options that bear on a format, and a note for each of `given` that does not."""
    options, defaults = choose_options(settings, given, kind), ExportOptions()
    ignored = {name: why for name in OPTIONS if (why := why_ignored(name, kind, options))}
    notes = [f"`{name}` has no effect {ignored[name]}" for name in given if name in ignored]
    options = replace(options, **{name: getattr(defaults, name) for name in ignored})
    if given.get("count") and "stack" not in given:
        options = replace(options, stack=0)  # A count that was typed beats a stack that was saved.
    if shop := SHOPS.get(options.shop):
        options = replace(options, bleed=shop.bleed_mm)
    return _with_shops_press(options, kind), notes


def why_ignored(name: str, kind: str, options: ExportOptions) -> str:
    option = OPTIONS[name]
    if kind not in option.formats:
        return f"on {kind}; it is for {', '.join(option.formats)}"
    if option.sheets_only and options.paper == CARD_PAPER:
        return "when each face has a page of its own"
    if name in ("flip", "back_offset") and options.backs in ("fold", "none"):
        return f"when `backs` is `{options.backs}`"
    if name == "bleed" and options.shop != "none" and kind != "box":
        return "with `shop`, which sets its own"
    shop = SHOPS.get(options.shop) if kind == "pdf" else None
    if name in ("pdfx", "ink_limit") and shop and shop.ink_limit:
        return "with this `shop`, which sets its own"
    if name in ("icc", "ink_limit") and options.pdfx == "none":
        return "without `pdfx`"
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
