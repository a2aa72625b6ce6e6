"""A first script for the decks that were found in a spreadsheet."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import PurePosixPath
from textwrap import indent
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from cardloom.deck.colors import channels, mix, parse_color
from cardloom.goblin.editor.script_text import string_literal
from cardloom.project.importing.fields import ImportedColumn, copies_in
from cardloom.project.importing.layout import (
    BADGE_WIDTH,
    GAP,
    LINE_BREAKS,
    STAT_HEIGHT,
    DraftLayout,
    ems,
)
from cardloom.project.importing.names import block_names, value_names
from cardloom.project.importing.vocabulary import is_usual_heading
from cardloom.project.sources.art import is_address
from cardloom.sheets.names import fold

_INKS = ("#1f5a43", "#1b4b7a", "#93321f", "#5b3a7a", "#7a5a12", "#1d6470", "#8a2b55", "#444c56")
_TAGS = [(f"<{end}{tag}>", f"{{{end}{tag}}}") for tag in "bius" for end in ("", "/")]
_OPENING = """\
# Change this here or in the studio, then run: cardloom build
# A card is 20 units across. The styles and templates at the end are shared by all decks.
"""


class _Badge(NamedTuple):
    """A call of the Stat or the Cost template."""

    cell: str
    arguments: str


class _SharedParts(NamedTuple):
    serif: str
    small: float
    has_wide_cost: bool


@dataclass
class DeckParts:
    """What a layout's template places. Texts are expressions, and empty if the deck lacks them."""

    height: float
    least_size: float
    band: float
    window: float
    """The height that the art has, or without art a large title."""
    head: float
    """Where the title, the art and the type end, in whatever order they come."""
    text_top: float
    room: float
    bottom: float
    flavour_height: float
    titles: Sequence[str]
    title: str
    cost: _Badge | None
    cost_width: float
    kind: str
    art: str
    art_cell: str
    is_cutout: bool
    stats: list[tuple[float, list[_Badge]]]
    has_stats_on_art: bool
    rules: str
    rules_size: float
    rules_align: str
    flavour: str
    footer: str

    @property
    def has_body(self) -> bool:
        """Whether anything lies below `head`."""
        has_stats = self.stats and not self.has_stats_on_art
        return bool(has_stats or self.rules or self.flavour or self.footer)

    @property
    def is_title_short(self) -> bool:
        return max(map(len, self.titles)) < 24

    @property
    def is_title_large(self) -> bool:
        return not self.art and self.window > 0

    def title_size(self, most: float, width: float, height: float) -> float:
        """A box shrinks its text to fit more lines, but not to keep a word whole."""
        if self.is_title_short and height < 5:
            return most
        words = (word for title in self.titles for word in re.findall("[!-\u2e7f]+", title))
        return max(round(min(most, width / max(1, *map(ems, words), 1)), 1), self.least_size)


@cache
def _layout(name: str) -> Any:
    environment = Environment(
        loader=PackageLoader(__package__, "layouts"),
        autoescape=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        finalize=lambda value: f"{round(value, 2):g}" if isinstance(value, float) else value,
    )
    return environment.get_template(f"{name}.jinja").module


def write_script(layouts: Sequence[DraftLayout], look: str) -> tuple[str, list[str]]:
    """The script, and the name of each deck's Sheet."""
    titles = (text for each in layouts if each.plan.title for text in each.plan.title.values)
    common = _SharedParts(
        # Garamond's 1 looks like an I.
        serif="geist_bold" if any(re.search(r"\d", text) for text in titles) else "garamond_bold",
        small=max(0.7, *(each.least_size + 0.1 for each in layouts)),
        has_wide_cost=any(each.cost_width > BADGE_WIDTH for each in layouts),
    )
    text = _layout(look).shared(common)
    shared = {block.split()[1].rstrip(":"): block for block in re.split(r"\n\n+", text.strip())}
    blocks = block_names(*(name for name in shared if name[0].isupper()))
    values = ["tint", "label", "shown", "wide", "ink", *filter(str.islower, shared)]
    sheets, decks = [], []
    for n, layout in enumerate(layouts):
        wanted = layout.plan.tab or PurePosixPath(layout.plan.file).stem
        name = blocks.new(wanted[:1].upper() + wanted[1:], "Cards")
        # A Sheet and a Card cannot share a name. Of several decks, players see each one's.
        if len(layouts) > 1:
            sheet, card = blocks.new(f"{name}Sheet"), name
        else:
            sheet, card = name, blocks.new("Cards" if fold(name) == "deck" else "Deck")
        sheets.append(sheet)
        face = blocks.new(f"{name}Face")
        decks.append(_DeckWriter(layout, n, values, look, common).write(sheet, card, face))
    used: dict[str, str] = {}
    for name, block in reversed(shared.items()):
        uses = rf"(style: |Back: ){name}\b|\[{name}\]| {name}:\n"
        if any(re.search(uses, each) for each in (*decks, *used.values())):
            used[name] = block + "\n"
    return "\n".join([_OPENING, *decks, *reversed(used.values())]), sheets


class _DeckWriter:
    def __init__(
        self, layout: DraftLayout, number: int, taken: list[str], look: str, common: _SharedParts
    ) -> None:
        self._look, self._common = _layout(look), common
        self._layout, self._plan = layout, layout.plan
        # A game's cards lie on green felt, so the green comes last.
        first_ink = (number + self._plan.for_kit) % len(_INKS)
        self._inks = _INKS[first_ink:] + _INKS[:first_ink]
        self._values = value_names(*taken)
        # The first Text column names a card, in messages and at the table.
        first = self._plan.title or self._plan.rules
        fields = sorted(self._plan.fields, key=lambda each: each is not first)
        self._names = {each: self._column_name(each) for each in fields}
        self._lets: list[str] = []

    def write(self, sheet: str, card: str, face: str) -> str:
        columns = "".join(map(self._declaration, self._names))
        copies = f"  count: {self._count(self._plan.copies)}\n" if self._plan.copies else ""
        if self._plan.for_kit and not copies and not self._has_heading("copies"):
            # A game soon needs copies, and then a heading in the sheet is all that it takes.
            columns += "  column copies: Number = 1\n"
            copies = "  count: [copies]\n"
        shapes = re.sub(r"\n\n+", "\n", self._look.face(self._parts())).lstrip()
        return (
            f"Sheet: {sheet}\n{columns}\nCard: {card}\n  sheet: {sheet}\n"
            f"  size: {self._layout.size}\n  x_units: 20\n  y_units: auto\n{copies}"
            f"  Front: {face}\n  Back: Reverse\n    ink: {self._inks[0]}\n\n"
            f"Template: {face}\n{indent(self._tint() + ''.join(self._lets) + shapes, '  ')}"
        )

    def _has_heading(self, name: str) -> bool:
        everything = (*self._plan.fields, *self._plan.other_fields)
        return any(fold(each.title) == name for each in everything) or name in self._names.values()

    def _column_name(self, each: ImportedColumn) -> str:
        plan = self._plan
        roles = {plan.title: "name", plan.rules: "rules", plan.copies: "copies"}
        otherwise = roles.get(each, each.role) or f"value_{each.place + 1}"
        is_free = not any(fold(other.title) == otherwise for other in plan.fields)
        if plan.for_kit and each in (plan.title, plan.rules) and is_free:
            return self._values.new(otherwise)
        return self._values.new(each.title.lower(), otherwise)

    def _declaration(self, each: ImportedColumn) -> str:
        name = self._names[each]
        everything = (*self._plan.fields, *self._plan.other_fields)
        alike = [other for other in everything if fold(other.title) == fold(name)]
        source = "" if alike == [each] else f" from {string_literal(each.heading)}"
        if each is self._plan.copies and each.is_whole:
            return f"  column {name}: Number{source} = 1\n"
        return f"  column {name}: {'Number' if self._is_number(each) else 'Text'}{source}\n"

    def _is_number(self, each: ImportedColumn) -> bool:
        return each.is_number and each not in (self._plan.title, self._plan.copies)

    def _count(self, copies: ImportedColumn) -> str:
        if copies.is_whole:
            return f"[{self._names[copies]}]"
        # Cells such as `2x` and `?` are no Numbers, so each is looked up, with those to come.
        forms = {"1", *filter(copies_in, copies.values)}
        likely = {re.sub(r"\d+", str(n), form, count=1) for form in forms for n in range(21)}
        known = sorted({*likely, *copies.values}, key=lambda cell: (len(cell), cell))
        cases = {cell: str(n) for cell in known if (n := copies_in(cell)) not in (None, 1)}
        return self._lookup(copies, cases, "1").replace("\n", "\n  ")

    def _tint(self) -> str:
        """The card's own colour, one for its type, or the deck's."""
        colour, kinds = self._layout.colour, self._layout.kinds
        tint = self._inks[0]
        if colour:
            tint = self._lookup(colour, {cell: _darkened(cell) for cell in colour.values}, tint)
        elif kinds and 1 < len(names := dict.fromkeys(kinds[0].values)) <= len(_INKS):
            tint = self._lookup(kinds[0], dict(zip(names, self._inks, strict=False)), _INKS[-1])
        return f"let tint: {tint}\n"

    def _lookup(self, each: ImportedColumn, cases: Mapping[str, str], otherwise: str) -> str:
        cell = f"[{self._names[each]}]"
        tests = (
            f"if {cell} == {string_literal(key)} then {then}\n  else "
            for key, then in cases.items()
        )
        return "".join(tests) + otherwise

    def _parts(self) -> DeckParts:
        layout, plan, art = self._layout, self._plan, self._plan.art
        has_prose = layout.facts or layout.paragraphs
        head = layout.top + layout.art_height
        first_row = head + GAP + (0 if has_prose else max(0, layout.room / 2 - GAP))
        size = self._rules_size()
        is_short = not layout.facts and layout.prose_height(size) < 7 * size * 1.25
        title = self._text(plan.title) if plan.title else ""
        cost = self._cost(layout.cost) if layout.cost else None
        codes = (self._part(f, f"{_label(f)} {self._text(f)}    ") for f in layout.codes)
        return DeckParts(
            height=layout.height,
            least_size=layout.least_size,
            band=layout.band_height,
            window=layout.art_height,
            head=head,
            text_top=layout.bottom - layout.room,
            room=layout.room,
            bottom=layout.bottom,
            flavour_height=layout.flavour_height,
            titles=plan.title.values if plan.title else (),
            title=title,
            cost=cost,
            cost_width=layout.cost_width,
            kind=self._type_line(layout.kinds) if layout.kinds else "",
            art=self._art(art.field, art.prefix) if art else "",
            art_cell=f"[{self._names[art.field]}]" if art else "",
            is_cutout=bool(art and art.is_cutout),
            stats=[
                (first_row + n * (STAT_HEIGHT + GAP), [self._stat(*each) for each in row.items()])
                for n, row in enumerate(layout.stats)
            ],
            has_stats_on_art=layout.has_stats_on_art,
            rules=self._prose_text() if has_prose else "",
            rules_size=size,
            rules_align="middle" if is_short else "left",
            flavour=self._shown(layout.flavour) if layout.flavour else "",
            footer=f'"{"".join(codes)}"' if layout.codes else "",
        )

    def _art(self, each: ImportedColumn, prefix: str) -> str:
        changes = [("\\", "/")] if prefix and "\\" in "".join(each.values) else []
        path = self._replaced(each, [*changes, (prefix, "")] if prefix else [], "file")
        return path if any(map(is_address, each.values)) else f'"asset:{path}"'

    def _cost(self, each: ImportedColumn) -> _Badge:
        """A number in the corner is known for a cost, so the plain word is not printed."""
        label = "" if fold(each.title) == "cost" else _label(each)
        wide = f", wide: {self._layout.cost_width:g}" if self._common.has_wide_cost else ""
        return self._badge(each, label, wide)

    def _stat(self, each: ImportedColumn, width: float) -> _Badge:
        is_symbol = each.label and not any(map(str.isalnum, each.label))
        size = ", label_size: 1" if is_symbol else ""
        return self._badge(each, _label(each), f", wide: {width:g}{size}")

    def _badge(self, each: ImportedColumn, label: str, more: str) -> _Badge:
        arguments = f'label: "{label}", shown: "{self._text(each)}", ink: [tint]{more}'
        return _Badge(f"[{self._names[each]}]", arguments)

    def _rules_size(self) -> float:
        """One box holds all the prose, so that it shrinks together and nothing can overlap."""
        layout = self._layout
        sizes = [1.3, 1.15] if self._plan.title else [1.7, 1.5, 1.3, 1.15]
        if self._plan.for_kit:
            # These cards are first read on a screen, where they are small.
            sizes = [2.1, 1.9, 1.7, 1.5, 1.3, 1.15]
        size = next((each for each in sizes if layout.prose_height(each) <= layout.room), 1.05)
        return max(min(size, layout.size_for_longest_word), layout.least_size)

    def _prose_text(self) -> str:
        layout, rules = self._layout, self._plan.rules
        if rules and layout.paragraphs == [rules] and not layout.facts:
            return self._shown(rules)

        def labelled(each: ImportedColumn) -> str:
            # A short value stays on the line of its label.
            is_short = each.is_number or ems(each.label) + each.longest < 15
            text, space = self._text(each), "\xa0" if is_short else "  "
            is_plain = each.role == "rules" and is_usual_heading(each.title)
            if each.role == "flavour":
                return f"{{i}}{text}{{/i}}"
            if not each.label or (each is rules and is_plain and each.title[-1].isalpha()):
                return text
            return f"{{color:{self._look.muted}}}{{b}}{_label(each)}{{/b}}{{/color}}{space}{text}"

        gap, end = (string_literal(text)[1:-1] for text in (layout.paragraph_gap, layout.fact_end))
        parts = [self._part(each, labelled(each) + end) for each in layout.facts]
        before = gap.removeprefix(end) if parts else ""
        for each in layout.paragraphs:
            parts.append(self._part(each, before + labelled(each)))
            before = gap
        return f'"{"".join(parts)}"'

    def _type_line(self, kinds: list[ImportedColumn]) -> str:
        texts = [self._text(each) for each in kinds]
        either = " or ".join(f"empty([{self._names[each]}])" for each in kinds)
        both = f'if {either} then "{"".join(texts)}" else "{" · ".join(texts)}"'
        return both if len(kinds) > 1 else texts[0]

    def _text(self, each: ImportedColumn) -> str:
        """A reference to the cell as it is to print: braces as text, and tags as markers."""
        cells = "\0".join(each.values)
        changes = [*((mark, "\n") for mark in LINE_BREAKS), ("{", "{{"), *_TAGS]
        return self._replaced(each, [change for change in changes if change[0] in cells], "shown")

    def _shown(self, each: ImportedColumn) -> str:
        return self._part(each, self._text(each)) if self._is_number(each) else self._text(each)

    def _replaced(self, each: ImportedColumn, changes: list[tuple[str, str]], suffix: str) -> str:
        value = f"[{self._names[each]}]"
        for old, new in changes:
            value = f"replace({value}, {string_literal(old)}, {string_literal(new)})"
        return self._let(f"{self._names[each]}_{suffix}", value) if changes else value

    def _part(self, each: ImportedColumn, text: str) -> str:
        name = self._names[each]
        return self._let(f"{name}_part", f'if empty([{name}]) then "" else "{text}"')

    def _let(self, wanted: str, value: str) -> str:
        self._lets.append(f"let {(name := self._values.new(wanted))}: {value}\n")
        return f"[{name}]"


def _darkened(name: str) -> str:
    """Dark enough for white text. A colour's name means the hue, and not the screen's purest."""
    colour = parse_color(name) or _INKS[0]
    if not name.startswith("#"):
        colour = mix(colour, "#4a5560", 0.4)
    red, green, blue = channels(colour)
    return mix(colour, "#000000", max(0, 1 - 105 / (0.55 * red + 0.75 * green + 0.15 * blue + 1)))


def _label(each: ImportedColumn) -> str:
    """The heading, for the inside of a string that is printed."""
    return string_literal(each.label.replace("{", "{{"))[1:-1]
