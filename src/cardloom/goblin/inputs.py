"""What the compiler is handed, so that it reads no file itself."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from cardloom.deck.cuts import TracedOutline
from cardloom.deck.problems import Cell, Span


class Source(NamedTuple):
    file: str
    """The name shown in messages. Two sources of one name are the same file."""
    text: str


class Names(NamedTuple):
    icons: Collection[str]
    """Icon codes, those of the form `icon:NAME` too."""
    assets: Collection[str]
    trace: Callable[[str], TracedOutline] | None = None
    """Reads a cut's SVG, or raises ValueError. None where no card is going to be drawn."""

    def has_asset(self, name: str) -> bool:
        """`NAME#ID` is one element of an SVG."""
        return name in self.assets or ("#" in name and name.rpartition("#")[0] in self.assets)

    def has_icon(self, code: str) -> bool:
        """The project's pictures are icons too."""
        return code in self.icons or (code.startswith("icon:") and self.has_asset(code[5:]))

    def all_icons(self) -> Iterator[str]:
        yield from (f"icon:{name}" for name in self.assets if f"icon:{name}" not in self.icons)
        yield from self.icons


Include = Callable[[str, str], Source]
"""Finds a path, as written in the named file, or raises ProblemError."""


class Override(NamedTuple):
    """A value for a top-level let, as it was typed."""

    text: str
    span: Span | None = None
    """Its place in the settings, if it was not given to a command."""


class TranslatedPhrase(NamedTuple):
    """The translation of a text."""

    text: str
    cell: Cell


class ScriptOptions(NamedTuple):
    """What an edition or a language changes in a script."""

    lets: Mapping[str, Override] = {}
    language: str = ""
    phrases: Mapping[str, TranslatedPhrase] | None = None
    """By `phrase_key`. None if the script is printed in the language that it is written in."""


def phrase_key(text: str) -> str:
    """One spelling for a text in a script and in a cell, where a line break may be typed or not."""
    return " ".join(text.replace("\\n", " ").split())
