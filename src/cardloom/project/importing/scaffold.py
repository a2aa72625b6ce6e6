"""A first script for the decks that were found in a spreadsheet."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from itertools import count
from textwrap import indent

from cardloom.deck.colors import channels, mix, parse_color
from cardloom.goblin.eval.runtime import BUILTINS
from cardloom.goblin.eval.values import TYPES
from cardloom.goblin.syntax.lexer import KEYWORDS
from cardloom.goblin.syntax.parser import RESERVED
from cardloom.project.importing.fields import ImportedColumn, copies_in
from cardloom.project.importing.layout import (
    GAP,
    LINE_BREAKS,
    PADDING,
    STAT_HEIGHT,
    WIDTH,
    DraftLayout,
    ems,
)
from cardloom.project.importing.vocabulary import is_usual_heading
from cardloom.project.sources.art import is_address
from cardloom.sheets.names import as_name, fold

_INKS = ("#1f5a43", "#1b4b7a", "#93321f", "#5b3a7a", "#7a5a12", "#1d6470", "#8a2b55", "#444c56")
_TAGS = [(f"<{end}{tag}>", f"{{{end}{tag}}}") for tag in "bius" for end in ("", "/")]


class _Namespace:
    """Hands out names that differ from each other, and from the language's, even as headings."""

    def __init__(self, *taken: str) -> None:
        self._taken = set(map(fold, (*KEYWORDS, *taken)))

    def new(self, wanted: str, otherwise: str = "value") -> str:
        stem = name if (name := as_name(wanted))[:1].isalpha() else otherwise
        names = (f"{stem}_{n}" if n > 1 else stem for n in count(1))
        name = next(name for name in names if fold(name) not in self._taken)
        self._taken.add(fold(name))
        return name


def write_script(layouts: Sequence[DraftLayout], stem: str) -> tuple[str, list[str]]:
    """The script, and the name of each deck's Sheet. `stem` names a table that is in no tab."""
    parts = files(__package__).joinpath("parts.goblin").read_text(encoding="utf-8")
    titles = (text for each in layouts if each.plan.title for text in each.plan.title.values)
    if any(re.search(r"\d", text) for text in titles):
        # Garamond's 1 looks like an I.
        parts = parts.replace("garamond_bold", "geist_bold").replace("else 2\n", "else 1.6\n")
    opening, *templates = re.split(r"(?m)^(?=Template: )", parts)
    shared = {template.split()[1]: template for template in templates}
    blocks = _Namespace(*RESERVED, *shared, *TYPES, "Row", "Group", "Polygon", "If", "Else")
    parameters = re.findall(r"(?:param|let) (\w+)", parts)
    sheets, decks = [], ""
    for n, layout in enumerate(layouts):
        wanted = layout.plan.tab or stem
        sheets.append(name := blocks.new(wanted[:1].upper() + wanted[1:], "Cards"))
        card, face = (blocks.new(name + part, part) for part in ("Deck", "Face"))
        decks += _DeckWriter(layout, n, parameters).write(name, card, face) + "\n"
    used = (text for name, text in shared.items() if re.search(rf" {name}:?\n", decks))
    return "".join([opening, decks, *used]).rstrip() + "\n", sheets


class _DeckWriter:
    def __init__(self, layout: DraftLayout, number: int, parameters: list[str]) -> None:
        self._layout, self._plan = layout, layout.plan
        # A game's cards lie on green felt, so the green comes last.
        first_ink = (number + self._plan.for_kit) % len(_INKS)
        self._inks = _INKS[first_ink:] + _INKS[:first_ink]
        self._values = _Namespace(*BUILTINS, *parameters, "tint")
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
        shapes = "".join(self._shapes())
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
        source = "" if alike == [each] else f" from {_string(each.heading)}"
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
        tests = (f"if {cell} == {_string(key)} then {then}\n  else " for key, then in cases.items())
        return "".join(tests) + otherwise

    def _shapes(self) -> Iterator[str]:
        layout, plan, cost = self._layout, self._plan, self._layout.cost
        has_prose = layout.facts or layout.paragraphs
        is_bare = not (has_prose or layout.stats or plan.art or layout.kinds or cost)
        band = 12 if is_bare else layout.band_height
        yield _call("Frame", tall=band, ink="[tint]")
        if plan.title:
            wide = f"if empty([{self._names[cost]}]) then {WIDTH} else 13.2" if cost else WIDTH
            yield _call("Title", wide=wide, tall=band - 1.2, words=self._text(plan.title))
        if cost:
            yield _call("Group", x=15.1, y=1.05) + indent(self._stat(cost, 3.4), "  ")
        if layout.kinds:
            yield _call("TypeLine", top=band, ink="[tint]", words=self._type_line(layout.kinds))
        top = layout.top
        if plan.art:
            yield self._art(plan.art.field, plan.art.prefix, top, layout.art_height - GAP)
        top += layout.art_height + (0 if has_prose else layout.room / 2)
        for row in layout.stats:
            stats = "".join(self._stat(each, width) for each, width in row.items())
            yield _call("Row", x="half", y=top, pivot="top_center", gap=GAP) + indent(stats, "  ")
            top += STAT_HEIGHT + GAP
        if has_prose:
            yield from self._prose(top)
        if flavour := layout.flavour:
            tall = layout.flavour_height - GAP
            yield _call("Flavour", top=layout.bottom + GAP, tall=tall, words=self._shown(flavour))
        if layout.codes:
            parts = (self._part(f, f"{_label(f)} {self._text(f)}    ") for f in layout.codes)
            yield _call("Footer", words=f'"{"".join(parts)}"')

    def _art(self, each: ImportedColumn, prefix: str, top: float, tall: float) -> str:
        changes = [("\\", "/")] if prefix and "\\" in "".join(each.values) else []
        path = self._replaced(each, [*changes, (prefix, "")] if prefix else [], "file")
        src = path if any(map(is_address, each.values)) else f'"asset:{path}"'
        image = _call('Image: "Art"', x=1.5, y=top, width=WIDTH, height=tall, src=src)
        return f"If: not empty([{self._names[each]}])\n{indent(image, '  ')}"

    def _stat(self, each: ImportedColumn, width: float) -> str:
        label, shown = f'"{_label(each)}"', f'"{self._text(each)}"'
        size = 0.7 if any(map(str.isalnum, each.label)) else 1
        call = _call("Stat", label=label, label_size=size, shown=shown, wide=width, ink="[tint]")
        return f"If: not empty([{self._names[each]}])\n{indent(call, '  ')}"

    def _prose(self, top: float) -> Iterator[str]:
        """One box holds it all, so that it shrinks together and nothing can overlap."""
        layout = self._layout
        sizes = [1.3, 1.15] if self._plan.title else [1.7, 1.5, 1.3, 1.15]
        if self._plan.for_kit:
            # These cards are first read on a screen, where they are small.
            sizes = [2.1, 1.9, 1.7, 1.5, 1.3, 1.15]
        size = next((each for each in sizes if layout.prose_height(each) <= layout.room), 1.05)
        size = max(min(size, layout.size_for_longest_word), layout.least_size)
        is_short = not layout.facts and layout.prose_height(size) < 7 * size * 1.25
        yield _call("Panel", top=top, tall=layout.room, ink="[tint]")
        yield _call(
            'TextBox: "Rules"',
            x=1.5 + PADDING,
            y=top + PADDING,
            width=WIDTH - 2 * PADDING,
            height=layout.room - 2 * PADDING,
            size=size,
            line_height=1.25,
            align="middle" if is_short else "left",
            valign="middle",
            overflow="shrink",
            min_size=layout.least_size,
            text=self._prose_text(),
        )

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
            return f"{{color:#5c6470}}{{b}}{_label(each)}{{/b}}{{/color}}{space}{text}"

        gap, end = (_string(text)[1:-1] for text in (layout.paragraph_gap, layout.fact_end))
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
            value = f"replace({value}, {_string(old)}, {_string(new)})"
        return self._let(f"{self._names[each]}_{suffix}", value) if changes else value

    def _part(self, each: ImportedColumn, text: str) -> str:
        name = self._names[each]
        return self._let(f"{name}_part", f'if empty([{name}]) then "" else "{text}"')

    def _let(self, wanted: str, value: str) -> str:
        self._lets.append(f"let {(name := self._values.new(wanted))}: {value}\n")
        return f"[{name}]"


def _call(head: str, **arguments: str | float) -> str:
    texts = {k: v if isinstance(v, str) else f"{round(v, 2):g}" for k, v in arguments.items()}
    lines = "".join(f"  {name}: {text}\n" for name, text in texts.items())
    return f"{head}{'' if ':' in head else ':'}\n{lines}"


def _darkened(name: str) -> str:
    """Dark enough for white text."""
    colour = parse_color(name) or _INKS[0]
    red, green, blue = channels(colour)
    return mix(colour, "#000000", max(0, 1 - 105 / (0.55 * red + 0.75 * green + 0.15 * blue + 1)))


def _string(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace("[", "[[").replace("\n", "\\n")
    return '"' + re.sub(r'(^|(?<=[\s(]))"', "“", escaped).replace('"', "”") + '"'


def _label(each: ImportedColumn) -> str:
    """The heading, for the inside of a string that is printed."""
    return _string(each.label.replace("{", "{{"))[1:-1]
