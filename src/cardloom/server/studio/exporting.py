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

from cardloom.api.building import Request, build, draw
from cardloom.api.destination import choose_format
from cardloom.api.options import choose_cards, choose_options, options_for, why_ignored
from cardloom.api.results import Build
from cardloom.deck.cards import Card
from cardloom.deck.problems import ProblemError, counted
from cardloom.export.drawn import DrawnCard
from cardloom.export.formats import FORMATS
from cardloom.export.options import CARD_PAPER, OPTIONS, ExportError, ExportOptions
from cardloom.export.pages import impose
from cardloom.export.shops import canvas
from cardloom.export.svg import svg_document
from cardloom.project.contents import Contents
from cardloom.project.loading import with_decks
from cardloom.server.studio.sheet_views import Json
from cardloom.server.studio.workspace import Workspace
from cardloom.typeset.drawing import Drawing, Item, Layer
from cardloom.typeset.outlines import rectangle

_PREVIEW_DPI = 110
_PROGRESS_SECONDS = 0.1
_MAX_CHANGES = 12


class Exporting:
    """`export_form`, `keep_option`, `preview` and `export` are calls of the page's."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._folder = workspace.reader.folder
        self.cancelled = False
        self.written: dict[str, Path] = {}
        """The files that the page may download."""

    def export_form(self) -> Json:
        return {
            "formats": [
                {"name": each.name, "help": each.help, "drawn": bool(each.writer)}
                for each in FORMATS.values()
            ],
            "options": [{"name": name, **option._asdict()} for name, option in OPTIONS.items()],
            "printed": [name for name in self._folder.names() if name.lower().endswith(".pdf")],
        }

    def keep_option(self, name: str, value: object) -> None:
        workspace = self._workspace
        workspace.catch_up()
        choose_options(workspace.latest.settings, {name: value})
        with workspace.documents.settings() as document:
            table = document.setdefault("print", tomlkit.table())
            dashed = name.replace("_", "-")
            table[dashed if dashed in table else name] = value
        workspace.touch()

    def preview(self, kind: str, cards: str, page: int) -> Json:
        self._workspace.catch_up()
        contents = self._workspace.good
        values, picture, pages, refusal = ExportOptions(), "", 0, ""
        try:
            values = choose_options(self._workspace.latest.settings, {})
            if choose_format(kind, None, for_shop=False).writer:
                options = options_for(kind, self._workspace.latest.settings, {})[0]
                if kind not in OPTIONS["paper"].formats:
                    options = replace(options, paper=CARD_PAPER)
                chosen = choose_cards(contents.cards, cards.strip() or None)
                drawing, pages = _page(contents, [c for c in chosen if not c.error], options, page)
                picture = self._workspace.images.put(svg_document(drawing, dpi=_PREVIEW_DPI))
        except (ExportError, ProblemError) as error:
            refusal = str(error)
        return {
            "values": asdict(values),
            "idle": {name: why for name in OPTIONS if (why := why_ignored(name, kind, values))},
            "picture": picture,
            "pages": pages,
            "refusal": refusal,
        }

    async def export(self, kind: str, cards: str, since: str, out: str) -> Json:
        loop, connections = asyncio.get_running_loop(), self._workspace.connections
        told_at = 0.0

        def progress(builder: str, done: int, total: int) -> None:
            nonlocal told_at
            if self.cancelled:
                raise ExportError("the export was cancelled, and nothing was written")
            if time.monotonic() - told_at > _PROGRESS_SECONDS:
                told_at = time.monotonic()
                value = {"stage": builder, "done": done, "total": total}
                loop.call_soon_threadsafe(connections.announce, "progress", value)

        request = Request(
            format=kind,
            cards=cards.strip() or None,
            since=self._folder.resolve(since) if since else None,
            out=self._destination(kind, out.strip()),
        )
        self.cancelled = False
        reader = self._workspace.reader
        built = await asyncio.to_thread(lambda: build(with_decks(reader.read()), request, progress))
        name = built.path.relative_to(self._folder.root).as_posix()
        if built.files == (built.path,):
            self.written[name] = built.path
        return {
            "path": name if built.files else "",
            "summary": built.summary,
            "notes": _notes(built),
            "download": f"exported?{urlencode({'name': name})}" * (built.files == (built.path,)),
        }

    def _destination(self, kind: str, name: str) -> Path | None:
        if not name:
            return None
        suffixes = choose_format(kind, None, for_shop=False).suffixes
        if suffixes and not name.lower().endswith(suffixes):
            name += suffixes[0]
        path = (self._folder.root / name).resolve()
        if not path.is_relative_to(self._folder.root):
            raise ExportError("the studio writes only within the project's folder; give a name")
        return path


def _page(
    contents: Contents, cards: Sequence[Card], options: ExportOptions, number: int
) -> tuple[Drawing, int]:
    """One page, and how many there are. Blanks are laid out, so that only its cards are drawn."""
    cuts = {deck.grid: canvas(deck.grid, options) for deck in contents.decks}
    blanks = {
        grid: [Drawing(*cut.cut, (), cut.bleed) for _ in ("front", "back")]
        for grid, cut in cuts.items()
    }
    decks = [
        [DrawnCard(card, *blanks[card.grid]) for card in deck]
        for _, deck in groupby(cards, lambda card: card.deck)
    ]
    pages = impose(decks, options)
    page = pages[min(max(number, 0), len(pages) - 1)]
    finisher, _ = draw(contents, [placed.card for placed in page.placements], options)
    items: list[Item] = []
    for placed in page.placements:
        card, front, back = finisher.finished(placed.card)
        face = front if placed.drawing is blanks[card.grid][0] else back
        items.append(Layer(face.items, placed.matrix, rectangle(face.extent)))
    return Drawing(page.width, page.height, (*items, *page.marks)), len(pages)


def _notes(built: Build) -> list[str]:
    notes = list(built.notes)
    if built.left_out:
        notes.insert(0, f"{counted(len(built.left_out), 'card')} with errors had to be left out")
    for verb, changes in (("Take out", built.take_out), ("Put in", built.put_in)):
        names = [f"{each.copies} × {each.name}" for each in changes[:_MAX_CHANGES]]
        if names:
            notes.append(f"{verb}: {', '.join(names)}" + " …" * (len(changes) > _MAX_CHANGES))
    return notes
