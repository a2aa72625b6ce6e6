"""Every option of an export, declared once for flags, settings and forms. Lengths are mm."""

# `_option` returns a dataclass field, not a shared value.
# ruff: noqa: RUF009

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field, fields
from typing import Any, Final, Literal, NamedTuple, get_args

Backs = Literal["duplex", "separate", "fold", "none"]
Flip = Literal["long", "short"]
GuideStyle = Literal["dotted", "red", "bold", "off"]
ShopName = Literal["mpc", "gamecrafter", "drivethru", "none"]
Pdfx = Literal["x1a", "x4", "none"]
Kind = Literal[
    "switch", "choice", "length", "whole", "offset", "paper", "address", "profile", "pattern"
]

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
MIN_SIDE: Final = 20.0
MAX_SIDE: Final = 200 * MM_PER_INCH  # The most that PDF readers accept.
MAX_BLEED: Final = 25.0
MAX_OFFSET: Final = 25.0
MAX_BOXED: Final = 1000
MAX_STACK: Final = 500.0
PDFX_NAMES: Final = {"x1a": "PDF/X-1a:2003", "x4": "PDF/X-4"}
USUAL_BLEED: Final = 3.0
"""For a press, and for a box."""
NAME_FIELDS: Final = ("deck", "name", "number", "side", "face", "count")

_PAGED = ("pdf", "html")
_WITH_BLEED = (*_PAGED, "png", "svg")
_DRAWN = (*_WITH_BLEED, "tts", "grid")
_PDFS = ("pdf", "box")
_FILE_A_FACE = ("png", "svg")

_SIDE = r"([0-9]+(?:[.,][0-9]+)?) *(mm|in)?"
_SIZE = re.compile(f"{_SIDE} *[x×] *{_SIDE}")


class ExportError(ValueError):
    """An export that cannot be made. The message names the cure."""


class ExportOption(NamedTuple):
    """What a flag or a form needs to know about one field of ExportOptions."""

    kind: Kind
    help: str
    formats: tuple[str, ...]
    """The formats that it changes."""
    choices: tuple[str, ...] = ()
    limits: tuple[float, float] = (0, MAX_SIDE)
    sheets_only: bool = False
    """It changes nothing when each face has a page of its own."""


def _option(default: object, *about: Any, **more: Any) -> Any:
    return field(default=default, metadata={"option": ExportOption(*about, **more)})


def _sheet_option(default: object, kind: Kind, meaning: str, **more: Any) -> Any:
    return _option(default, kind, meaning, _PAGED, sheets_only=True, **more)


@dataclass(frozen=True)
class ExportOptions:
    """Words may come in any letter case, and the offset as a list; both are stored normalised."""

    paper: str = _option(
        "a4",
        "paper",
        "a4, letter, legal, a3, WxH in mm, or card for one to a page.",
        (*_PAGED, "box"),
        choices=(*PAPERS, CARD_PAPER),
    )
    landscape: bool = _sheet_option(False, "switch", "Lay the paper's long side across.")
    margin: float = _option(
        5, "length", "The least space at the paper's edge.", (*_PAGED, "box"), sheets_only=True
    )
    spacing: float = _sheet_option(0, "length", "The space between cards, or their bleeds.")
    backs: Backs = _option("duplex", "choice", "Where the backs go.", _PAGED, choices=BACKS)
    flip: Flip = _sheet_option(
        "long", "choice", "The edge that the printer flips on.", choices=FLIPS
    )
    back_offset: tuple[float, float] = _sheet_option(
        (0, 0), "offset", "Move backs right and down, in mm.", limits=(-MAX_OFFSET, MAX_OFFSET)
    )
    cut_lines: GuideStyle = _sheet_option(
        "dotted", "choice", "Lines along the cuts.", choices=GUIDE_STYLES
    )
    crosses: GuideStyle = _sheet_option(
        "off", "choice", "Crosses at the cards' corners.", choices=GUIDE_STYLES
    )
    labels: bool = _sheet_option(False, "switch", "Number each sheet, front and back.")
    share_pages: bool = _sheet_option(False, "switch", "Let decks of one size share pages.")
    bleed: float = _option(
        0, "length", "Carry art past the cut line.", (*_WITH_BLEED, "box"), limits=(0, MAX_BLEED)
    )
    shop: ShopName = _option(
        "none",
        "choice",
        "Use a print shop's sizes and bleed.",
        _WITH_BLEED,
        choices=get_args(ShopName),
    )
    pdfx: Pdfx = _option(
        "none", "choice", "Write CMYK PDF/X, for a press.", _PDFS, choices=get_args(Pdfx)
    )
    icc: str = _option("", "profile", "The ICC profile of the press.", _PDFS)
    ink_limit: int = _option(
        300, "whole", "The most ink at any point, in percent.", _PDFS, limits=(200, 400)
    )
    proof: bool = _option(False, "switch", "Draw the cut line and safe zone on each card.", _DRAWN)
    ink_saver: bool = _option(
        False, "switch", "Print with as little ink as will do.", (*_DRAWN, "box")
    )
    dpi: int = _option(
        300,
        "whole",
        "Pixels to the inch.",
        ("png", "svg", "tts", "grid", "showcase"),
        limits=(10, 2400),
    )
    jpeg: bool = _option(False, "switch", "Write JPEG files, not PNG.", ("png", "tts", "grid"))
    base_url: str = _option("", "address", "The web folder that will hold the sheets.", ("tts",))
    distinct: bool = _option(
        False, "switch", "Write each picture once, and list quantities.", (*_FILE_A_FACE, "grid")
    )
    names: str = _option("", "pattern", "Name files like {name}[{face},{count}].", _FILE_A_FACE)
    columns: int = _option(10, "whole", "The most cards across a grid.", ("grid",), limits=(1, 50))
    corners: float = _option(3, "length", "The corners' radius.", ("showcase",), limits=(0, 50))
    shadow: bool = _option(True, "switch", "Cast a soft shadow.", ("showcase",))
    fan: int = _option(1, "whole", "Fan out this many cards.", ("showcase",), limits=(1, 20))
    count: int = _option(
        0, "whole", "How many cards the box holds; 0 counts them.", ("box",), limits=(0, MAX_BOXED)
    )
    stack: float = _option(
        0,
        "length",
        "The measured thickness of what the box holds.",
        ("box",),
        limits=(0, MAX_STACK),
    )
    sleeves: bool = _option(False, "switch", "Make room for sleeved cards.", ("box",))

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            object.__setattr__(
                self, name, _VALIDATORS[option.kind](name, getattr(self, name), option)
            )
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


OPTIONS: Final[dict[str, ExportOption]] = {
    each.name: each.metadata["option"] for each in fields(ExportOptions)
}
BOX_OPTIONS: Final = tuple(name for name, option in OPTIONS.items() if option.formats == ("box",))


def _invalid(name: str, value: object, fix: str) -> ExportError:
    return ExportError(f"`{name}` cannot be `{value}`; {fix}")


def _paper(name: str, value: object, option: ExportOption) -> str:
    paper = str(value).strip().lower()
    if paper not in option.choices:
        _paper_size(paper)
    return paper


def _paper_size(paper: str) -> tuple[float, float]:
    if paper in PAPERS:
        return PAPERS[paper]
    match = _SIZE.fullmatch(paper)
    if not match:
        names = ", ".join([*PAPERS, CARD_PAPER])
        raise _invalid("paper", paper, f"use {names}, or a size such as 148x210 (mm) or 11x17in")
    across, across_unit, down, down_unit = match.groups()
    width, height = (
        float(side.replace(",", ".")) * (MM_PER_INCH if unit == "in" else 1)
        for side, unit in ((across, across_unit or down_unit), (down, down_unit or across_unit))
    )
    if min(width, height) < MIN_SIDE or max(width, height) > MAX_SIDE:
        sides = f"{MIN_SIDE:g} to {MAX_SIDE:g} mm"
        raise _invalid("paper", paper, f"give sides of {sides}; for inches add `in`, as in 11x17in")
    return width, height


def _switch(name: str, value: object, option: ExportOption) -> bool:
    if not isinstance(value, bool):
        raise _invalid(name, value, "use true or false, without quotes")
    return value


def _length(name: str, value: object, option: ExportOption) -> float:
    low, high = option.limits
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise _invalid(name, value, "give a number of mm, without quotes or a unit")
    if not low <= value <= high:
        raise _invalid(name, value, f"give a number of mm from {low:g} to {high:g}")
    return float(value)


def _whole(name: str, value: object, option: ExportOption) -> int:
    low, high = option.limits
    fix = f"give a whole number from {low:g} to {high:g}"
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise _invalid(name, value, fix)
    if not low <= value <= high or value % 1:
        raise _invalid(name, value, fix)
    return int(value)


def _choice(name: str, value: object, option: ExportOption) -> str:
    word = value.strip().lower() if isinstance(value, str) else ""
    if word not in option.choices:
        raise _invalid(name, value, f"use {', '.join(option.choices[:-1])} or {option.choices[-1]}")
    return word


def _offset(name: str, value: object, option: ExportOption) -> tuple[float, float]:
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise _invalid(name, value, "give mm right and down, such as [1.5, -0.5]")
    right, down = (_length(name, part, option) for part in value)
    return right, down


def _address(name: str, value: object, option: ExportOption) -> str:
    """A web folder, ending in a slash; or nothing."""
    address = str(value).strip()
    if address and not re.fullmatch(r"(?i:https?)://[^\s/?#]+[^\s?#]*", address):
        fix = "give a web folder with no spaces, `?` or `#`, such as https://example.org/cards/"
        raise _invalid(name, value, fix)
    return address and address.rstrip("/") + "/"


def _profile(name: str, value: object, option: ExportOption) -> str:
    if not isinstance(value, str | os.PathLike):
        raise _invalid(name, value, 'give the name of a file, such as "press.icc"')
    return str(value)


def _pattern(name: str, value: object, option: ExportOption) -> str:
    example = "such as {name}[{face},{count}]"
    if not isinstance(value, str):
        raise _invalid(name, value, f"give a pattern in quotes, {example}")
    parts = re.split(r"\{([^{}]*)\}", value.strip())
    if unknown := [part for part in parts[1::2] if part not in NAME_FIELDS]:
        known = ", ".join(f"{{{each}}}" for each in NAME_FIELDS)
        raise _invalid(name, value, f"there is no {{{unknown[0]}}}: use {known}")
    if bad := re.search(r'[{}<>:"/\\|?*\x00-\x1f]|^\.', "x".join(parts[::2])):
        raise _invalid(name, value, f"a file's name cannot have {bad[0]!r} there: remove it")
    if value.strip() and not {"name", "number"} & set(parts[1::2]):
        raise _invalid(name, value, f"tell the cards apart by {{name}} or {{number}}, {example}")
    return value.strip()


_VALIDATORS: Final = {
    "switch": _switch,
    "choice": _choice,
    "length": _length,
    "whole": _whole,
    "offset": _offset,
    "paper": _paper,
    "address": _address,
    "profile": _profile,
    "pattern": _pattern,
}
