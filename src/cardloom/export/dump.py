"""Decks and problems as JSON values."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from cardloom.deck.cards import Card, Deck
from cardloom.deck.problems import Problem
from cardloom.deck.properties import properties
from cardloom.deck.runs import Inline, Run, Style
from cardloom.deck.shapes import Container, Face, Lettering, Miniature, Shape, TextBox
from cardloom.typeset.flow import flowed, has_obstacle
from cardloom.typeset.pieces import Materials
from cardloom.typeset.shapes.text import text_block

VERSION = 1

Json = dict[str, Any]

_RUN_KEYS = {"text": "text", "icon": "code", "asset": "name"}


def dump_problems(problems: Iterable[Problem]) -> Json:
    return {"version": VERSION, "problems": [_problem(problem) for problem in problems]}


def dump(decks: Iterable[Deck], problems: Iterable[Problem], materials: Materials) -> Json:
    return dump_problems(problems) | {"decks": [_deck(deck, materials) for deck in decks]}


def _problem(problem: Problem) -> Json:
    span, cell = problem.span, problem.cell
    parts: Json = {"fix": problem.fix, "deck": problem.deck, "deck_card": problem.deck_card}
    if span:
        parts |= {"file": span.file, "line": span.line, "line_column": span.column}
    if cell:
        parts |= {"data_file": cell.file, "sheet": cell.sheet, "column": cell.column}
        parts |= {"row": cell.row, "source_row": cell.source_row}
    if problem.cards > 1:
        parts["cards"] = problem.cards
    known = {key: value for key, value in parts.items() if value}
    return {"code": problem.code, "severity": problem.severity, "message": problem.message} | known


def _deck(deck: Deck, materials: Materials) -> Json:
    cards = [_card(card, materials) for card in deck.cards]
    cut = {"cut": {"kind": deck.cut.kind, "path": deck.cut.path}} if deck.cut else {}
    return {"name": deck.name, "sheet": deck.sheet, **deck.grid._asdict(), **cut, "cards": cards}


def _card(card: Card, materials: Materials) -> Json:
    return {
        "name": card.name,
        "key": card.key,
        "row": card.row,
        "source_row": card.place.source_row,
        "copy": card.copy,
        "deck_card": card.deck_card,
        "project_card": card.project_card,
        "loop": dict(card.loop),
        "data": dict(card.data),
        "error": list(card.error) or None,
        "front": _face(card.front, materials),
        "back": _face(card.back, materials),
    }


def _face(face: Face, materials: Materials) -> list[Json]:
    if any(map(has_obstacle, face)):
        face = flowed(face, materials)
    return [_shape(shape, materials) for shape in face]


def _shape(shape: Shape, materials: Materials) -> Json:
    dumped: Json = {"kind": shape.kind}
    kind: type = type(shape)
    for name, declared in properties(kind).items():
        value = getattr(shape, name)
        if not declared.extension or value != declared.default:
            dumped[name] = "auto" if value is None and declared.may_be_auto else value
    if isinstance(shape, Lettering):
        dumped["runs"] = [_run(run) for run in shape.runs]
    if isinstance(shape, TextBox):
        block = text_block(shape, materials)
        flags = {"clipped": block.clipped, "shrunk": block.shrunk}
        dumped["layout"] = {"size": block.size, **flags, "lines": list(block.lines)}
    if isinstance(shape, Miniature):
        dumped["children"] = _face(shape.children, materials)
    elif isinstance(shape, Container):
        dumped["children"] = [_shape(child, materials) for child in shape.children]
    return dumped


def _run(run: Run) -> Json:
    defaults = Style._field_defaults
    styles = {key: value for key, value in run.style._asdict().items() if value != defaults[key]}
    if run.inline != Inline():
        styles["inline"] = {key: getattr(run.inline, key) for key in ("size", "dx", "dy")}
    return {"kind": run.kind, _RUN_KEYS[run.kind]: run.value, "color": None} | styles
