"""Starting other Python processes.

They are plain subprocesses. `multiprocessing` would either fork, which threads make unsafe, or run
the caller's script again, which breaks one that has no `__main__` guard.
"""

from __future__ import annotations

import os
import subprocess
import sys
from typing import IO


def cores() -> int:
    """Those that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def can_start_workers() -> bool:
    """An embedded or frozen Python has no interpreter to start."""
    return bool(sys.executable) and not getattr(sys, "frozen", False)


def start_worker(
    module: str, stderr: IO[bytes] | int, **environment: str
) -> subprocess.Popen[bytes]:
    """Run a module, with pipes to its standard input and output."""
    # It imports from where this process does. -P keeps a deck's own files off that path.
    path = os.pathsep.join(filter(None, map(str, sys.path)))
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        env=os.environ | environment | {"PYTHONPATH": path},
    )
