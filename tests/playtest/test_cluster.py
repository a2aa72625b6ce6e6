"""A real Dask scheduler and workers, started as the docs say."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from tests.playtest.planted import playtest
from tests.support import run, write

pytest.importorskip("distributed")

# The first worker to reach its tenth game dies there, without a word.
FATAL_BOT = """
import os
from contextlib import suppress
from tactics import Greedy

games = set()

class Doomed(Greedy):
    def choose(self, view, sample):
        games.add(self.seed)
        if "GRAVE" in os.environ and len(games) == 10:
            with suppress(FileExistsError):
                with open(os.environ["GRAVE"], "x", encoding="utf-8") as grave:
                    grave.write(__file__)
                os._exit(9)
        return super().choose(view, sample)
"""


@pytest.fixture
def dask(tmp_path):
    def start(*words):
        command = [sys.executable, "-m", "dask", *map(str, words), "--host", "127.0.0.1"]
        command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path))
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        yield start


def test_a_cluster_that_loses_a_worker_gives_the_same_json(tmp_path, dask, monkeypatch):
    monkeypatch.setattr("cardloom.playtest.cluster._CONNECT_SECONDS", 120)
    project, contact, grave = tmp_path / "sky", tmp_path / "scheduler.json", tmp_path / "grave"
    run("new", project, "--template", "duel")
    write(project, {"doomed.py": FATAL_BOT})
    scheduler = dask("scheduler", "--port", 0, "--scheduler-file", contact)
    with monkeypatch.context() as patch:
        patch.setenv("GRAVE", str(grave))
        solo = "--nthreads", 1, "--no-nanny"
        workers = [dask("worker", "--scheduler-file", contact, *solo) for _ in range(2)]
    match = project, "--games", 60, "--skill-games", 2, "--players", f"greedy,{project}/doomed.py"
    alone = playtest(*match, "--jobs", 1)
    while not (contact.exists() and contact.read_text().rstrip().endswith("}")):
        assert scheduler.poll() is None
        time.sleep(0.1)

    assert playtest(*match, "--scheduler", json.loads(contact.read_text())["address"]) == alone
    assert {worker.poll() for worker in workers} == {9, None}
    assert str(project) not in grave.read_text("utf-8"), "the worker ran its own copy"


def test_no_scheduler(monkeypatch):
    monkeypatch.setattr("cardloom.playtest.cluster._CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = run("playtest", "durak", "--scheduler", address, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"no scheduler answers at {address}" in result.stderr
