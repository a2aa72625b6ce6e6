"""Telling the format of a file from its content, and reading one sheet from it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from cardloom.deck.problems import Cell, Problem, ProblemError, did_you_mean
from cardloom.deck.rows import RowChoices, Schema, Sheet
from cardloom.encoding import detect_encoding
from cardloom.sheets.delimited import misshapen_rows, read_delimited
from cardloom.sheets.dialect import detect_dialect
from cardloom.sheets.encoding import decode
from cardloom.sheets.grid import MAX_TEXT, CellGrid, SheetProblem, too_large, unreadable
from cardloom.sheets.header import find_header
from cardloom.sheets.names import quote, quote_all, same_name
from cardloom.sheets.table import CardRows
from cardloom.sheets.workbooks import is_workbook, open_workbook

WORKBOOK_SUFFIXES: Final[tuple[str, ...]] = (".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES: Final[tuple[str, ...]] = (".csv", ".tsv", *WORKBOOK_SUFFIXES)

_WEB_PAGE = (
    "is a web page, not a spreadsheet",
    "download the sheet as CSV or XLSX; a link to it must work without signing in",
)
_OTHER_FORMATS = {
    "<!doctype html": _WEB_PAGE,
    "<html": _WEB_PAGE,
    "<?xml": ("is XML, not a spreadsheet in a known format",),
    "version https://git-lfs": ("is only Git LFS's pointer to the file", "run `git lfs pull`"),
    "%pdf-": ("is a PDF, not a spreadsheet",),
    "{\\rtf": ("is rich text, not a spreadsheet", "save it as plain text"),
}
_ALL_ROWS = RowChoices()

Result = tuple[Sheet, tuple[Problem, ...]]


def tab_names(data: bytes, file: str) -> tuple[str, ...]:
    """Return a workbook's tabs in order. A text file has none, whatever it is called."""
    if not is_workbook(data):
        return ()
    with open_workbook(data, file) as workbook:
        return tuple(workbook.tabs)


def read_tabs(data: bytes, file: str) -> Iterator[tuple[str, bool, CellGrid | Problem]]:
    """Yield each tab's name, whether it is visible, and its cells or why they cannot be read.

    A text file is one tab with no name. Raises ProblemError if the whole file is unreadable.
    """
    if not is_workbook(data):
        yield "", True, _text_grid(data, file, Schema("", ()))[0]
    waiting = list(tab_names(data, file))
    while waiting:
        try:
            with open_workbook(data, file) as workbook:
                while waiting:
                    yield waiting[0], workbook.tabs[waiting[0]], workbook.grid(waiting[0])
                    del waiting[0]
        except ProblemError as error:
            yield waiting.pop(0), True, error.problem


def read_sheet(
    data: bytes,
    file: str,
    schema: Schema,
    tab: str | None = None,
    choices: RowChoices = _ALL_ROWS,
) -> Result:
    """Return the clean rows and what is wrong; raise ProblemError if the file is unreadable."""
    if is_workbook(data):
        return _read_workbook(data, file, schema, tab, choices)
    grid, notes, doubts = _text_grid(data, file, schema)
    header = find_header(grid.rows, schema, choices.header)
    notes = dict(misshapen_rows(grid, header)) | notes
    sheet, problems = CardRows(grid, header, schema, file, choices).read(notes)
    return sheet, (*doubts, *problems)


def _text_grid(
    data: bytes, file: str, schema: Schema
) -> tuple[CellGrid, dict[int, SheetProblem], list[Problem]]:
    if len(data) > MAX_TEXT:
        raise too_large(file, f"it has more than {MAX_TEXT >> 20} MiB of text")
    encoding = detect_encoding(data)
    text = decode(data, encoding, file)
    for start, refusal in _OTHER_FORMATS.items():
        if text[:200].lstrip().lower().startswith(start):
            raise unreadable(file, *refusal)
    grid, notes = read_delimited(text, detect_dialect(text, schema), file)
    doubts = []
    if encoding.doubtful:
        place = Cell(file, schema.name)
        doubts = [Problem("S004", encoding.warning, "save it as CSV UTF-8", cell=place)]
    return grid, notes, doubts


def _read_workbook(
    data: bytes, file: str, schema: Schema, tab: str | None, choices: RowChoices
) -> Result:
    with open_workbook(data, file) as workbook:
        visible = workbook.tabs
        names = list(visible) if tab is None else [_named_tab(tab, list(visible), file)]
        grids = {name: workbook.grid(name) for name in names}
    if not grids:
        raise unreadable(file, "has no tabs")
    headers = {name: find_header(grid.rows, schema, choices.header) for name, grid in grids.items()}
    complete = [
        name
        for name, header in headers.items()
        if header.has_all_required(schema) and (header.places or not schema.columns)
    ]
    fitting = (
        [name for name in complete if same_name(name, schema.name)]
        or [name for name in complete if visible[name] and grids[name].rows]
        or complete
    )
    if len(fitting) > 1:
        message = f"several tabs have the columns of `{schema.name}`: {quote_all(fitting)}"
        fix = f"rename the one you want to `{schema.name}`"
        problem = Problem("S003", message, fix, cell=Cell(file, schema.name))
        return Sheet(schema.name, file, ()), (problem,)
    chosen = max(fitting or names, key=lambda n: (len(headers[n].places), len(grids[n].rows)))
    grids[chosen].tab = chosen if len(visible) > 1 else ""
    return CardRows(grids[chosen], headers[chosen], schema, file, choices).read({})


def _named_tab(tab: str, names: list[str], file: str) -> str:
    # Excel forbids these characters and longer names, so Google Sheets exports a tab without them.
    exported = tab.translate(str.maketrans("", "", "\\/?*[]:"))[:31]
    alike = (name for wanted in (tab, exported) for name in names if same_name(name, wanted))
    found = tab if tab in names else next(alike, None)
    if found is None:
        fix = did_you_mean(tab, names, f"its tabs are {quote_all(names)}")
        raise unreadable(file, f"has no tab {quote(tab)}", fix)
    return found
