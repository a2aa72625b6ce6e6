"""A Goblin script with its sheets."""

from __future__ import annotations

from dataclasses import replace

from cardloom.deck.problems import ProblemError, has_errors
from cardloom.goblin import Names, compile_script, generate
from cardloom.project.contents import Contents, SourceFormat
from cardloom.project.sources.model import Sources
from cardloom.typeset.icons import ICON_NAMES


class GoblinFormat(SourceFormat):
    def prepare(self, contents: Contents, sources: Sources) -> Contents:
        script = compile_script(sources.script, Names(ICON_NAMES, sources.assets), sources.include)
        problems, sheets = [*sources.problems, *script.problems], {}
        if not has_errors(problems):
            in_use = [schema for schema in script.schemas if schema.name in script.used_sheets]
            for schema in in_use:
                try:
                    sheets[schema.name], found = sources.read_sheet(schema, in_use)
                    problems += found
                except ProblemError as error:
                    problems.append(error.problem)
        contents = replace(contents, sources=sources.with_pictures(sheets.values()))
        return replace(contents, problems=tuple(problems), script=script, sheets=sheets)

    def generate(self, contents: Contents) -> Contents:
        sources, script = contents.sources, contents.script
        if not sources or not script or has_errors(sources.problems):
            return contents
        decks, problems = generate(script, contents.sheets, sources.settings.cards_per_deck)
        return replace(contents, decks=decks, problems=(*contents.problems, *problems))
