"""The checks that need only one shape."""

from __future__ import annotations

import math
from collections.abc import Iterator

from cardloom.deck.problems import counted
from cardloom.deck.shapes import Icon, Image, Lettering, TextBox
from cardloom.typeset.checks.marks import Mark, PrintFinding, Standards
from cardloom.typeset.checks.markup import check_markup
from cardloom.typeset.geometry import MM_PER_INCH, Box
from cardloom.typeset.icons import ICON_NAMES
from cardloom.typeset.outlines import Outline
from cardloom.typeset.pictures import VectorArt
from cardloom.typeset.pieces import PictureUse
from cardloom.typeset.text.block import MAX_LOST_LINES, Block
from cardloom.typeset.text.line_breaks import has_dictionary
from cardloom.typeset.text.pieces import SLOT
from cardloom.typeset.text.wrapping import BadBreak

MIN_POINTS = 5.0
# Less than this, in mm, cannot be seen or cut.
_TOLERANCE = 0.05
_MAX_SYMBOL_SIZE = 16.0
_MAX_CHARACTERS_NAMED = 6
_MAX_QUOTE_LENGTH = 40
_MAX_OMISSIONS = 8


def check_shape(
    mark: Mark, card: Box, standards: Standards, cut: Outline | None
) -> Iterator[PrintFinding]:
    shape, block = mark.shape, mark.piece.text
    if block and isinstance(shape, Lettering):
        yield from _check_text(mark, shape, block)
        if "<" in shape.text or "&" in shape.text or _prints_brace(shape):
            yield from check_markup(mark, shape)
    for code, before, after, fix, subject in mark.piece.notes:
        yield mark.finding(code, before + mark.name + after, fix, subject)
    is_hidden = mark.window is not None and mark.bounds.is_empty
    if mark.ink and not is_hidden and (block or _is_symbol(mark, card)):
        if cut:
            yield from _check_within_cut(mark, cut, standards.safe_margin)
        else:
            yield from _check_position(mark, card, standards.safe_margin)
    for use in mark.piece.pictures:
        yield from _check_picture(mark, use, standards.min_dpi)
    if standards.color_shift:
        from cardloom.typeset.checks.gamut import check_gamut

        yield from check_gamut(mark, standards.color_shift)


def _prints_brace(shape: Lettering) -> bool:
    return "{" in shape.text and "{" in "".join([run.value for run in shape.runs])


def _is_symbol(mark: Mark, card: Box) -> bool:
    """An icon, or a picture that is used as one: small, and not meant to run off the card."""
    if isinstance(mark.shape, Icon):
        # An unknown code is spelt out, far wider than its icon, and has a warning of its own.
        return mark.shape.code in ICON_NAMES or bool(mark.piece.pictures)
    is_small = max(mark.bounds.width, mark.bounds.height) <= _MAX_SYMBOL_SIZE
    return isinstance(mark.shape, Image) and is_small and card.grown(-_TOLERANCE).holds(mark.bounds)


def _check_text(mark: Mark, shape: Lettering, block: Block) -> Iterator[PrintFinding]:
    if block.clipped and isinstance(shape, TextBox):
        lost = counted(block.lost_lines, "line") + (" does" if block.lost_lines == 1 else " do")
        if block.lost_lines == MAX_LOST_LINES:
            lost = f"at least {lost}"
        smaller = "lower `min_size`" if shape.overflow == "shrink" else "set `overflow: shrink`"
        fix = f"shorten the text, enlarge the box, or {smaller}"
        yield mark.finding(
            "P001", f"{lost} not fit in {mark.name}", fix, shape.text, block.lost_lines
        )
    for bad_break in {each.kind: each for each in reversed(block.bad_breaks)}.values():
        message, fix = _describe(bad_break, mark.name, block.language)
        yield mark.finding("P008", message, fix, (shape.text, bad_break.kind))
    if block.missing:
        named = ", ".join(f"`{c}` (U+{ord(c):04X})" for c in block.missing[:_MAX_CHARACTERS_NAMED])
        more = " and others" if len(block.missing) > _MAX_CHARACTERS_NAMED else ""
        message = f"no font has {named}{more}, in {mark.name}"
        yield mark.finding("P003", message, "put a font that has it in fonts/", block.missing)
    if (
        mark.window
        and mark.ink
        and not mark.window.grown(_TOLERANCE).holds(mark.to_card.box(mark.ink))
    ):
        message = f"{mark.name} is cut off by a Group's `clip`"
        yield mark.finding("P001", message, "shorten it, or move it out of the Group", shape.text)
    if isinstance(shape, TextBox) and shape.hyphenate and (fix := _hyphenation_fix(block.language)):
        yield mark.finding("P008", f"{mark.name} cannot be hyphenated", fix)
    points = block.size * min(mark.to_card.stretch) / MM_PER_INCH * 72
    if points < MIN_POINTS - 0.05 and mark.ink:
        message = f"{mark.name} prints at {points:.1f} pt, too small to read"
        if block.size < shape.size:
            yield mark.finding(
                "P007", message, "shorten the text or give it more room", shape.text, -points
            )
        else:
            needed = block.size * MIN_POINTS / max(points, 1e-9)
            fix = f"{MIN_POINTS:g} pt is the least: use `size: {needed + 0.005:.2f}` or more"
            yield mark.finding("P007", message, fix)


def _hyphenation_fix(language: str) -> str:
    if not language:
        return 'name the language in cardloom.toml, as in `language = "en"`'
    if has_dictionary(language):
        return ""
    return f"there is no dictionary for `{language}`; type soft hyphens (U+00AD) in long words"


def _describe(bad_break: BadBreak, shape_name: str, language: str) -> tuple[str, str]:
    """The message and its fix."""
    kind, before, after = bad_break
    before = before[-_MAX_QUOTE_LENGTH:].replace(SLOT, "{…}")
    after = after[:_MAX_QUOTE_LENGTH].replace(SLOT, "{…}")
    if kind == "word":
        message = f"a word is cut in two in {shape_name}: `{before}` / `{after}`"
        if language:
            return message, "widen the box, lower `size`, or put a soft hyphen (U+00AD) in the word"
        fix = "widen the box, lower `size`, or put a space where the word may break"
        return message, f"{fix}; with a `language` in cardloom.toml it is hyphenated"
    what = f"ends with `{before[-1]}`" if kind == "opening" else f"starts with `{after[0]}`"
    message = f"a line of {shape_name} {what}: `{before}` / `{after}`"
    return message, "reword it, resize the box, or start a new line a word earlier"


def _check_position(mark: Mark, card: Box, safe_margin: float) -> Iterator[PrintFinding]:
    x, y, width, height = mark.bounds
    clearance, edge = min(
        (x, "left"),
        (y, "top"),
        (card.width - x - width, "right"),
        (card.height - y - height, "bottom"),
    )
    shape = mark.shape
    if clearance < -_TOLERANCE and isinstance(shape, Lettering):
        message = f"{mark.name} runs {-clearance:.1f} mm off the {edge} of the card"
        remedy = "resize the box" if isinstance(shape, TextBox) else "give it a `max_width`"
        fix = f"shorten the text, move it, or {remedy}"
        yield mark.finding("P001", message, fix, shape.text, -clearance)
    elif safe_margin and clearance < safe_margin - _TOLERANCE:
        message = f"{mark.name} is {safe_margin - clearance:.1f} mm outside the safe zone"
        fix = f"cutters drift: keep it {safe_margin:.3g} mm from the {edge} edge"
        yield mark.finding("P006", f"{message}, at the {edge}", fix, excess=-clearance)


def _check_within_cut(mark: Mark, cut: Outline, safe_margin: float) -> Iterator[PrintFinding]:
    from cardloom.typeset.cut_edge import clearance, ink_of

    shape, block = mark.shape, mark.piece.text
    if not (block or safe_margin):
        return
    ink = ink_of(mark.items, block.ink if block else (), mark.to_card)
    inside = clearance(ink, cut, safe_margin)
    if inside < -_TOLERANCE and isinstance(shape, Lettering):
        message = f"{mark.name} runs {_distance(-inside)} over the cut"
        yield mark.finding(
            "P001", message, "shorten the text, or move it inward", shape.text, -inside
        )
    elif safe_margin and inside < safe_margin - _TOLERANCE:
        message = f"{mark.name} is {_distance(safe_margin - inside)} outside the safe zone"
        fix = f"cutters drift: keep it {safe_margin:.3g} mm inside the cut"
        yield mark.finding("P006", message, fix, excess=-inside)


def _distance(mm: float) -> str:
    return f"{mm:.1f} mm" if math.isfinite(mm) else "far"


def _check_picture(mark: Mark, use: PictureUse, min_dpi: int) -> Iterator[PrintFinding]:
    if use.art is None:
        message = f"{mark.name} cannot show `{use.src}`"
        yield mark.finding("P004", message, use.failure, use.src)
    elif isinstance(use.art, VectorArt):
        omissions = use.art.omissions
        for code, message, fix in omissions[:_MAX_OMISSIONS]:
            more = f" (one of {len(omissions)} faults)" if len(omissions) > _MAX_OMISSIONS else ""
            yield mark.finding(code, f"in `{use.src}`, {message}{more}", fix, (use.src, message))
    elif use.art.pixels:
        across, down = mark.to_card.stretch
        inches = use.box.width * across / MM_PER_INCH, use.box.height * down / MM_PER_INCH
        dpi = min(n / max(length, 1e-9) for n, length in zip(use.art.pixels, inches, strict=True))
        if dpi < min_dpi - 0.5:
            needed = " x ".join(f"{length * min_dpi:.0f}" for length in inches)
            message = f"`{use.src}` prints at {dpi:.0f} dpi in {mark.name}, and will look blurred"
            fix = f"for {min_dpi} dpi at this size it needs {needed} pixels"
            yield mark.finding("P005", message, fix, use.src, -dpi)
