"""Plays a run's games on a Dask cluster, whose workers need only cardloom."""

from __future__ import annotations

import hashlib
import logging
import pickle
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

from cardloom.catalog import split_class
from cardloom.playtest.match import Arena, Matchup
from cardloom.playtest.running import Batch, Records, WorkerError, in_order, play_batch

MAX_PAYLOAD_SIZE: Final = 64 * 2**20
_UPLOADED_SUFFIXES: Final = {".py", ".csv", ".tsv", ".json", ".toml", ".txt", ".yaml", ".yml"}
_CONNECT_SECONDS: Final = 10

_unpacking = threading.Lock()


def run_on_cluster(
    arenas: Sequence[Arena], games: int, address: str, notify: Callable[[str], None]
) -> Records:
    """Dask plays a lost worker's games again elsewhere, with the same results."""
    try:
        import distributed
    except ImportError:
        raise WorkerError('--scheduler needs Dask: pip install "cardloom[cluster]"') from None
    dask: Any = distributed  # It has few annotations.
    # It logs a traceback for a lost scheduler, which is explained below.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    payload = _pack([arena.match for arena in arenas])
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        fix = "give the address that `dask scheduler` printed"
        raise WorkerError(f"no scheduler answers at {address} ({error}); {fix}") from None
    try:
        with client:
            if not client.nthreads():
                notify(f"waiting for a worker; start one with: dask worker {address}")
            # Unlike scattered data, a task's result survives the workers that held it.
            key = f"project-{hashlib.sha256(payload).hexdigest()}"
            uploaded = client.submit(bytes, payload, key=key)
            own_version = version("cardloom")

            def start(numbers: range) -> Any:
                return client.submit(_play, own_version, uploaded, numbers, pure=False).result

            yield from in_order(range(games), start, lambda: sum(client.nthreads().values()))
    except ImportError as error:
        raise WorkerError(f"a worker lacks a package ({error}); install it there") from None
    except (dask.KilledWorker, CancelledError, OSError) as error:
        raise WorkerError(f"the cluster failed: {error}") from None


def _pack(matches: Sequence[Matchup]) -> bytes:
    """The matches, and the folders of the code that they name."""
    folders = list(dict.fromkeys(f.resolve().parent for match in matches for f in match.files))
    files = {
        f"{index}/{file.relative_to(folder).as_posix()}": file
        for index, folder in enumerate(folders)
        for file in _files_to_upload(folder)
    }
    if sum(file.stat().st_size for file in files.values()) > MAX_PAYLOAD_SIZE:
        raise WorkerError(
            f"the code and data beside the rules are over {MAX_PAYLOAD_SIZE // 2**20} MiB; "
            "give the game a folder of its own"
        )

    def relative(file: Path) -> str:
        return f"{folders.index(file.resolve().parent)}/{file.resolve().name}"

    contents = {name: file.read_bytes() for name, file in files.items()}
    return pickle.dumps(([_with_paths(match, relative) for match in matches], contents))


def _files_to_upload(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        if path.is_file() and path.suffix.lower() in _UPLOADED_SUFFIXES:
            yield path
        elif not path.is_symlink() and path.is_dir() and any(path.glob("*.py")):
            yield from _files_to_upload(path)


def _with_paths(match: Matchup, new_path: Callable[[Path], object]) -> Matchup:
    def rewrite(name: str) -> str:
        file, class_name = split_class(name)
        return f"{new_path(file)}:{class_name}" if file.suffix.lower() == ".py" else name

    rules = rewrite(match.rules) if isinstance(match.rules, str) else match.rules
    return replace(match, rules=rules, players=tuple(map(rewrite, match.players)))


def _play(wanted_version: str, payload: bytes, numbers: range) -> Batch:
    if (found := version("cardloom")) != wanted_version:
        raise WorkerError(f"a worker has cardloom {found}; install {wanted_version} there")
    with _unpacking:
        arenas, _ = _unpack(payload)
    return play_batch(arenas, numbers)


@lru_cache(maxsize=2)
def _unpack(payload: bytes) -> tuple[list[Arena], TemporaryDirectory[str]]:
    """The folder lasts as long as the cache holds it."""
    matches, contents = pickle.loads(payload)
    folder = TemporaryDirectory(prefix="cardloom-")
    root = Path(folder.name)
    for name, data in contents.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(data)
    return [Arena(_with_paths(match, root.joinpath)) for match in matches], folder
