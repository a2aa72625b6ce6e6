"""A loaded project, and the interface to the format that its cards are written in."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from cardloom.deck.cards import Card, Deck
from cardloom.deck.languages import language_tag
from cardloom.deck.problems import Cell, Problem, Span
from cardloom.deck.rows import Sheet
from cardloom.goblin import Script
from cardloom.project.files.assets import Assets
from cardloom.project.files.installed_fonts import SystemFonts
from cardloom.project.files.reading import Folder
from cardloom.project.network.downloads import Downloader
from cardloom.project.settings.file import Edition, Settings
from cardloom.project.settings.table_problems import setup_problems
from cardloom.project.sources.art import ArtLibrary
from cardloom.project.sources.model import Sources
from cardloom.project.variants import Variant
from cardloom.typeset.pieces import Materials
from cardloom.typeset.text import FontBook

if TYPE_CHECKING:
    from cardloom.dvorak import DvorakDeck


class SourceFormat:
    """All that depends on whether the cards are written in Goblin or in a `.ddd` file.

    Whether the files lie in a folder or in a bundle is hidden earlier, by `Sources`. This base
    class also stands for a project whose main file could not be read.
    """

    has_data_files = True
    """Whether the rows come from spreadsheets. If not, the script and sheets are generated."""
    game = "free"
    """The module of `games` that plays these cards if the project has no rules of its own."""
    records: DvorakDeck | None = None
    """The cards as the main file lists them, if it does."""
    rule_book = ""
    """Rules, as HTML, that can be printed as cards."""
    is_blank = False
    """Whether the main file is empty, and a game may start from it all the same."""

    def prepare(self, contents: Contents, sources: Sources) -> Contents:
        """Add to empty `contents` the checked script and its sheets."""
        return contents

    def generate(self, contents: Contents) -> Contents:
        """Add the decks, if `prepare` did not."""
        return contents

    def located(self, problems: Collection[Problem]) -> Iterable[Problem]:
        """The problems, each pointing into a file that the user wrote."""
        return problems

    def origin(self, card: Card, column: str, span: Span | None) -> tuple[Span | None, Cell]:
        """The line and the cell behind a shape that is drawn at `span` from `column`."""
        return span, card.place._replace(column=column)

    def sheet_name(self, deck: Deck) -> str:
        """The name under which a deck's rows are shown."""
        return deck.sheet

    def how_to_add_cards(self, contents: Contents) -> str:
        return "add rows to the sheet" if contents.decks else "add a `Card:` block to the script"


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
    format: SourceFormat = field(default_factory=SourceFormat)
    translations: tuple[str, ...] = ()
    """The languages that the project is translated into."""
    translated_title: str = ""

    @cached_property
    def settings(self) -> Settings:
        return (
            self.sources.settings.for_edition(self.variant.edition) if self.sources else Settings()
        )

    @property
    def variant(self) -> Variant:
        return self.sources.variant if self.sources else Variant()

    @property
    def edition(self) -> Edition:
        return self.settings.editions.get(self.variant.edition, Edition())

    @property
    def card_sheets(self) -> dict[str, Sheet]:
        """The sheets, less those that are only looked in."""
        plans = self.script.plans if self.script and self.format.has_data_files else ()
        made = {plan.sheet for plan in plans} or self.sheets
        return {name: sheet for name, sheet in self.sheets.items() if name in made}

    @property
    def title(self) -> str:
        return self.settings.title or (self.sources.name if self.sources else self.folder.root.name)

    @property
    def printed_title(self) -> str:
        """The title in the cards' language."""
        return self.translated_title or self.title

    @property
    def language(self) -> str:
        """The tag of the language that the cards are in; empty if the project names none."""
        return (
            language_tag(self.variant.language) or self.edition.language or self.settings.language
        )

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for deck in self.decks for card in deck.cards)

    @cached_property
    def fonts(self) -> FontBook:
        return FontBook(self.sources.fonts if self.sources else {}, SystemFonts())

    @cached_property
    def art(self) -> ArtLibrary:
        return ArtLibrary(
            self.sources.assets if self.sources else Assets({}), self.downloader, self.fonts
        )

    @property
    def materials(self) -> Materials:
        return Materials(self.fonts, self.art.get, self.language, self.art.names)

    def all_problems(self, more: Iterable[Problem] = ()) -> tuple[Problem, ...]:
        """Evaluate every face, and give each problem that is not ignored once."""
        found: Iterable[Problem] = (
            *self.problems,
            *setup_problems(self.settings.text, self.settings.table, self.decks),
            *(
                Problem("F004", "this font cannot be used", reason, Span(f"fonts/{file}"))
                for file, reason in self.fonts.unreadable.items()
            ),
            *(problem for card in self.cards for problem in card.problems),
            *more,
        )
        found = self.format.located(dict.fromkeys(found))
        ignored = self.settings.ignore
        return tuple(problem for problem in dict.fromkeys(found) if problem.code not in ignored)
