"""A project kept as one `.cardgoblin.json` file."""

from __future__ import annotations

import base64
import json
import re
from collections.abc import Sequence
from functools import partial
from typing import Any, TypeVar

from cardloom.deck.problems import Problem, ProblemError, Span
from cardloom.deck.rows import Row, Schema, Sheet
from cardloom.goblin import Source
from cardloom.project.assets import Assets, Reader
from cardloom.project.files import file_error
from cardloom.project.sources import Sources
from cardloom.sheets import decode_text

SUFFIX = ".cardgoblin.json"
VERSIONS = (1, 2)
LARGEST_ASSET = 2 * 2**20
ASSET_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")

_T = TypeVar("_T")
_JSON_TYPES: dict[type, str] = {dict: "an object", list: "a list", str: "a string"}
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def read_bundle(data: bytes, file: str) -> Sources:
    """Read a bundle's bytes, or raise ProblemError."""
    reader = _Reader(file)
    bundle = reader.expect(_parse(data, file), dict, "the file")
    version = bundle.get("version")
    if isinstance(version, bool) or version not in VERSIONS:
        raise reader.refusal(f"`version` must be 1 or 2, not {json.dumps(version)[:40]}")
    code = reader.text(bundle.get("code"), "`code`")
    sheets = {
        name: reader.sheet(name, sheet)
        for name, sheet in reader.expect(bundle.get("sheets"), dict, "`sheets`").items()
    }
    assets = reader.expect(bundle.get("assets"), dict, "`assets`") if version == 2 else {}

    def read_sheet(schema: Schema, _: Sequence[Schema]) -> tuple[Sheet, Sequence[Problem]]:
        return sheets.get(schema.name, Sheet(schema.name, schema.name, ())), ()

    def include(path: str, _: str) -> Source:
        raise file_error(path, "a bundle is one file, and cannot include another")

    return Sources(
        name=re.sub(r"(\.cardgoblin)?\.json$", "", file, flags=re.IGNORECASE),
        script=Source(file, code),
        include=include,
        read_sheet=read_sheet,
        assets=Assets({name: reader.asset(name, asset) for name, asset in assets.items()}),
    )


def _parse(data: bytes, file: str) -> object:
    try:
        return json.loads(decode_text(data, file))
    except (ValueError, RecursionError) as error:
        span = Span(file)
        if isinstance(error, json.JSONDecodeError):
            span = Span(file, error.lineno, error.colno)
        fix = "the file may have been cut short; export it again"
        raise ProblemError(Problem("F001", "this is not valid JSON", fix, span)) from None


class _Reader:
    def __init__(self, file: str) -> None:
        self._file = file

    def refusal(self, message: str) -> ProblemError:
        return file_error(self._file, message, "export the project file again")

    def expect(self, value: Any, kind: type[_T], what: str) -> _T:
        if not isinstance(value, kind):
            raise self.refusal(f"{what} must be {_JSON_TYPES[kind]}")
        return value

    def text(self, value: object, what: str) -> str:
        # JSON can hold half a surrogate pair, which no encoding can write out.
        return _LONE_SURROGATE.sub("\ufffd", self.expect(value, str, what))

    def sheet(self, name: str, value: object) -> Sheet:
        sheet = self.expect(value, dict, f"sheet `{name}`")
        edited = self.expect(sheet.get("editedRows"), list, f"`editedRows` of sheet `{name}`")
        rows = []
        for n, row in enumerate(self.expect(sheet.get("rows"), list, f"`rows` of sheet `{name}`")):
            where = f"row {n + 1} of sheet `{name}`"
            cells = {
                column: self.text(cell, f"cell `{column}` in {where}")
                for column, cell in self.expect(row, dict, where).items()
            }
            rows.append(Row(cells, n + 1, edited=n < len(edited) and edited[n] is True))
        return Sheet(name, name, tuple(rows))

    def asset(self, name: str, value: object) -> Reader:
        asset = self.expect(value, dict, f"asset `{name}`")
        if not ASSET_NAME.fullmatch(name):
            raise self.refusal(f"asset `{name}` must be named with letters, digits and `_`")
        if not self.expect(asset.get("mime"), str, f"`mime` of `{name}`").startswith("image/"):
            raise self.refusal(f"asset `{name}` must be an image")
        encoded = self.expect(asset.get("bytes"), str, f"`bytes` of `{name}`")
        try:
            data = base64.b64decode("".join(encoded.split()), validate=True)
        except ValueError:
            raise self.refusal(f"`bytes` of `{name}` is not base64") from None
        if len(data) > LARGEST_ASSET:
            raise self.refusal(f"asset `{name}` is over the limit of 2 MiB")
        return partial(bytes, data)
