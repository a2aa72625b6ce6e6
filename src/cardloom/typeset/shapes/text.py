"""Text and text boxes, with the icons and pictures that sit in a line."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from cardloom.deck.colors import WHITE
from cardloom.deck.problems import did_you_mean
from cardloom.deck.runs import Run
from cardloom.deck.shapes import Text, TextBox
from cardloom.typeset.geometry import Box
from cardloom.typeset.icons import ICON_NAMES
from cardloom.typeset.pieces import LayoutNote, Materials, PictureUse, Piece
from cardloom.typeset.shapes.icon import draw_inline_icon, is_own, own_aspect
from cardloom.typeset.shapes.image import draw_inline_picture
from cardloom.typeset.text import Block, set_text

_EM = Box(0.0, 0.0, 1.0, 1.0)
_PICTURE_MARKER = re.compile(r"\{\{|\{((?:asset|icon):[^{}]*)\}")
_OPTIONS = re.compile(r"[ ,]+\w+ ?[=:].*")
_OPTIONS_FIX = "after its name write only `size=`, `dx=` and `dy=`, as in `size=120% dy=-1pt`"
_MAX_SUGGESTIONS = 5


def text_block(shape: Text | TextBox, materials: Materials) -> Block:
    """The text set, with room for the width of each of the project's own icons."""
    if "{icon:" in shape.text and any(is_own(run.value, materials) for run in shape.runs):
        shape = replace(shape, runs=_with_aspects(shape.runs, materials))
    if isinstance(shape, TextBox) and shape.bullet:
        shape = replace(shape, bullet_runs=_with_aspects(shape.bullet_runs, materials))
    return set_text(shape, materials.fonts, materials.language)


def _with_aspects(runs: Iterable[Run], materials: Materials) -> tuple[Run, ...]:
    return tuple(
        run._replace(inline=run.inline._replace(aspect=own_aspect(run.value, materials)))
        if run.kind == "icon" and is_own(run.value, materials)
        else run
        for run in runs
    )


def draw_text(shape: Text | TextBox, materials: Materials) -> Piece:
    pictures = []
    if "{" in shape.text and (left := [run.value for run in shape.runs if "{" in run.value]):
        # The language leaves a marker as text if its name matches nothing.
        named = dict.fromkeys(filter(None, _PICTURE_MARKER.findall(shape.text)))
        printed = "".join(left)
        icons = (c for c in named if c.startswith("icon:") and c not in ICON_NAMES)
        icons = (code for code in icons if f"{{{code}}}" in printed)
        pictures = [
            PictureUse(code, _EM, None, _icon_fix(code, materials, suggest=n < _MAX_SUGGESTIONS))
            for n, code in enumerate(icons)
        ]
        shape = replace(shape, runs=tuple(_with_missing_assets(shape.runs, named)))
    block = text_block(shape, materials)
    items = block.items
    notes = [_unknown_font(name, shape, materials) for name in block.unknown_fonts]
    for slot in block.slots:
        if slot.run.kind == "icon":
            icon = draw_inline_icon(shape, slot, materials)
            items += icon.items
            pictures += icon.pictures
            notes += icon.notes
        else:
            tint = slot.run.style.color or WHITE
            item, use = draw_inline_picture(f"asset:{slot.run.value}", slot.box, tint, materials)
            items += (item,)
            pictures.append(use)
    box = Box(0.0, 0.0, block.width, block.height)
    return Piece(box, items, (), block, tuple(pictures), tuple(notes))


def _unknown_font(name: str, shape: Text | TextBox, materials: Materials) -> LayoutNote:
    meant = materials.fonts.nearest(name)
    fix = f"did you mean `{meant}`?" if meant else "put its file in fonts/, or check its name"
    part = "" if name == shape.font else "partly "
    return LayoutNote(
        "P003", f"there is no font `{name}`, so ", f" is {part}set in geist", fix, name
    )


def _icon_fix(code: str, materials: Materials, *, suggest: bool) -> str:
    bare = _OPTIONS.sub("", code)
    if bare != code and (bare in ICON_NAMES or is_own(bare, materials)):
        return _OPTIONS_FIX
    fix = "`cardloom icons WORD` searches the icons"
    if suggest:
        fix = _nearest_icon(bare, tuple(materials.assets)) or fix
    return f"there is no such icon; {fix}"


@lru_cache(maxsize=256)
def _nearest_icon(code: str, assets: tuple[str, ...]) -> str:
    shipped = (each.removeprefix("icon:") for each in ICON_NAMES if each.startswith("icon:"))
    return did_you_mean(code.removeprefix("icon:"), [*shipped, *assets])


def _with_missing_assets(runs: Iterable[Run], named: Collection[str]) -> Iterator[Run]:
    """Gives each `{asset:NAME}` that is still text a slot, to be crossed out and reported."""
    for run in runs:
        start = 0
        for found in re.finditer(r"\{(asset:([^{}]*))\}", run.value):
            if found[1] in named:
                if before := run.value[start : found.start()]:
                    yield run._replace(value=before)
                yield Run("asset", found[2], run.style)
                start = found.end()
        if rest := run.value[start:]:
            yield run._replace(value=rest)
