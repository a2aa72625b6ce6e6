"""A Goblin script with its sheets."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardloom.deck.problems import Problem, ProblemError, Span, did_you_mean, has_errors
from cardloom.goblin import Names, Script, ScriptOptions, compile_script, generate
from cardloom.goblin.inputs import Override, phrase_key
from cardloom.goblin.messages import listed
from cardloom.project.contents import Contents, SourceFormat
from cardloom.project.settings.toml_source import locate
from cardloom.project.sources.model import Sources
from cardloom.project.translations import Translations
from cardloom.typeset.icons import ICON_NAMES


class GoblinFormat(SourceFormat):
    def prepare(self, contents: Contents, sources: Sources) -> Contents:
        given = {name: Override(text) for name, text in sources.variant.values.items()}
        choices = ScriptOptions({**contents.edition.values, **given}, contents.language)
        script = _compiled(contents, sources, choices)
        problems, sheets = [*sources.problems, *script.problems], {}
        if not has_errors(problems):
            in_use = [schema for schema in script.schemas if schema.name in script.used_sheets]
            for schema in in_use:
                try:
                    sheets[schema.name], found = sources.read_sheet(schema, in_use)
                    problems += found
                except ProblemError as error:
                    problems.append(error.problem)
        translations, title = Translations(script, sheets), None
        if not has_errors(problems):
            problems += translations.unheaded()
            language = contents.language
            if language != contents.settings.language and translations.has(language):
                # Only now is it known what the script's strings say.
                phrases = translations.phrases(language)
                script = _compiled(contents, sources, choices._replace(phrases=phrases))
                sheets = translations.sheets(language, phrases)
                title = phrases.get(phrase_key(contents.title))
                problems += (*script.problems, *translations.key_problems(contents.title))
                problems += translations.heading_problems(language)
            elif problem := _untranslated(contents, translations.languages):
                problems.append(problem)
                script = script._replace(plans=()) if has_errors([problem]) else script
        return replace(
            contents,
            sources=sources.with_pictures(sheets.values()),
            problems=tuple(dict.fromkeys(problems)),
            script=script,
            sheets=sheets,
            translations=translations.languages,
            translated_title=" ".join(title.text.split()) if title else "",
        )

    def generate(self, contents: Contents) -> Contents:
        sources, script = contents.sources, contents.script
        if not sources or not script or has_errors(sources.problems):
            return contents
        decks, problems = generate(script, contents.sheets, sources.settings.cards_per_deck)
        return replace(contents, decks=decks, problems=(*contents.problems, *problems))


def _compiled(contents: Contents, sources: Sources, choices: ScriptOptions) -> Script:
    names = Names(ICON_NAMES, sources.assets, lambda src: contents.art.trace(src))  # noqa: PLW0108
    return compile_script(sources.script, names, sources.include, choices)


def _untranslated(contents: Contents, offered: Sequence[str]) -> Problem | None:
    """What is wrong with a language that no heading names, if anything."""
    language, own = contents.language, contents.settings.language
    if language.partition("-")[0] == own.partition("-")[0] or not (own or offered):
        return None
    span = Span(contents.sources.main_file) if contents.sources else None
    if not contents.variant.language:
        span = locate(contents.settings.text, ("editions", contents.variant.edition, "language"))
    message = f"nothing is translated into `{language}`"
    fix = f"head a column like `name ({language})`"
    if not offered:
        return Problem("L001", message, fix, span)
    known = [*filter(None, [own]), *offered]
    fix = f"use {listed(known)}, or {fix}"
    if not own:
        fix += f'; if the cards are written in it, put language = "{language}" in cardloom.toml'
    return Problem("L003", message, did_you_mean(language, known, fix), span)
