"""Whether a project plays by a kit, found without loading the kits or the reader."""

from __future__ import annotations

from contextlib import suppress

from cardloom.deck.problems import ProblemError
from cardloom.project.contents import Contents
from cardloom.project.files.locate import RULES_FILE


def may_have_kit(contents: Contents) -> bool:
    return bool(contents.settings.rules) or "kits" in rules_code(contents)


def rules_code(contents: Contents) -> str:
    """The text of `game.py`, if there is one."""
    if contents.sources and RULES_FILE in contents.sources.folder.names():
        with suppress(ProblemError):
            return contents.sources.folder.read(RULES_FILE).decode(errors="replace")
    return ""
