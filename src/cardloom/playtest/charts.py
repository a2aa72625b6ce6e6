"""Findings as SVG pictures, for reports and the studio. They need no style sheet.

Places across are percentages, so that a picture fits any width and its text keeps its size.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from markupsafe import Markup

from cardloom.playtest.estimates import Json
from cardloom.playtest.messages import points, points_range

_COLORS: Final = {"strong": "#e0601f", "weak": "#1f8fd6", None: "#85889a"}
_CURVE_COLOR: Final = "#7673f0"
_HEIGHT, _TOP, _BOTTOM = 300, 22, 46
_LEFT, _RIGHT = 11, 97
_MAX_LABELS: Final = 6
_MAX_TICKS: Final = 10
_ROW: Final = 46


class Chart(NamedTuple):
    title: str
    caption: str
    svg: Markup


class _ChartPoint(NamedTuple):
    x: float
    estimate: Json
    flag: str | None
    name: str
    is_labelled: bool = False


def charts_of(found: Json) -> list[Chart]:
    draw = {
        "cardloom-playtest": _cost_charts,
        "cardloom-sweep": _sweep_charts,
        "cardloom-decks": _deck_charts,
        "cardloom-balance": _edit_charts,
    }
    return list(draw[found["format"]](found))


def _cost_charts(found: Json) -> Iterator[Chart]:
    curve = found["study"] and found["study"]["curve"]
    way = "choice" if curve else "draw"
    cards = [c for c in found["cards"] if c["measured_by"] == way and c["cost"] is not None]
    by_cost: defaultdict[float, list[Json]] = defaultdict(list)
    for card in sorted(cards, key=lambda card: card["effect"]["value"]):
        by_cost[card["cost"]] += [card] if card["remark"] not in ("bought", "starting") else []
    if sum(map(bool, by_cost.values())) < 2:
        return
    costs = sorted(by_cost)
    room = min(b - a for a, b in pairwise(costs))
    labelled = [c for c in cards if c["flag"] or c["remark"] == "needed"][:_MAX_LABELS]
    marks = [
        _ChartPoint(x, card["effect"], card["flag"], card["name"], card in labelled)
        for cost, alike in by_cost.items()
        for index, card in enumerate(alike)
        for x in [cost + room * 0.7 * ((index + 0.5) / len(alike) - 0.5)]
    ]
    ends = costs[0] - room / 2, costs[-1] + room / 2
    line = [(x, curve["at_no_cost"] + curve["slope"] * x) for x in ends] if curve else []
    caption = (
        "Points of win chance from taking one. The line is what a cost buys in this game."
        if curve
        else "Points of win chance from drawing it. Its cost is paid in play, so 0 is fair."
    )
    ticks = [(cost, f"{cost:g}") for cost in costs]
    yield Chart("Effect by cost", caption, _plot(marks, line, ends, ticks, "cost"))


def _sweep_charts(found: Json) -> Iterator[Chart]:
    rows, subject = list(enumerate(found["values"])), found["subject"]
    ends, ticks = (-0.5, len(rows) - 0.5), [(x, row["value"]) for x, row in rows]
    if found["card"]:
        title, mark = f"{found['card']['name']} against a fair card", 0.0
        caption = "Points of win chance above or below fair. At 0 it is fair."
        marks = [_ChartPoint(x, c["gap"], c["flag"], "") for x, row in rows if (c := row["card"])]
    else:
        title, caption = "Wins of seat 1", "In percent, with 95% intervals."
        marks = [_ChartPoint(x, row["seats"][0], None, "") for x, row in rows]
        mark = 1 / max(len(rows[0][1]["seats"]), 2) if rows else 0
    if marks:
        line = [(each.x, each.estimate["value"]) for each in marks]
        yield Chart(title, caption, _plot(marks, line, ends, ticks, subject, mark))


def _plot(
    marks: Sequence[_ChartPoint],
    line: Sequence[tuple[float, float]],
    ends: tuple[float, float],
    ticks: Sequence[tuple[float, str]],
    axis: str,
    level: float = 0,
) -> Markup:
    """`level` is the height that counts as fair."""
    values = [
        level,
        *(y for _, y in line),
        *(m.estimate[e] for m in marks for e in ("low", "high")),
    ]
    step = next((s for s in (0.01, 0.02, 0.05, 0.1, 0.2) if max(values) - min(values) < 6 * s), 0.5)
    low, high = math.floor(min(values) / step), math.floor(max(values) / step) + 1

    def x(value: float) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * (value - ends[0]) / (ends[1] - ends[0]):.2f}%"

    def y(value: float) -> float:
        return round(_TOP + (_HEIGHT - _TOP - _BOTTOM) * (high - value / step) / (high - low), 1)

    parts = []
    for height in (step * n for n in range(low, high + 1)):
        label = f"{100 * height:{'' if level or not height else '+'}.0f}"
        parts.append(_line(x(ends[0]), y(height), x(ends[1]), y(height), opacity=0.1))
        parts.append(_text(label, x(ends[0]), y(height) + 4, "end", dx=-6, opacity=0.65))
    parts.append(_line(x(ends[0]), y(level), x(ends[1]), y(level), opacity=0.45))
    for place, label in ticks[:: math.ceil(len(ticks) / _MAX_TICKS)]:
        parts.append(_text(_shortened(label, 8), x(place), _HEIGHT - _BOTTOM + 19))
    parts.append(_text(axis, x(sum(ends) / 2), _HEIGHT - 6, opacity=0.65))
    for (x1, y1), (x2, y2) in pairwise(line):
        parts.append(_line(x(x1), y(y1), x(x2), y(y2), stroke=_CURVE_COLOR, stroke_width=2))
    heights: list[tuple[float, float]] = []
    for mark in marks:
        estimate, color, across = mark.estimate, _COLORS[mark.flag], x(mark.x)
        bar = {"stroke": color, "stroke_width": 5, "stroke_linecap": "round", "opacity": 0.3}
        parts.append(_line(across, y(estimate["low"]), across, y(estimate["high"]), **bar))
        words = f"{mark.name} {points(estimate['value'])} ({points_range(estimate)})".strip()
        dot = {"cx": across, "cy": y(estimate["value"]), "r": 5, "fill": color}
        parts.append(_element("circle", _element("title", words), **dot))
        if mark.is_labelled:
            share = (mark.x - ends[0]) / (ends[1] - ends[0])
            top = y(estimate["value"]) + 4
            while any(abs(top - t) < 13 and abs(share - s) < 0.35 for s, t in heights):
                top += 13
            heights.append((share, top))
            anchor, dx = ("end", -9) if share > 0.65 else ("start", 9)
            look = {"dx": dx, "font_weight": 600, "fill": color}
            parts.append(_text(_shortened(mark.name, 18), across, top, anchor, **look))
    return _picture(parts, _HEIGHT, f"A chart by {axis}")


def _deck_charts(found: Json) -> Iterator[Chart]:
    decks, parts = found["decks"], []
    left = 30 if len(decks) < 7 else 22
    width, is_roomy = (100 - left) / len(decks), len(decks) <= 4
    for row, deck in enumerate(decks):
        top, middle = 26 + row * _ROW, f"{left + (row + 0.5) * width:.2f}%"
        name = deck["name"] if is_roomy else f"{row + 1}. {deck['name']}"
        parts.append(
            _text(_shortened(name, left // 2 - 2), "0", top + 27, "start", font_weight=600)
        )
        heading = _shortened(deck["name"], 32 // len(decks)) if is_roomy else str(row + 1)
        parts.append(_text(heading, middle, 16, opacity=0.65))
        for column, cell in enumerate(deck["against"]):
            lead = cell["value"] - 0.5 if cell else 0
            color = _COLORS[("strong" if lead > 0 else "weak") if cell else None]
            start, centre = left + column * width, f"{left + (column + 0.5) * width:.2f}%"
            box = {"x": f"{start + 0.3:.2f}%", "y": top, "width": f"{width - 0.6:.2f}%", "rx": 5}
            tint = {"fill": color, "opacity": round(0.08 + min(abs(lead), 0.35) * 1.5, 2)}
            parts.append(_element("rect", "", height=_ROW - 3, **box, **tint))
            if cell:
                look = {"font_size": 15 if len(decks) < 9 else 10}
                look["font_weight"] = 700 if cell["flag"] else 400
                parts.append(_text(f"{100 * cell['value']:.0f}", centre, top + 20, **look))
                span = f"{100 * cell['low']:.0f}–{100 * cell['high']:.0f}" if len(decks) < 9 else ""
                parts.append(_text(span, centre, top + 35, font_size=10.5, opacity=0.75))
    caption = "The percent of games that each row's deck wins, with 95% intervals."
    yield Chart("Deck against deck", caption, _picture(parts, 26 + len(decks) * _ROW, caption))


def _edit_charts(found: Json) -> Iterator[Chart]:
    edits = list({edit["key"]: edit for edit in found["edits"] if edit["gap_after"]}.values())
    gaps = [edit[when] for edit in edits for when in ("gap_before", "gap_after")]
    if not gaps:
        return
    low, high = min(0, *(gap["low"] for gap in gaps)), max(0, *(gap["high"] for gap in gaps))

    def x(value: float) -> str:
        return f"{8 + 84 * (value - low) / (high - low or 1):.2f}%"

    height = 24 + len(edits) * 66
    parts = [_text("fair", x(0), 12, opacity=0.65)]
    for row, edit in enumerate(edits):
        top = 32 + row * 66
        parts.append(_text(_shortened(edit["name"], 30), "0", top, "start", font_weight=600))
        parts.append(_line(x(0), top + 6, x(0), top + 46, opacity=0.45))
        before = edit["gap_before"], _COLORS[edit["flag"]], top + 16
        for gap, color, down in (before, (edit["gap_after"], _CURVE_COLOR, top + 35)):
            bar = {"stroke": color, "stroke_width": 7, "stroke_linecap": "round", "opacity": 0.3}
            parts.append(_line(x(gap["low"]), down, x(gap["high"]), down, **bar))
            parts.append(_element("circle", "", cx=x(gap["value"]), cy=down, r=5, fill=color))
            label = f"{100 * gap['value']:+.0f}"
            parts.append(_text(label, x(gap["high"]), down + 4, "start", dx=7, fill=color))
    caption = "Points of win chance from fair: above as it was, and below with the edit."
    yield Chart("Before and after", caption, _picture(parts, height, caption))


def _picture(parts: Sequence[Markup], height: int, label: str) -> Markup:
    look = {"fill": "currentColor", "font_size": 12.5, "role": "img", "aria_label": label}
    return _element("svg", Markup().join(parts), width="100%", height=height, **look)


def _line(x1: str, y1: float, x2: str, y2: float, **look: object) -> Markup:
    return _element("line", "", x1=x1, y1=y1, x2=x2, y2=y2, **{"stroke": "currentColor", **look})


def _text(text: str, x: str, y: float, anchor: str = "middle", /, **look: object) -> Markup:
    return _element("text", text, x=x, y=y, text_anchor=anchor, **look)


def _element(tag: str, content: str, /, **attributes: object) -> Markup:
    pairs = (Markup(' {}="{}"').format(k.replace("_", "-"), v) for k, v in attributes.items())
    return Markup("<{0}{1}>{2}</{0}>").format(tag, Markup().join(pairs), content)


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
