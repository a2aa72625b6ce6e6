"""How cards are put on paper. Lengths are mm."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Final, Literal, get_args

Backs = Literal["duplex", "separate", "fold", "none"]
Flip = Literal["long", "short"]
GuideStyle = Literal["dotted", "off", "red", "bold"]

BACKS: Final[tuple[Backs, ...]] = get_args(Backs)
FLIPS: Final[tuple[Flip, ...]] = get_args(Flip)
GUIDE_STYLES: Final[tuple[GuideStyle, ...]] = get_args(GuideStyle)

MM_PER_INCH: Final = 25.4
PAPERS: Final = {
    "a4": (210.0, 297.0),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "a3": (297.0, 420.0),
}
CARD_PAPER: Final = "card"
"""The paper that gives each face a page of its own size."""
SHORTEST_SIDE: Final = 20.0
LONGEST_SIDE: Final = 200 * MM_PER_INCH  # The most that PDF readers accept.
MAX_BLEED: Final = 25.0
MAX_OFFSET: Final = 25.0

_SIDE = r"([0-9]+(?:[.,][0-9]+)?) *(mm|in)?"
_SIZE = re.compile(f"{_SIDE} *[x×] *{_SIDE}")


class ExportError(ValueError):
    """An export that cannot be made. The message names the cure."""


@dataclass(frozen=True)
class PrintOptions:
    """Words may come in any letter case, and the offset as a list; both are stored tidied."""

    paper: str = "a4"
    """One of PAPERS, `WxH` in mm, `WxHin`, or `card`."""
    landscape: bool = False
    margin: float = 5
    """The least room between the paper's edge and any card's bleed."""
    spacing: float = 0
    """The gap between one card's bleed and the next."""
    bleed: float = 0
    backs: Backs = "duplex"
    flip: Flip = "long"
    """The edge that the sheet turns about."""
    cut_lines: GuideStyle = "dotted"
    crosses: GuideStyle = "off"
    labels: bool = False
    back_offset: tuple[float, float] = (0, 0)
    """Right and down, as you look at the back page."""

    def __post_init__(self) -> None:
        tidied = {
            "paper": _paper(self.paper),
            "landscape": _switch("landscape", self.landscape),
            "margin": _length("margin", self.margin, 0, LONGEST_SIDE),
            "spacing": _length("spacing", self.spacing, 0, LONGEST_SIDE),
            "bleed": _length("bleed", self.bleed, 0, MAX_BLEED),
            "backs": _choice("backs", self.backs, BACKS),
            "flip": _choice("flip", self.flip, FLIPS),
            "cut_lines": _choice("cut_lines", self.cut_lines, GUIDE_STYLES),
            "crosses": _choice("crosses", self.crosses, GUIDE_STYLES),
            "labels": _switch("labels", self.labels),
            "back_offset": _offset(self.back_offset),
        }
        for name, value in tidied.items():
            object.__setattr__(self, name, value)
        if self.paper == CARD_PAPER and self.backs == "fold":
            raise ExportError(
                "paper `card` holds one face a page, so it cannot be folded; "
                "choose a paper such as `a4`, or other `backs`"
            )

    @property
    def sheet_size(self) -> tuple[float, float] | None:
        """The page's width and height; None if each card is its own page."""
        if self.paper == CARD_PAPER:
            return None
        size = _paper_size(self.paper)
        return (max(size), min(size)) if self.landscape else size


def _refusal(name: str, value: object, cure: str) -> ExportError:
    return ExportError(f"`{name}` cannot be `{value}`; {cure}")


def _paper(value: object) -> str:
    paper = str(value).strip().lower()
    if paper != CARD_PAPER:
        _paper_size(paper)
    return paper


def _paper_size(paper: str) -> tuple[float, float]:
    if paper in PAPERS:
        return PAPERS[paper]
    match = _SIZE.fullmatch(paper)
    if not match:
        names = ", ".join([*PAPERS, CARD_PAPER])
        raise _refusal("paper", paper, f"use {names}, or a size such as 148x210 (mm) or 11x17in")
    across, across_unit, down, down_unit = match.groups()
    width, height = (
        float(side.replace(",", ".")) * (MM_PER_INCH if unit == "in" else 1)
        for side, unit in ((across, across_unit or down_unit), (down, down_unit or across_unit))
    )
    if min(width, height) < SHORTEST_SIDE or max(width, height) > LONGEST_SIDE:
        sides = f"{SHORTEST_SIDE:g} to {LONGEST_SIDE:g} mm"
        raise _refusal("paper", paper, f"give sides of {sides}; for inches add `in`, as in 11x17in")
    return width, height


def _switch(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise _refusal(name, value, "use true or false, without quotes")
    return value


def _length(name: str, value: object, least: float, most: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise _refusal(name, value, "give a number of mm, without quotes or a unit")
    if not least <= value <= most:
        raise _refusal(name, value, f"give a number of mm from {least:g} to {most:g}")
    return float(value)


def _choice(name: str, value: object, choices: tuple[str, ...]) -> str:
    word = value.strip().lower() if isinstance(value, str) else ""
    if word not in choices:
        raise _refusal(name, value, f"use {', '.join(choices[:-1])} or {choices[-1]}")
    return word


def _offset(value: object) -> tuple[float, float]:
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise _refusal("back_offset", value, "give mm right and down, such as [1.5, -0.5]")
    right, down = (_length("back_offset", part, -MAX_OFFSET, MAX_OFFSET) for part in value)
    return right, down
