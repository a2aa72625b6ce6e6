"""A press file's plates, as Ghostscript separates them."""

import os
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

DPI = 254
PIXELS_PER_MM = 10
PROCESS = ("Cyan", "Magenta", "Yellow", "Black")


class Plates:
    """Percentages of ink. Places are mm from the top left of the page, less `bleed`."""

    def __init__(self, path, page=1, bleed=3.0):
        program = next(filter(None, map(shutil.which, ("gs", "gswin64c"))), None)
        if not program:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("install Ghostscript")
        folder = path.parent / f"plates-{path.stem}-{page}"
        folder.mkdir(exist_ok=True)
        flags = ["-q", "-dPDFSTOPONERROR", "-dPDFSTOPONWARNING", "-sDEVICE=tiffsep", f"-r{DPI}"]
        pages = [f"-dFirstPage={page}", f"-dLastPage={page}"]
        subprocess.run([program, *flags, *pages, "-o", folder / "p.tif", path], check=True)
        self.inks = {}
        for file in folder.glob("p(*).tif"):
            with Image.open(file) as plate:
                self.inks[file.stem[2:-1]] = (255 - np.asarray(plate, float)) / 2.55
        self.process = np.stack([self.inks[name] for name in PROCESS], axis=-1)
        self._bleed = bleed

    def within(self, x, y, width, height, ink=None):
        left, top = (round((edge + self._bleed) * PIXELS_PER_MM) for edge in (x, y))
        plates = self.inks[ink] if ink else self.process
        return plates[
            top : top + round(height * PIXELS_PER_MM), left : left + round(width * PIXELS_PER_MM)
        ]

    def at(self, x, y):
        return tuple(self.within(x, y, 0.1, 0.1)[0, 0])

    def colors_in(self, *box):
        return {tuple(map(int, each)) for each in np.rint(self.within(*box)).reshape(-1, 4)}

    @property
    def most_ink(self):
        return self.process.sum(axis=-1).max()
