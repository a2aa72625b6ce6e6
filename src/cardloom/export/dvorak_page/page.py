"""Cards as HTML, nine to a sheet."""

from __future__ import annotations

import html
from collections.abc import Iterator
from dataclasses import replace
from importlib.resources import files
from typing import NamedTuple

from cardloom.deck.problems import Problem
from cardloom.dvorak import DvorakCard, DvorakDeck, as_plain
from cardloom.dvorak.attributes import MARKUP, PICTURES
from cardloom.dvorak.rule_book import split_rules
from cardloom.export.dvorak_page.embedding import EmbeddedPictures, font_rules
from cardloom.export.dvorak_page.measuring import measure

_PER_SHEET = 9
_MAX_CHARACTERS = 4_000
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"
)


class _Area(NamedTuple):
    """A part of the card: its inside in mm, as in classic.css, and its range of point sizes."""

    width: float
    height: float
    largest: float
    smallest: float
    bold: bool = False


_TITLE = _Area(57, 9, 13, 6, bold=True)
_CORNER = _Area(18, 9, 13, 6, bold=True)
_BAR = _Area(53, 6, 9, 5, bold=True)
_BOX = _Area(53, 29, 9, 6)
_TALL_BOX = _Area(53, 59, 9, 6)
_RULES = _Area(53, 58, 8, 8)
_CREDIT = _Area(57, 4, 6, 4.5)
_PIXELS_PER_MM = 96 / 25.4


class HtmlPage:
    def __init__(
        self, pictures: EmbeddedPictures, ink_saver: bool, problems: list[Problem]
    ) -> None:
        self._pictures = pictures
        self._ink_saver = ink_saver
        self._problems = problems

    def write(self, deck: DvorakDeck, title: str, rule_book: bool) -> str:
        printed = [card for card in deck.cards if card.count]
        shown = ("picture",) if self._ink_saver else PICTURES
        self._pictures.prefetch(
            (card.attributes[name] for card in printed for name in shown),
            (card.attributes[name] for card in printed for name in MARKUP),
        )
        cards = [each for card in printed for each in [self._card(card)] * card.count]
        if rule_book:
            cards += self._rule_cards(deck)
        sheets = "".join(
            f'<section class="sheet">\n{"".join(cards[start : start + _PER_SHEET])}</section>\n'
            for start in range(0, len(cards), _PER_SHEET)
        )
        style = [
            files(__package__).joinpath("classic.css").read_text("utf-8"),
            *font_rules(html.unescape("".join(set(cards)))),
            self._pictures.css(),
        ]
        body_class = "ink-saver" if self._ink_saver else ""
        return (
            '<!doctype html>\n<html>\n<head>\n<meta charset="utf-8">\n'
            f'<meta http-equiv="Content-Security-Policy" content="{_CONTENT_SECURITY_POLICY}">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{html.escape(title)}</title>\n<style>\n" + "\n".join(style) + "\n</style>\n"
            f'</head>\n<body class="{body_class}">\n{sheets}</body>\n</html>\n'
        )

    def _rule_cards(self, deck: DvorakDeck) -> Iterator[str]:
        root, place = deck.root, deck.root.place("rules")
        rules = self._pictures.inline(deck.rules, place)
        pieces = split_rules(rules, lambda piece: _fits(piece, _RULES, _RULES.largest), place)
        name = root.attributes["name"] if deck.title else "Rules"
        for number, piece in enumerate(pieces, 1):
            card = replace(
                root,
                attributes={**root.attributes, "name": name, "corner": "", "picture": ""},
                category=f"Rules {number} of {len(pieces)}" if len(pieces) > 1 else "Rules",
            )
            yield self._card(card, rules=piece)

    def _card(self, card: DvorakCard, rules: str = "") -> str:
        picture = self._pictures.illustration(card.attributes["picture"], card.place("picture"))
        if rules:
            text, area = f'<div dir="auto">{rules}</div>', _RULES
        else:
            text, area = self._text(card), _BOX if picture else _TALL_BOX
        bar = self._line(card, "category", _BAR)
        credit = self._line(card, "acknowledgement", _CREDIT)
        size = self._fitted_size(card, "rules" if rules else "text", text, area)
        return (
            self._start_tag(card, "card rules" if rules else "card", "card", "title-colour")
            + f'<div class="title">{self._title(card)}</div>'
            + f"{self._start_tag(card, 'bar', 'bar', 'bar-text-colour')}{bar}</div>"
            + f"{self._start_tag(card, 'picture', 'picture')}{picture}</div>"
            + f"{self._start_tag(card, 'box', 'text', 'text-colour', size)}{text}</div>"
            + f'<div class="credit">{credit}</div></div>\n'
        )

    def _text(self, card: DvorakCard) -> str:
        text, flavour = (
            self._pictures.inline(card.attributes[name], card.place(name))
            for name in ("text", "flavour")
        )
        markup = f'<div dir="auto">{text}</div>' if text else ""
        return f'{markup}<div dir="auto" class="flavour">{flavour}</div>' if flavour else markup

    def _title(self, card: DvorakCard) -> str:
        if not card.attributes["corner"]:
            return self._line(card, "name", _TITLE)
        corner = self._line(card, "corner", _CORNER)
        width, _ = measure(corner, _CORNER.width, _CORNER.largest, bold=True)
        return self._line(card, "name", _TITLE._replace(width=_TITLE.width - width - 2)) + corner

    def _line(self, card: DvorakCard, name: str, area: _Area) -> str:
        markup = card.attributes.get(name, card.category)
        markup = self._pictures.inline(markup, card.place(name), area.height * _PIXELS_PER_MM - 2)
        size = self._fitted_size(card, name, markup, area)
        return f'<div class="{name}" dir="auto" style="font-size:{size:g}pt">{markup}</div>'

    def _start_tag(
        self, card: DvorakCard, classes: str, part: str, ink: str = "", size: float = 0
    ) -> str:
        styles = [f"font-size:{size:g}pt"] if size else []
        if not self._ink_saver:
            colours = {**card.attributes, **card.see_through}
            styles.append(f"background-color:{colours[f'{part}-background-colour']}")
            if ink:
                styles.append(f"color:{colours[ink]}")
            name = f"{part}-background-picture"
            classes += " " + self._pictures.background(colours.get(name, ""), card.place(name))
        return f'<div class="{classes.strip()}" style="{";".join(styles)}">'

    def _fitted_size(self, card: DvorakCard, name: str, markup: str, area: _Area) -> float:
        size = area.largest
        while not _fits(markup, area, size):
            if size <= area.smallest:
                title = as_plain(card.attributes["name"])[:60]
                message = f"the {name} of `{title}` does not fit at {size:g} pt, and is cut off"
                fix = (
                    "shorten it, or take the picture off the card" if area is _BOX else "shorten it"
                )
                self._problems.append(Problem("P001", message, fix, card.place(name)))
                break
            size -= 0.5
        return size


def _fits(markup: str, area: _Area, size: float) -> bool:
    if len(as_plain(markup)) > _MAX_CHARACTERS:
        return False
    # To the measurer, the gap above the flavour text is that of a paragraph.
    markup = markup.replace('<div dir="auto" class="flavour">', "<p></p><div><i>")
    return measure(markup, area.width, size, area.bold)[1] <= area.height
