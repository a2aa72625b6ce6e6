"""A project kept as one `.cardgoblin.json` file."""

from __future__ import annotations

import base64
import json
import posixpath
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any, TypeVar, cast

from cardloom.deck.problems import Problem, ProblemError, Span
from cardloom.deck.rows import Schema, Sheet, SheetRow
from cardloom.goblin import Source
from cardloom.project.files.assets import MIME_TYPES, Assets
from cardloom.project.files.reading import MemoryFolder, file_error
from cardloom.project.network.downloads import Downloader
from cardloom.project.sources.folder import read_folder
from cardloom.project.sources.model import Sources
from cardloom.sheets import decode_text
from cardloom.sheets.grid import MAX_CELLS

VERSIONS = (1, 2)
MAX_ASSET_SIZE = 2 * 2**20
MAX_ROWS = 200_000
"""In all sheets together."""
MAX_VALUES = 2_500_000
ASSET_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
EXTRAS = "cardloom"
"""The key, ignored by CardGoblin, under which the rest of a project travels."""
EXTRAS_VERSION = 1

_T = TypeVar("_T")
_JSON_TYPES: dict[type, str] = {dict: "an object", list: "a list", str: "a string"}
# Up to what starts the next value, passing over strings.
_TO_NEXT_VALUE = re.compile(r'(?:[^",[{]++|"(?:[^"\\]++|\\.)*+"?)*+(?:.|\Z)', re.DOTALL)
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Bundle:
    file: str
    script_name: str
    sheets: Mapping[str, Sheet]
    asset_files: Mapping[str, str]
    """The path in `files` of each asset that CardGoblin can read."""
    files: Mapping[str, bytes]
    """All but the sheets, as a project's folder would hold it."""
    has_extras: bool

    @property
    def name(self) -> str:
        return re.sub(r"(\.cardgoblin)?\.json$", "", self.file, flags=re.IGNORECASE)

    def sources(self, downloader: Downloader) -> Sources:
        def read_sheet(schema: Schema, _: Sequence[Schema]) -> tuple[Sheet, Sequence[Problem]]:
            sheet = self.sheets.get(schema.name, Sheet(schema.name, schema.name, ()))
            if len(sheet.rows) * len(schema.columns) > MAX_CELLS:
                raise too_large(self.file, f"{MAX_CELLS:,} cells in the sheet `{schema.name}`")
            return sheet, ()

        folder = MemoryFolder(self.files)
        found = read_folder(folder, self.script_name, downloader)
        found = replace(found, name=self.name, read_sheet=read_sheet, sheet_names=[*self.sheets])
        if self.has_extras:
            return found
        # CardGoblin knows an asset only by its exact name.
        readers = {name: partial(folder.read, file) for name, file in self.asset_files.items()}
        assets = Assets(readers, files=self.asset_files)
        return replace(found, script=Source(self.file, found.script.text), assets=assets)


def read_bundle(data: bytes, file: str) -> Bundle:
    """Read a bundle's bytes, or raise ProblemError."""
    reader = _BundleReader(file)
    bundle = reader.expect(_parse(data, file), dict, "the file")
    version = bundle.get("version")
    if isinstance(version, bool) or version not in VERSIONS:
        raise reader.error_for(f"`version` must be 1 or 2, not {json.dumps(version)[:40]}")
    code = reader.text(bundle.get("code"), "`code`")
    sheets = {
        name: reader.sheet(name, sheet)
        for name, sheet in reader.expect(bundle.get("sheets"), dict, "`sheets`").items()
    }
    assets = reader.expect(bundle.get("assets"), dict, "`assets`") if version == 2 else {}
    script_name, paths, files = reader.extras(bundle.get(EXTRAS, {}))
    files.setdefault(script_name, code.encode())
    asset_files = {}
    name_counts: Counter[str] = Counter()
    for name, asset in assets.items():
        suffix, picture = reader.asset(name, asset)
        # Names that differ only in case cannot share a folder on Windows or macOS.
        name_counts[name.lower()] += 1
        nth = name_counts[name.lower()]
        folder_name = f"assets/{nth}" if nth > 1 else "assets"
        asset_files[name] = paths.get(name, f"{folder_name}/{name}{suffix}")
        files[asset_files[name]] = picture
    return Bundle(file, script_name, sheets, asset_files, files, EXTRAS in bundle)


def has_too_many_values(text: str) -> bool:
    """Told without parsing, which takes many times the file's size in memory."""
    if sum(map(text.count, ",[{")) <= MAX_VALUES:
        return False
    return any(islice(_TO_NEXT_VALUE.finditer(text), MAX_VALUES, None))


def too_large(
    file: str, limit: str, fix: str = "delete stray rows, or split the project"
) -> ProblemError:
    return file_error(file, f"the bundle is too large: it has more than {limit}", fix)


def _parse(data: bytes, file: str) -> object:
    text = decode_text(data, file)
    if has_too_many_values(text):
        raise too_large(file, f"{MAX_VALUES:,} values")
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        span = Span(file)
        if isinstance(error, json.JSONDecodeError):
            span = Span(file, error.lineno, error.colno)
        fix = "the file may have been cut short; export it again"
        raise ProblemError(Problem("F001", "this is not valid JSON", fix, span)) from None


class _BundleReader:
    def __init__(self, file: str) -> None:
        self._file = file
        self._rows = 0

    def error_for(self, message: str) -> ProblemError:
        return file_error(self._file, message, "export the project file again")

    def expect(self, value: Any, kind: type[_T], what: str) -> _T:
        if not isinstance(value, kind):
            raise self.error_for(f"{what} must be {_JSON_TYPES[kind]}")
        if isinstance(value, dict) and _LONE_SURROGATE.search("".join(value)):
            return cast(_T, {self.text(name, what): each for name, each in value.items()})
        return value

    def text(self, value: object, what: str) -> str:
        # JSON can hold half a surrogate pair, which no encoding can write out.
        return _LONE_SURROGATE.sub("\ufffd", self.expect(value, str, what))

    def sheet(self, name: str, value: object) -> Sheet:
        sheet = self.expect(value, dict, f"sheet `{name}`")
        edited = self.expect(sheet.get("editedRows"), list, f"`editedRows` of sheet `{name}`")
        written = self.expect(sheet.get("rows"), list, f"`rows` of sheet `{name}`")
        self._rows += len(written)
        if self._rows > MAX_ROWS:
            raise too_large(self._file, f"{MAX_ROWS:,} rows")
        rows = []
        for n, row in enumerate(written):
            cells = self.cells(row, f"row {n + 1} of sheet `{name}`")
            rows.append(SheetRow(cells, n + 1, edited=n < len(edited) and edited[n] is True))
        return Sheet(name, name, tuple(rows))

    def cells(self, value: object, where: str) -> dict[str, str]:
        row = self.expect(value, dict, where)
        with suppress(TypeError):  # Nearly every row is sound, which one search shows.
            if not _LONE_SURROGATE.search("".join(row.values())):
                return row
        return {name: self.text(cell, f"cell `{name}` in {where}") for name, cell in row.items()}

    def asset(self, name: str, value: object) -> tuple[str, bytes]:
        """Its file's suffix and content."""
        asset = self.expect(value, dict, f"asset `{name}`")
        if not ASSET_NAME.fullmatch(name):
            raise self.error_for(f"asset `{name}` must be named with letters, digits and `_`")
        mime = self.expect(asset.get("mime"), str, f"`mime` of `{name}`")
        if not mime.startswith("image/"):
            raise self.error_for(f"asset `{name}` must be an image")
        data = self.binary(asset.get("bytes"), f"`bytes` of `{name}`")
        if len(data) > MAX_ASSET_SIZE:
            raise self.error_for(f"asset `{name}` is over the limit of 2 MiB")
        return next((suffix for suffix, known in MIME_TYPES.items() if known == mime), ".png"), data

    def binary(self, value: object, what: str) -> bytes:
        try:
            return base64.b64decode("".join(self.expect(value, str, what).split()), validate=True)
        except ValueError:
            raise self.error_for(f"{what} is not base64") from None

    def extras(self, value: object) -> tuple[str, dict[str, str], dict[str, bytes]]:
        """The script's name, the assets' paths, and the files that CardGoblin has no place for."""
        extras = self.expect(value, dict, f"`{EXTRAS}`")
        if extras.get("version", EXTRAS_VERSION) != EXTRAS_VERSION:
            raise file_error(self._file, "this file is for a later cardloom", "upgrade cardloom")
        paths = self.expect(extras.get("asset_files", {}), dict, "`asset_files`")
        files = self.expect(extras.get("files", {}), dict, "`files`")
        return (
            self.path(extras.get("script", "deck.goblin")),
            {name: self.path(path) for name, path in paths.items()},
            {self.path(path): self.binary(data, f"`{path}`") for path, data in files.items()},
        )

    def path(self, value: object) -> str:
        return posixpath.normpath(self.text(value, "a file's name").replace("\\", "/"))
