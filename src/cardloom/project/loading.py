"""A path to its decks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from cardloom.deck.languages import language_tag, tag_fix
from cardloom.deck.problems import Problem, ProblemError, Span, did_you_mean
from cardloom.deck.rows import Schema, Sheet
from cardloom.goblin import Source
from cardloom.goblin.messages import listed, quoted
from cardloom.project.bundle.reader import read_bundle
from cardloom.project.contents import Contents, SourceFormat
from cardloom.project.files.locate import find_script
from cardloom.project.files.reading import Folder, MemoryFolder
from cardloom.project.formats.goblin import GoblinFormat
from cardloom.project.network.downloads import Downloader, NoDownloads
from cardloom.project.settings.file import FILE_NAME
from cardloom.project.sources.folder import read_folder, read_script
from cardloom.project.sources.model import Sources
from cardloom.project.variants import Variant


def load_contents(
    path: Path,
    allow_folders: Iterable[Path],
    downloader: Downloader,
    variant: Variant | None = None,
) -> Contents:
    """Raises ProjectNotFoundError; whatever is wrong within a project becomes a problem."""
    script_path = find_script(path)
    folder = Folder(script_path.parent, allow_folders)
    name = script_path.name
    try:
        if name.lower().endswith(".json"):
            sources = read_bundle(folder.read(name), name).sources(downloader)
        else:
            sources = read_folder(folder, name, downloader)
    except ProblemError as error:
        return Contents(folder, downloader, (error.problem,))
    return _compile(folder, downloader, replace(sources, variant=variant or Variant()))


def contents_of_ddd(text: str, files: Mapping[str, bytes] | None = None) -> Contents:
    """Load `.ddd` text that may name `files`, and can reach no other file and no address."""
    name = "deck.ddd"
    return contents_of_files({**(files or {}), name: text.encode(errors="replace")}, name)


def contents_of_files(files: Mapping[str, bytes], name: str) -> Contents:
    """Load the script `name` from among `files`, with no disk and no network."""
    folder, downloader = MemoryFolder(files), NoDownloads(offline=True)
    try:
        return _compile(folder, downloader, read_folder(folder, name, downloader))
    except ProblemError as error:
        return Contents(folder, downloader, (error.problem,))


def with_ddd(project: Contents | None, text: str) -> Contents:
    """Load other `.ddd` text, with a Dvorak project's pictures, fonts and layouts.

    Players wrote some of `text`, so an address that a layout makes of it is not fetched.
    """
    if project is None or project.sources is None or project.format.records is None:
        return contents_of_ddd(text)
    script = Source(project.sources.main_file, text)
    sources = replace(project.sources, script=script, texts_read=[])
    contents = _compile(project.folder, project.downloader, sources)
    return replace(contents, downloader=NoDownloads(offline=True))


def with_rule_book(contents: Contents, wanted: bool) -> Contents:
    """Load the project again, if the `rule_book` setting differs from `wanted`."""
    sources = contents.sources
    if sources is None or sources.settings.rule_book == wanted:
        return contents
    script = read_script(sources.folder, sources.main_file)
    sources = replace(sources, script=script, settings=replace(sources.settings, rule_book=wanted))
    return _compile(contents.folder, contents.downloader, sources)


def format_of(sources: Sources) -> SourceFormat:
    if sources.main_file.lower().endswith(".ddd"):
        from cardloom.project.formats.dvorak import DvorakFormat

        return DvorakFormat()
    return GoblinFormat()


def prepare(folder: Folder, downloader: Downloader, sources: Sources) -> Contents:
    """Check the script and read its sheets. The cards may be left to `with_decks`."""
    empty = Contents(folder, downloader, (), sources, format=format_of(sources))
    if problem := _variant_problem(empty, sources):
        return replace(empty, problems=(problem,))
    return empty.format.prepare(empty, sources)


def _variant_problem(empty: Contents, sources: Sources) -> Problem | None:
    (edition, language, values), editions = sources.variant, sources.settings.editions
    if edition and edition not in editions:
        fix = f"use {listed(editions)}" if editions else f"add [editions.{edition}] to {FILE_NAME}"
        message = f"there is no edition {quoted(edition)}"
        return Problem("F011", message, did_you_mean(edition, editions, fix), Span(FILE_NAME))
    if language and not language_tag(language):
        return Problem("L003", f"{quoted(language)} is not a language code", tag_fix(language))
    if (values or empty.edition.values) and not empty.format.has_data_files:
        message, fix = "a Dvorak deck has no lets to set", "choose its look with `layout`"
        return Problem("F011", message, fix, Span(sources.main_file))
    return None


def with_variants(contents: Contents, variants: Iterable[Variant]) -> Iterator[Contents]:
    """The project in other editions or languages, for which its sheets are read only once."""
    if not (sources := contents.sources):
        return
    read, sheets = sources.read_sheet, {}

    def read_sheet(schema: Schema, in_use: Sequence[Schema]) -> tuple[Sheet, Sequence[Problem]]:
        if schema not in sheets:
            sheets[schema] = read(schema, in_use)
        return sheets[schema]

    for variant in variants:
        other = replace(sources, variant=variant, read_sheet=read_sheet)
        yield _compile(contents.folder, contents.downloader, other)


def with_decks(contents: Contents) -> Contents:
    return contents.format.generate(contents)


def _compile(folder: Folder, downloader: Downloader, sources: Sources) -> Contents:
    return with_decks(prepare(folder, downloader, sources))
