"""One folder's studio: a welcome page until it holds a project, then the update loop."""

from __future__ import annotations

import asyncio
import logging
import threading
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from cardloom.deck.problems import ProblemError
from cardloom.export.options import ExportError
from cardloom.goblin.editor.renaming import RenameError
from cardloom.goblin.editor.script_text import ScriptEditError
from cardloom.images.cache import ImageCache
from cardloom.project.files.locate import (
    BUNDLE_SUFFIX,
    SCRIPT_SUFFIXES,
    ProjectNotFoundError,
    find_script,
)
from cardloom.project.files.reading import Folder
from cardloom.project.files.templates import template_files, template_names
from cardloom.project.files.watching import changes
from cardloom.project.files.writing import write_new_files
from cardloom.project.importing.importer import import_file
from cardloom.project.network.downloads import Downloader
from cardloom.project.variants import Variant
from cardloom.server.studio.canvas.editor import CanvasEditor
from cardloom.server.studio.connections import Connections, PageConnection
from cardloom.server.studio.exporting import Exporter
from cardloom.server.studio.playing import Playing, notes_for_the_page
from cardloom.server.studio.playtesting import Playtesting
from cardloom.server.studio.protocol import WelcomeInfo
from cardloom.server.studio.reading import CachingReader
from cardloom.server.studio.starting import USEFUL_SUFFIXES, Starting
from cardloom.server.studio.workspace import Workspace
from cardloom.sheets import SUFFIXES
from cardloom.threads import in_background

USER_ERRORS = (ProblemError, ExportError, RenameError, ScriptEditError, OSError)
ONLINE_SHEET_SECONDS = 10.0
_YIELD_SECONDS = 0.001
_PROJECT_SUFFIXES = (*SCRIPT_SUFFIXES, *(f"{each}.txt" for each in SCRIPT_SUFFIXES), BUNDLE_SUFFIX)
_FIRST_TEMPLATES = ("starter", "battler", "deck-builder", "draft")

_log = logging.getLogger(__name__)


class Studio:
    """Raises ProjectNotFoundError for a path that is no project and cannot become one."""

    def __init__(
        self,
        path: Path,
        allow_folders: Iterable[Path],
        downloader: Downloader,
        variant: Variant | None = None,
    ) -> None:
        self._first_variant = variant or Variant()
        self.connections, self.images = Connections(), ImageCache()
        self.workspace: Workspace | None = None
        self.exporter = Exporter()
        self.canvases: dict[PageConnection, CanvasEditor] = {}
        self.lock = asyncio.Lock()
        """Fonts and caches serve one user at a time."""
        self.long_calls: set[asyncio.Task[None]] = set()
        self._allowed, self._downloader = list(allow_folders), downloader
        self.has_work = asyncio.Event()
        self._bundle: Path | None = None
        self.root = path.resolve()
        named = path.name if path.is_file() and path.name.lower().endswith(SUFFIXES) else ""
        if named:
            path = self.root = self.root.parent
        names = Folder(path).names() if path.is_dir() else [path.name]
        if path.is_file() or any(name.lower().endswith(_PROJECT_SUFFIXES) for name in names):
            script = find_script(path)
            self.root = script.parent.resolve()
            if script.name.lower().endswith(SCRIPT_SUFFIXES):
                self._open(script.name)
            else:
                self._bundle = script
                if not path.is_dir():
                    self.root /= script.name.partition(".")[0]
        self.playtesting = Playtesting(self.connections, self.root, self._allowed, downloader)
        self.starting = Starting(self.root, named)
        self.playing = Playing(self._allowed, downloader)
        if not self.workspace:
            self._open_or_welcome()

    @asynccontextmanager
    async def running(self, _: object) -> AsyncIterator[None]:
        stop = threading.Event()
        watcher = threading.Thread(target=self._watch, args=(asyncio.get_running_loop(), stop))
        watcher.start()
        tasks = [
            asyncio.create_task(job) for job in (self._update_loop(), self._poll_online_sheets())
        ]
        try:
            yield
        finally:
            stop.set()
            self.playtesting.stop_playtest()
            self.playing.stop()
            self.starting.discard()
            for task in (*tasks, *self.long_calls):
                task.cancel()
            watcher.join()

    def start(self, template: str) -> None:
        if not template and self._bundle:
            self.import_project(self._bundle)
        elif template in template_names():
            self.create(template_files(template))

    def import_project(self, path: Path) -> None:
        files, problems, report = import_file(path)
        self.create(files)
        self.connections.broadcast(imported=[*report, *map(str, problems)])

    def take_dropped(self) -> None:
        starting = self.starting
        try:
            if files := starting.dropped_project():
                self.create(files)
            elif path := starting.dropped_to_convert():
                self.import_project(path)
            else:
                starting.check()
        except USER_ERRORS:
            starting.discard()
            raise
        finally:
            self.files_changed()

    def files_changed(self, *, redraw_art: bool = False) -> None:
        if self.workspace:
            self.workspace.invalidate(redraw_art=redraw_art)
            self.connections.publish(notes=notes_for_the_page(self.root))
        else:
            self._open_or_welcome()
        self.has_work.set()

    def create(self, files: Mapping[str, bytes]) -> None:
        if self.workspace:
            raise FileExistsError("this folder already holds a project")
        write_new_files(self.root, files)
        self.starting.discard()
        self.files_changed()

    def _open_or_welcome(self) -> None:
        with suppress(ProjectNotFoundError):
            if (script := find_script(self.root)).name.lower().endswith(SCRIPT_SUFFIXES):
                self._open(script.name)
                return
        templates = list(dict.fromkeys([*_FIRST_TEMPLATES, *template_names()]))
        offered = self._bundle.name if self._bundle else ""
        found = list(self.starting.spreadsheets())
        welcome = WelcomeInfo(str(self.root), templates, offered, found, USEFUL_SUFFIXES)
        self.connections.publish(welcome=welcome)

    def _open(self, main_file: str) -> None:
        reader = CachingReader(
            Folder(self.root, self._allowed), main_file, self._downloader, self._first_variant
        )
        self.workspace = Workspace(reader, self.connections, self.images)

    async def _update_loop(self) -> None:
        while True:
            async with self.lock:
                self.has_work.clear()
                wait = self._step()
            if wait == 0:
                await asyncio.sleep(_YIELD_SECONDS)
                continue
            if wait is None and self.workspace and self.workspace.preview.to_download:
                self._download_art(self.workspace)
            with suppress(TimeoutError):
                await asyncio.wait_for(self.has_work.wait(), wait)

    def _step(self) -> float | None:
        try:
            wait = self.workspace.step() if self.workspace else None
            if wait is None and self.workspace and self.playtesting.stamp:
                self.playtesting.compare(self.workspace.stamp())
            return wait
        except Exception:
            _log.exception("the studio could not update the cards")
            self.connections.notify("cardloom failed to update the cards; its terminal says why")
            return None

    def _download_art(self, workspace: Workspace) -> None:
        addresses, workspace.preview.to_download = workspace.preview.to_download, set()
        done = asyncio.wrap_future(in_background(lambda: self._downloader.prefetch(addresses)))
        done.add_done_callback(lambda _: self.files_changed(redraw_art=True))

    async def _poll_online_sheets(self) -> None:
        while True:
            await asyncio.sleep(ONLINE_SHEET_SECONDS)
            if self.workspace and self.connections.pages:
                changed = in_background(self.workspace.reader.poll_online_sheets)
                if await asyncio.wrap_future(changed):
                    self.files_changed()

    def _watch(self, loop: asyncio.AbstractEventLoop, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                for _ in changes([self.root, *self._allowed], stop):
                    loop.call_soon_threadsafe(self.files_changed)
            except FileNotFoundError:
                pass  # The folder may not be there yet.
            except (OSError, RuntimeError) as error:
                # Such as the system's limit on watches. A save still checks its file first.
                _log.warning("saves by other programs will show only after a reload: %s", error)
                return
            stop.wait(0.2)


def error_message(error: Exception) -> str:
    if isinstance(error, ProblemError):
        return "; ".join(filter(None, (str(error), error.problem.fix)))
    if isinstance(error, OSError) and error.strerror:
        message = f"{Path(error.filename or '').name}: {error.strerror.lower()}"
        if isinstance(error, PermissionError):
            message += "; close it if another program has it open"
        return message
    return str(error)
