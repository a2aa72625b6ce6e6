"""A project kept as a folder of plain files."""

from __future__ import annotations

import posixpath
from dataclasses import replace
from functools import partial

from cardloom.deck.problems import Problem, ProblemError
from cardloom.encoding import encoding_warnings
from cardloom.goblin import Source
from cardloom.project.files.assets import FONT_SUFFIXES, find_assets
from cardloom.project.files.reading import Folder
from cardloom.project.network.downloads import Downloader
from cardloom.project.settings import file as settings
from cardloom.project.sources.data_files import DataFiles
from cardloom.project.sources.model import Sources
from cardloom.sheets import decode_text

MAX_SCRIPT_SIZE = 4 * 2**20


def read_folder(folder: Folder, script_name: str, downloader: Downloader) -> Sources:
    """Gather the files around a script, or raise ProblemError."""
    assets, problems = find_assets(folder, folder.walk("assets"))
    chosen = read_settings(folder, problems)
    stem = posixpath.splitext(script_name)[0]
    texts_read = [script_name]
    return Sources(
        folder=folder,
        main_file=script_name,
        texts_read=texts_read,
        sheet_names=tuple(chosen.sheets),
        name=folder.root.name if stem.casefold() == "deck" else stem,
        script=read_script(folder, script_name, problems),
        include=partial(_read_included, folder, texts_read, problems),
        read_sheet=DataFiles(folder, chosen, script_name, downloader).read,
        assets=assets,
        fonts=_read_fonts(folder, problems),
        settings=chosen,
        problems=problems,
    )


def read_script(folder: Folder, name: str, problems: list[Problem] | None = None) -> Source:
    """Adds to `problems` a warning if its encoding is a guess."""
    data = folder.read(name, MAX_SCRIPT_SIZE)
    if problems is not None:
        problems += encoding_warnings(data, name)
    if name.lower().endswith(".ddd"):
        from cardloom.dvorak import decode_ddd

        return Source(name, decode_ddd(data))
    return Source(name, decode_text(data, name))


def read_settings(folder: Folder, problems: list[Problem] | None = None) -> settings.Settings:
    for name in folder.names():
        if name.casefold() == settings.FILE_NAME:
            return settings.parse_settings(read_script(folder, name, problems).text)
    return settings.Settings()


def _read_included(
    folder: Folder, read: list[str], problems: list[Problem], path: str, including_file: str
) -> Source:
    joined = posixpath.join(posixpath.dirname(including_file), path.replace("\\", "/"))
    source = read_script(folder, posixpath.normpath(joined), problems)
    read.append(source.file)
    return source


def _read_fonts(folder: Folder, problems: list[Problem]) -> dict[str, bytes]:
    fonts = {}
    for name in folder.walk("fonts"):
        if name.lower().endswith(FONT_SUFFIXES):
            try:
                fonts[name.partition("/")[2]] = folder.read(name)
            except ProblemError as error:
                problems.append(replace(error.problem, code="F004"))
    return fonts
