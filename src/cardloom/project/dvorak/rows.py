"""Finished Dvorak cards as the rows that a layout reads."""

from __future__ import annotations

from functools import partial

from cardloom.deck.problems import Problem, Span
from cardloom.deck.runs import Run
from cardloom.dvorak import DvorakCard, DvorakDeck
from cardloom.dvorak.attributes import MARKUP, PICTURES
from cardloom.project.dvorak.pictures import DddPictures
from cardloom.project.dvorak.rich_text import as_markers, read_html

_GLAZED = ("bar-background", "picture-background", "text-background")


def column_of(attribute: str) -> str:
    return attribute.removeprefix("x-").replace("-", "_")


class Rows:
    def __init__(self, deck: DvorakDeck, pictures: DddPictures) -> None:
        self.problems: list[Problem] = []
        self._deck = deck
        self._pictures = pictures

    def cells(self, card: DvorakCard) -> dict[str, str]:
        values = dict(card.attributes)
        values |= {"tag": card.tag, "count": str(card.count), "plays-as": card.plays_as}
        for name in MARKUP:
            values[name] = as_markers(self.runs(values[name], card.place(name)))
        names = {"category": card.category, "family": card.family}
        for name, html in names.items():
            values[name] = as_markers(self.runs(html, card.place("parent")))
        values["deck-name"] = as_markers([Run("text", self._deck.title)])
        for name in PICTURES:
            asset = self._pictures.name_of(values[name], card.place(name), decode=name != "picture")
            values[name] = asset and f"asset:{asset}"
        for part in _GLAZED:
            values[f"{part}-opacity"] = "1"
            glaze = card.see_through.get(f"{part}-colour")
            if glaze and values["card-background-picture"]:
                values[f"{part}-colour"] = glaze[:7]
                values[f"{part}-opacity"] = f"{int(glaze[7:], 16) / 255:.3g}"
        # Where `x-name` and `name` would share a column, the built-in comes last and wins.
        in_order = sorted(values, key=lambda name: not name.startswith("x-"))
        return {column_of(name): values[name] for name in in_order}

    def runs(self, html: str, span: Span) -> list[Run]:
        runs, lost = read_html(html, partial(self._pictures.name_of, span=span))
        if lost:
            message = f"only the words of {', '.join(f'`<{tag}>`' for tag in lost)} are kept"
            fix = "use simpler HTML, or print with `ddd2html`"
            self.problems.append(Problem("F009", message, fix, span))
        return runs
