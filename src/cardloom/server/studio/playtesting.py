"""The studio's playtest. It runs in a process of its own, so the rules cannot hold the page up."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Final, cast

from cardloom.catalog import NotFoundError, find_game
from cardloom.deck.problems import ProblemError
from cardloom.playtest import messages
from cardloom.playtest.estimates import Json
from cardloom.playtest.lab import Lab, Version
from cardloom.playtest.match import Matchup
from cardloom.playtest.running import WorkerError, run_locally
from cardloom.project.loading import load_contents
from cardloom.project.network.downloads import Downloader
from cardloom.project.variants import Variant
from cardloom.server.studio.connections import Connections
from cardloom.server.studio.protocol import PlaytestStatus
from cardloom.table import RulesError
from cardloom.workers import Worker, reply

_UPDATE_SECONDS: Final = 0.5


class Playtesting:
    def __init__(
        self, connections: Connections, root: Path, allowed: Sequence[Path], downloader: Downloader
    ) -> None:
        self.report = ""
        self._connections = connections
        self._project = root, allowed, downloader
        self._worker: Worker | None = None
        self._was_stopped = False
        self._following: asyncio.Task[None] | None = None

    def playtest(self, games: int, variant: Variant) -> None:
        self.stop_playtest()
        self.report, self._worker, self._was_stopped = "", Worker(), False
        self._worker.submit(_run_playtest, *self._project, variant, games)
        self._following = asyncio.create_task(self._follow(self._worker))

    def stop_playtest(self) -> None:
        """The figures so far stay on the page."""
        if self._worker:
            self._was_stopped = True
            self._worker.stop()

    async def _follow(self, worker: Worker) -> None:
        """Publish each update, until the last or until another playtest starts."""
        state: Json = {"running": True, "stage": "Starting", "done": 0, "total": 0}
        state |= {"lines": [], "cards": {}, "error": ""}
        with worker:
            while worker is self._worker:
                self.report = state.pop("report", self.report)
                state["hasReport"] = bool(self.report)
                self._connections.publish(playtest=cast(PlaytestStatus, dict(state)))
                if not state["running"]:
                    return
                try:
                    state |= await asyncio.to_thread(worker.receive)
                except Exception as error:
                    state["running"] = False
                    if not self._was_stopped:
                        state["error"] = f"the playtest stopped ({error})"


def _run_playtest(
    root: Path, allowed: Sequence[Path], downloader: Downloader, variant: Variant, games: int
) -> Json:
    """Runs in the worker, and replies with updates to the page's state."""
    from cardloom.playtest.report import report_page

    updated_at = 0.0

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal updated_at
        if time.monotonic() - updated_at > _UPDATE_SECONDS:
            so_far = _summary(lab.findings()) if lab.played else {}
            reply({"stage": stage, "done": done, "total": total, **so_far})
            updated_at = time.monotonic()

    try:
        entry = find_game(str(root), lambda path: load_contents(path, allowed, downloader, variant))
        lab = Lab(
            [Version(str(root), Matchup.of(entry), flags=variant.flags())], max(games, 1), None
        )
        lab.run(run_locally, progress)
        found = lab.findings()
        return {**_summary(found), "report": report_page(found, entry), "running": False}
    except (NotFoundError, OSError, ProblemError, RulesError, ValueError, WorkerError) as error:
        return {"error": str(error), "running": False}


def _summary(found: Json) -> Json:
    seats = found["seats"]
    lines = [
        f"{found['games']:,} played, of {found['length']['mean']:.0f} moves on average.",
        *(
            f"Seat {n} won {messages.percent(seat['won']['value'])} "
            f"({messages.percent_range(seat['won'])})."
            for n, seat in enumerate(seats[:1] if len(seats) == 2 else seats, 1)
        ),
        messages.cards_verdict(found),
        *messages.unfinished_lines(found),
        *messages.warning_lines(found),
        *filter(None, [messages.left_out_line(found)]),
    ]
    cards = {
        card["key"]: [card["effect"]["value"], card["flag"]]
        for card in found["cards"]
        if card["effect"]
    }
    error = next((each["error"] for each in found["examples"] if each["error"]), "")
    return {"lines": lines, "cards": cards, "error": error}
