"""The export dialog: its form, its saved options, and the build."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import urlencode

import tomlkit
from tomlkit.items import InlineTable

from cardloom.api.building import BuildRequest, build
from cardloom.api.destination import choose_format
from cardloom.api.options import choose_cards, choose_options, options_for, why_ignored
from cardloom.api.results import Build
from cardloom.deck.problems import ProblemError, counted
from cardloom.export.formats import FORMATS
from cardloom.export.options import OPTIONS, ExportError, ExportOptions
from cardloom.project.loading import load_contents
from cardloom.project.network.downloads import Downloader
from cardloom.project.variants import Variant
from cardloom.server.studio.export_preview import show
from cardloom.server.studio.protocol import (
    ExportForm,
    ExportOptionInfo,
    ExportPreview,
    ExportProgress,
    ExportResult,
    FormatInfo,
    OptionValue,
)
from cardloom.server.studio.workspace import Workspace
from cardloom.workers import StoppedError, Worker, reply

_PROGRESS_SECONDS = 0.1
_MAX_CHANGES = 12
_STUDIO_TERMS = {
    "give --base-url": "enter their folder's address as Base URL",
    "`--format png` writes those": "choose PNG above for those",
    "`--format pdf` writes that": "choose PDF above for that",
    "`--rule-book` prints it as cards": "`rule_book = true` in cardloom.toml prints it as cards",
    "as `icc`": "as ICC, from the project's folder",
    "use `pdfx` in place of `shop`": "choose PDF/X in place of a shop",
    "with `cards`": "under Cards",
}


def form(workspace: Workspace) -> ExportForm:
    def files(*suffixes: str) -> list[str]:
        return [name for name in workspace.reader.folder.names() if name.lower().endswith(suffixes)]

    options = OPTIONS | {"icc": OPTIONS["icc"]._replace(choices=tuple(files(".icc", ".icm")))}
    return ExportForm(
        formats=[FormatInfo(each.name, each.help, bool(each.writer)) for each in FORMATS.values()],
        options=[ExportOptionInfo(name, **option._asdict()) for name, option in options.items()],
        printed=files(".pdf"),
    )


def save_option(workspace: Workspace, name: str, value: OptionValue, kind: str) -> None:
    """A choice that would also change the PDF, a shop or a box's bleed goes in its own table."""
    workspace.flush()
    kind = kind and choose_format(kind, None, for_shop=False).name
    choose_options(workspace.latest.settings, {name: value}, kind or "pdf")
    dashed = name.replace("_", "-")
    with workspace.documents.settings() as document:
        table = document.setdefault("print", tomlkit.table())
        is_for_pdf = kind in OPTIONS["paper"].formats or "pdf" not in OPTIONS[name].formats
        is_own = name == "shop" or (name, kind) == ("bleed", "box")
        if kind and (is_own or not is_for_pdf or {name, dashed} & {*table.get(kind, ())}):
            is_inline = isinstance(table, InlineTable)
            table.setdefault(kind, tomlkit.inline_table() if is_inline else tomlkit.table())
            table = table[kind]
        table[dashed if dashed in table else name] = value
    workspace.invalidate()


def preview(workspace: Workspace, kind: str, cards: str, page: int) -> ExportPreview:
    workspace.flush()
    contents, settings = workspace.last_good, workspace.latest.settings
    values, picture, printed, pages, refusal = ExportOptions(), "", "", 0, ""
    try:
        values = choose_options(settings, {}, kind)
        if choose_format(kind, None, for_shop=False).writer:
            chosen = [c for c in choose_cards(contents.cards, cards.strip() or None) if not c.error]
            shown = show(contents, chosen, kind, options_for(kind, settings, {})[0], page)
            picture, pages = workspace.images.put(shown.svg), shown.pages
            printed = shown.printed_svg and workspace.images.put(shown.printed_svg)
    except (ExportError, ProblemError) as error:
        refusal = in_studio_terms(str(error))
    ignored = {name: why for name in OPTIONS if (why := why_ignored(name, kind, values))}
    if any(getattr(values, name) != "none" and name not in ignored for name in ("shop", "pdfx")):
        ignored.setdefault("paper", "for a shop or a press, which takes a face to a page")
    return ExportPreview(asdict(values), ignored, picture, printed, pages, refusal)


def in_studio_terms(message: str) -> str:
    for flag, control in _STUDIO_TERMS.items():
        message = message.replace(flag, control)
    return message


class _Order(NamedTuple):
    """All that a worker needs to read the project and build it."""

    script: Path
    allowed: Sequence[Path]
    downloader: Downloader
    variant: Variant
    request: BuildRequest
    cancel_file: Path


class _Exported(NamedTuple):
    path: Path | None
    is_one_file: bool
    summary: str
    notes: list[str]
    warnings: list[str]


class Exporter:
    """Builds in another process, so that the studio goes on saving and drawing meanwhile."""

    def __init__(self) -> None:
        self.written: dict[str, Path] = {}
        """The files that the page may download."""
        self._cancel_file: Path | None = None

    def cancel(self) -> None:
        """The build stops at its next step, and so can clear away what it has begun."""
        if self._cancel_file:
            self._cancel_file.touch()

    async def run(
        self, workspace: Workspace, kind: str, cards: str, since: str, out: str
    ) -> ExportResult:
        if self._cancel_file:
            raise ExportError("an export is under way; wait for it, or cancel it")
        reader, folder = workspace.reader, workspace.reader.folder
        request = BuildRequest(
            format=kind,
            cards=cards.strip() or None,
            since=folder.resolve(since) if since else None,
            out=_destination(folder.root, kind, out.strip()),
        )
        project = folder.root / reader.main_file, folder.allowed, reader.downloader, reader.variant
        with TemporaryDirectory() as scratch, Worker() as worker:
            self._cancel_file = Path(scratch, "cancel")
            try:
                worker.submit(_build, _Order(*project, request, self._cancel_file))
                while not isinstance(news := await asyncio.to_thread(worker.receive), _Exported):
                    workspace.connections.broadcast(progress=news)
            except StoppedError as reason:
                raise ExportError(f"the export stopped ({reason}); try again") from None
            finally:
                self._cancel_file = None
        name, download = news.path.relative_to(folder.root).as_posix() if news.path else "", ""
        if news.path and news.is_one_file:
            self.written[name] = news.path
            download = f"exported?{urlencode({'name': name})}"
        return ExportResult(name, news.summary, news.notes, news.warnings, download)


def _build(order: _Order) -> _Exported:
    """Runs in the worker, and replies with its progress."""
    sent_at = 0.0

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal sent_at
        if time.monotonic() - sent_at > _PROGRESS_SECONDS:
            if order.cancel_file.exists():
                raise ExportError("the export was cancelled, and nothing was written")
            sent_at = time.monotonic()
            reply(ExportProgress(stage, done, total))

    contents = load_contents(order.script, order.allowed, order.downloader, order.variant)
    built = build(contents, order.request, progress)
    path = built.path if built.files else None
    is_one_file = built.files == (built.path,)
    return _Exported(path, is_one_file, built.summary, _notes(built), _warnings(built))


def _warnings(built: Build) -> list[str]:
    warnings = []
    if built.left_out:
        warnings.append(f"{counted(len(built.left_out), 'card')} with errors had to be left out")
    for problem in built.problems:
        others = f", and on {counted(problem.cards - 1, 'other card')}" if problem.cards > 1 else ""
        warnings.append(f"{problem}{others}" + (f"; {problem.fix}" if problem.fix else ""))
    return warnings


def _destination(root: Path, kind: str, name: str) -> Path | None:
    if not name:
        return None
    suffixes = choose_format(kind, None, for_shop=False).suffixes
    if suffixes and not name.lower().endswith(suffixes):
        name += suffixes[0]
    path = (root / name).resolve()
    if not path.is_relative_to(root):
        raise ExportError("the studio writes only within the project's folder; give a name")
    return path


def _notes(built: Build) -> list[str]:
    notes = [in_studio_terms(note) for note in built.notes]
    for verb, changes in (("Take out", built.take_out), ("Put in", built.put_in)):
        names = [f"{each.copies} × {each.name}" for each in changes[:_MAX_CHANGES]]
        if names:
            more = " …" if len(changes) > _MAX_CHANGES else ""
            notes.append(f"{verb}: {', '.join(names)}{more}")
    return notes
