"""Doing something again whenever a project's files change."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from cardloom.cli.errors import explain
from cardloom.cli.options import ProjectArgument
from cardloom.cli.report import say
from cardloom.project.loading import Contents
from cardloom.project.locate import find_script
from cardloom.project.watching import changes


def watch_project(project: ProjectArgument, act: Callable[[Contents], object]) -> None:
    """Act now and after each save, until Ctrl-C. A failure is shown, and the watch goes on."""
    folders = [find_script(project.path).parent, *project.allow_folders]
    with suppress(KeyboardInterrupt):
        for _ in changes(folders):
            try:
                act(project.load())
            except Exception as error:
                explain(error)
            say("Watching for changes; Ctrl-C stops.")
