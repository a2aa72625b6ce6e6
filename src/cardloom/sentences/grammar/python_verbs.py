"""Verbs written in Python, as the glossary marks them among the tokens."""

from __future__ import annotations

from cardloom.sentences import tree as t
from cardloom.sentences.grammar.context import (
    Discourse,
    NounPhrase,
    rule,
    terminal,
)
from cardloom.sentences.grammar.selection import cards_of, target_of
from cardloom.sentences.patterns import Deferred, TokenStream, same
from cardloom.sentences.tokens import Lexeme

PYTHON, ARGUMENT, CALLED = "§python", "§argument", "§called"


@terminal("python", PYTHON)
def _python(stream: TokenStream, index: int) -> tuple[int, Deferred] | None:
    found = stream.words[index] == PYTHON
    return (index + 1, Deferred(lambda d, at: d.tokens[at], index)) if found else None


rule("argument", f"{ARGUMENT} <x:number>")(same)


@rule("argument", f"{ARGUMENT} <phrase>")
def _target_argument(d: Discourse, phrase: NounPhrase) -> t.Target:
    on_board = d.kit == "battler" and not phrase.zones and not phrase.earlier
    if phrase.player or phrase.players or (on_board and (phrase.creature or phrase.filters)):
        target = target_of(d, phrase)
    else:
        target = cards_of(d, phrase, "play" if d.kit == "draft" else "hand")
    d.handled("choose", target)
    return target


@rule("predicate", f"<python> <argument>* {CALLED}")
def _python_verb(d: Discourse, python: Lexeme, argument: list[t.Amount | t.Target]) -> t.Effect:
    d.verbs |= {"python"}
    return t.PythonVerb(python.key, tuple(argument), python.source)
