"""Every edition and language of a project, checked or built at once."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardloom.api.building import check
from cardloom.deck.problems import Problem, has_errors
from cardloom.export.job import Progress
from cardloom.export.options import ExportError
from cardloom.project.contents import Contents
from cardloom.project.loading import with_variants
from cardloom.project.settings.file import FILE_NAME, Edition


def check_all(
    contents: Contents, given: Mapping[str, Any], progress: Progress
) -> tuple[Problem, ...]:
    """The problems of `contents`, then what the languages and editions not chosen add to them."""
    problems = list(check(contents, given, progress))
    if not contents.cards and has_errors(problems):
        return tuple(problems)
    chosen, variants = contents.variant, []
    if not chosen.language and not contents.edition.language:
        others = (each for each in contents.translations if each != contents.language)
        variants += [chosen._replace(language=language) for language in others]
    if not chosen.edition:
        changing = (name for name, each in contents.settings.editions.items() if each != Edition())
        variants += [chosen._replace(edition=name) for name in changing]
    seen = set(map(_identity, problems))
    for other in with_variants(contents, variants):
        edition = other.variant.edition if not chosen.edition else ""
        label = f"in the edition `{edition}`" if edition else f"in `{other.language}`"
        for problem in check(other, given, progress):
            # A translation is missed only in a language that was asked for.
            if problem.code != "L001" and _identity(problem) not in seen:
                seen.add(_identity(problem))
                problems.append(replace(problem, message=f"{label}, {problem.message}"))
    return tuple(problems)


def _identity(problem: Problem) -> object:
    """An edition may number its cards otherwise."""
    return problem.code, problem.message, problem.span, problem.cell


def every_edition(contents: Contents, out: Path | None) -> Iterator[Contents]:
    """Each named edition, after the project as it is written unless one of them is just that."""
    editions = contents.settings.editions
    if not contents.sources:
        yield contents
        return
    if contents.variant.edition:
        raise ExportError("choose one edition or all of them, not both")
    if not editions:
        raise ExportError(f"the project has no editions; add [editions.NAME] to {FILE_NAME}")
    if out and not out.is_dir() and (out.suffix or out.exists()):
        raise ExportError(f"each edition has a file of its own, so `{out}` must be a folder")
    if Edition() not in editions.values():
        yield contents
    yield from with_variants(contents, (contents.variant._replace(edition=n) for n in editions))
