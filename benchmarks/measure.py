"""Running a command and reading what it cost. Needs Linux or macOS."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

CARDLOOM = (sys.executable, "-m", "cardloom")

# pip byte-compiles what it installs, but a clone or another installer may not have.
_BYTECODE = tempfile.TemporaryDirectory()
_ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": _BYTECODE.name}


class Cost(NamedTuple):
    cpu: float
    """Seconds, user and system, of the process and its children."""
    wall: float
    mebibytes: float
    """The peak memory of the largest process."""


def measure(command, cwd=None, runs=1, cache=None, codes=(0,)):
    """The median cost of a command. Each run starts with an empty `cache`, unless one is given.

    The first run of a program also byte-compiles it, so run it once before, or ask for three.
    """
    command = [str(part) for part in command]
    return median([_measure_once(command, cwd, cache, codes) for _ in range(runs)])


def median(costs):
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def _measure_once(command, cwd, cache, codes):
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        environment = _ENVIRONMENT | {"CARDLOOM_CACHE": cache or empty}
        process = subprocess.Popen(command, cwd=cwd, env=environment, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        said = output.read().decode(errors="replace")
        if process.returncode not in codes or "Traceback (most recent" in said:
            sys.exit(f"{' '.join(command)} failed:\n{said}")
    per_mebibyte = 2**20 if sys.platform == "darwin" else 2**10
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / per_mebibyte)


def report(what, figure, target, met):
    print(f"{'met   ' if met else 'MISSED'}  {what}: {figure}  (target: {target})", flush=True)
    return met
