import os
import signal
import subprocess
import sys
import time

import pytest

from cardloom.threads import in_background
from cardloom.workers import StoppedError, Worker

UNGUARDED = """
from cardloom.catalog import find_game
from cardloom.playtest.lab import Lab, Version
from cardloom.playtest.match import Matchup
from cardloom.playtest.running import run_locally

print("ran")
lab = Lab([Version("golf", Matchup.of(find_game("golf"), ["random"]))], 6, 0)
lab.run(lambda arenas, games: run_locally(arenas, games, jobs=2), lambda *_: None)
print(lab.played)
"""
BUSY_WORKER = """
import time
from cardloom.workers import Worker

worker = Worker()
worker.submit(exec, "print('busy')\\nwhile True: pass")
time.sleep(600)
"""


def test_replies_come_in_order_and_printing_does_not_disturb_them():
    with Worker(capture=True) as worker:
        worker.submit(os.write, 1, "žluť".encode())
        worker.submit(eval, "(n * n for n in range(3))")
        worker.submit(input)
        assert [worker.receive() for _ in range(4)] == [6, 0, 1, 4]
        with pytest.raises(EOFError):
            worker.receive()
        assert worker.call(len, "still here") == 10
    assert (worker.output, worker.is_running) == ("žluť", False)


def test_large_calls_may_queue_behind_large_replies():
    with Worker() as worker:
        for _ in range(4):
            worker.submit(bytes, bytes(2**20))
        assert [len(worker.receive()) for _ in range(4)] == [2**20] * 4


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        ((os._exit, 7), "exit code 7"),
        ((sys.exit, "no encoder"), "no encoder"),
        ((bytearray, 2**62), "MemoryError"),
    ],
)
def test_a_crash_is_named(call, reason):
    with Worker(capture=True) as worker, pytest.raises(StoppedError, match=f"^{reason}$"):
        worker.call(*call)


def test_stopping_does_not_wait_for_the_call():
    with Worker() as worker:
        worker.submit(time.sleep, 10_000)
    with pytest.raises(StoppedError):
        worker.call(len, "")


def test_ctrl_c_is_left_to_the_parent():
    with Worker() as worker:
        assert worker.call(signal.raise_signal, signal.SIGINT) is None


@pytest.mark.skipif(sys.platform == "win32", reason="a test cannot press Ctrl-C there")
def test_ctrl_c_does_not_break_a_worker_that_is_still_starting():
    with Worker() as worker:
        worker._process.send_signal(signal.SIGINT)
        assert worker.call(len, "") == 0


def test_a_busy_worker_dies_with_its_parent():
    with subprocess.Popen([sys.executable, "-c", BUSY_WORKER], stderr=subprocess.PIPE) as parent:
        assert parent.stderr.readline().strip() == b"busy"
        parent.kill()
        assert parent.stderr.read() == b""  # The pipe ends only when the worker has let go of it.


def test_a_playtest_needs_no_main_guard(tmp_path):
    (tmp_path / "unguarded.py").write_text(UNGUARDED, "utf-8")
    printed = subprocess.check_output([sys.executable, tmp_path / "unguarded.py"], text=True)
    assert printed.split() == ["ran", "6"]


def test_a_thread_that_exits_leaves_nobody_waiting():
    assert isinstance(in_background(sys.exit).exception(timeout=30), SystemExit)
