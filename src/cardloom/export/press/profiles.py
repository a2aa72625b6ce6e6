"""A press's ICC profile: the bundled one, the system's SWOP, or the user's own."""

from __future__ import annotations

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, product
from pathlib import Path
from typing import Final

from PIL import Image, ImageChops, ImageCms

from cardloom.export.options import ExportError

MAX_PROFILE_BYTES: Final = 32 * 2**20

_HEADER_BYTES = 128
_MAX_DRIFT, _MAX_DARKENING = 80, 120
"""Of 255. Sound FOGRA, SWOP and Japan Color profiles stay within 20 and 56."""
_ASK = "ask your printer for the CMYK profile of their press, or leave out `icc` to use FOGRA39"
_REGISTERED = {
    r"FOGRA ?(\d\d)": "FOGRA{}",
    r"TR ?(00[1-6])": "CGATS TR {}",
    r"SWOP\) v2|SWOP (?:Profile|Standard)": "CGATS TR 001",
}
"""Words in a profile's name, and what the ICC's registry calls that printing condition."""


class Profile:
    """Relative colorimetric with black point compensation, both ways, as layout programs do."""

    def __init__(self, data: bytes, file: str) -> None:
        """Raises ExportError unless this is a working CMYK output profile."""
        _check_header(data, file)
        self.data = data
        self.major_version = data[8]
        try:
            press = ImageCms.ImageCmsProfile(io.BytesIO(data))
            screen = ImageCms.createProfile("sRGB")
            name = press.profile.profile_description or Path(file).stem
            intent = ImageCms.Intent.RELATIVE_COLORIMETRIC
            flags = ImageCms.Flags.BLACKPOINTCOMPENSATION
            self._to_cmyk = ImageCms.buildTransform(screen, press, "RGB", "CMYK", intent, flags)
            self._to_rgb = ImageCms.buildTransform(press, screen, "CMYK", "RGB", intent, flags)
            is_sound = self._round_trips()
        except (ImageCms.PyCMSError, OSError, ValueError):
            raise _damaged(file) from None
        self.name = "".join(filter(str.isprintable, name)).strip()
        if not is_sound:
            raise _damaged(file)

    @property
    def registered_name(self) -> str:
        """The identifier of its printing condition; empty if it names no standard one."""
        for words, identifier in _REGISTERED.items():
            if found := re.search(words, self.name):
                return identifier.format(*found.groups())
        return ""

    def to_cmyk(self, image: Image.Image) -> Image.Image:
        return self._to_cmyk.apply(image)

    def to_rgb(self, image: Image.Image) -> Image.Image:
        shown = self._to_rgb.apply(image)
        shown.info = {}  # The attached sRGB profile carries the time of day.
        return shown

    def _round_trips(self) -> bool:
        """Damage inside a table raises nothing, but colours then fail to come back as they went."""
        lattice = bytes(chain.from_iterable(product(range(0, 256, 15), repeat=3)))
        wanted = Image.frombytes("RGB", (len(lattice) // 3, 1), lattice)
        printed = self.to_rgb(self.to_cmyk(wanted))
        again = self.to_rgb(self.to_cmyk(printed))
        drift = ImageChops.difference(printed, again)
        darkening = ImageChops.difference(wanted.convert("L"), printed.convert("L"))
        return max(drift.tobytes()) <= _MAX_DRIFT and max(darkening.tobytes()) <= _MAX_DARKENING


def _check_header(data: bytes, file: str) -> None:
    if data.startswith(b"PK\3\4"):
        raise ExportError(f"`{file}` is a zip file; unpack it, and give the .icc file inside")
    if data[36:40] != b"acsp":
        raise ExportError(f"`{file}` is not an ICC profile; {_ASK}")
    if data[16:20] != b"CMYK":
        space = data[16:20].decode("ascii", "replace").strip()
        raise ExportError(f"`{file}` is a profile for {space} colours, not CMYK; {_ASK}")
    if data[12:16] != b"prtr":
        raise ExportError(f"`{file}` is a CMYK profile, but not that of a press; {_ASK}")
    if len(data) < int.from_bytes(data[:4]):
        raise _damaged(file)


def _damaged(file: str) -> ExportError:
    return ExportError(f"the profile `{file}` is damaged or cut short; copy it again, or {_ASK}")


@lru_cache(maxsize=4)
def load_profile(data: bytes, file: str) -> Profile:
    return Profile(data, file)


def read_profile(path: Path) -> Profile:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_PROFILE_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise ExportError(f"cannot read the profile `{path}`: {reason}; check its name") from None
    if len(data) > MAX_PROFILE_BYTES:
        raise ExportError(f"`{path}` is over {MAX_PROFILE_BYTES // 2**20} MiB; {_ASK}")
    return load_profile(data, str(path))


def bundled_profile() -> Profile:
    return read_profile(Path(__file__).with_name("FOGRA39L_coated.icc"))


def system_swop() -> Profile | None:
    """An installed profile for SWOP's TR 001, and Adobe's if there is a choice."""
    found = []
    for path in _system_files():
        with suppress(OSError, ExportError), path.open("rb") as file:
            if file.read(_HEADER_BYTES)[12:20] == b"prtrCMYK":
                found.append(read_profile(path))
    swop = [each for each in found if each.registered_name == "CGATS TR 001"]
    return min(swop, key=lambda each: "(SWOP) v2" not in each.name, default=None)


def _system_files() -> Iterator[Path]:
    if sys.platform == "win32":
        folders = [
            Path(os.path.expandvars(r"%SystemRoot%\System32\spool\drivers\color")),
            Path(os.path.expandvars(r"%CommonProgramFiles(x86)%\Adobe\Color\Profiles")),
        ]
    elif sys.platform == "darwin":
        folders = [
            Path.home() / "Library/ColorSync/Profiles",
            Path("/Library/ColorSync/Profiles"),
            Path("/Library/Application Support/Adobe/Color/Profiles"),
        ]
    else:
        own = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share"
        shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
        folders = [Path(own, "icc"), *(Path(each, "color/icc") for each in shared.split(":"))]
    for folder in folders:
        yield from sorted(path for path in folder.rglob("*.[iI][cC][cCmM]") if path.is_file())
