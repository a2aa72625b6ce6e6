"""The open pages, and what each has been sent."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Mapping
from typing import Unpack

import msgspec

from cardloom.server.studio.display_list import DisplayListEncoder
from cardloom.server.studio.documents import Document
from cardloom.server.studio.protocol import FileContents, Side, Topics


class PageConnection:
    def __init__(self) -> None:
        self.outbox: asyncio.Queue[str] = asyncio.Queue()
        self.versions: dict[str, str] = {}
        self.in_view: list[tuple[int, Side]] = []
        """Each face's card and side, the most wanted first."""
        self.to_draw: list[tuple[int, Side]] = []
        self.drawn: dict[tuple[int, Side], object] = {}
        self.encoder = DisplayListEncoder()
        self.dpi = 150

    def send(self, **message: object) -> None:
        # msgspec's own JSON refuses lone surrogates, which file names and typed text can hold.
        self.outbox.put_nowait(json.dumps(message, default=msgspec.to_builtins))

    def push(self, **topics: Unpack[Topics]) -> None:
        for topic, value in topics.items():
            self.send(topic=topic, value=value)

    def show(self, faces: list[tuple[int, Side]], dpi: int) -> None:
        kept = self.drawn.keys() & faces if dpi == self.dpi else ()
        self.drawn = {face: self.drawn[face] for face in kept}
        self.to_draw = [face for face in faces if face not in self.drawn or face in self.to_draw]
        self.in_view, self.dpi = faces, dpi


class Connections:
    def __init__(self) -> None:
        self.pages: list[PageConnection] = []
        self._published: Topics = {}

    def join(self, page: PageConnection) -> None:
        self.pages.append(page)
        page.push(**self._published)

    def publish(self, **topics: Unpack[Topics]) -> None:
        """Send the topics that have changed to every page, and keep them for pages to come."""
        for topic, value in topics.items():
            if (topic, value) not in self._published.items():
                for page in self.pages:
                    page.send(topic=topic, value=value)
        self._published.update(topics)

    def broadcast(self, **topics: Unpack[Topics]) -> None:
        for page in self.pages:
            page.push(**topics)

    def notify(self, text: str) -> None:
        self.broadcast(notice=text)

    def send_changed_files(self, documents: Mapping[str, Document]) -> None:
        for page in self.pages:
            for file, (version, rows, editable, outside) in documents.items():
                if page.versions.get(file) != version:
                    # A page that has been away cannot know who wrote the file meanwhile.
                    is_outside = outside or bool(editable and file not in page.versions)
                    page.versions[file] = version
                    page.push(file=FileContents(file, version, rows, is_outside))

    def redraw(self) -> None:
        for page in self.pages:
            page.to_draw = list(page.in_view)
