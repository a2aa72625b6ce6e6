"""Reading a project again whenever it is saved, away from the event loop."""

from __future__ import annotations

import asyncio
import gc
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from cardloom.catalog import Entry
from cardloom.deck.problems import ProblemError
from cardloom.images.addresses import materials_stamp
from cardloom.project.files.watching import changes
from cardloom.server.table.rooms.hosted_game import HostedGame
from cardloom.server.table.rooms.hot_reload import Edit
from cardloom.server.table.rooms.lobby import Lobby


@asynccontextmanager
async def watching_projects(lobby: Lobby) -> AsyncIterator[None]:
    loop, stop = asyncio.get_running_loop(), threading.Event()

    def call_on_loop(act: Callable[..., object], *arguments: object) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            loop.call_soon_threadsafe(act, *arguments)

    threads = [
        threading.Thread(target=_watch, args=(lobby, hosted, stop, call_on_loop), daemon=True)
        for hosted in lobby.games.values()
        if hosted.entry.project
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            await asyncio.to_thread(thread.join, 1)


def _watch(
    lobby: Lobby, hosted: HostedGame, stop: threading.Event, call: Callable[..., None]
) -> None:
    entry, stamp = hosted.entry, hosted.card_images.stamp
    try:
        for _ in changes(entry.project.folder.allowed if entry.project else (), stop):
            try:
                new, mistake = entry.reread()
            except (OSError, ProblemError) as error:
                new, mistake = entry, str(error)
            edit = Edit.between_cards(entry.cards, new.cards)
            new_stamp = materials_stamp(new.project)
            if new_stamp != stamp or _differs(entry, new, edit):
                entry, stamp = new, new_stamp
                call(lobby.edit, hosted, new, edit, stamp)
            call(lobby.set_mistake, hosted, mistake)
            # A project is full of reference cycles, and the server seldom collects old objects.
            call(gc.collect)
    except OSError as error:
        call(lobby.services.report, f"edits will not reach the table: {error}")


def _differs(old: Entry, new: Entry, edit: Edit) -> bool:
    def rest(entry: Entry) -> object:
        project = entry.project
        records = project and project.format.records and project.format.records.records
        rows = [(card.key, card.printed and card.printed.place) for card in entry.cards]
        kit = entry.kit and (entry.rules.__mro__[1], entry.kit.settings)
        return rows, records, entry.rules.title, project and project.settings.table, kit

    return bool(edit.changed) or rest(old) != rest(new)
