"""A path to its decks."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from cardloom.deck.cards import Card, Deck
from cardloom.deck.problems import Problem, ProblemError, Span, has_errors
from cardloom.deck.rows import Sheet
from cardloom.goblin import Names, Script, compile_script, generate
from cardloom.project.art import ArtLibrary
from cardloom.project.bundle.reader import read_bundle
from cardloom.project.files.assets import Assets
from cardloom.project.files.installed_fonts import SystemFonts
from cardloom.project.files.locate import find_script
from cardloom.project.files.reading import Folder, MemoryFolder
from cardloom.project.folder import read_folder, read_script
from cardloom.project.network.downloads import Downloader, NoDownloads
from cardloom.project.settings.file import Settings
from cardloom.project.settings.table import setup_problems
from cardloom.project.sources import Sources
from cardloom.typeset.icons import ICON_NAMES
from cardloom.typeset.text import FontBook

if TYPE_CHECKING:
    from cardloom.project.dvorak.decks import DvorakDecks


@dataclass(frozen=True)
class Contents:
    """What loading found. A phase that an error kept from running leaves its part empty."""

    folder: Folder
    downloader: Downloader
    problems: tuple[Problem, ...]
    """Those known before any face is evaluated."""
    sources: Sources | None = None
    script: Script | None = None
    sheets: Mapping[str, Sheet] = field(default_factory=dict)
    decks: tuple[Deck, ...] = ()
    dvorak: DvorakDecks | None = None
    """For a `.ddd` file, whose `script` and `sheets` are those of its first layout."""

    @property
    def settings(self) -> Settings:
        return self.sources.settings if self.sources else Settings()

    @property
    def title(self) -> str:
        return self.settings.title or (self.sources.name if self.sources else self.folder.root.name)

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for deck in self.decks for card in deck.cards)

    @cached_property
    def fonts(self) -> FontBook:
        return FontBook(self.sources.fonts if self.sources else {}, SystemFonts())

    @cached_property
    def art(self) -> ArtLibrary:
        return ArtLibrary(self.sources.assets if self.sources else Assets({}), self.downloader)

    def all_problems(self, more: Iterable[Problem] = ()) -> tuple[Problem, ...]:
        """Evaluate every face, and give each problem that is not ignored once."""
        found: Iterable[Problem] = (
            *self.problems,
            *setup_problems(self.settings, self.decks),
            *(
                Problem("F004", "this font cannot be used", reason, Span(f"fonts/{file}"))
                for file, reason in self.fonts.unreadable.items()
            ),
            *(problem for card in self.cards for problem in card.problems),
            *more,
        )
        if self.dvorak:
            found = self.dvorak.placed(dict.fromkeys(found))
        ignored = self.settings.ignore
        return tuple(problem for problem in dict.fromkeys(found) if problem.code not in ignored)


def load_contents(path: Path, allow_folders: Iterable[Path], downloader: Downloader) -> Contents:
    """Raises ProjectNotFoundError; whatever is wrong within a project becomes a problem."""
    script_path = find_script(path)
    folder = Folder(script_path.parent, allow_folders)
    name = script_path.name
    try:
        if name.lower().endswith(".json"):
            sources = read_bundle(folder.read(name), name).sources(downloader)
        else:
            sources = read_folder(folder, name, downloader)
    except ProblemError as error:
        return Contents(folder, downloader, (error.problem,))
    return _compile(folder, downloader, sources)


def contents_of_ddd(text: str, files: Mapping[str, bytes] | None = None) -> Contents:
    """Load `.ddd` text that may name `files`, and can reach no other file and no address."""
    name, downloader = "deck.ddd", NoDownloads(offline=True)
    folder = MemoryFolder({**(files or {}), name: text.encode(errors="replace")})
    try:
        return _compile(folder, downloader, read_folder(folder, name, downloader))
    except ProblemError as error:
        return Contents(folder, downloader, (error.problem,))


def _compile_dvorak(folder: Folder, downloader: Downloader, sources: Sources) -> Contents:
    from cardloom.dvorak import read_deck
    from cardloom.project.dvorak.decks import make_decks

    def read_import(name: str) -> str:
        text = read_script(sources.folder, name).text
        sources.texts_read.append(name)
        return text

    deck, found = read_deck(sources.script.text, sources.script.file, read_import)
    if deck is None:
        return Contents(folder, downloader, (*sources.problems, *found), sources)
    made = make_decks(deck, sources, downloader)
    problems = (*sources.problems, *found, *made.problems)
    contents = Contents(folder, downloader, problems, made.sources, decks=made.decks, dvorak=made)
    if not made.layouts:
        return contents
    first = made.layouts[0]
    sources_of_first = replace(made.sources, script=first.source)
    return replace(contents, sources=sources_of_first, script=first.script, sheets=first.sheets)


def _compile(folder: Folder, downloader: Downloader, sources: Sources) -> Contents:
    return with_decks(prepare(folder, downloader, sources))


def prepare(folder: Folder, downloader: Downloader, sources: Sources) -> Contents:
    """Check the script and read its sheets. A Goblin project's cards are left to `with_decks`."""
    if sources.is_dvorak:
        return _compile_dvorak(folder, downloader, sources)
    script = compile_script(sources.script, Names(ICON_NAMES, sources.assets), sources.include)
    problems = [*sources.problems, *script.problems]
    if has_errors(problems):
        return Contents(folder, downloader, tuple(problems), sources, script)
    in_use = [schema for schema in script.schemas if schema.name in script.used_sheets]
    sheets = {}
    for schema in in_use:
        try:
            sheets[schema.name], found = sources.read_sheet(schema, in_use)
            problems += found
        except ProblemError as error:
            problems.append(error.problem)
    return Contents(folder, downloader, tuple(problems), sources, script, sheets)


def with_decks(contents: Contents) -> Contents:
    sources, script = contents.sources, contents.script
    if not sources or not script or sources.is_dvorak or has_errors(sources.problems):
        return contents
    decks, problems = generate(script, contents.sheets, sources.settings.cards_per_deck)
    return replace(contents, decks=decks, problems=(*contents.problems, *problems))
