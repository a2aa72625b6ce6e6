"""The notes in a picture file that change how it looks. Broken notes are ignored."""

from __future__ import annotations

import struct

_ORIENTATION_TAG = 0x0112
_PROFILE_SPACES = {1: b"GRAY", 3: b"RGB ", 4: b"CMYK"}


def exif_orientation(exif: bytes) -> int:
    """The EXIF orientation, from 1 (upright) to 8."""
    tiff = exif.removeprefix(b"Exif\0\0")
    order = "<" if tiff.startswith(b"II") else ">"
    try:
        (directory,) = struct.unpack_from(order + "I", tiff, 4)
        (count,) = struct.unpack_from(order + "H", tiff, directory)
        for entry in range(directory + 2, directory + 2 + 12 * count, 12):
            tag, kind = struct.unpack_from(order + "HH", tiff, entry)
            if tag == _ORIENTATION_TAG:
                (value,) = struct.unpack_from(order + ("I" if kind == 4 else "H"), tiff, entry + 8)
                return int(value) if 1 <= value <= 8 else 1
    except struct.error:
        pass
    return 1


def usable_profile(profile: bytes, channels: int) -> bytes | None:
    """The ICC profile, if it is whole and describes that many colour channels."""
    whole = profile[36:40] == b"acsp" and 128 < int.from_bytes(profile[:4]) <= len(profile)
    return profile if whole and profile[16:20] == _PROFILE_SPACES.get(channels) else None
