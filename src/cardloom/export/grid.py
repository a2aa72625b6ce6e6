"""Plain sheets of faces with no gaps, for online tables that cut a picture into equal cells."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from cardloom.export.drawn import DrawnCard
from cardloom.export.faces import QUANTITIES, quantities, quantity_list
from cardloom.export.job import Job
from cardloom.export.names import slug
from cardloom.export.options import MM_PER_INCH, ExportOptions
from cardloom.export.raster.rendering import render
from cardloom.export.raster.scenes import Scene
from cardloom.typeset.drawing import Drawing

MAX_GRID_SIDE: Final = 4096


class GridSheet(NamedTuple):
    stem: str
    cards: Sequence[tuple[DrawnCard, int]]
    """Row by row, each with how many cards it stands for."""
    columns: int
    cell: tuple[int, int]

    def scene(self, faces: Sequence[Drawing]) -> Scene:
        columns = min(self.columns, len(faces))
        grid = columns, math.ceil(len(faces) / columns)
        dpi = round(self.cell[0] / faces[0].extent.width * MM_PER_INCH)
        return Scene.sheet(faces, self.cell, grid, dpi)._replace(see_through=bool(faces[0].cut))

    @property
    def fronts(self) -> Scene:
        return self.scene([drawn.front for drawn, _ in self.cards])

    @property
    def backs(self) -> Scene:
        """In the same cells as their fronts, or one alone if all are alike."""
        backs = [drawn.back for drawn, _ in self.cards]
        return self.scene(backs if len(set(backs)) > 1 else backs[:1])


def grid_sheets(deck: Sequence[DrawnCard], options: ExportOptions) -> list[GridSheet]:
    """Cells keep `dpi`, so fewer fit across and down, unless a single one is too large."""
    cards = list(quantities(deck).items()) if options.distinct else [(each, 1) for each in deck]
    face = deck[0].front.extent
    density = min(options.dpi / MM_PER_INCH, MAX_GRID_SIDE / max(face.width, face.height))
    width, height = (max(1, round(side * density)) for side in (face.width, face.height))
    columns = min(options.columns, MAX_GRID_SIDE // width)
    capacity = columns * (MAX_GRID_SIDE // height)
    sheets = []
    for number, start in enumerate(range(0, len(cards), capacity), 1):
        batch = cards[start : start + capacity]
        across = min(columns, len(batch))
        shape = f"{across}x{math.ceil(len(batch) / across)}"
        stem = f"{slug(deck[0].card.deck, 'deck')}-{number}-{shape}"
        sheets.append(GridSheet(stem, batch, across, (width, height)))
    return sheets


def write_grids(job: Job) -> Iterator[tuple[str, bytes]]:
    suffix = ".jpg" if job.options.jpeg else ".png"
    scenes: dict[str, Scene] = {}
    taken: set[str] = set()
    rows = []
    for deck in job.decks:
        sheets = grid_sheets(deck, job.options)
        for sheet in sheets:
            stem = sheet.stem
            while stem.casefold() in taken:
                stem += "_"
            taken.add(stem.casefold())
            front, back = f"{stem}-front{suffix}", f"{stem}-back{suffix}"
            scenes |= {front: sheet.fronts, back: sheet.backs}
            for cell, (drawn, count) in enumerate(sheet.cards, 1):
                rows.append((drawn.card, count, front, back, cell))
        if (dpi := sheets[0].fronts.dpi) < job.options.dpi - 1:
            name = deck[0].card.deck
            job.notes.append(f"`{name}` was reduced to {dpi:g} dpi to fit {MAX_GRID_SIDE} pixels")
    job.progress("Writing", 0, len(scenes))
    files = render(list(scenes.values()), jpeg=job.options.jpeg, cache=job.cache)
    for done, named in enumerate(zip(scenes, files, strict=True), 1):
        yield named
        job.progress("Writing", done, len(scenes))
    yield QUANTITIES, quantity_list(("front", "back", "cell"), rows)
