"""What the compiler is handed, so that it reads no file itself."""

from collections.abc import Callable, Collection
from typing import NamedTuple


class Source(NamedTuple):
    file: str
    """The name shown in messages. Two sources of one name are the same file."""
    text: str


class Names(NamedTuple):
    icons: Collection[str]
    """Icon codes, those of the form `icon:NAME` too."""
    assets: Collection[str]


Include = Callable[[str, str], Source]
"""Finds a path, as written in the named file, or raises ProblemError."""
