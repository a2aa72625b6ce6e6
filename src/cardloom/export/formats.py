"""Every format that a build can write. To add an exporter, add a row to FORMATS."""

from __future__ import annotations

from importlib import import_module
from typing import Any, Final, NamedTuple


class Format(NamedTuple):
    name: str
    help: str
    suffixes: tuple[str, ...]
    """Endings of the file, the usual one first; none if the format is a folder."""
    writer: str = ""
    """`module:function` in this package, which takes a Job. Empty if no card is drawn.

    It is also given the file to write or, for a folder, yields each file's name and bytes.
    """

    @property
    def is_folder(self) -> bool:
        return not self.suffixes

    def load_writer(self) -> Any:
        module, _, function = self.writer.partition(":")
        return getattr(import_module(f"cardloom.export.{module}"), function)


FORMATS: Final = {
    each.name: each
    for each in (
        Format("pdf", "Pages to print", (".pdf",), "pdf:write_job"),
        Format("html", "Pages to print from a browser", (".html", ".htm"), "html:write_html"),
        Format("png", "A picture of each face", (), "png:write_png"),
        Format("svg", "A vector picture of each face", (), "svg:write_svg"),
        Format("tts", "A deck for Tabletop Simulator", (), "tts:write_tts"),
        Format("grid", "Sheets of faces with no gaps", (), "grid:write_grids"),
        Format("showcase", "Cut-out cards and fans", (), "showcase:write_showcase"),
        Format("box", "A tuck box to cut and fold", (".pdf",), "pdf:write_job"),
        Format("csv", "A list of the cards and their data", (".csv",)),
        Format("bundle", "The project as one file", (".cardgoblin.json", ".json")),
    )
}
