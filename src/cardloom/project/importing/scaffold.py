"""A script that fits a spreadsheet: a deck for each tab, in a plain layout to build on."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import PurePosixPath
from textwrap import indent
from typing import NamedTuple

import tomlkit

from cardloom import sheets
from cardloom.deck.problems import Problem, Span, errors_among
from cardloom.deck.rows import Schema, SheetColumn
from cardloom.goblin.eval.runtime import BUILTINS
from cardloom.goblin.syntax.lexer import KEYWORDS
from cardloom.goblin.syntax.parser import RESERVED
from cardloom.project.files.reading import file_error
from cardloom.project.settings import file as settings

_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,8})([.,][0-9]{1,2})?")
_COPIES = re.compile(r"(card_|number_of_|num_)?(count|copies|qty|quantity)|anzahl|quantite")
_TITLE = re.compile(r"name|title|^(card|nom|nombre|titel|titre)$")
_RULES = re.compile(r"rule|effect|abilit|text|descr")
_NOT_PRINTED = re.compile(r"notes?|comments?|status|todo|art|image|picture")
_PARAMETERS = ("ink", "heading", "line", "label", "shown")
_MAX_FACTS = 6
_MAX_FACT_LENGTH = 40
_COLOURS = ("#1f5a43", "#1b4b7a", "#93321f", "#5b3a7a", "#7a5a12")

_OPENING = """\
# A first draft, to change as you like. Then run: cardloom build
"""
_DECK = """
Sheet: {sheet}
{columns}
Card: {card}
  sheet: {sheet}
  size: poker
  x_units: 20               # the card is 20 units across, so 28 down
  y_units: auto
{copies}  Front: {face}
  Back: {back}
    ink: {ink}

Template: {face}
  {frame}:
    ink: {ink}
    heading: "{title}"
"""
_RULES_BOX = """\
  TextBox: "Rules"
    x: 2
    y: {top:g}
    width: 16
    height: {height:g}
    size: 1.4
    overflow: shrink
    text: [{name}]
"""
_FACT = """\
{fact}:
  line: {line}
  label: "{label}"
  shown: "[{name}]"
"""
_SHARED = """
Template: {frame}
  param ink: Color
  param heading: Text
  Rectangle:
    x: 0
    y: 0
    width: full
    height: 4.6
    color: [ink]
  Text: "Title"
    x: half
    y: 2.7
    pivot: center
    size: 2
    max_width: 17           # a long name shrinks to fit
    font: garamond_bold
    color: white
    text: [heading]

Template: {back}
  param ink: Color
  Rectangle:
    x: 2
    y: 2
    width: 16
    height: 24
    radius: 0.8
    color: none
    stroke: [ink]
    stroke_width: 0.4
  Polygon:
    x: half
    y: half
    size: 8
    sides: 8
    inner: 0.6
    pivot: center
    color: [ink]
"""
_FACT_TEMPLATE = """
Template: {fact}
  param line: Number
  param label: Text
  param shown: Text
  Text:
    x: 2
    y: 4.2 + [line] * 1.5
    size: 1.05
    max_width: 16
    text: "{{color:#666666}}[label]{{/color}}  {{b}}[shown]{{/b}}"
"""


class _Field(NamedTuple):
    name: str
    heading: str
    cells: Sequence[str]

    @property
    def is_number(self) -> bool:
        return any(self.cells) and all(map(_NUMBER.fullmatch, filter(None, self.cells)))

    @property
    def longest(self) -> int:
        return max(map(len, self.cells))


def first_draft(data: bytes, file: str) -> tuple[dict[str, bytes], list[Problem]]:
    """The files of a project, the spreadsheet untouched among them. Raises ProblemError."""
    problems: list[Problem] = []
    all_tabs: Sequence[str | None] = sheets.tab_names(data, file) or [None]
    tabs = {tab: fields for tab in all_tabs if (fields := _fields(data, file, tab, problems))}
    if not tabs:
        fix = "put a heading such as `name` over each column, and a card in each row"
        raise file_error(file, "there are no cards in it", fix, "F005")
    taken = {name.casefold() for name in (*KEYWORDS, *RESERVED)}
    names = {tab: _new_name(tab or PurePosixPath(file).stem, taken) for tab in tabs}
    shared = {part: _new_name(part.title(), taken) for part in ("frame", "fact")}
    shared["back"] = _new_name("Reverse", taken)
    script = _OPENING
    for n, (tab, fields) in enumerate(tabs.items()):
        name, ink = names[tab], _COLOURS[n % len(_COLOURS)]
        card, face = (_new_name(name + part, taken) for part in ("Deck", "Face"))
        script += "".join(_deck(fields, sheet=name, card=card, face=face, ink=ink, **shared))
    uses_facts = f"  {shared['fact']}:\n" in script
    script += (_SHARED + _FACT_TEMPLATE * uses_facts).format(**shared)
    files = {file: data, "deck.goblin": script.encode()}
    # A file or a tab with the sheet's own name is found with no setting.
    places = {
        name: {"file": file, "tab": tab} if tab else {"file": file}
        for tab, name in names.items()
        if not sheets.same_name(name, tab or PurePosixPath(file).stem)
    }
    if places:
        chosen = {"version": settings.VERSION, "sheets": places}
        files[settings.FILE_NAME] = tomlkit.dumps(chosen).encode()
    return files, problems


def _fields(data: bytes, file: str, tab: str | None, problems: list[Problem]) -> list[_Field]:
    """The columns that a script can name; none if there are no rows."""
    # Asked for a column that no sheet has, the reader takes the fullest row for the header.
    schema = Schema(tab or file, (SheetColumn("\0", "text"),))
    headings: dict[str, str] = {}
    for heading in sheets.read_sheet(data, file, schema, tab)[0].spare_columns:
        name = sheets.as_name(heading).lower()
        # Headings match whatever their underscores, so one at the end avoids a taken word.
        name += "_" * (name in KEYWORDS or name in BUILTINS or name in _PARAMETERS)
        if name[:1].isalpha() and not any(sheets.same_name(name, each) for each in headings):
            headings[name] = heading
        else:
            message = f"the column `{heading[:40]}` is left out of the script"
            fix = "give it a heading of its own that starts with a letter from A to Z"
            problems.append(Problem("S004", message, fix, Span(file)))
    columns = tuple(SheetColumn(name, "text") for name in headings)
    sheet, found = sheets.read_sheet(data, file, Schema(schema.name, columns), tab)
    problems += errors_among(found)
    rows = [row.cells for row in sheet.rows if any(row.cells.values())]
    fields = [_Field(name, headings[name], [r[name].strip() for r in rows]) for name in headings]
    return fields if rows else []


def _new_name(wanted: str, taken: set[str]) -> str:
    stem = sheets.as_name(wanted)
    stem = stem[0].upper() + stem[1:] if stem[:1].isalpha() else "Cards"
    names = (f"{stem}{n}" if n > 1 else stem for n in count(1))
    name = next(name for name in names if name.casefold() not in taken)
    taken.add(name.casefold())
    return name


def _deck(fields: Sequence[_Field], **names: str) -> Iterator[str]:
    copies = next((f for f in fields if f.is_number and _COPIES.fullmatch(f.name)), None)
    shown = [
        f for f in fields if f != copies and any(f.cells) and not _NOT_PRINTED.fullmatch(f.name)
    ]
    texts = [field for field in shown if not field.is_number]
    title = min(texts, key=lambda field: not _TITLE.search(field.name), default=fields[0])
    prose = [
        f for f in texts if f != title and (_RULES.search(f.name) or f.longest > _MAX_FACT_LENGTH)
    ]
    rules = max(prose, key=lambda f: ("flavo" not in f.name, f.longest), default=None)
    facts = [f for f in shown if f not in (title, rules) and f.longest <= _MAX_FACT_LENGTH]
    del facts[_MAX_FACTS:]
    yield _DECK.format(
        columns="".join(
            f"  column {f.name}: {'Number' if f.is_number else 'Text'}{' = 1' * (f == copies)}\n"
            for f in fields
        ),
        copies=f"  count: [{copies.name}]\n" if copies else "",
        title=f"[{title.name}]",
        **names,
    )
    for line, field in enumerate(facts, 1):
        label = " ".join(re.sub(r'["\\\[{]', " ", field.heading).split())
        call = _FACT.format(fact=names["fact"], line=line, label=label, name=field.name)
        if not all(field.cells):
            call = f"If: not empty([{field.name}])\n{indent(call, '  ')}"
        yield indent(call, "  ")
    if rules:
        top = 6.5 + 1.5 * len(facts)
        yield _RULES_BOX.format(top=top, height=26 - top, name=rules.name)
