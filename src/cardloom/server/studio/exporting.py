"""The export dialog: its form, the picture of a page, and the build."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import groupby
from pathlib import Path
from urllib.parse import urlencode

import tomlkit

from cardloom.api.boxes import plan_boxes
from cardloom.api.building import BuildRequest, build, draw, included_boxes
from cardloom.api.destination import choose_format
from cardloom.api.options import choose_cards, choose_options, options_for, why_ignored
from cardloom.api.results import Build
from cardloom.deck.cards import Card
from cardloom.deck.problems import ProblemError, counted
from cardloom.export.formats import FORMATS
from cardloom.export.options import CARD_PAPER, OPTIONS, ExportError, ExportOptions
from cardloom.export.pages import impose, is_tiled
from cardloom.export.svg import svg_document
from cardloom.project.contents import Contents
from cardloom.project.loading import with_decks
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
from cardloom.typeset.drawing import Drawing, Item, Layer
from cardloom.typeset.outlines import rectangle

_PREVIEW_DPI = 110
_PROGRESS_SECONDS = 0.1
_MAX_CHANGES = 12


def form(workspace: Workspace) -> ExportForm:
    return ExportForm(
        formats=[FormatInfo(each.name, each.help, bool(each.writer)) for each in FORMATS.values()],
        options=[ExportOptionInfo(name, **option._asdict()) for name, option in OPTIONS.items()],
        printed=[name for name in workspace.reader.folder.names() if name.lower().endswith(".pdf")],
    )


def save_option(workspace: Workspace, name: str, value: OptionValue) -> None:
    workspace.flush()
    choose_options(workspace.latest.settings, {name: value})
    with workspace.documents.settings() as document:
        table = document.setdefault("print", tomlkit.table())
        dashed = name.replace("_", "-")
        table[dashed if dashed in table else name] = value
    workspace.invalidate()


def preview(workspace: Workspace, kind: str, cards: str, page: int) -> ExportPreview:
    workspace.flush()
    contents = workspace.last_good
    values, picture, pages, refusal = ExportOptions(), "", 0, ""
    try:
        values = choose_options(workspace.latest.settings, {})
        if choose_format(kind, None, for_shop=False).writer:
            options = options_for(kind, workspace.latest.settings, {})[0]
            if kind not in OPTIONS["paper"].formats:
                options = replace(options, paper=CARD_PAPER)
            chosen = choose_cards(contents.cards, cards.strip() or None)
            good = [card for card in chosen if not card.error]
            drawing, pages = _page(contents, good, kind, options, page)
            picture = workspace.images.put(svg_document(drawing, dpi=_PREVIEW_DPI))
    except (ExportError, ProblemError) as error:
        refusal = str(error)
    ignored = {name: why for name in OPTIONS if (why := why_ignored(name, kind, values))}
    return ExportPreview(asdict(values), ignored, picture, pages, refusal)


class Exporter:
    def __init__(self) -> None:
        self.cancelled = False
        self.written: dict[str, Path] = {}
        """The files that the page may download."""

    async def run(
        self, workspace: Workspace, kind: str, cards: str, since: str, out: str
    ) -> ExportResult:
        loop, reader = asyncio.get_running_loop(), workspace.reader
        sent_at = 0.0

        def progress(stage: str, done: int, total: int) -> None:
            nonlocal sent_at
            if self.cancelled:
                raise ExportError("the export was cancelled, and nothing was written")
            if time.monotonic() - sent_at > _PROGRESS_SECONDS:
                sent_at, value = time.monotonic(), ExportProgress(stage, done, total)
                loop.call_soon_threadsafe(lambda: workspace.connections.broadcast(progress=value))

        request = BuildRequest(
            format=kind,
            cards=cards.strip() or None,
            since=reader.folder.resolve(since) if since else None,
            out=_destination(reader.folder.root, kind, out.strip()),
        )
        self.cancelled = False
        built = await asyncio.to_thread(lambda: build(with_decks(reader.read()), request, progress))
        name, download = built.path.relative_to(reader.folder.root).as_posix(), ""
        if built.files == (built.path,):
            self.written[name] = built.path
            download = f"exported?{urlencode({'name': name})}"
        return ExportResult(name if built.files else "", built.summary, _notes(built), download)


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


def _page(
    contents: Contents, cards: Sequence[Card], kind: str, options: ExportOptions, number: int
) -> tuple[Drawing, int]:
    """One page, and how many there are. Blanks are laid out, so that only its cards are drawn."""
    boxes = None
    if kind == "box" and cards:
        boxes, cards = plan_boxes(contents, cards, options).printable(), ()
    elif len(cards) == sum(not card.error for card in contents.cards):
        boxes = included_boxes(contents, kind, options, {})
    outlines = draw(contents, (), options)[0]
    decks = []
    blanks: dict[Drawing, bool] = {}  # True for a back.
    for _, group in groupby(cards, lambda card: card.deck):
        deck = list(group)
        blank = outlines.blank(deck[0])
        if is_tiled(blank, options):
            boards = draw(contents, deck, options)[0]
            decks.append([boards.finished(card) for card in deck])
        else:
            blanks |= {blank.front: False, blank.back: True}
            decks.append([blank._replace(card=card) for card in deck])
    pages = impose(decks, options, boxes.pages(options) if boxes else ())
    page = pages[min(max(number, 0), len(pages) - 1)]
    finisher = draw(contents, [p.card for p in page.placements if p.drawing in blanks], options)[0]
    items: list[Item] = []
    for placed in page.placements:
        face = placed.drawing
        if face in blanks:
            drawn = finisher.finished(placed.card)
            face = drawn.back if blanks[face] else drawn.front
        items.append(Layer(face.items, placed.matrix, rectangle(face.extent)))
    is_picture = kind not in OPTIONS["paper"].formats
    marks = () if is_picture else page.marks
    cut = None
    if is_picture and (placed := page.placements[0]).cut:
        cut = placed.drawing.paper.transformed(placed.matrix)
    return Drawing(page.width, page.height, (*items, *marks), cut=cut), len(pages)


def _notes(built: Build) -> list[str]:
    notes = list(built.notes)
    if built.left_out:
        notes.insert(0, f"{counted(len(built.left_out), 'card')} with errors had to be left out")
    for verb, changes in (("Take out", built.take_out), ("Put in", built.put_in)):
        names = [f"{each.copies} × {each.name}" for each in changes[:_MAX_CHANGES]]
        if names:
            more = " …" if len(changes) > _MAX_CHANGES else ""
            notes.append(f"{verb}: {', '.join(names)}{more}")
    return notes
