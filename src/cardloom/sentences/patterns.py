"""Turns the grammar's patterns into `parsy` parsers over tokens.

A pattern is words, with `(one|other)`, `[optional]`, `<rule>` or `<label:rule>`, `<rule>*` for a
list, `!<rule>` for what must not follow, and `label=(some|words)` to keep the words matched. The
label `_` drops a part. Of a rule's patterns the longest match wins, and then the first. Only those
that can start with the next word are tried, and each rule once at each place, so parsing takes
linear time.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, cached_property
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


class Shape(NamedTuple):
    """All that parsing sees of a sentence: no numbers, and no names."""

    words: tuple[str, ...]
    nouns: tuple[tuple[int, int, bool], ...] = ()
    """Where each noun starts and ends, and whether it is a kind."""


class TokenStream:
    """A sentence, and how far parsing got in it."""

    def __init__(self, shape: Shape) -> None:
        self.words = (*shape.words, END)
        self.nouns = {start: (end, is_kind) for start, end, is_kind in shape.nouns}
        self.nesting: Counter[str] = Counter()
        self.memo: dict[tuple[str, int], parsy.Result] = {}
        self.depth = 0
        self.furthest = 0
        self.expected: list[Collection[str]] = []
        """The words that would have let parsing go on from the furthest place."""

    def fail(self, index: int, expected: Collection[str]) -> parsy.Result:
        if index > self.furthest:
            self.furthest, self.expected = index, [expected]
        elif index == self.furthest:
            self.expected.append(expected)
        return _FAILED


class Production(NamedTuple):
    """One pattern of a rule, with the function that builds its meaning, or that meaning itself."""

    pattern: str
    build: Any
    kits: Collection[KitName] | None
    lazy: bool = False


class Parse(NamedTuple):
    """A production as matched from the token at `start`."""

    production: Production
    parts: Mapping[str, Any]
    start: int


class Deferred(NamedTuple):
    """A value that is read from a token only when it is built, so that sentences share a parse."""

    read: Callable[[Any, int], Any]
    position: int


class Labelled(NamedTuple):
    label: str
    value: Any


def _labelled_parts(parts: Any) -> Iterator[Labelled]:
    """The labelled values in the nested lists that `parsy.seq` gives."""
    if type(parts) is Labelled:
        yield parts
    elif type(parts) is list:
        for part in parts:
            if type(part) is Labelled:
                yield part
            elif part:
                yield from _labelled_parts(part)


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
_CLOSING = {"(": ")", "[": "]"}


def _is_syntax(part: str) -> bool:
    return part in "()[]|" or part.endswith(("=(", ">", ">*"))


@cache
def _stem(word: str) -> str:
    return word if word[0] == "§" or word == "-" else tokenize(word)[0].word


class _Piece(NamedTuple):
    """A compiled rule, and the words that can start it."""

    parser: parsy.Parser
    first: frozenset[str]


Phrases: TypeAlias = list[tuple[str, ...]]


class _Compiler:
    """The parsers of one kit."""

    def __init__(self, grammar: Grammar, kit: KitName) -> None:
        self._grammar, self._kit = grammar, kit
        self._rules: dict[str, _Piece] = {}
        self._first: dict[str, frozenset[str]] = {}
        self._starts_of = cache(lambda pattern: self._starts(_syntax(pattern))[0])

    def rule(self, name: str) -> _Piece:
        if name not in self._rules:
            first = self._first_of(name)
            if name in self._grammar.terminals:
                self._rules[name] = _Piece(_scanning(*self._grammar.terminals[name]), first)
            else:
                self._rules[name] = _Piece(self._longest(name, first), first)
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
                if isinstance(part, _Group):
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
            word = stream.words[index]
            tried = candidates(word if word in first else "", index in stream.nouns)
            if index >= stream.furthest:
                stream.fail(index, first)
            if not tried:
                return _FAILED
            best = stream.memo.get((name, index))
            if best is None:
                best = _FAILED
                stream.depth += 1
                stream.nesting[name] += 1
                if stream.nesting[name] > MAX_NESTING or stream.depth > _MAX_OPEN_RULES:
                    raise TooDeepError
                for production, parser in tried:
                    result = parser(stream, index)
                    if result.index > best.index:
                        best, winner = result, production
                if best.status:
                    parts = dict(_labelled_parts(best.value))
                    parts.pop("_", None)
                    best = _success(best.index, Parse(winner, parts, index))
                stream.depth -= 1
                stream.nesting[name] -= 1
                stream.memo[name, index] = best
            return best

        return parsy.Parser(longest)

    def _options(self, options: Sequence[Sequence[Any]], label: str = "") -> parsy.Parser:
        if (phrases := _phrases(options)) is not None:
            return _words(phrases, label)
        parsers = [self._sequence(option) for option in options]
        return parsers[0] if len(parsers) == 1 else parsy.alt(*parsers)

    def _sequence(self, parts: Sequence[Any]) -> parsy.Parser:
        parsers: list[parsy.Parser] = []
        run: list[Any] = []
        for part in (*parts, None):
            if part is not None and _phrases([[part]]) is not None:
                run.append(part)
                continue
            if run:
                parsers.append(self._options([run]))
                run = []
            if isinstance(part, _Group):
                parsers.append(self._options(part.options, part.label))
            elif part is not None:
                parsers.append(self._reference(part))
        return parsers[0] if len(parsers) == 1 else parsy.seq(*parsers)

    def _reference(self, part: str) -> parsy.Parser:
        label, name = _slot(part)
        parser = self.rule(name).parser
        if part[0] == "!":
            return parser.should_fail(name)
        inner = (parser.many() if part.endswith("*") else parser).wrapped_fn

        def labelled(stream: TokenStream, index: int) -> parsy.Result:
            result = inner(stream, index)
            return (
                _success(result.index, Labelled(label, result.value)) if result.status else result
            )

        return parsy.Parser(labelled)


class _Group(NamedTuple):
    options: list[list[Any]]
    label: str = ""


@cache
def _syntax(pattern: str) -> list[list[Any]]:
    """A pattern's options, each a list of words, references and groups."""
    open_groups = [_Group([[]])]
    for part in _SYNTAX.findall(pattern):
        options = open_groups[-1].options
        if part[-1] in "([":
            open_groups.append(_Group([[]], part[:-2]))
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
            if isinstance(part, _Group):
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
        node[""] = Labelled(label, " ".join(phrase)) if label else None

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
        if index >= stream.furthest:
            stream.fail(index, node)
        return _FAILED if end < 0 else _success(end, value)

    return parsy.Parser(words)


def _scanning(first: frozenset[str], scan: Scanner) -> parsy.Parser:
    def scanning(stream: TokenStream, index: int) -> parsy.Result:
        found = scan(stream, index)
        return _success(*found) if found else stream.fail(index, first)

    return parsy.Parser(scanning)


def _success(index: int, value: Any) -> parsy.Result:
    return parsy.Result(True, index, value, -1, _NOTHING)
