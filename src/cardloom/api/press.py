"""The press that a build's options name."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from cardloom.deck.problems import ProblemError
from cardloom.export.job import Job
from cardloom.export.options import ExportError, ExportOptions
from cardloom.export.shops import SHOPS
from cardloom.project.contents import Contents

if TYPE_CHECKING:
    from cardloom.export.press.inks import Press


def press_for(contents: Contents, options: ExportOptions, given: Mapping[str, Any]) -> Press | None:
    """None for RGB. A profile in `given` may lie anywhere; one in the settings may not."""
    if options.pdfx == "none":
        return None
    from cardloom.export.press import profiles
    from cardloom.export.press.inks import Press

    if not options.icc:
        profile = (_wants_swop(options) and profiles.system_swop()) or profiles.bundled_profile()
    elif "icc" in given:
        profile = profiles.read_profile(Path(options.icc))
    else:
        try:
            folder = contents.sources.folder if contents.sources else contents.folder
            data = folder.read(options.icc, profiles.MAX_PROFILE_BYTES)
        except ProblemError as error:
            message = error.problem.message
            fix = error.problem.fix or "put it in the project, or correct `icc` in cardloom.toml"
            raise ExportError(
                f"cannot read the profile `{options.icc}`: {message}; {fix}"
            ) from None
        profile = profiles.load_profile(data, options.icc)
    if options.pdfx == "x1a" and profile.major_version > 2:
        raise ExportError(
            f"`{profile.name}` is a version {profile.major_version} profile, which PDF/X-1a cannot "
            "hold; ask your printer for version 2, or use `pdfx` x4"
        )
    return Press(profile, options.ink_limit)


def write_press(job: Job, press: Press, file: BinaryIO) -> None:
    from cardloom.export.press.document import write_pdfx

    job.notes.extend(_notes(press, job.options))
    write_pdfx(job, press, file)


def _notes(press: Press, options: ExportOptions) -> Iterator[str]:
    name = press.profile.name
    if options.icc:
        return
    if not _wants_swop(options):
        yield f"colours are converted for {name}; if your printer names a profile, give it as `icc`"
    elif "SWOP" not in name:
        yield (
            f"{SHOPS[options.shop].name} asks for US Web Coated (SWOP) v2, which this computer "
            f"lacks, so {name} was used; for closer colours give a SWOP profile as `icc`"
        )


def _wants_swop(options: ExportOptions) -> bool:
    return options.shop in SHOPS and SHOPS[options.shop].wants_swop
