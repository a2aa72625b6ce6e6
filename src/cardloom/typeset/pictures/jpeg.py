"""Checks a JPEG without decoding all of it, which is far quicker. Import this on use."""

from __future__ import annotations

import io
import re
import struct

from PIL.JpegImagePlugin import JpegImageFile

from cardloom.typeset.pictures.art import JpegArt, check_size
from cardloom.typeset.pictures.metadata import exif_orientation, usable_profile

_END = b"\xff\xd9"
_COLOR_SEGMENTS = (b"JFIF", b"Adobe")


def read_jpeg(data: bytes) -> JpegArt | None:
    """None means damaged or unusual: only decoding the file can tell which."""
    try:
        file = io.BytesIO(data)
        image = JpegImageFile(file)
        header = data[: file.tell()]
        check_size(*image.size)
        # Given an early end, a decoder checks the tables and has no pixels to work through.
        trial = JpegImageFile(io.BytesIO(header + _END if data.endswith(_END) else data))
        trial.draft(None, (1, 1))
        trial.load()
    except (OSError, SyntaxError, ValueError):
        return None
    # Pillow also reads arithmetic and lossless coding, which browsers and PDF readers do not.
    frame = re.escape(struct.pack(">BHH", 8, image.height, image.width))
    if not re.search(rb"\xff[\xc0-\xc2]\0[\x0b\x11\x14]" + frame, header):
        return None
    channels = len(image.getbands())
    return JpegArt(
        data,
        image.size,
        exif_orientation(image.info.get("exif", b"")),
        usable_profile(image.info.get("icc_profile") or b"", channels),
        channels=channels,
        inverted=channels == 4 and "adobe" in image.info,
        metadata=[
            (b"\xff\xfe" if name == "COM" else bytes([0xFF, 0xE0 + int(name[3:])]))
            + (len(body) + 2).to_bytes(2)
            + body
            for name, body in image.applist
            if not body.startswith(_COLOR_SEGMENTS)
        ],
    )
