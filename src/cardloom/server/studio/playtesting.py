"""The studio's playtest. It runs in a process of its own, so the rules cannot hold the page up."""

from __future__ import annotations

import asyncio
import hashlib
import json
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple, cast

from cardloom.catalog import Entry, NotFoundError, find_game
from cardloom.deck.problems import ProblemError, counted
from cardloom.playtest import messages
from cardloom.playtest.charts import charts_of
from cardloom.playtest.estimates import Json
from cardloom.playtest.lab import Lab, Version
from cardloom.playtest.learners import judges
from cardloom.playtest.match import Matchup
from cardloom.playtest.running import Experiment, WorkerError, run_locally
from cardloom.playtest.tuning.tables import gap_change
from cardloom.project.cell_edits import CellEdit, write_edits
from cardloom.project.contents import Contents
from cardloom.project.files.user_folders import cache_folder
from cardloom.project.files.writing import write_atomically
from cardloom.project.loading import load_contents
from cardloom.project.network.downloads import Downloader
from cardloom.project.variants import Variant
from cardloom.server.studio.connections import Connections
from cardloom.server.studio.protocol import PlaytestStatus, PlaytestTask
from cardloom.table import RulesError
from cardloom.workers import Worker, reply

_UPDATE_SECONDS: Final = 0.5
_MAX_SHARE_FOR_UPDATES: Final = 0.05


class PlaytestRequest(NamedTuple):
    game: Path
    games: int
    task: PlaytestTask
    sweep: str
    variant: Variant


class Playtesting:
    def __init__(
        self, connections: Connections, root: Path, allowed: Sequence[Path], downloader: Downloader
    ) -> None:
        self.report = ""
        self._connections = connections
        self._trust = allowed, downloader
        self._worker: Worker | None = None
        self._was_stopped = False
        self._following: asyncio.Task[None] | None = None
        self._state: Json = {}
        self._edits: Sequence[CellEdit] = ()
        self.stamp = ""
        """The project's, when the last playtest began. Empty if there has been none."""
        self._is_stale = False
        name = hashlib.sha256(os.fsencode(root)).hexdigest()[:32]
        self._kept = cache_folder() / "studio-playtests-v1" / f"{name}.json"
        with suppress(OSError, ValueError, TypeError):
            self.stamp, self._state, self.report = json.loads(self._kept.read_bytes())
            self._publish()

    def compare(self, stamp: str) -> None:
        """Mark the figures as stale unless the project is as it was."""
        if self._is_stale != (stamp != self.stamp):
            self._is_stale = not self._is_stale
            self._publish()

    def playtest(self, request: PlaytestRequest, stamp: str) -> None:
        self.stop_playtest()
        self.stamp, self._is_stale = stamp, False
        self.report, self._worker, self._was_stopped, self._edits = "", Worker(), False, ()
        self._worker.submit(_run_playtest, *self._trust, request)
        self._following = asyncio.create_task(self._follow(self._worker, request.task))

    def stop_playtest(self) -> None:
        """The figures so far stay on the page."""
        if self._worker:
            self._was_stopped = True
            self._worker.stop()

    def apply_edits(self, contents: Contents) -> None:
        """Those that balancing confirmed. Raises ProblemError or OSError."""
        if edits := self._edits:
            files = write_edits(contents, edits)
            self._edits = ()
            self._state["lines"] = [f"Changed {counted(len(edits), 'cell')} in {', '.join(files)}."]
            self._publish()

    async def _follow(self, worker: Worker, task: PlaytestTask) -> None:
        """Publish each update, until the last or until another playtest starts."""
        state: Json = {"running": True, "task": task, "stage": "Starting", "done": 0, "total": 0}
        state |= {"lines": [], "cards": {}, "charts": [], "edits": [], "error": ""}
        with worker:
            while worker is self._worker:
                self.report = state.pop("report", self.report)
                self._edits, self._state = state.pop("confirmed", ()), state
                self._publish()
                if not state["running"]:
                    self._keep()
                    return
                try:
                    state |= await asyncio.to_thread(worker.receive)
                except Exception as error:
                    state["running"] = False
                    if not self._was_stopped:
                        state["error"] = f"the playtest stopped ({error})"

    def _keep(self) -> None:
        """For the next time that the studio starts. It is only a cache."""
        with suppress(OSError):
            write_atomically(
                self._kept, json.dumps([self.stamp, self._state, self.report]).encode()
            )

    def _publish(self) -> None:
        state = {**self._state, "hasReport": bool(self.report), "canApply": bool(self._edits)}
        state["stale"] = self._is_stale
        self._connections.publish(playtest=cast(PlaytestStatus, state))


def _run_playtest(
    allowed: Sequence[Path], downloader: Downloader, request: PlaytestRequest
) -> Json:
    """Runs in the worker, and replies with updates to the page's state."""
    from cardloom.playtest.report import report_page, tuning_page

    due = 0.0

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal due
        if (started := time.monotonic()) > due:
            so_far = _summary(experiment.findings() | {"advice": []}) if experiment.played else {}
            reply({"stage": stage, "done": done, "total": total, **so_far})
            taken = time.monotonic() - started
            due = started + max(_UPDATE_SECONDS, taken / _MAX_SHARE_FOR_UPDATES)

    try:
        entry = find_game(
            str(request.game),
            lambda path: load_contents(path, allowed, downloader, request.variant),
        )
        experiment = _experiment(entry, request)
        experiment.run(run_locally, progress)
        found = experiment.findings()
        report = report_page(found, entry) if request.task == "playtest" else tuning_page(found)
        confirmed = getattr(experiment, "confirmed_edits", ())
        return {**_summary(found), "report": report, "confirmed": confirmed, "running": False}
    except (NotFoundError, OSError, ProblemError, RulesError, ValueError, WorkerError) as error:
        return {"error": str(error), "running": False}


def _experiment(entry: Entry, request: PlaytestRequest) -> Experiment:
    from cardloom.playtest.tuning.balance import Balancer
    from cardloom.playtest.tuning.decks import DeckMatrix
    from cardloom.playtest.tuning.sweep import Sweep

    match, games = Matchup.of(entry), max(request.games, 1)
    bots = judges(entry.rules, (), match.seed, games)
    match request.task:
        case "sweep":
            return Sweep(entry, match, bots, games, request.sweep)
        case "decks":
            return DeckMatrix(match, games)
        case "balance":
            return Balancer(entry, match, bots, games)
    return Lab([Version(str(request.game), match)], games, None, study=True)


def _summary(found: Json) -> Json:
    charts = [{**chart._asdict(), "svg": str(chart.svg)} for chart in charts_of(found)]
    if found["format"] == "cardloom-playtest":
        return {**_playtest_summary(found), "charts": charts}
    fields = "name", "column", "before", "after"
    edits = [
        {**{field: edit[field] for field in fields}, "result": gap_change(edit)}
        for edit in found.get("edits", ())
    ]
    return {"lines": found["advice"], "charts": charts, "edits": edits}


def _playtest_summary(found: Json) -> Json:
    seats = found["seats"]
    lines = [
        *found["advice"],
        f"{found['games']:,} played, of {found['length']['mean']:.0f} moves on average. "
        + messages.cards_verdict(found),
        *(
            f"Seat {n} won {messages.percent(seat['won']['value'])} "
            f"({messages.percent_range(seat['won'])})."
            for n, seat in enumerate(seats[:1] if len(seats) == 2 else seats, 1)
        ),
        *messages.unfinished_lines(found),
        *messages.warning_lines(found),
        *filter(None, [messages.left_out_line(found)]),
    ]
    cards = {
        card["key"]: [(card.get("gap") or card["effect"])["value"], card["flag"]]
        for card in messages.judged_cards(found)
    }
    error = next((each["error"] for each in found["examples"] if each["error"]), "")
    return {"lines": lines, "cards": cards, "error": error}
