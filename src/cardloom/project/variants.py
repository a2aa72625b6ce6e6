"""Which of a project's forms is loaded."""

from typing import NamedTuple


class Variant(NamedTuple):
    language: str = ""
    """A language tag; empty for the project's own language."""
