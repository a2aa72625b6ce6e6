"""Writing files so that nothing is ever half written."""

from __future__ import annotations

import os
import re
import shutil
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

_UNSAFE = re.compile(r"[^\w-]+")
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
_LONGEST_NAME = 60


def safe_name(text: str, otherwise: str = "deck") -> str:
    """Make any text into a file's stem that every system takes."""
    name = _UNSAFE.sub("-", unicodedata.normalize("NFC", text))[:_LONGEST_NAME].strip("-")
    return f"{name}-" + otherwise if _WINDOWS_DEVICES.fullmatch(name) else name or otherwise


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file whole, or raise an OSError that names it and leave it as it was."""
    temporary = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary.write_bytes(data)
        with suppress(OSError):
            shutil.copymode(path, temporary)
        temporary.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_new_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write files into a folder, or raise FileExistsError and write none."""
    for name in files:
        if (folder / name).exists():
            raise FileExistsError(f"{folder / name} already exists: choose another folder")
    for name, data in files.items():
        write_atomically(folder / name, data)
