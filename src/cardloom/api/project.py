"""A loaded project: its cards, its problems, and what can be built from it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from cardloom.api.building import BuildRequest, build
from cardloom.api.editions import check_all, every_edition
from cardloom.api.results import Build
from cardloom.deck.cards import Card, Deck
from cardloom.deck.problems import Problem
from cardloom.export.job import Progress, no_progress
from cardloom.project.contents import Contents
from cardloom.project.loading import load_contents
from cardloom.project.network.downloads import Downloader
from cardloom.project.variants import Variant
from cardloom.project_rules import rules_of


class Project:
    """A project as it stood when `load` read it."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents

    def __repr__(self) -> str:
        return f"<Project {self.title!r}>"

    @property
    def title(self) -> str:
        return self._contents.title

    @property
    def editions(self) -> tuple[str, ...]:
        """The names in `cardloom.toml`."""
        return tuple(self._contents.settings.editions)

    @property
    def language(self) -> str:
        """The code of the language that the cards are in; empty if the project names none."""
        return self._contents.language

    @property
    def translations(self) -> tuple[str, ...]:
        """The languages that the project is translated into."""
        return self._contents.translations

    @property
    def decks(self) -> tuple[Deck, ...]:
        """One for each Card block; none if the script has errors."""
        return self._contents.decks

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards of all decks, in order."""
        return self._contents.cards

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        """What is wrong with the script, the data and the rules that a kit reads."""
        return self._contents.all_problems() + self._rules_problems

    @cached_property
    def _rules_problems(self) -> tuple[Problem, ...]:
        rules = rules_of(self._contents)
        return rules.problems if rules else ()

    def check(self, *, progress: Progress = no_progress, **options: Any) -> tuple[Problem, ...]:
        """`problems`, and what the print checks find. Takes the options of `build`.

        Every language and edition is checked, unless `load` chose one.
        """
        return check_all(self._contents, options, progress) + self._rules_problems

    def build(
        self,
        out: str | PathLike[str] | None = None,
        *,
        format: str | None = None,  # noqa: A002
        cards: str | Iterable[int] | None = None,
        since: str | PathLike[str] | None = None,
        rule_book: bool | None = None,
        progress: Progress = no_progress,
        **options: Any,
    ) -> Build:
        """Write the good cards to `out`. Options are the `build` command's, with `_` for `-`.

        Raises ProblemError if errors leave no card to write, ExportError for a bad option, and
        OSError if the file cannot be written.
        """
        request = BuildRequest(
            out=None if out is None else Path(out),
            format=format,
            cards=cards,
            since=None if since is None else Path(since),
            rule_book=rule_book,
            options=options,
        )
        return build(self._contents, request, progress)

    def box(
        self,
        out: str | PathLike[str] | None = None,
        *,
        cards: str | Iterable[int] | None = None,
        **options: Any,
    ) -> Build:
        """Write a tuck box as a PDF. Options are the `box` command's. Raises as `build` does."""
        return self.build(out, format="box", cards=cards, **options)

    def build_editions(
        self,
        folder: str | PathLike[str] | None = None,
        *,
        format: str | None = None,  # noqa: A002
        progress: Progress = no_progress,
        **options: Any,
    ) -> tuple[Build, ...]:
        """Build every edition under its own name, as `build --all-editions` does."""
        out = None if folder is None else Path(folder)
        request = BuildRequest(out=out, out_is_folder=True, format=format, options=options)
        return tuple(build(each, request, progress) for each in every_edition(self._contents, out))


def load(
    path: str | PathLike[str] = ".",
    *,
    offline: bool = False,
    allow_folders: Iterable[str | PathLike[str]] = (),
    allow_private_hosts: bool = False,
    edition: str = "",
    lang: str = "",
    set: Mapping[str, str | float | bool] | None = None,  # noqa: A002
) -> Project:
    """Read a project's folder or file. Raises FileNotFoundError if it is not a project.

    Mistakes within the project raise nothing: they are its `problems`. So is a wrong `edition`,
    `lang` or `set`, which are the commands' flags of those names.
    """
    downloader = Downloader(offline=offline, allow_private_hosts=allow_private_hosts)
    values = {n: str(v).lower() if isinstance(v, bool) else str(v) for n, v in (set or {}).items()}
    variant = Variant(edition, lang, values)
    return Project(load_contents(Path(path), map(Path, allow_folders), downloader, variant))
