"""Writing files so that nothing is ever half written."""

from __future__ import annotations

import re
import shutil
import sys
import time
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cardloom.project.files.temporary import temporary_path

LEDGER = ".cardloom-files"
"""The file that lists what builds have written in a folder."""
_UNSAFE = re.compile(r"[^\w-]+")
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]", re.IGNORECASE)
_REFUSED = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
_MAX_NAME_LENGTH = 60
_MAX_OWN_LENGTH = 200
_RETRY_DELAYS = (0.01, 0.05, 0.15, 0.3) if sys.platform == "win32" else ()


def safe_name(text: str, otherwise: str = "deck") -> str:
    """Make any text into a file's stem that every system takes."""
    name = _UNSAFE.sub("-", unicodedata.normalize("NFC", text))[:_MAX_NAME_LENGTH].strip("-")
    return f"{name}-" + otherwise if is_device(name) else name or otherwise


def portable_name(text: str, otherwise: str = "file") -> str:
    """Like `safe_name`, but changing only what some system refuses, so that cells still name it."""
    name = _REFUSED.sub("-", unicodedata.normalize("NFC", text))[:_MAX_OWN_LENGTH].strip(". ")
    return f"{otherwise}-{name}" if is_device(name) else name or otherwise


def is_device(name: str) -> bool:
    """Whether Windows takes a file of this name, whatever its suffix, for a port or the console."""
    return bool(_WINDOWS_DEVICES.fullmatch(name.partition(".")[0].rstrip()))


@contextmanager
def errors_named(path: Path) -> Iterator[None]:
    """Make an OSError name the file that the user asked for, rather than a temporary one."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None


def replace_file(new: Path, old: Path) -> None:
    """Windows refuses while either is open, as it is for a moment to a scanner or a watcher."""
    for seconds in _RETRY_DELAYS:
        with suppress(PermissionError):
            new.replace(old)
            return
        time.sleep(seconds)
    new.replace(old)


def write_atomically(path: Path, data: bytes) -> None:
    with open_atomically(path) as file:
        file.write(data)


@contextmanager
def open_atomically(path: Path) -> Iterator[BinaryIO]:
    """Replace the file whole, or raise an OSError that names it and leave it as it was."""
    with errors_named(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with temporary_path(path.parent) as temporary:
            with temporary.open("wb") as file:
                yield file
            with suppress(OSError):
                shutil.copymode(path, temporary)
            replace_file(temporary, path)


def write_new_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write files into a folder, replacing none. If any fails, none is left."""
    for name in files:
        if (folder / name).exists():
            raise FileExistsError(f"{folder / name} already exists: choose another folder")
    inner = {folder / parent for name in files for parent in Path(name).parents}
    new_folders = sorted((each for each in inner if not each.exists()), reverse=True)
    with ExitStack() as undo:
        undo.callback(_remove, [folder / name for name in files], new_folders)
        for name, data in files.items():
            write_atomically(folder / name, data)
        undo.pop_all()


def _remove(files: Iterable[Path], folders: Iterable[Path]) -> None:
    for file in files:
        with suppress(OSError):
            file.unlink()
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()
