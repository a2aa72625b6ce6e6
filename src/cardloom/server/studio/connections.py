"""The open pages, and what each has been told."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Mapping

from cardloom.server.studio.display_list import DisplayList
from cardloom.server.studio.documents import Document


class PageConnection:
    def __init__(self) -> None:
        self.outbox: asyncio.Queue[str] = asyncio.Queue()
        self.versions: dict[str, str] = {}
        self.in_view: list[tuple[int, str]] = []
        """Each face's card and side, the most wanted first."""
        self.to_draw: list[tuple[int, str]] = []
        self.drawn: dict[tuple[int, str], object] = {}
        self.strokes = DisplayList()
        self.dpi = 150

    def send(self, **message: object) -> None:
        self.outbox.put_nowait(json.dumps(message))

    def show(self, faces: list[tuple[int, str]], dpi: int) -> None:
        kept = self.drawn.keys() & faces if dpi == self.dpi else ()
        self.drawn = {face: self.drawn[face] for face in kept}
        self.to_draw = [face for face in faces if face not in self.drawn or face in self.to_draw]
        self.in_view, self.dpi = faces, dpi


class Connections:
    def __init__(self) -> None:
        self.pages: list[PageConnection] = []
        self._latest: dict[str, object] = {}

    def join(self, page: PageConnection) -> None:
        self.pages.append(page)
        for topic, value in self._latest.items():
            page.send(topic=topic, value=value)

    def publish(self, **topics: object) -> None:
        """Tell every page, and each that opens later, unless it is no news."""
        for topic, value in topics.items():
            if topic not in self._latest or self._latest[topic] != value:
                self._latest[topic] = value
                self.announce(topic, value)

    def announce(self, topic: str, value: object) -> None:
        for page in self.pages:
            page.send(topic=topic, value=value)

    def notify(self, text: str) -> None:
        self.announce("notice", text)

    def share(self, documents: Mapping[str, Document]) -> None:
        for page in self.pages:
            for file, (version, rows, _) in documents.items():
                if page.versions.get(file) != version:
                    page.versions[file] = version
                    page.send(topic="file", value={"file": file, "version": version, "rows": rows})

    def redraw(self) -> None:
        for page in self.pages:
            page.to_draw = list(page.in_view)
