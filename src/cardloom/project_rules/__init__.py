"""Joins a project to the kit that `[rules]` names. It runs none of the project's code."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardloom.project.contents import Contents
from cardloom.project_rules.detection import may_have_kit

if TYPE_CHECKING:
    from cardloom.project_rules.review import ProjectRules
    from cardloom.table import Game


def rules_of(contents: Contents, written: type[Game] | None = None) -> ProjectRules | None:
    """None for a project with no kit, which then never waits for the kits to load.

    `written` is the class in a user's file, from a caller that has run it.
    """
    if not (may_have_kit(contents) or hasattr(written, "kit")):
        return None
    from cardloom.project_rules.review import review_rules

    return review_rules(contents, written)
