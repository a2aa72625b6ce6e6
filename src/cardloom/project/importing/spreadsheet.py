"""A spreadsheet to the files of a project, with a report of every choice that was made."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import tomlkit

from cardloom.deck.languages import language_of_letters
from cardloom.deck.problems import Cell, Problem, did_you_mean, has_errors
from cardloom.goblin.limits import MAX_DECK_CARDS
from cardloom.project.files.reading import MemoryFolder, file_error
from cardloom.project.importing.art import NearbyPictures
from cardloom.project.importing.choices import LAYOUTS
from cardloom.project.importing.layout import lay_out
from cardloom.project.importing.plan import ImportedDeck, Overrides, choose_roles, named, plan_deck
from cardloom.project.importing.report import describe_deck
from cardloom.project.importing.scaffold import write_script
from cardloom.project.importing.tables import filled_cells, find_regions
from cardloom.project.importing.tabs import why_not_cards
from cardloom.project.loading import prepare
from cardloom.project.network.downloads import NoDownloads
from cardloom.project.settings import file as settings
from cardloom.project.settings.schema import MAX_CARDS_PER_DECK
from cardloom.project.sources.folder import read_folder
from cardloom.sheets.delimited import misshapen_rows
from cardloom.sheets.grid import CellGrid
from cardloom.sheets.header import Header
from cardloom.sheets.names import quote, quote_all, same_name
from cardloom.sheets.reader import read_tabs

SCRIPT = "deck.goblin"


class Imported(NamedTuple):
    files: dict[str, bytes]
    problems: Sequence[Problem]
    report: Sequence[str] = ()


class OverrideError(ValueError):
    """A choice of the user's names something that the file does not have."""


Tabs = Sequence[tuple[str, bool, CellGrid | Problem]]
"""Each one's name, whether it is visible, and its cells."""


class FoundDecks(NamedTuple):
    plans: list[ImportedDeck]
    left_out: list[str]
    """A line for each tab or table."""
    problems: list[Problem]
    """The tabs that cannot be read."""


def import_spreadsheet(data: bytes, file: str, folder: Path, given: Overrides) -> Imported:
    """The spreadsheet is among the files, untouched. Raises ProblemError or OverrideError."""
    pictures = NearbyPictures(folder)
    found = find_decks(list(read_tabs(data, file)), file, pictures, given)
    if not found.plans:
        if found.problems:
            raise file_error(file, found.problems[0].message, found.problems[0].fix, "S001")
        fix = "put a heading such as `name` over each column, and a card in each row"
        raise file_error(file, "there are no cards in it", fix, "F005")
    fields = [each for plan in found.plans for each in plan.fields]
    for name in (*given.columns, *given.roles.values()):
        if name.lower() != "none" and not named(name, fields):
            headings = list(dict.fromkeys(each.heading for each in fields))
            fix = did_you_mean(name, headings, f"the columns are {quote_all(headings)}")
            raise OverrideError(f"there is no column {quote(name)}; {fix}")
    return project_of(found, {file: data}, pictures, given)


def project_of(
    found: FoundDecks, spreadsheets: Mapping[str, bytes], pictures: NearbyPictures, given: Overrides
) -> Imported:
    """Of `given`, only the kit, the layout and the size count."""
    plans = found.plans
    layouts = [lay_out(plan, given.size) for plan in plans]
    script, sheets = write_script(layouts, given.layout or next(iter(LAYOUTS)))
    files = {plan.file: spreadsheets[plan.file] for plan in plans} | {SCRIPT: script.encode()}
    printed = (f for each in layouts for f in each.plan.fields if f not in each.unprinted)
    language = (
        language_of_letters("".join(text for f in printed for text in f.values[:200])) or "en"
    )
    by_sheet = dict(zip(sheets, plans, strict=True))
    files[settings.FILE_NAME] = _settings(by_sheet, given.kit, language).encode()
    for plan in plans:
        for home, path in plan.art.files.items() if plan.art else ():
            files[home] = pictures.read(path)
    # Read it as a build will, so that what is wrong in the cells is known at once.
    project, downloader = MemoryFolder(files), NoDownloads(offline=True)
    read = prepare(project, downloader, read_folder(project, SCRIPT, downloader))
    problems = [*found.problems, *read.problems]
    problems += _overlong_rows(plans) if not has_errors(problems) else ()
    decks = (describe_deck(layout, is_size_chosen=bool(given.size)) for layout in layouts)
    return Imported(files, problems, [*chain(*decks), *found.left_out])


def find_decks(tabs: Tabs, file: str, pictures: NearbyPictures, given: Overrides) -> FoundDecks:
    names = [tab for tab, *_ in tabs]
    wanted = {_named_tab(name, names) for name in given.tabs} or set(names)
    plans: list[ImportedDeck] = []
    reasons: dict[ImportedDeck, str] = {}
    left_out, problems = [], []
    for tab, visible, grid in tabs:
        found = []
        if isinstance(grid, CellGrid) and tab in wanted:
            found = _plan_tab(file, tab, grid, pictures, given.by_tab.get(tab, given))
        elif isinstance(grid, Problem) and tab in wanted:
            message = f"the tab {quote(tab)} is left out: {grid.message}"
            problems.append(Problem("S004", message, grid.fix, cell=Cell(file, tab)))
            continue
        if not found:
            left_out.append(
                f"Left out tab {quote(tab)}: {'no rows' if tab in wanted else 'not in --tab'}"
            )
        plans += found
        reasons |= dict.fromkeys(() if visible or given.tabs else found, "hidden")
    reasons = {plan: reasons.get(plan) or why_not_cards(plan, plans) for plan in plans}
    # A tab that is asked for gives a deck, and so does a file: its likeliest table.
    groups = (
        [[each for each in plans if each.tab == tab] for tab in wanted] if given.tabs else [plans]
    )
    for group in groups:
        if group and all(reasons[plan] for plan in group):
            reasons[max(group, key=lambda p: (reasons[p] != "hidden", len(p.cards)))] = ""
    for plan in filter(reasons.get, plans):
        where = f"tab {quote(plan.tab)}" if plan.tab else file
        if sum(each.tab == plan.tab for each in plans) > 1:
            where = f"rows {max(plan.region.header, 0) + 1}-{max(plan.region.body) + 1} of {where}"
        left_out.append(f"Left out {where}: {reasons[plan]}")
    return FoundDecks([plan for plan in plans if not reasons[plan]], left_out, problems)


def _named_tab(name: str, tabs: list[str]) -> str:
    if alike := [name] if name in tabs else [tab for tab in tabs if same_name(tab, name)]:
        return alike[0]
    others = f"the tabs are {quote_all(tabs)}" if any(tabs) else "only a workbook has tabs"
    raise OverrideError(f"there is no tab {quote(name)}; {did_you_mean(name, tabs, others)}")


def _plan_tab(
    file: str, tab: str, grid: CellGrid, pictures: NearbyPictures, given: Overrides
) -> list[ImportedDeck]:
    rows = filled_cells(grid.rows)
    if given.header is not None and given.header >= 0 and given.header not in rows:
        return []
    regions = find_regions(rows, given.header, whole=bool(given.rows)) if rows else ()
    plans = [plan_deck(tab, grid, rows, region, given) for region in regions if region.body]
    plans = [plan for plan in plans if plan.cards]
    covered = 0
    for plan in plans:
        plan.file = file
        choose_roles(plan, given, pictures)
        # Pictures that merely share the cards' names are no reason for a larger card.
        is_guess = plan.art and plan.art.field is plan.title and "art" not in given.roles
        if is_guess and lay_out(plan).size != "poker":
            plan.art = None
        above = range(covered, plan.region.header)
        plan.other_rows |= {index: "above the header" for index in above if index in rows}
        covered = max(plan.region.body) + 1
    if plans:
        plans[-1].other_rows |= {index: "below the table" for index in rows if index >= covered}
    return plans


def _overlong_rows(plans: list[ImportedDeck]) -> Iterator[Problem]:
    """A CSV's cell beyond the header is read as a note, but a stray separator may have made it."""
    for plan in plans:
        if plan.grid.separator and (row := plan.region.header) >= 0:
            found = misshapen_rows(plan.grid, Header(row, plan.grid.rows[row], {}))
            extra = (
                (n, note) for n, note in found if note.code == "S003" and n in plan.region.body
            )
            for index, (_, message, fix) in islice(extra, 10):
                yield Problem(
                    "S004", message, fix, cell=Cell(plan.file, "", index - row, index + 1)
                )


def _settings(plans: dict[str, ImportedDeck], kit: str, language: str) -> str:
    sheets = {}
    for name, plan in plans.items():
        choices = {"tab": plan.tab, **plan.row_choices()._asdict()}
        entry = {"file": plan.file} | {key: value for key, value in choices.items() if value}
        # A file or a tab with the sheet's own name is found with no setting.
        is_found = same_name(name, plan.tab or PurePosixPath(plan.file).stem)
        is_alone = "/" not in plan.file and all(each.file == plan.file for each in plans.values())
        if not (is_found and is_alone) or entry.keys() - {"file", "tab"}:
            sheets[name] = entry
    most = max(sum(map(plan.copies_of, plan.cards)) for plan in plans.values())
    limits = {"cards_per_deck": min(2 * most, MAX_CARDS_PER_DECK)} if most > MAX_DECK_CARDS else {}
    tables = {"sheets": sheets, "limits": limits, "rules": {"kit": kit} if kit else {}}
    chosen = {key: table for key, table in tables.items() if table}
    tag = tomlkit.item(language).comment(
        "for line breaks; correct it if need be, as to de or pt-BR"
    )
    return tomlkit.dumps({"version": settings.VERSION, "language": tag, **chosen})
