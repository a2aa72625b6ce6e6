"""A first project from the designer's own files: those dropped on the page, or in the folder."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from cardloom.deck.problems import Problem, ProblemError, counted
from cardloom.goblin.check.grids import SIZES
from cardloom.images.thumbnails import sample_pictures
from cardloom.project.files.assets import FONT_SUFFIXES, PICTURE_SUFFIXES
from cardloom.project.files.locate import BUNDLE_SUFFIX, SCRIPT_SUFFIXES
from cardloom.project.files.reading import Folder
from cardloom.project.files.writing import portable_name, write_atomically
from cardloom.project.importing.art import NearbyPictures
from cardloom.project.importing.choices import LAYOUTS
from cardloom.project.importing.layout import lay_out
from cardloom.project.importing.plan import ImportedDeck, Overrides
from cardloom.project.importing.spreadsheet import (
    SCRIPT,
    FoundDecks,
    Imported,
    Tabs,
    find_decks,
    project_of,
)
from cardloom.project.loading import contents_of_files
from cardloom.server.studio.protocol import FoundTab, ImportChoices, ImportForm, TabChoice
from cardloom.server.studio.serializers import size_infos
from cardloom.sheets import SUFFIXES
from cardloom.sheets.grid import CellGrid
from cardloom.sheets.reader import read_tabs

USEFUL_SUFFIXES = (
    *(*SUFFIXES, *PICTURE_SUFFIXES, *FONT_SUFFIXES, *SCRIPT_SUFFIXES),
    *(BUNDLE_SUFFIX, ".toml", ".txt", ".py"),
)
_SHOWN_ROWS = 30
_SHOWN_COLUMNS = 40
_SHOWN_LETTERS = 60
_IN_THE_FORM = {"give it to --copies": "choose it under Copies", "not in --tab": "not chosen"}


class Starting:
    """Dropped files wait in a temporary folder, so that giving up leaves nothing behind."""

    def __init__(self, root: Path, named: str) -> None:
        self._root, self._named = root, named
        self._dropped: TemporaryDirectory[str] | None = None
        self._read: dict[str, tuple[bytes, Tabs]] = {}

    def add_dropped(self, name: str, data: bytes) -> None:
        """`name` may be a path within a dropped folder."""
        self._dropped = self._dropped or TemporaryDirectory(prefix="cardloom-")
        parts = [portable_name(part) for part in name.replace("\\", "/").split("/")]
        write_atomically(Path(self._dropped.name, *parts), data)

    def discard(self) -> None:
        if self._dropped:
            self._dropped.cleanup()
        self._dropped, self._read = None, {}

    def dropped_project(self) -> dict[str, bytes]:
        """The files beside a dropped script or `.ddd`, if there is one."""
        dropped = self._dropped_files()
        scripts = [path for path in dropped if path.name.lower().endswith(SCRIPT_SUFFIXES)]
        if not scripts:
            return {}
        home = min(scripts, key=lambda path: len(path.parts)).parent
        within = (path for path in dropped if path.is_relative_to(home))
        return {path.relative_to(home).as_posix(): path.read_bytes() for path in within}

    def dropped_to_convert(self) -> Path | None:
        """A bundle, or a lone text of Dvorak cards."""
        dropped = self._dropped_files()
        others = (*SUFFIXES, *PICTURE_SUFFIXES, *FONT_SUFFIXES)
        if len(dropped) == 1 and not dropped[0].name.lower().endswith(others):
            return dropped[0]
        return next((path for path in dropped if path.name.lower().endswith(BUNDLE_SUFFIX)), None)

    def check(self) -> None:
        if not self.spreadsheets():
            fix = "drop it together with its art, or drop the folder that holds both"
            raise ProblemError(Problem("F005", "there is no spreadsheet among those files", fix))

    def spreadsheets(self) -> dict[str, Path]:
        """By their paths in the project."""
        if dropped := [path for path in self._dropped_files() if _is_spreadsheet(path.name)]:
            names = [path.name for path in dropped]
            return {
                f"{path.parent.name}/{path.name}" if names.count(path.name) > 1 else path.name: path
                for path in dropped
            }
        folder = Folder(self._root)
        names = [self._named] if self._named else [*folder.names(), *folder.names("data")]
        return {name: self._root / name for name in names if _is_spreadsheet(name)}

    def form(self, choices: ImportChoices) -> ImportForm:
        found, pictures = self._find(choices)
        tabs = [
            _found_tab(file, tab, grid, found.plans, choices.size)
            for file in self.spreadsheets()
            for tab, _, grid in self._read.get(file, (b"", ()))[1]
            if isinstance(grid, CellGrid) and grid.rows
        ]
        imported = Imported({}, found.problems, found.left_out)
        if found.plans:
            imported = self._project(found, pictures, choices)
        report = list(imported.report)
        if extra := self._other_dropped(found):
            report.append(f"Also added, to use as you like: {counted(len(extra), 'file')}")
        for flag, words in _IN_THE_FORM.items():
            report = [line.replace(flag, words) for line in report]
        problems = [f"{each}; {each.fix}".removesuffix("; ") for each in imported.problems]
        return ImportForm(tabs, LAYOUTS, size_infos(), report, problems)

    def preview(self, choices: ImportChoices) -> list[str]:
        files = self._project(*self._find(choices), choices).files
        return sample_pictures(contents_of_files(files, SCRIPT))

    def files(self, choices: ImportChoices) -> dict[str, bytes]:
        """The project's files, less the spreadsheets and art that are in their places already."""
        found, pictures = self._find(choices)
        files = self._project(found, pictures, choices).files
        files |= {home: path.read_bytes() for home, path in self._other_dropped(found).items()}
        folder = Folder(self._root)
        return {
            name: data
            for name, data in files.items()
            if not ((self._root / name).is_file() and folder.read(name) == data)
        }

    def _project(
        self, found: FoundDecks, pictures: NearbyPictures, choices: ImportChoices
    ) -> Imported:
        if not found.plans:
            raise ProblemError(Problem("F005", "no cards are chosen", "tick a tab of cards"))
        data = {file: read[0] for file, read in self._read.items()}
        return project_of(
            found, data, pictures, Overrides(layout=choices.layout, size=choices.size)
        )

    def _find(self, choices: ImportChoices) -> tuple[FoundDecks, NearbyPictures]:
        if choices.layout not in LAYOUTS or choices.size not in ("", *SIZES):
            raise ProblemError(Problem("F005", "there is no such layout or size"))
        dropped = [Path(self._dropped.name).resolve()] if self._dropped else []
        pictures = NearbyPictures(*dropped, self._root)
        found = FoundDecks([], [], [])
        for file, path in self.spreadsheets().items():
            try:
                tabs = self._tabs(file, path)
            except ProblemError as error:
                found.problems.append(error.problem)
                continue
            own = [each for each in choices.tabs if each.file == file]
            plans, left_out, problems = _decks_of(tabs, file, pictures, own)
            found.plans.extend(plans)
            found.left_out.extend(left_out)
            found.problems.extend(problems)
        return found, pictures

    def _tabs(self, file: str, path: Path) -> Tabs:
        data = Folder(path.parent).read(path.name)
        if file not in self._read or self._read[file][0] != data:
            self._read.pop(file, None)
            self._read[file] = data, list(read_tabs(data, file))
        return self._read[file][1]

    def _other_dropped(self, found: FoundDecks) -> dict[str, Path]:
        """The fonts, and the pictures that no card names, by their paths in the project."""
        art = {home: p for each in found.plans if each.art for home, p in each.art.files.items()}
        used, taken = set(art.values()), {_stem_key(home) for home in art}
        files = {}
        for path in self._dropped_files():
            suffix = path.suffix.lower()
            if suffix in (*FONT_SUFFIXES, *PICTURE_SUFFIXES) and path.as_posix() not in used:
                home = "fonts" if suffix in FONT_SUFFIXES else "assets"
                homes = (f"{home}/{path.name}", f"{home}/{path.parent.name}/{path.name}")
                if free := next((each for each in homes if _stem_key(each) not in taken), None):
                    files[free] = path
                    taken.add(_stem_key(free))
        return files

    def _dropped_files(self) -> list[Path]:
        return sorted(_walk(Path(self._dropped.name).resolve())) if self._dropped else []


def _decks_of(
    tabs: Tabs, file: str, pictures: NearbyPictures, choices: list[TabChoice]
) -> FoundDecks:
    names = [tab for tab, *_ in tabs]
    by_tab = {
        each.tab: Overrides(header=each.header, roles=each.roles, printed=each.printed)
        for each in choices
    }
    guessed = find_decks(tabs, file, pictures, Overrides())
    if not choices:
        return guessed
    said = {each.tab: each.used for each in choices if each.used is not None}
    likely = {plan.tab for plan in guessed.plans}
    if not (used := [tab for tab in names if said.get(tab, tab in likely)]):
        return FoundDecks([], [f"Left out {file}: not chosen"], [])
    return find_decks(tabs, file, pictures, Overrides(tabs=used, by_tab=by_tab))


def _found_tab(
    file: str, tab: str, grid: CellGrid, decks: list[ImportedDeck], size: str
) -> FoundTab:
    plans = [each for each in decks if (each.file, each.tab) == (file, tab)]
    plan = plans[0] if plans else None
    header = plan.region.header if plan else -1
    count = max(header + 5, _SHOWN_ROWS)
    rows = [[c[:_SHOWN_LETTERS] for c in row[:_SHOWN_COLUMNS]] for row in grid.rows[:count]]
    if plan is None:
        return FoundTab(file, tab, 0, header, rows, [], [], {}, {})
    unprinted = lay_out(plan, size).unprinted
    art = plan.art.field if plan.art else None
    roles = {"title": plan.title, "rules": plan.rules, "art": art, "copies": plan.copies}
    return FoundTab(
        file,
        tab,
        cards=sum(len(each.cards) for each in plans),
        header=header,
        rows=rows,
        card_rows=[row for each in plans for row in each.cards if row < count],
        columns=[each.heading for each in plan.fields],
        roles={role: each.heading if each else "none" for role, each in roles.items()},
        printed={
            each.heading: each not in unprinted
            for each in plan.fields
            if each.cells and each not in roles.values()
        },
    )


def _is_spreadsheet(name: str) -> bool:
    """Excel leaves a `~$` file beside one that is open."""
    return name.lower().endswith(SUFFIXES) and not PurePosixPath(name).name.startswith(("~$", "."))


def _stem_key(path: str) -> str:
    return path.rpartition(".")[0].casefold()


def _walk(folder: Path) -> Iterator[Path]:
    for parent, _, names in os.walk(folder):
        yield from (Path(parent, name) for name in names)
