"""The studio's playtest. It runs in a process of its own, so the rules cannot hold the page up."""

from __future__ import annotations

import asyncio
import multiprocessing
import signal
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, Final, cast

from cardloom.catalog import RULES_FILE, NotFoundError, find_game
from cardloom.deck.problems import ProblemError
from cardloom.playtest import messages
from cardloom.playtest.lab import Lab, Version
from cardloom.playtest.match import Matchup
from cardloom.playtest.running import WorkerError, on_this_computer, serve_parent
from cardloom.project.loading import load_contents
from cardloom.project.network.downloads import Downloader
from cardloom.server.studio.connections import Connections
from cardloom.server.studio.protocol import PlaytestStatus
from cardloom.table import RulesError

Json = dict[str, Any]

_NEWS_SECONDS: Final = 0.5


class Playtesting:
    def __init__(
        self, connections: Connections, root: Path, allowed: Sequence[Path], downloader: Downloader
    ) -> None:
        self.report = ""
        self._connections = connections
        self._project = root, allowed, downloader
        self._process: BaseProcess | None = None
        self._following: asyncio.Task[None] | None = None

    def playtest(self, games: int) -> None:
        if not (self._project[0] / RULES_FILE).is_file():
            raise FileNotFoundError(
                f"bots need rules to play by: put a `{RULES_FILE}` beside the script, "
                "as the `duel` template does"
            )
        self.stop_playtest()
        context = multiprocessing.get_context("spawn")
        news, sender = context.Pipe(duplex=False)
        process = context.Process(target=_test, args=(*self._project, games, sender.send))
        process.start()
        sender.close()
        self.report, self._process = "", process
        self._following = asyncio.create_task(self._follow(process, news.recv))

    def stop_playtest(self) -> None:
        """The figures so far stay on the page."""
        if self._process:
            self._process.terminate()

    async def _follow(self, process: BaseProcess, receive: Callable[[], Json]) -> None:
        state: Json = {"running": True, "stage": "Starting", "done": 0, "total": 0}
        state |= {"lines": [], "cards": {}, "error": "", "hasReport": False}
        with suppress(EOFError, OSError):
            while process is self._process:
                self.report = state.pop("report", self.report)
                self._publish(state)
                state |= await asyncio.to_thread(receive)
        await asyncio.to_thread(process.join)
        if process is self._process:
            self._publish(state | {"running": False})

    def _publish(self, state: Json) -> None:
        status = cast(PlaytestStatus, state | {"hasReport": bool(self.report)})
        self._connections.publish(playtest=status)


def _test(
    root: Path,
    allowed: Sequence[Path],
    downloader: Downloader,
    games: int,
    send: Callable[[Json], None],
) -> None:
    from cardloom.playtest.report import report_page

    serve_parent()
    # Being stopped then ends the workers in good order.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    told = 0.0

    def progress(builder: str, done: int, total: int) -> None:
        nonlocal told
        if time.monotonic() - told > _NEWS_SECONDS:
            send({"stage": builder, "done": done, "total": total, **_news(lab.findings())})
            told = time.monotonic()

    try:
        entry = find_game(str(root), lambda path: load_contents(path, allowed, downloader))
        lab = Lab([Version(str(root), Matchup.of(entry))], max(games, 1), None)
        lab.run(on_this_computer, progress)
        found = lab.findings()
        send({**_news(found), "report": report_page(found, entry)})
    except (KeyboardInterrupt, BrokenPipeError):
        pass
    except (NotFoundError, OSError, ProblemError, RulesError, ValueError, WorkerError) as error:
        send({"error": str(error)})


def _news(found: Json) -> Json:
    seats = found["seats"]
    lines = [
        f"{found['games']:,} played, of {found['length']['mean']:.0f} moves on average.",
        *(
            f"Seat {n} won {messages.percent(seat['won']['value'])} "
            f"({messages.percent_range(seat['won'])})."
            for n, seat in enumerate(seats[:1] if len(seats) == 2 else seats, 1)
        ),
        messages.cards_verdict(found),
        *messages.troubles(found),
    ]
    cards = {
        card["key"]: [card["effect"]["value"], card["flag"]]
        for card in found["cards"]
        if card["effect"]
    }
    error = next((each["error"] for each in found["examples"] if each["error"]), "")
    return {"lines": lines, "cards": cards, "error": error}
