"""A project's cards to files."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from typing import Any

from cardloom.api.destination import choose_format, choose_path
from cardloom.api.faces import Faces
from cardloom.api.messages import job_notes, pages_summary, reminders
from cardloom.api.options import choose_cards, choose_options, options_for
from cardloom.api.results import Build
from cardloom.deck.cards import Card
from cardloom.deck.problems import Problem, ProblemError, Span, counted, errors_among, has_errors
from cardloom.export import record
from cardloom.export.formats import Format
from cardloom.export.job import Job, Progress
from cardloom.export.manifest import write_manifest
from cardloom.export.names import card_stems
from cardloom.export.options import ExportError, ExportOptions
from cardloom.project.files.writing import write_atomically
from cardloom.project.folder import read_script
from cardloom.project.loading import Contents, prepare


@dataclass(frozen=True, kw_only=True)
class Request:
    """What to build. Whatever is not given comes from the settings or the defaults."""

    out: Path | None = None
    format: str | None = None
    cards: str | Iterable[int] | None = None
    since: Path | None = None
    rule_book: bool | None = None
    options: Mapping[str, Any] = field(default_factory=dict)


def check(contents: Contents, given: Mapping[str, Any], progress: Progress) -> tuple[Problem, ...]:
    try:
        options = choose_options(contents.settings, given)
    except ProblemError as error:
        return contents.all_problems([error.problem])
    good = [card for card in contents.cards if not card.error]
    return contents.all_problems(Faces(contents, options).draw(good, progress))


def build(contents: Contents, request: Request, progress: Progress) -> Build:
    for_shop = choose_options(contents.settings, request.options).shop != "none"
    kind = choose_format(request.format, request.out, for_shop)
    options, notes = options_for(kind.name, contents.settings, request.options)
    if request.since and not kind.writer:
        raise ExportError(
            f"`since` chooses cards to print, which {kind.name} does not; leave it out"
        )
    path = choose_path(contents, kind, options, request.out, request.since)
    if request.rule_book is not None:
        if kind.name == "bundle":
            notes.append("`rule_book` has no effect on bundle; set it in cardloom.toml")
        elif contents.dvorak and contents.dvorak.deck.rules:
            contents = _with_rule_book(contents, request.rule_book)
        elif request.rule_book:
            notes.append("`rule_book` has no effect: it prints the `rules` of a Dvorak deck")
    if kind.name == "bundle":
        built = _bundle(contents, request, path)
    elif kind.name == "csv":
        built = _manifest(contents, request, path)
    else:
        built = _drawn(contents, request, path, kind, options, progress)
    return replace(built, notes=(*notes, *built.notes))


def _with_rule_book(contents: Contents, wanted: bool) -> Contents:
    sources = contents.sources
    if sources is None or sources.settings.rule_book == wanted:
        return contents
    script = read_script(sources.folder, sources.main_file)
    sources = replace(sources, script=script, settings=replace(sources.settings, rule_book=wanted))
    return prepare(contents.folder, contents.downloader, sources)


def _bundle(contents: Contents, request: Request, path: Path) -> Build:
    from cardloom.project.bundle.writer import bundle_problems, write_bundle

    if request.cards is not None:
        raise ExportError("a bundle holds the whole project; leave out `cards`")
    write_atomically(path, write_bundle(contents))
    return Build(
        path=path,
        files=(path,),
        summary=f"the whole project, with {counted(len(contents.cards), 'card')}",
        cards=contents.cards,
        problems=contents.all_problems(bundle_problems(contents)),
    )


def _manifest(contents: Contents, request: Request, path: Path) -> Build:
    cards = _chosen(contents, request)
    write_atomically(path, write_manifest(cards, {d.name: d.sheet for d in contents.decks}))
    return Build(
        path=path,
        files=(path,),
        summary=f"a list of {counted(len(cards), 'card')}",
        cards=cards,
        problems=contents.all_problems(),
    )


def _drawn(
    contents: Contents,
    request: Request,
    path: Path,
    kind: Format,
    options: ExportOptions,
    progress: Progress,
) -> Build:
    chosen = _chosen(contents, request)
    cards = tuple(card for card in chosen if not card.error)
    if not cards:
        raise ProblemError(_why_nothing(contents))
    old = _printed(request.since) if request.since else []
    faces = Faces(contents, options)
    built = Build(
        path=path,
        summary="no card is new or changed",
        left_out=tuple(card for card in chosen if card.error),
        problems=contents.all_problems(faces.draw(cards, progress)),
    )
    deck: Sequence[record.RecordedCard] = ()
    if request.since:
        reprint = record.compare(old, faces.entries(cards), _set_aside(contents, cards, old))
        cards, deck = tuple(cards[index] for index in reprint.to_print), reprint.deck
        built = replace(built, take_out=reprint.take_out, put_in=reprint.put_in)
    elif kind.name == "pdf":
        deck = faces.entries(cards)
    if not cards:
        return built
    decks = [list(map(faces.finished, each)) for _, each in groupby(cards, lambda card: card.deck)]
    stems = card_stems(contents.cards) if kind.is_folder else None
    job = Job(contents.title, decks, options, progress, path.absolute(), stems, record.encode(deck))
    is_rebuild = bool(request.since) or path.exists()
    files, summary = _write(job, kind, path)
    notes = list(job_notes(job, kind))
    if not is_rebuild or options.shop != "none":
        notes += reminders(contents, cards, rule_book_chosen=request.rule_book is not None)
    return replace(built, files=files, summary=summary, cards=cards, notes=tuple(notes))


def _write(job: Job, kind: Format, path: Path) -> tuple[tuple[Path, ...], str]:
    """The files written, and a summary of them."""
    made = kind.load_writer()(job)
    if not kind.is_folder:
        write_atomically(path, made)
        return (path,), pages_summary(job)
    from cardloom.api.folders import write_folder

    files, removed = write_folder(path, kind.name, made)
    summary = f"{counted(len(job.cards), 'card')} in {counted(len(files), 'file')}"
    tidied = f"; removed {counted(removed, 'file')} of an earlier build" if removed else ""
    return files, summary + tidied


def _printed(path: Path) -> list[record.RecordedCard]:
    from cardloom.export.pdf.record import read_record

    return read_record(path)


def _set_aside(
    contents: Contents, building: Sequence[Card], old: Sequence[record.RecordedCard]
) -> list[record.RecordedCard]:
    """Cards to leave in the printed deck: those not chosen, and those that an error hides."""
    spoiled = {(card.deck, card.key) for card in contents.cards if card.error}
    unread = {
        deck.name for deck in contents.decks if not deck.cards and has_errors(contents.problems)
    }
    hidden = [entry for entry in old if entry.identity in spoiled or entry.deck in unread]
    return [*hidden, *map(record.RecordedCard.of, set(contents.cards) - set(building))]


def _chosen(contents: Contents, request: Request) -> tuple[Card, ...]:
    if not contents.cards:
        raise ProblemError(_why_nothing(contents))
    if cards := choose_cards(contents.cards, request.cards):
        return tuple(cards)
    raise ExportError("`cards` chooses no card; write numbers like 1-9,14")


def _why_nothing(contents: Contents) -> Problem:
    if errors := errors_among(contents.all_problems()):
        return errors[0]
    if contents.dvorak:
        fix = "add a record like `lamp { parent: thing; name: Lamp }`"
    else:
        fix = "add rows to the sheet" if contents.decks else "add a `Card:` block to the script"
    span = Span(contents.sources.main_file) if contents.sources else None
    return Problem("F005", "there are no cards to write", fix, span)
