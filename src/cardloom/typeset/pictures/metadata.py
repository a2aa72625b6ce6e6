"""The metadata in a picture file that changes how it looks. Broken metadata is ignored."""

from __future__ import annotations

import struct
import warnings

# Pillow warns of broken metadata and of large pictures; this package deals with both.
warnings.filterwarnings("ignore", module=r"PIL\.")

_PROFILE_SPACES = {1: b"GRAY", 3: b"RGB ", 4: b"CMYK"}


def exif_orientation(exif: bytes) -> int:
    """The EXIF orientation, from 1 (upright) to 8."""
    if not exif:
        return 1
    from PIL import ExifTags, Image

    tags = Image.Exif()
    try:
        tags.load(exif)
        orientation = tags.get(ExifTags.Base.Orientation, 1)
    except (OSError, SyntaxError, ValueError, struct.error):
        return 1
    return int(orientation) if orientation in range(1, 9) else 1


def usable_profile(profile: bytes, channels: int) -> bytes | None:
    """The ICC profile, if it is whole and describes that many colour channels."""
    whole = profile[36:40] == b"acsp" and 128 < int.from_bytes(profile[:4]) <= len(profile)
    return profile if whole and profile[16:20] == _PROFILE_SPACES.get(channels) else None
