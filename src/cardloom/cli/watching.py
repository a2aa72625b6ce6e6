"""Watch mode: run an action again whenever a project's files change."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from cardloom.cli.errors import report_user_error
from cardloom.cli.options import ProjectArgument
from cardloom.cli.report import say
from cardloom.project.contents import Contents
from cardloom.project.files.locate import find_script
from cardloom.project.files.watching import changes, is_source

_Snapshot = dict[Path, tuple[int, int]]


def watch_project(project: ProjectArgument, act: Callable[[Contents], Iterable[Path]]) -> None:
    """Act now and after each save, until Ctrl-C. A failure is shown, and the watch goes on.

    `act` returns the files that it wrote, whose saving is no reason to act again.
    """
    folders = [find_script(project.path).parent, *project.allow_folders]
    before: _Snapshot = {}
    written: set[Path] = set()
    with suppress(KeyboardInterrupt):
        for _ in changes(folders):
            now = _snapshot(folders)
            changed = {path for path, _ in before.items() ^ now.items()}
            before = now
            if written and changed <= written:
                continue
            written = set()
            try:
                written = set(filter(is_source, map(Path.resolve, act(project.load()))))
            except Exception as error:
                report_user_error(error)
            say("Watching for changes; Ctrl-C stops.")


def _snapshot(folders: Sequence[Path]) -> _Snapshot:
    stamps = {}
    for top in folders:
        for folder, below, names in os.walk(top.resolve()):
            below[:] = [name for name in below if not name.startswith(".")]
            for path in filter(is_source, (Path(folder, name) for name in names)):
                with suppress(OSError):
                    status = path.stat()
                    stamps[path] = status.st_mtime_ns, status.st_size
    return stamps
