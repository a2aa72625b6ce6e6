"""Which of a project's forms is loaded."""

from collections.abc import Mapping
from typing import NamedTuple


class Variant(NamedTuple):
    """As the user asked for it. The language and the values win over the edition's own."""

    edition: str = ""
    language: str = ""
    values: Mapping[str, str] = {}
    """For top-level lets, by name."""

    def flags(self) -> list[str]:
        """What asks a command for it."""
        flags = [f"--edition={self.edition}"] if self.edition else []
        flags += [f"--lang={self.language}"] if self.language else []
        return flags + [f"--set={name}={value}" for name, value in self.values.items()]
