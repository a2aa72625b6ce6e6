"""A folder's studio comes back at the same address, so that a page left open finds it again."""

from __future__ import annotations

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

from cardloom.project.files.reading import MAX_FILE_SIZE
from cardloom.project.files.user_folders import cache_folder
from cardloom.server.serving import Server

_REMEMBERED = re.compile(r"([1-5]?\d{4}|6[0-4]\d{3}|65[0-4]\d\d) ([\w-]{22,})", re.ASCII)


def studio_server(root: Path, port: int) -> Server:
    path = cache_folder() / "studio-v1" / hashlib.sha256(os.fsencode(root)).hexdigest()[:32]
    last_port, token = 0, ""
    with suppress(OSError, ValueError):
        if found := _REMEMBERED.fullmatch(path.read_text(encoding="ascii")):
            last_port, token = int(found[1]), found[2]
    server = Server(port=port, preferred_port=last_port, max_bytes=MAX_FILE_SIZE)
    if server.port == last_port:
        server.token = token
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(0o600)
        path.write_text(f"{server.port} {server.token}", encoding="ascii")
    return server
