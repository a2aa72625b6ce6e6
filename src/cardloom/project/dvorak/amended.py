"""Other `.ddd` text, drawn with a project's pictures, fonts and layouts."""

from __future__ import annotations

from dataclasses import replace

from cardloom.goblin import Source
from cardloom.project.loading import Contents, contents_of_ddd, prepare
from cardloom.project.network.downloads import NoDownloads


def in_place_of(project: Contents | None, text: str) -> Contents:
    """Players wrote some of `text`, so an address that a layout makes of it is not fetched."""
    if project is None or project.sources is None or project.dvorak is None:
        return contents_of_ddd(text)
    script = Source(project.sources.main_file, text)
    sources = replace(project.sources, script=script, texts_read=[])
    contents = prepare(project.folder, project.downloader, sources)
    return replace(contents, downloader=NoDownloads(offline=True))
