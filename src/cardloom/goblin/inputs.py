"""What the compiler is handed, so that it reads no file itself."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple


class Source(NamedTuple):
    file: str
    """The name shown in messages. Two sources of one name are the same file."""
    text: str


class Names(NamedTuple):
    icons: Collection[str]
    """Icon codes, those of the form `icon:NAME` too."""
    assets: Collection[str]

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
