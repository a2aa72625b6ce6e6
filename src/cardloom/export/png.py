"""A PNG or JPEG of each face."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from cardloom.deck.cards import Card
from cardloom.export.faces import face_files
from cardloom.export.job import Job
from cardloom.export.raster.rendering import render
from cardloom.export.raster.scenes import Scene
from cardloom.export.shops import canvas
from cardloom.typeset.drawing import Drawing


def write_png(job: Job) -> Iterator[tuple[str, bytes]]:
    options = job.options

    def make(faces: Mapping[Drawing, Card]) -> Iterator[bytes]:
        scenes = [
            Scene.of(drawing, canvas(card.grid, options).pixels, options.dpi)
            for drawing, card in faces.items()
        ]
        return render(scenes, jpeg=options.jpeg, cache=job.cache)

    return face_files(job, ".jpg" if options.jpeg else ".png", make)
