"""A bundle, a spreadsheet or a list of Dvorak cards, as the files of a project's folder."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cardloom import sheets
from cardloom.deck.problems import Problem, ProblemError, Span
from cardloom.deck.rows import Schema, SheetRow
from cardloom.dvorak import convert_text, decode_ddd
from cardloom.encoding import encoding_warnings
from cardloom.goblin import Names, compile_script
from cardloom.goblin.check.cells import SheetPlan, read_entries
from cardloom.project.bundle.reader import Bundle, read_bundle
from cardloom.project.files.reading import Folder, file_error
from cardloom.project.files.writing import is_device, safe_name
from cardloom.project.importing.plan import Overrides
from cardloom.project.importing.spreadsheet import Imported, OverrideError, import_spreadsheet
from cardloom.project.loading import format_of
from cardloom.project.network.downloads import Downloader
from cardloom.project.settings import file as settings
from cardloom.project.settings.file import SheetSource
from cardloom.project.sources.csv_rows import write_csv
from cardloom.typeset.icons import ICON_NAMES

_JSON = re.compile(r'\s*\{\s*"')
_NOT_IN_NAMES = re.compile(r'[\x00-\x1f<>:"|?*]|^\.|[. ]$')


def import_file(path: Path, given: Overrides | None = None) -> Imported:
    """The content decides what the file is. Raises ProblemError or OverrideError."""
    name, given = path.name, given or Overrides()
    folder = Folder(path.parent, [path.resolve().parent])
    data = folder.read(name)
    if name.lower().endswith((".ddd", ".goblin")):
        raise file_error(name, "this needs no importing", "give it to `cardloom build` as it is")
    if name.lower().endswith(sheets.SUFFIXES):
        return import_spreadsheet(data, name, folder.root, given)
    if given != Overrides():
        raise OverrideError("the options are for a spreadsheet: CSV, TSV, XLSX, XLS or ODS")
    text = decode_ddd(data)
    if name.lower().endswith(".json") or _JSON.match(text):
        return _unpack(read_bundle(data, name))
    ddd, problems = convert_text(text, name)
    return Imported({"deck.ddd": ddd.encode()}, [*encoding_warnings(data, name), *problems])


def _unpack(bundle: Bundle) -> Imported:
    sources = bundle.sources(Downloader(offline=True))
    files, problems, _ = _contained(bundle)
    if not format_of(sources).has_data_files:
        return Imported(files, problems)
    script = compile_script(sources.script, Names(ICON_NAMES, sources.assets), sources.include)
    places = {}
    for name in dict.fromkeys([*script.sheets, *bundle.sheets]):
        plan = script.sheets.get(name, SheetPlan(Schema(name, ()), {}))
        rows = bundle.sheets[name].rows if name in bundle.sheets else ()
        file = _unused(safe_name(name, "sheet"), ".csv", files)
        files[file] = write_csv(rows, plan.schema)
        places[name] = SheetSource(file, verbatim=not _reads_back(files[file], rows, plan))
    text = sources.settings.text or f"version = {settings.VERSION}\n"
    files[settings.FILE_NAME] = settings.with_sheets(text, places).encode()
    # A folder is opened by this name, even if it holds the scripts that this one includes.
    if "deck.goblin" not in files:
        files["deck.goblin"] = files.pop(bundle.script_name, bundle.files[bundle.script_name])
    return Imported(files, problems)


def _contained(bundle: Bundle) -> Imported:
    """A bundle may come from a stranger: no name in it leaves the folder or hides in it."""
    files: dict[str, bytes] = {}
    problems = []
    for name, data in bundle.files.items():
        parts = [_NOT_IN_NAMES.sub("_", part) for part in name.split("/") if part not in ("", "..")]
        file = "/".join(f"_{part}" if is_device(part) else part for part in parts)
        if file != name:
            stem, dot, suffix = file.rpartition(".") if "." in file else (file or "file", "", "")
            file = _unused(f"outside/{stem}", dot + suffix, files)
            message = f"`{name}` has no place in a project's folder, so it is saved as {file}"
            problems.append(Problem("F004", message, "correct the path to it", Span(bundle.file)))
        files[file] = data
    return Imported(files, problems)


def _unused(stem: str, suffix: str, files: dict[str, bytes]) -> str:
    taken = {name.casefold() for name in files}
    names = (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix for n in range(1, len(taken) + 2))
    return next(name for name in names if name.casefold() not in taken)


def _reads_back(data: bytes, rows: Sequence[SheetRow], plan: SheetPlan) -> bool:
    """Whether the tidying that spreadsheets get leaves the same cards."""
    try:
        sheet, problems = sheets.read_sheet(data, "", plan.schema)
    except ProblemError:
        return False
    meant = read_entries(plan, replace(sheet, rows=tuple(rows)))
    found = read_entries(plan, sheet)
    return not problems and [each.record for each in found] == [each.record for each in meant]
