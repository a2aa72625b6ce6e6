"""Reading a project again whenever it is saved, away from the event loop."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

from cardloom.catalog import Entry
from cardloom.deck.problems import ProblemError
from cardloom.project.watching import changes
from cardloom.server.table.editing import Edit
from cardloom.server.table.offers import Offer
from cardloom.server.table.pictures import materials_stamp

if TYPE_CHECKING:
    from cardloom.server.table.house import House


@asynccontextmanager
async def following_edits(house: House) -> AsyncIterator[None]:
    loop, stop = asyncio.get_running_loop(), threading.Event()

    def on_the_loop(act: Callable[..., None], *arguments: object) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            loop.call_soon_threadsafe(act, *arguments)

    threads = [
        threading.Thread(target=_watch, args=(house, offer, stop, on_the_loop), daemon=True)
        for offer in house.offers.values()
        if offer.entry.project
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            await asyncio.to_thread(thread.join, 1)


def _watch(house: House, offer: Offer, stop: threading.Event, call: Callable[..., None]) -> None:
    entry, stamp = offer.entry, offer.artist.stamp
    try:
        for _ in changes(entry.project.folder.allowed if entry.project else (), stop):
            try:
                new, mistake = entry.reread()
            except (OSError, ProblemError) as error:
                new, mistake = entry, str(error)
            edit, new_stamp = Edit.between(entry.cards, new.cards), materials_stamp(new.project)
            if new_stamp != stamp or _differs(entry, new, edit):
                entry, stamp = new, new_stamp
                call(house.edit, offer, new, edit, stamp)
            call(house.tell_of_mistake, offer, mistake)
    except OSError as error:
        call(house.report, f"edits will not reach the table: {error}")


def _differs(old: Entry, new: Entry, edit: Edit) -> bool:
    def rest(entry: Entry) -> object:
        project = entry.project
        records = project and project.dvorak and project.dvorak.deck.records
        rows = [(card.key, card.printed and card.printed.place) for card in entry.cards]
        return rows, records, entry.rules.title, project and project.settings.table

    return bool(edit.changed) or rest(old) != rest(new)
