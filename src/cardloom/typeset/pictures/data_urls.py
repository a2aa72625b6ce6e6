"""Files held in `data:` addresses."""

from __future__ import annotations

import base64
from urllib.parse import unquote_to_bytes


def data_url(mime_type: str, data: bytes) -> str:
    return f"data:{mime_type};base64,{base64.b64encode(data).decode()}"


def data_in(url: str) -> bytes:
    """Raises ValueError for broken base64. Its padding may be left out, as browsers allow."""
    header, _, body = url.partition(",")
    data = unquote_to_bytes(body)
    return base64.b64decode(data + b"==") if header.lower().endswith("base64") else data
