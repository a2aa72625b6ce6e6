"""Findings as one web page that needs nothing else."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import Final, NamedTuple

from jinja2 import Environment, StrictUndefined, Template

from cardloom.catalog import Entry
from cardloom.deck.problems import counted
from cardloom.images.symbols import CardSymbols
from cardloom.playtest import messages
from cardloom.playtest.charts import charts_of
from cardloom.playtest.estimates import Json
from cardloom.playtest.tuning.tables import summary_line, table_of

_MAX_BARS: Final = 28
_MAX_FEATURED: Final = 6


class ChartAxis(NamedTuple):
    low: float
    high: float
    ticks: Sequence[float]

    def place(self, value: float) -> str:
        """As a CSS percentage from the left edge."""
        return f"{100 * (value - self.low) / (self.high - self.low):.2f}%"


class Bar(NamedTuple):
    first: int
    last: int
    games: int


def _template(name: str) -> Template:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    folder = files("cardloom.playtest")
    style = (folder / "report.css").read_text("utf-8")
    environment.globals.update(messages=messages, counted=counted, style=style)
    return environment.from_string((folder / name).read_text("utf-8"))


def tuning_page(found: Json) -> str:
    """Of a sweep, a matrix of decks or a balancing."""
    parts = {"charts": charts_of(found), "table": table_of(found), "summary": summary_line(found)}
    return _template("tuning/report.html").render(found=found, **parts)


def report_page(found: Json, entry: Entry) -> str:
    cards = found["cards"]
    return _template("report.html").render(
        found=found,
        charts=charts_of(found),
        pictures=CardSymbols(entry, [card["key"] for card in cards]),
        featured=messages.judged_cards(found)[:_MAX_FEATURED],
        effects=_symmetric_axis(card["effect"] for card in cards if card["effect"]),
        shares=ChartAxis(0, 1, (0, 0.25, 0.5, 0.75, 1)),
        bars=_histogram(found["length"]),
    )


def _symmetric_axis(estimates: Iterable[Json]) -> ChartAxis:
    furthest = max((max(-each["low"], each["high"]) for each in estimates), default=0)
    step = next(each / 100 for each in (1, 2, 5, 10, 20, 50) if 3 * each >= 100 * furthest)
    steps = max(math.ceil(furthest / step), 1)
    return ChartAxis(-steps * step, steps * step, [n * step for n in range(-steps, steps + 1)])


def _histogram(length: Json) -> list[Bar]:
    least, span = length["least"], length["most"] - length["least"] + 1
    width = math.ceil(span / _MAX_BARS)
    counts: Counter[int] = Counter()
    for moves, games in length["games"].items():
        counts[(int(moves) - least) // width] += games
    starts = range(least, least + span, width)
    return [Bar(first, first + width - 1, counts[n]) for n, first in enumerate(starts)]
