"""Which format a build writes, and where: never over a source, nor where it would become one."""

from __future__ import annotations

import os
from pathlib import Path

from cardloom import sheets
from cardloom.deck.problems import did_you_mean
from cardloom.export import manifest
from cardloom.export.formats import FORMATS, Format
from cardloom.export.options import ExportError, ExportOptions
from cardloom.project.contents import Contents
from cardloom.project.files.assets import FONT_SUFFIXES, PICTURE_SUFFIXES
from cardloom.project.files.locate import SCRIPT_SUFFIXES
from cardloom.project.files.temporary import remove_abandoned
from cardloom.project.files.writing import safe_name

_SOURCE_SUFFIXES = {
    *SCRIPT_SUFFIXES,
    *sheets.SUFFIXES,
    *PICTURE_SUFFIXES,
    *FONT_SUFFIXES,
    ".toml",
    ".py",
}
_SOURCE_FOLDERS = ("assets", "fonts")
_EXPORTS = "exports"
"""The folder for files of a kind that a project might take for its own."""


def choose_format(name: str | None, out: Path | None, for_shop: bool) -> Format:
    names = ", ".join(FORMATS)
    if name is not None:
        if name.lower() not in FORMATS:
            fix = did_you_mean(name, FORMATS, f"the formats are {names}")
            raise ExportError(f"unknown format `{name}`; {fix}")
        return FORMATS[name.lower()]
    if out is None:
        return FORMATS["pdf"]
    if found := _format_of(out):
        return found
    if for_shop and not out.suffix:
        return FORMATS["png"]
    raise ExportError(
        f"cannot tell what to write to `{out}`; "
        f"end its name in .pdf, .html or .csv, or give a `format`: {names}"
    )


def choose_path(
    contents: Contents,
    kind: Format,
    options: ExportOptions,
    out: Path | None,
    since: Path | None,
    *,
    into: bool = False,
) -> Path:
    """Raises ExportError if writing there would harm the project.

    `into` says that `out` is a folder to write in, whatever the format.
    """
    stem = _default_stem(contents, options)
    root = contents.folder.root
    usual = _default_path(stem, kind, root if kind.writer else root / _EXPORTS, since)
    if out is None:
        out = usual
    elif into or (out.is_dir() and not kind.is_folder):
        out = _default_path(stem, kind, out, since)
    _refuse_link(root / _EXPORTS, out)
    if kind.is_folder:
        _refuse_link(usual, out)
    if since and _same_file(out, since):
        raise ExportError(f"`{out}` is the PDF to compare with; give the reprint another name")
    if kind.is_folder:
        _check_folder(contents, kind, out)
    else:
        _check_file(contents, kind, out)
    return out


def remove_abandoned_files(contents: Contents, path: Path) -> None:
    """Sweep the folders that a killed build may have written in: the usual ones, and `path`'s."""
    root = contents.folder.root
    usual = [root / _EXPORTS]
    for kind in FORMATS.values():
        if kind.is_folder:
            usual += root.glob(f"*-{kind.name}")
    for folder in {root, path, path.parent, *(each for each in usual if not _is_link(each))}:
        remove_abandoned(folder)


def _refuse_link(folder: Path, out: Path) -> None:
    """A project may come from a stranger, and must not choose where its build is written."""
    if not _is_link(folder):
        return
    absolute = out.absolute()
    for each in (absolute, *absolute.parents):
        if each.name.casefold() == folder.name.casefold() and _same_file(
            each.parent, folder.parent
        ):
            raise ExportError(
                f"`{folder.name}` in the project is a link to `{os.path.realpath(folder)}`, "
                "and a build does not write through it; remove the link, or name another place"
            )


def _is_link(path: Path) -> bool:
    """For a path whose parent is resolved. `is_symlink` would miss a Windows junction."""
    return Path(os.path.realpath(path)) != path


def _format_of(path: Path) -> Format | None:
    suffix = path.suffix.lower()
    fitting = (each for each in FORMATS.values() if suffix in (*each.suffixes, f".{each.name}"))
    return next(fitting, None)


def _default_stem(contents: Contents, options: ExportOptions) -> str:
    """An order or a proof replaces neither the other nor the PDF that was printed at home."""
    shop = next((f"-{each}" for each in (options.shop, options.pdfx) if each != "none"), "")
    proof = "-proof" if options.proof else ""
    return safe_name(contents.title) + variant_suffix(contents) + shop + proof


def variant_suffix(contents: Contents) -> str:
    """Such as `-pnp-de`, for the edition and the language that were asked for."""
    language = contents.language if contents.variant.language else ""
    return "".join(f"-{part}" for part in (contents.variant.edition, language) if part)


def _default_path(stem: str, kind: Format, folder: Path, since: Path | None) -> Path:
    ending = f"-{kind.name}" if kind.is_folder else kind.suffixes[0]
    if kind.name == "box":
        ending = f"-box{ending}"
    if since is None:
        return folder / f"{stem}{ending}"
    # Each reprint of a chain takes the next number, and so leaves the earlier ones alone.
    _, reprint, number = since.stem.rpartition("-reprint-")
    last = int(number) if reprint and number.isdecimal() else 0
    return folder / f"{stem}-reprint-{last + 1}{ending}"


def _check_folder(contents: Contents, kind: Format, folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ExportError(f"`{folder}` is a file, and {kind.name} writes a folder; name a folder")
    for name in _SOURCE_FOLDERS:
        if _parts_within(contents, folder)[:1] == [name]:
            raise ExportError(
                f"the project reads all that is in its {name}/ folder; choose another place"
            )


def _check_file(contents: Contents, kind: Format, path: Path) -> None:
    if _is_source(contents, path):
        raise ExportError(f"`{path}` is one of the project's own files; choose another name")
    is_other_kind = (
        _format_of(path) not in (kind, None) and path.suffix.lower() not in kind.suffixes
    )
    if is_other_kind or path.suffix.lower() in _SOURCE_SUFFIXES - {".csv"}:
        raise ExportError(f"`{path}` is no name for {kind.name}; end it in {kind.suffixes[0]}")
    beside_script = len(_parts_within(contents, path)) == 1
    if beside_script and kind.name == "csv" and _could_be_a_sheet(contents, path):
        raise ExportError(
            f"the project would take `{path}` for a sheet; "
            f"write it to another folder, such as {_EXPORTS}/{path.name}"
        )


def _is_source(contents: Contents, path: Path) -> bool:
    if not path.is_file():
        return False
    read = [sheet.file for sheet in contents.sheets.values()]
    read += [source.location for source in contents.settings.sheets.values()]
    read += [contents.sources.main_file] if contents.sources else []
    if any(_same_file(path, contents.folder.root / name) for name in read):
        return True
    from_bundle = not contents.sources or contents.sources.folder is not contents.folder
    if from_bundle and path.suffix.lower() == ".json":
        return len(_parts_within(contents, path)) == 1
    # Another script in the folder may read a file that this one does not.
    if not _parts_within(contents, path) or path.suffix.lower() not in _SOURCE_SUFFIXES:
        return False
    with path.open("rb") as file:
        return file.read(len(manifest.OPENING)) != manifest.OPENING


def _could_be_a_sheet(contents: Contents, path: Path) -> bool:
    """A sheet goes to the file of its name or, failing that, to the only data file."""
    if path.suffix.lower() not in sheets.SUFFIXES:
        return False
    for name, sheet in contents.sheets.items():
        if any(sheets.same_name(name, settled) for settled in contents.settings.sheets):
            continue
        file = Path(sheet.file)
        guessed = file.suffix.lower() in sheets.SUFFIXES and not _is_named(contents, file, name)
        if guessed or sheets.same_name(path.stem, name):
            return True
    return False


def _is_named(contents: Contents, file: Path, sheet: str) -> bool:
    names = [file.stem]
    if file.suffix.lower() in sheets.WORKBOOK_SUFFIXES:
        names += sheets.tab_names(contents.folder.read(str(file)), str(file))
    return any(sheets.same_name(name, sheet) for name in names)


def _parts_within(contents: Contents, path: Path) -> list[str]:
    """The path from the project's folder, in lower case; nothing if it lies elsewhere."""
    # `resolve` would raise at a link that leads to itself.
    path, root = Path(os.path.realpath(path)), contents.folder.root
    parts = path.relative_to(root).parts if path.is_relative_to(root) else ()
    return [part.casefold() for part in parts]


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return False
