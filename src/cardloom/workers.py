"""Calling functions in other Python processes.

Workers are plain subprocesses. `multiprocessing` would either fork, which threads make unsafe, or
run the caller's script again, which breaks one that has no `__main__` guard.
"""

from __future__ import annotations

import atexit
import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from queue import SimpleQueue
from tempfile import TemporaryFile
from threading import Lock, Thread
from types import GeneratorType
from typing import IO, Any, Final, Self, TypeVar, cast

MAX_SECONDS: Final = 20
MAX_MEMORY: Final = 2 << 30
"""Both limit `isolated` calls. Only Linux enforces the second."""
ONE_BLAS_THREAD: Final = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
"""The environment that keeps NumPy to one thread."""
_GRACE_SECONDS: Final = 5

_T = TypeVar("_T")


class StoppedError(Exception):
    """A worker crashed, passed a limit or was stopped. The message says why, if that is known."""


def cores() -> int:
    """How many this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def can_start_workers() -> bool:
    """An embedded or frozen Python has no interpreter to start."""
    return bool(sys.executable) and not getattr(sys, "frozen", False)


@contextmanager
def _sigint_blocked() -> Iterator[None]:
    """A child inherits the mask, so Ctrl-C cannot break it before it has started to ignore that."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


class Worker:
    """A process that runs top-level functions in turn. It ignores Ctrl-C and dies with its parent.

    What it prints goes to this process's standard error or, with `capture`, to `output`.
    """

    def __init__(self, *, capture: bool = False, **environment: str) -> None:
        self.output = ""
        """Filled when the worker stops."""
        self._log = TemporaryFile() if capture else None  # noqa: SIM115
        self._stopping = Lock()
        if capture:
            environment["PYTHONIOENCODING"] = "utf-8"
        # It imports from where this process does. -P keeps a deck's own files off that path.
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, map(str, sys.path)))
        with _sigint_blocked():
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                env=os.environ | environment,
                # On Windows, Ctrl-C does not reach another group.
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def submit(self, function: Callable[..., object], *arguments: object) -> None:
        """Queue a call. It replies with its result or, if it is a generator, with each item."""
        request = pickle.dumps((function, arguments))
        # If the worker has gone, `receive` says why.
        with suppress(OSError, ValueError):
            pickle.dump(request, self._requests)
            self._requests.flush()

    def receive(self) -> Any:
        """Wait for the next reply. Raises what the function raised, or StoppedError."""
        try:
            value, error = pickle.load(self._replies)
        except Exception:
            raise StoppedError(self._why_stopped()) from None
        if error:
            raise error
        return value

    def replies(self) -> Iterator[Any]:
        """Every reply until the worker stops."""
        with suppress(StoppedError):
            while True:
                yield self.receive()

    def call(self, function: Callable[..., _T], *arguments: object) -> _T:
        self.submit(function, *arguments)
        return cast(_T, self.receive())

    def stop(self) -> None:
        """End the process, whatever it is doing. Any thread may call this, and more than once."""
        with self._stopping:
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_GRACE_SECONDS)
            with suppress(OSError), self._process:  # Closes the pipes.
                self._process.kill()
            if self._log and not self._log.closed:
                with self._log:
                    self._log.seek(0)
                    self.output = self._log.read().decode(errors="replace").strip()

    def _why_stopped(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)  # For its own exit code.
        self.stop()
        if self.output:
            return self.output.splitlines()[-1]
        code = self._process.returncode
        return (
            f"exit code {code}" if code >= 0 else f"signal {-code}; it may have run out of memory"
        )


@contextmanager
def worker_pool(
    count: int, prepare: Callable[[], object], **environment: str
) -> Iterator[Callable[..., Callable[[], Any]]]:
    """Workers that have each run `prepare`. Raises StoppedError if one dies.

    Gives a function that starts a call on the next idle one, and returns what waits for its result.
    """
    from concurrent.futures import ThreadPoolExecutor  # Slow to import, for every worker.

    idle: SimpleQueue[Worker] = SimpleQueue()

    def call(function: Callable[..., object], *arguments: object) -> object:
        worker = idle.get()
        try:
            return worker.call(function, *arguments)
        finally:
            idle.put(worker)

    # The workers stop first, so that the threads need not wait for results that nobody wants.
    with ThreadPoolExecutor(count) as threads, ExitStack() as stack:
        workers = [stack.enter_context(Worker(capture=False, **environment)) for _ in range(count)]
        for worker in workers:
            worker.submit(prepare)
        for worker in workers:
            worker.receive()
            idle.put(worker)
        yield lambda *arguments: threads.submit(call, *arguments).result


_isolating = Lock()
# By parent, so that a forked copy of this process starts its own.
_isolated_workers: dict[int, Worker] = {}


def isolated(function: Callable[..., _T], *arguments: object) -> _T:
    """Call a library that a bad file may crash or hang, within limits, in one shared worker.

    Returns or raises what the function does, or raises StoppedError.
    """
    if not can_start_workers():
        return function(*arguments)
    with _isolating:
        worker = _isolated_workers.get(os.getpid())
        if worker is None or not worker.is_running:
            _stop_isolated()
            worker = _isolated_workers[os.getpid()] = Worker(capture=True, RUST_BACKTRACE="0")
        try:
            return cast(_T, worker.call(_within_limits, MAX_SECONDS, function, *arguments))
        except BaseException as error:
            if not isinstance(error, Exception):  # After Ctrl-C, its reply would be the next's.
                worker.stop()
            raise


@atexit.register
def _stop_isolated() -> None:
    if worker := _isolated_workers.pop(os.getpid(), None):
        worker.stop()


# The rest runs in the worker.

_replying = Lock()
_to_parent: IO[bytes]


def reply(value: object, error: Exception | None = None) -> None:
    """Send the parent a value before the call returns."""
    with _replying:
        try:
            pickle.dump((value, error), _to_parent)
            _to_parent.flush()
        except OSError:
            os._exit(1)  # The parent has gone.


def _serve() -> None:
    global _to_parent
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    # The pipes move to other descriptors, where nothing that a function reads or prints goes.
    from_parent, _to_parent = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_read_requests, args=(from_parent, requests), daemon=True).start()
    while True:
        try:
            function, arguments = pickle.loads(requests.get())
            result = function(*arguments)
            for value in result if isinstance(result, GeneratorType) else [result]:
                reply(value)
        except MemoryError:
            raise
        except Exception as error:
            reply(None, error)


def _read_requests(from_parent: IO[bytes], requests: SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent dies, however it dies."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            requests.put(pickle.load(from_parent))
    os.kill(os.getpid(), signal.SIGTERM)  # A server may catch this to save its work.
    time.sleep(_GRACE_SECONDS)
    os._exit(1)


def _within_limits(seconds: float, function: Callable[..., object], *arguments: object) -> object:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # There is a lower limit already.
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    # This watchdog needs no GIL, which native code may never release.
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        return function(*arguments)
    finally:
        faulthandler.cancel_dump_traceback_later()
