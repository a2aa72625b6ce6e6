"""A project as one `.cardgoblin.json` file."""

from __future__ import annotations

import base64
import json
import posixpath
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from cardloom.deck.problems import Problem, ProblemError, Span, errors_among
from cardloom.deck.rows import Schema, Sheet, SheetColumn
from cardloom.goblin import Names, Script, cell_extensions
from cardloom.goblin.editor.renaming import without_headings
from cardloom.goblin.eval.formatted import runs_as_markup
from cardloom.project.bundle.reader import (
    ASSET_NAME,
    EXTRAS,
    EXTRAS_VERSION,
    MAX_ASSET_SIZE,
    MAX_ROWS,
    MAX_VALUES,
    has_too_many_values,
    too_large,
)
from cardloom.project.contents import Contents
from cardloom.project.files.assets import MIME_TYPES
from cardloom.project.files.locate import RULES_FILE
from cardloom.project.files.reading import MAX_FILE_SIZE, Folder
from cardloom.project.settings import file as settings
from cardloom.project.sources.csv_rows import KEEP
from cardloom.project.sources.deck_lists import list_files
from cardloom.project.sources.model import Sources
from cardloom.typeset.cards import picture_sources
from cardloom.typeset.icons import ICON_NAMES

_READ_ME = "README.md"
_MAX_NAMED = 5
_IMPORT = re.compile(rb"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))", re.MULTILINE)


def write_bundle(contents: Contents) -> bytes:
    """Raises ProblemError if a part of the project cannot be read."""
    sources, script = _parts(contents)
    sheets = [_with_markers(sheet) for sheet in _sheets(contents, sources, script)]
    sources = sources.with_pictures(sheets, as_files=True)
    assets = _portable_assets(sources)
    paths = {name: sources.assets.files[name] for name in assets if name in sources.assets.files}
    bundle = {
        "version": 2,
        "code": _portable_script(contents, sources),
        "sheets": {sheet.name: _sheet(sheet) for sheet in sheets},
        "assets": {
            name: {"mime": _mime_type(paths.get(name, "")), "bytes": _base64(data)}
            for name, data in assets.items()
        },
        EXTRAS: {
            "version": EXTRAS_VERSION,
            "script": sources.main_file,
            "asset_files": paths,
            "files": {
                file: _base64(data)
                for file, data in sorted(_other_files(contents, sources).items())
                if file not in paths.values()
            },
        },
    }
    text = json.dumps(bundle, indent=1)
    # What could not be opened again is not written.
    if sum(len(sheet.rows) for sheet in sheets) > MAX_ROWS:
        raise too_large(sources.main_file, f"{MAX_ROWS:,} rows")
    if has_too_many_values(text):
        raise too_large(sources.main_file, f"{MAX_VALUES:,} values")
    if len(text) > MAX_FILE_SIZE:
        raise too_large(
            sources.main_file, f"{MAX_FILE_SIZE >> 20} MiB", "make its pictures smaller"
        )
    return text.encode()


def bundle_problems(contents: Contents) -> list[Problem]:
    """One warning, of all that the bundle holds that only cardloom reads."""
    sources, script = _parts(contents)
    fix = "cardloom reads this bundle in full, so this matters only if it is for CardGoblin"
    if not contents.format.has_data_files:
        message = "CardGoblin cannot read a Dvorak deck"
        return [Problem("F008", message, fix, Span(sources.main_file))]
    sheets = [_with_markers(sheet) for sheet in contents.sheets.values()]
    names = Names(ICON_NAMES, sources.assets)
    in_cells = [use for sheet in sheets for use in cell_extensions(sheet, names)]
    features = list(dict.fromkeys(what for what, _ in (*script.extensions, *in_cells)))
    lost = [_first_few(features)] if features else []
    for why, assets in _unportable_assets(contents, sources, sheets).items():
        noun = "asset" if len(assets) == 1 else "assets"
        lost.append(f"the {noun} {_first_few(assets)} ({why})")
    if not lost:
        return []
    problem = Problem("F008", f"CardGoblin cannot read {'; nor '.join(lost)}", fix)
    if script.extensions:
        return [replace(problem, span=script.extensions[0][1])]
    if in_cells:
        return [replace(problem, cell=in_cells[0][1])]
    return [replace(problem, span=Span(sources.main_file))]


def _unportable_assets(
    contents: Contents, sources: Sources, sheets: list[Sheet]
) -> dict[str, list[str]]:
    """Their quoted names, by the reason."""
    portable = _portable_assets(sources.with_pictures(sheets, as_files=True))
    used = {src[6:] for src in picture_sources(contents.cards) if src.startswith("asset:")}
    found: dict[str, list[str]] = {}
    for name in sorted({*sources.assets, *used} - set(portable)):
        if not (canonical := sources.assets.canonical(name)):
            continue
        if name != canonical:
            why = "not spelt exactly as its file's name"
        elif ASSET_NAME.fullmatch(name):
            why = f"over {MAX_ASSET_SIZE >> 20} MiB"
        else:
            why = "not named with just letters, digits and `_`"
        found.setdefault(why, []).append(f"`{name}`")
    return found


def _first_few(things: list[str]) -> str:
    more = len(things) - _MAX_NAMED
    return ", ".join(things[:_MAX_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _portable_script(contents: Contents, sources: Sources) -> str:
    """CardGoblin has no `from`, and needs none: a bundle's cells are keyed by column name."""
    return (
        without_headings(sources.script) if contents.format.has_data_files else sources.script.text
    )


def _parts(contents: Contents) -> tuple[Sources, Script]:
    if contents.sources is None or contents.script is None:
        errors = errors_among(contents.problems)
        raise ProblemError(errors[0] if errors else Problem("F005", "there are no cards to write"))
    return contents.sources, contents.script


def _sheets(contents: Contents, sources: Sources, script: Script) -> Iterator[Sheet]:
    """Every sheet that can be found, with the columns that the script does not read."""
    if not contents.format.has_data_files:
        yield from contents.sheets.values()
        return
    schemas = {schema.name: schema for schema in script.schemas}
    in_use = [schema for name, schema in schemas.items() if name in script.used_sheets]
    for name in dict.fromkeys([*schemas, *sources.sheet_names]):
        schema = schemas.get(name, Schema(name, ()))
        among = in_use if schema in in_use else [schema, *schemas.values()]
        try:
            sheet = contents.sheets.get(name) or sources.read_sheet(schema, among)[0]
        except ProblemError:
            if schema in in_use:
                raise
            continue
        if not sheet.rows and sheet.spare_columns:
            # The file lacks a declared column, so take its rows under their own headings.
            schema = Schema(name, ())
            with suppress(ProblemError):
                sheet = sources.read_sheet(schema, among)[0]
        titles = (title for title in sheet.spare_columns if title != KEEP)
        if spare := [SheetColumn(title, "text", heading=title) for title in titles]:
            with suppress(ProblemError):
                wider = sources.read_sheet(Schema(name, (*schema.columns, *spare)), among)[0]
                sheet = _with_extra_columns(sheet, _with_markers(wider))
        yield sheet


def _with_extra_columns(sheet: Sheet, wider: Sheet) -> Sheet:
    extra = {row.source_row: row.cells for row in wider.rows}
    rows = [
        row._replace(cells={**extra.get(row.source_row, {}), **row.cells}) for row in sheet.rows
    ]
    return Sheet(sheet.name, sheet.file, tuple(rows), pictures=wider.pictures)


def _with_markers(sheet: Sheet) -> Sheet:
    """A bundle's cells are plain strings, so rich text travels as markers."""
    rows = []
    for row in sheet.rows:
        marked = {n: runs_as_markup(runs) for n, runs in row.runs.items() if runs[0].kind == "text"}
        rows.append(row._replace(cells={**row.cells, **marked}))
    return replace(sheet, rows=tuple(rows))


def _sheet(sheet: Sheet) -> dict[str, Any]:
    return {
        "rows": [dict(row.cells) for row in sheet.rows],
        "editedRows": [row.edited for row in sheet.rows],
    }


def _portable_assets(sources: Sources) -> dict[str, bytes]:
    assets = {}
    for name in filter(ASSET_NAME.fullmatch, sources.assets):
        if (
            name in sources.assets.files
            and len(data := sources.assets.read(name)) <= MAX_ASSET_SIZE
        ):
            assets[name] = data
    return assets


def _other_files(contents: Contents, sources: Sources) -> Mapping[str, bytes]:
    folder = sources.folder
    names = [*sources.texts_read, *_rules_files(folder), *_profiles(sources.settings)]
    names += list_files(folder)
    names += [name for name in folder.names() if name == _READ_ME]
    files = {name: folder.read(name) for name in names}
    files |= {file: sources.assets.read(name) for name, file in sources.assets.files.items()}
    if contents.format.has_data_files and without_headings(sources.script) == sources.script.text:
        del files[sources.main_file]
    files |= {f"fonts/{name}": data for name, data in sources.fonts.items()}
    if text := settings.with_sheets(contents.settings.text, {}):
        files[settings.FILE_NAME] = text.encode()
    return files


def _profiles(chosen: settings.Settings) -> Iterator[str]:
    """The ICC profiles named by `[print]`, by an edition, or by a format's table in either."""
    for options in (chosen.print, *(edition.print for edition in chosen.editions.values())):
        for table in (options, *(each for each in options.values() if isinstance(each, Mapping))):
            if (name := table.get("icc")) and isinstance(name, str):
                yield posixpath.normpath(name.replace("\\", "/"))


def _rules_files(folder: Folder) -> list[str]:
    """`game.py` and the local modules that it imports. The user's other programs stay behind."""
    modules = {name[:-3]: [name] for name in folder.names() if name.endswith(".py")}
    files = modules.pop(RULES_FILE[:-3], [])
    seen: set[str] = set()
    for file in files:
        lines = b" ".join(map(b"".join, _IMPORT.findall(folder.read(file))))
        for module in sorted({word.decode() for word in re.findall(rb"\w+", lines)} - seen):
            seen.add(module)
            package = (name for name in folder.walk(module.casefold()) if name.endswith(".py"))
            files += modules.get(module) or package
    return files


def _mime_type(file: str) -> str:
    return MIME_TYPES.get(PurePosixPath(file).suffix.lower(), "image/png")


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
