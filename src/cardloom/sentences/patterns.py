"""Turns the grammar's patterns into `parsy` parsers over tokens.

A pattern is words, with `(one|other)`, `[optional]`, `<rule>` or `<label:rule>`, `<rule>*` for a
list, `!<rule>` for what must not follow, and `label=(some|words)` to keep the words matched. The
label `_` drops a part. Of a rule's patterns the longest match wins, and then the first. Only those
that can start with the next word are tried, and each rule once at each place, so parsing takes
linear time.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, cached_property
from itertools import groupby
from typing import Any, Final, NamedTuple, TypeAlias, TypeVar

import parsy

from cardloom.sentences.tokens import tokenize
from cardloom.sentences.tree import KitName

MAX_NESTING: Final = 10
"""Clauses within clauses, or phrases within phrases."""
_MAX_OPEN_RULES: Final = 80

NOUN: Final = "<noun>"
"""Stands among first words for any name, kind or symbol."""
END: Final = "<end>"

Builder = TypeVar("Builder", bound=Callable[..., Any])
Scanner: TypeAlias = Callable[["TokenStream", int], tuple[int, Any] | None]

_FAILED = parsy.Result.failure(-1, "")
_NOTHING: frozenset[str] = frozenset()


class TooDeepError(Exception):
    """A sentence passes `MAX_NESTING`."""


class SentenceShape(NamedTuple):
    """All that parsing sees of a sentence: no numbers, and no names."""

    words: tuple[str, ...]
    nouns: tuple[tuple[int, int, bool], ...] = ()
    """Where each noun starts and ends, and whether it is a kind."""


class TokenStream:
    """A sentence, and how far parsing got in it."""

    def __init__(self, shape: SentenceShape, lists_expected: bool = False) -> None:
        self.words = (*shape.words, END)
        self.nouns = {start: (end, is_kind) for start, end, is_kind in shape.nouns}
        self.nesting: dict[str, int] = {}
        self.memo: dict[tuple[str, int], parsy.Result] = {}
        self.depth = 0
        self.furthest = 0
        self.expected: list[Collection[str]] = []
        """The words that would have let parsing go on from the furthest place, if asked for."""
        self.horizon = 0
        """A failure before here is of no interest."""
        self._lists_expected = lists_expected

    def fail(self, index: int, expected: Collection[str]) -> parsy.Result:
        if index > self.furthest:
            self.furthest, self.expected = index, []
            self.horizon = index + (not self._lists_expected)
        if index == self.furthest:
            self.expected.append(expected)
        return _FAILED


class Production(NamedTuple):
    """One pattern of a rule, with the function that builds its meaning, or that meaning itself."""

    pattern: str
    build: Any
    kits: Collection[KitName] | None
    lazy: bool = False


class Parse:
    """A production as matched from the token at `start`."""

    def __init__(self, production: Production, parts: dict[str, Any], start: int) -> None:
        self.production, self.parts, self.start = production, parts, start

    @cached_property
    def arguments(self) -> tuple[dict[str, Any], list[tuple[str, Any]]]:
        """Those of its function that never change, and those that must be built each time."""
        fixed, changing = {}, []
        for label, part in self.parts.items():
            if self.production.lazy or not part or type(part) is str:
                fixed[label] = part
            elif type(part) is Parse and not callable(part.production.build):
                fixed[label] = part.production.build
            else:
                changing.append((label, part))
        return fixed, changing


class Deferred(NamedTuple):
    """A value that is read from a token only when it is built, so that sentences share a parse."""

    read: Callable[[Any, int], Any]
    position: int


class Grammar:
    """Named rules, each a list of productions."""

    def __init__(self) -> None:
        self.rules: dict[str, list[Production]] = defaultdict(list)
        self.terminals: dict[str, tuple[frozenset[str], Scanner]] = {}
        self._compiled: dict[KitName, _Compiler] = {}

    def rule(
        self,
        name: str,
        *patterns: str,
        kits: Collection[KitName] | None = None,
        lazy: bool = False,
        first: bool = False,
    ) -> Callable[[Builder], Builder]:
        """Add patterns whose labelled parts are the function's arguments; unbuilt, if `lazy`.

        With `first`, they win a tie with the rule's other patterns.
        """

        def add(build: Builder) -> Builder:
            at = 0 if first else len(self.rules[name])
            self.rules[name][at:at] = [Production(each, build, kits, lazy) for each in patterns]
            return build

        return add

    def table(
        self, name: str, meanings: Mapping[str, Any], kits: Collection[KitName] | None = None
    ) -> None:
        """Add patterns that each have a fixed meaning."""
        self.rules[name] += (Production(*entry, kits) for entry in meanings.items())

    def terminal(self, name: str, *first: str) -> Callable[[Scanner], Scanner]:
        """Add a rule that a function matches, giving the end and the meaning."""

        def add(scan: Scanner) -> Scanner:
            self.terminals[name] = frozenset(first), scan
            return scan

        return add

    def match(
        self, name: str, kit: KitName, stream: TokenStream, start: int = 0
    ) -> tuple[int, Parse] | None:
        """The end and the parse of the longest match of a rule. Raises TooDeepError."""
        if kit not in self._compiled:
            self._compiled[kit] = _Compiler(self, kit)
        result = self._compiled[kit].rule(name).parser(stream, start)
        return (result.index, result.value) if result.status else None

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Each word of the grammar by its stem."""
        patterns = " ".join(each.pattern for rule in self.rules.values() for each in rule)
        words = [word for word in set(_SYNTAX.findall(patterns)) if not _is_syntax(word)]
        return {_stem(word): word for word in sorted(words, key=lambda word: (-len(word), word))}


_SYNTAX = re.compile(r"!?<[\w:]+>\*?|\w+=\(|[()\[\]|]|[^\s()\[\]|]+")


def _is_syntax(part: str) -> bool:
    return part in "()[]|" or part.endswith(("=(", ">", ">*"))


@cache
def _stem(word: str) -> str:
    return word if word[0] == "§" or word == "-" else tokenize(word)[0].word


class _CompiledRule(NamedTuple):
    """A compiled rule, and the words that can start it."""

    parser: parsy.Parser
    first: frozenset[str]


Phrases: TypeAlias = list[tuple[str, ...]]


class _Compiler:
    """The parsers of one kit."""

    def __init__(self, grammar: Grammar, kit: KitName) -> None:
        self._grammar, self._kit = grammar, kit
        self._rules: dict[str, _CompiledRule] = {}
        self._first: dict[str, frozenset[str]] = {}
        self._starts_of = cache(lambda pattern: self._starts(_syntax(pattern))[0])

    def rule(self, name: str) -> _CompiledRule:
        if name not in self._rules:
            first = self._first_of(name)
            if name in self._grammar.terminals:
                self._rules[name] = _CompiledRule(_scanning(*self._grammar.terminals[name]), first)
            else:
                self._rules[name] = _CompiledRule(self._longest(name, first), first)
        return self._rules[name]

    def _productions(self, name: str) -> list[Production]:
        productions = self._grammar.rules[name]
        assert productions, f"no rule is called {name}"
        return [each for each in productions if each.kits is None or self._kit in each.kits]

    def _first_of(self, name: str) -> frozenset[str]:
        if name in self._grammar.terminals:
            return self._grammar.terminals[name][0]
        if name not in self._first:
            firsts = (self._starts_of(each.pattern) for each in self._productions(name))
            self._first[name] = _NOTHING.union(*firsts)
        return self._first[name]

    def _starts(self, options: Sequence[Sequence[Any]]) -> tuple[frozenset[str], bool]:
        """The words that can start any of the options, and whether one can be empty."""
        first: set[str] = set()
        can_be_empty = False
        for option in options:
            for part in option:
                if isinstance(part, _PatternGroup):
                    words, optional = self._starts(part.options)
                elif not _is_syntax(part):
                    words, optional = frozenset([_stem(part)]), False
                elif part[0] == "!":
                    continue
                else:
                    name = _slot(part)[1]
                    words, optional = self._first_of(name), part.endswith("*")
                first |= words
                if not optional:
                    break
            else:
                can_be_empty = True
        return frozenset(first), can_be_empty

    def _longest(self, name: str, first: frozenset[str]) -> parsy.Parser:
        starts = [(each, self._starts_of(each.pattern)) for each in self._productions(name)]
        compiled = cache(lambda pattern: self._options(_syntax(pattern)))

        @cache
        def candidates(word: str, noun: bool) -> list[tuple[Production, Any]]:
            keys = {word, NOUN if noun else word}
            return [
                (each, compiled(each.pattern).wrapped_fn) for each, words in starts if keys & words
            ]

        def longest(stream: TokenStream, index: int) -> parsy.Result:
            best = stream.memo.get((name, index))
            if best is not None:
                return best
            word, best, nesting = stream.words[index], _FAILED, stream.nesting
            if index >= stream.horizon:
                stream.fail(index, first)
            stream.depth += 1
            nesting[name] = nesting.get(name, 0) + 1
            if nesting[name] > MAX_NESTING or stream.depth > _MAX_OPEN_RULES:
                raise TooDeepError
            for production, parser in candidates(word, index in stream.nouns):
                result = parser(stream, index)
                if result.index > best.index:
                    best, winner = result, production
            if best.status:
                best = parsy.Result(
                    True, best.index, _parse_of(winner, best.value, index), -1, _NOTHING
                )
            stream.depth -= 1
            nesting[name] -= 1
            stream.memo[name, index] = best
            return best

        return parsy.Parser(longest)

    def _options(self, options: Sequence[Sequence[Any]], label: str = "") -> parsy.Parser:
        """Gives a list of labelled values."""
        if (phrases := _phrases(options)) is not None:
            return _words(phrases, label)
        parsers = [self._sequence(option) for option in options]
        return parsers[0] if len(parsers) == 1 else parsy.alt(*parsers)

    def _sequence(self, parts: Sequence[Any]) -> parsy.Parser:
        """As `parsy.seq`, but it calls only the parts that the next word can start."""
        steps: list[_CompiledPart] = []
        for is_words, group in groupby(parts, lambda part: _phrases([[part]]) is not None):
            run = list(group)
            steps += map(self._step, [_PatternGroup([run])] if is_words else run)

        def sequence(stream: TokenStream, index: int) -> parsy.Result:
            values: list[tuple[str, Any]] = []
            words = stream.words
            for parser, label, first, absent in steps:
                if first and words[index] not in first:
                    is_noun = NOUN in first and index in stream.nouns
                    if not is_noun:
                        if index >= stream.horizon:
                            stream.fail(index, first)
                        if absent is None:
                            return _FAILED
                        values += absent
                        continue
                result = parser(stream, index)
                if not result.status:
                    return _FAILED
                index = result.index
                if label:
                    values.append((label, result.value))
                elif label is None:
                    values += result.value
            return parsy.Result(True, index, values, -1, _NOTHING)

        return parsy.Parser(sequence)

    def _step(self, part: Any) -> _CompiledPart:
        if isinstance(part, _PatternGroup):
            first, can_be_empty = self._starts(part.options)
            parser = self._options(part.options, part.label)
            return _CompiledPart(parser.wrapped_fn, None, first, () if can_be_empty else None)
        label, name = _slot(part)
        parser, first = self.rule(name)
        label = "" if label == "_" else label
        if part[0] == "!":
            return _CompiledPart(parser.should_fail(name).wrapped_fn, "", first, ())
        if part.endswith("*"):
            return _CompiledPart(
                parser.many().wrapped_fn, label, first, [(label, [])] if label else ()
            )
        return _CompiledPart(parser.wrapped_fn, label, first, None)


class _CompiledPart(NamedTuple):
    """A compiled part of a pattern."""

    parser: Callable[[TokenStream, int], parsy.Result]
    label: str | None
    """None if it gives labelled values of its own."""
    first: frozenset[str]
    absent: Sequence[tuple[str, Any]] | None
    """The values for where it cannot start. None if it is needed."""


def _parse_of(production: Production, values: list[tuple[str, Any]], start: int) -> Parse:
    parts = dict(values)
    inner = parts["x"] if production.build is same else None
    return (
        inner if type(inner) is Parse and inner.start == start else Parse(production, parts, start)
    )


def same(_: object, x: Any) -> Any:
    """The builder of a pattern that means what its part `x` means."""
    return x


class _PatternGroup(NamedTuple):
    options: list[list[Any]]
    label: str = ""


@cache
def _syntax(pattern: str) -> list[list[Any]]:
    """A pattern's options, each a list of words, references and groups."""
    open_groups = [_PatternGroup([[]])]
    for part in _SYNTAX.findall(pattern):
        options = open_groups[-1].options
        if part[-1] in "([":
            open_groups.append(_PatternGroup([[]], part[:-2]))
            options[-1].append(open_groups[-1])
        elif part in ")]":
            open_groups.pop()
            if part == "]":
                options.append([])
        elif part == "|":
            options.append([])
        else:
            options[-1].append(part)
    return open_groups[0].options


def _slot(reference: str) -> tuple[str, str]:
    label, _, name = reference.strip("!<>*").rpartition(":")
    return label or name, name


def _phrases(options: Sequence[Sequence[Any]]) -> Phrases | None:
    """Every wording of options that are only words; None if they are more."""
    found: Phrases = []
    for option in options:
        starts: Phrases = [()]
        for part in option:
            if isinstance(part, _PatternGroup):
                endings = None if part.label else _phrases(part.options)
            else:
                endings = None if _is_syntax(part) else [(part,)]
            if endings is None:
                return None
            starts = [start + ending for start in starts for ending in endings]
        found += starts
    return found


def _words(phrases: Phrases, label: str) -> parsy.Parser:
    """Matches the longest of the phrases."""
    trie: dict[str, Any] = {}
    for phrase in phrases:
        node = trie
        for word in phrase:
            node = node.setdefault(_stem(word), {})
        node[""] = [(label, " ".join(phrase))] if label else []

    def words(stream: TokenStream, index: int) -> parsy.Result:
        node: dict[str, Any] = trie
        end, value = -1, None
        while True:
            if "" in node:
                end, value = index, node[""]
            following = node.get(stream.words[index])
            if following is None:
                break
            node, index = following, index + 1
        if index >= stream.horizon:
            stream.fail(index, node)
        return _FAILED if end < 0 else parsy.Result(True, end, value, -1, _NOTHING)

    return parsy.Parser(words)


def _scanning(first: frozenset[str], scan: Scanner) -> parsy.Parser:
    def scanning(stream: TokenStream, index: int) -> parsy.Result:
        found = scan(stream, index)
        return parsy.Result(True, *found, -1, _NOTHING) if found else stream.fail(index, first)

    return parsy.Parser(scanning)
