"""Finds where a cell's sentences end, and how far each label and heading reaches."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Final, NamedTuple

from cardloom.sentences.glossary import Glossary
from cardloom.sentences.grammar.clauses import BODY, STOP
from cardloom.sentences.parsing import SentenceParser
from cardloom.sentences.tokens import (
    BULLET,
    DASH,
    KEYWORD_STEMS,
    NEWLINE,
    NUMBER,
    Lexeme,
    mark,
    tokenize,
)

SHORT_LINE: Final = 8
"""The most words in a line that a heading's colon reaches over."""
_MAX_WRAPPED_LINES: Final = 6
_OPENERS: Final = frozenset("when whenever while at after once worth".split())
_RULES: Final = frozenset((DASH, "_", "=", "─", "━"))
_BREAKS: Final = frozenset((".", NEWLINE, BULLET))
_IGNORED: Final = tuple(
    [token.word for token in tokenize(text)]
    for text in (
        "the choices must be different",
        "no effect",
        "no ability",
        "none",
        "ties split the points",
        "split ties",
        "ties split",
    )
)
"""They say what holds anyway."""


class Sentence(NamedTuple):
    tokens: Sequence[Lexeme]
    continues: bool = False
    """Whether it is the rest of a printed sentence, after a semicolon."""
    body: Sequence[Sentence] | None = None
    """What stands for its last token, if it is a heading."""


@dataclass
class _Fragment:
    """Tokens up to a full stop or the end of a line."""

    tokens: list[Lexeme] = field(default_factory=list)
    starts_line: bool = True
    after_gap: bool = False
    bulleted: bool = False
    has_stop: bool = False
    dashes: int = 0
    """Before it: a bullet on its own line, or a dividing line above."""

    @property
    def words(self) -> list[str]:
        return [token.word for token in self.tokens]


class _LabelledText(NamedTuple):
    labels: list[list[Lexeme]]
    tokens: list[Lexeme]


class SentenceFinder:
    def __init__(self, glossary: Glossary, parser: SentenceParser) -> None:
        self._glossary, self._parser = glossary, parser

    def sentences(self, tokens: Sequence[Lexeme], kept: Collection[int] = ()) -> list[Sentence]:
        """The glossary leaves the tokens `kept` alone. Raises TooLongError."""
        sentences: list[Sentence] = []
        for labels, block in self._blocks(tokens, kept):
            for label in labels or [[]]:
                sentences += self._labelled(label, block)
        return sentences

    # Labels

    def _blocks(self, tokens: Sequence[Lexeme], kept: Collection[int]) -> list[_LabelledText]:
        blocks, start = [_LabelledText([], [])], 0

        def fill(end: int) -> None:
            for first, last in _lines(tokens, start, end):
                line = tokens[first:last]
                if self._is_keywords(line):
                    if any(map(_is_word, blocks[-1].tokens)):
                        blocks.append(_LabelledText([], []))
                    if not blocks[-1].labels:
                        line = [e._replace(word=".", key=".") if e.word == "," else e for e in line]
                own = {at - first for at in kept if first <= at < last}
                blocks[-1].tokens.extend(self._glossary.rewritten(line, self._parser, own))

        for index in self._glossary.starts_in(tokens):
            labels, end = self._labels_at(tokens, index) if index >= start else ([], start)
            if labels:
                fill(index)
                blocks.append(_LabelledText(labels, []))
                start = end
        fill(len(tokens))
        return blocks

    def _labels_at(self, tokens: Sequence[Lexeme], start: int) -> tuple[list[list[Lexeme]], int]:
        before = tokens[start - 1] if start else None
        if before and _is_word(before) and not (before.capital and tokens[start].capital):
            return [], start
        uses, index = [], start
        while index < len(tokens) and (use := self._glossary.use_at(tokens, index, label=True)):
            uses.append((use, tokens[index : use.end + 1]))
            following = tokens[use.end].word if use.end < len(tokens) else ""
            if following in (":", DASH):
                rewrite = self._glossary.meaning_of
                return [rewrite(use, text[:-1], self._parser) for use, text in uses], use.end + 1
            if following not in ("/", "and", "or") or len(uses) > _MAX_WRAPPED_LINES:
                break
            index = use.end + 1
        return [], start

    def _is_keywords(self, line: Sequence[Lexeme]) -> bool:
        """Whether it is only keywords, the designer's own included, or is a dividing line."""
        index, found = 0, False
        while index < len(line):
            token = line[index]
            use = self._glossary.use_at(line, index)
            if use and token.word not in (NUMBER, "one"):
                index, found = use.end, True
            elif token.word in KEYWORD_STEMS or token.word in _RULES:
                index, found = index + 1, True
            elif token.word in (",", ".", ";", NEWLINE):
                index += 1
            else:
                return False
        return found

    def _labelled(self, label: list[Lexeme], tokens: list[Lexeme]) -> list[Sentence]:
        fragments = _fragments(tokens)
        if not label:
            return self._sentences(fragments)
        *before, last = _fragments(label) or [_Fragment()]
        heading = [*last.tokens, mark(BODY)]
        if not self._parser.parse(heading).parse:
            return self._sentences(_fragments([*label, *tokens]))
        keywords = (at for at, each in enumerate(fragments) if at and _is_built_in_keywords(each))
        end = next(keywords, len(fragments))
        under = Sentence(heading, False, self._sentences(fragments[:end]))
        return [*self._sentences(before), under, *self._sentences(fragments[end:])]

    # Sentences

    def _sentences(self, fragments: list[_Fragment], depth: int = 0) -> list[Sentence]:
        sentences: list[Sentence] = []
        index = 0
        while index < len(fragments):
            if len(fragments) == index + 1:
                tokens, end = fragments[index].tokens, index + 1
            elif found := _choices(fragments, index):
                tokens, end = found
            elif depth < 2 and (heading := self._heading(fragments, index, depth)):
                sentences.append(heading[0])
                index = heading[1]
                continue
            else:
                tokens, end = self._unwrapped(fragments, index)
            sentences += _parts(tokens)
            index = end
        return sentences

    def _heading(
        self, fragments: list[_Fragment], index: int, depth: int
    ) -> tuple[Sentence, int] | None:
        first = fragments[index]
        if ":" not in first.words:
            return None
        colon = first.words.index(":") + 1
        heading, rest = [*first.tokens[:colon], mark(BODY)], first.tokens[colon:]
        if "choose" in first.words[:colon] or not self._parser.parse(heading).parse:
            return None
        end = index + 1
        while end < len(fragments):
            before, each = fragments[end - 1], fragments[end]
            is_short = len(each.tokens) <= SHORT_LINE and not (rest and before.has_stop)
            stands_alone = (
                each.words[0] in _OPENERS or ":" in each.words or _is_built_in_keywords(each)
            )
            if not each.starts_line:
                goes_on = first.words[0] != "if" or not rest
            else:
                is_apart = each.after_gap and (bool(rest) or not fragments[index + 1].after_gap)
                is_apart = is_apart or each.dashes > 0
                goes_on = each.bulleted or (is_short and not is_apart and not stands_alone)
            is_wrapped = not (before.has_stop or each.tokens[0].capital or each.words[0] in "+-#")
            if not (goes_on or is_wrapped or (end == index + 1 and not rest)):
                break
            if end > index + 1 and each.words[0] == "otherwise":
                break
            end += 1
        body = [_Fragment(rest, has_stop=first.has_stop)] if rest else []
        under = self._sentences([*body, *fragments[index + 1 : end]], depth + 1)
        return Sentence(heading, False, under), end

    def _unwrapped(self, fragments: list[_Fragment], index: int) -> tuple[list[Lexeme], int]:
        """A line break ends a sentence that is complete, if the next line can do without it."""
        run = [fragments[index]]
        for each in fragments[index + 1 : index + _MAX_WRAPPED_LINES]:
            if run[-1].has_stop or each.after_gap or each.bulleted:
                break
            run.append(each)

        def joined(start: int, end: int) -> list[Lexeme]:
            return [token for each in run[start:end] for token in _spaced(each.tokens)]

        def is_complete(start: int, end: int) -> bool:
            if (
                end < len(run)
                and run[end].words[0] in ("and", "then")
                and not run[end].tokens[0].capital
            ):
                return False
            return all(self._parser.parse(each.tokens).parse for each in _parts(joined(start, end)))

        def first_end(start: int) -> int:
            for end in range(start + 1, len(run) + 1):
                if is_complete(start, end) and (end == len(run) or first_end(end)):
                    return end
            return 0

        end = first_end(0) if len(run) > 1 else 1
        if not end:
            starts = (
                at
                for at, each in enumerate(run)
                if at and not each.tokens[0].printed.strip().islower()
            )
            end = next(starts, len(run))
        return joined(0, end), index + end


def _is_word(token: Lexeme) -> bool:
    return token.icon or token.key[0].isalnum()


def _spaced(tokens: Sequence[Lexeme]) -> list[Lexeme]:
    return [tokens[0]._replace(shown=" " + tokens[0].as_shown), *tokens[1:]]


def _lines(tokens: Sequence[Lexeme], start: int, end: int) -> Iterator[tuple[int, int]]:
    breaks = [at + 1 for at in range(start, end - 1) if tokens[at].word == NEWLINE]
    return pairwise([start, *breaks, end] if start < end else ())


def _is_built_in_keywords(fragment: _Fragment) -> bool:
    return all(word in KEYWORD_STEMS or word == "," for word in fragment.words)


def _fragments(tokens: Sequence[Lexeme]) -> list[_Fragment]:
    fragments = [_Fragment()]
    for token in tokens:
        last, word = fragments[-1], token.word
        if word not in _BREAKS and last.tokens:
            last.tokens.append(token)
        elif word == "." and last.tokens:
            last.has_stop = True
            fragments.append(_Fragment(starts_line=False))
        elif word in (NEWLINE, BULLET):
            if last.tokens:
                fragments.append(_Fragment(bulleted=word == BULLET))
            else:
                last.after_gap = last.after_gap or (word == NEWLINE and last.starts_line)
                last.starts_line, last.bulleted = True, word == BULLET
        elif last.tokens or (word not in _RULES and word not in ".,;"):
            last.tokens.append(token)
        elif word in _RULES:
            last.dashes += 1
            last.bulleted = last.starts_line
    found = [
        each
        for each in fragments
        if each.tokens and (len(each.tokens) > 5 or each.words not in _IGNORED)
    ]
    while found and found[-1].tokens[-1].word in ",;":
        found[-1].tokens.pop()
    found = _with_x_joined(found)
    return _with_alternatives_joined(found) if len(found) > 1 else found


def _with_x_joined(fragments: list[_Fragment]) -> list[_Fragment]:
    """ "Draw X cards. X is ..." is one sentence, as with "where X is"."""
    joined = fragments[:1]
    for each in fragments[1:]:
        if each.words[:2] in (["x", "is"], ["x", "equal"]) and "x" in joined[-1].words:
            joined[-1].tokens += [mark("where")._replace(shown="."), *_spaced(each.tokens)]
            joined[-1].has_stop = each.has_stop
        else:
            joined.append(each)
    return joined


def _with_alternatives_joined(fragments: list[_Fragment]) -> list[_Fragment]:
    """ "Draw a card. Or gain 2 coins.", where nothing else could belong to either side."""
    groups = [
        (is_or, list(group)) for is_or, group in groupby(fragments, lambda f: f.words == ["or"])
    ]
    if len(groups) > 2 and all(len(group) == 1 for _, group in groups):
        sides = [group[0] for is_or, group in groups if not is_or]
    elif all(each.words[0] == "or" and len(each.tokens) > 1 for each in fragments[1:]):
        sides = [fragments[0], *(_Fragment(each.tokens[1:]) for each in fragments[1:])]
    else:
        return fragments
    tokens = _listed([each.tokens for each in sides])
    return [_Fragment(tokens if "choose" in sides[0].words else [*_CHOOSE_ONE, *tokens])]


_CHOOSE_ONE: Final = tuple(token._replace(shown="") for token in tokenize("choose one:"))


def _listed(options: Sequence[Sequence[Lexeme]]) -> list[Lexeme]:
    tokens: list[Lexeme] = []
    for option in options:
        words = list(option[1:] if option[0].word == "or" and len(option) > 1 else option)
        while len(words) > 1 and words[-1].word in (",", ";", "or"):
            words.pop()
        tokens += [*tokenize(";"), *_spaced(words)]
    return tokens[1:]


def _choices(fragments: list[_Fragment], index: int) -> tuple[list[Lexeme], int] | None:
    """ "Choose one:" over a list of lines."""
    first = fragments[index]
    if "choose" not in first.words or first.words[-1] not in (":", DASH) or first.has_stop:
        return None
    options: list[list[Lexeme]] = []
    bulleted, end, is_last = fragments[index + 1].bulleted, index + 1, False
    for each in fragments[index + 1 :]:
        if not each.starts_line and options:
            options[-1] += [mark(STOP)._replace(shown="."), *each.tokens]
        elif options and (each.bulleted != bulleted or each.after_gap or is_last):
            break
        else:
            follows_or = each.words[0] == "or" or bool(options and options[-1][-1].word == "or")
            is_last = follows_or and not bulleted and each.words[-1] not in (";", ",", "or")
            options += [list(each.tokens)] if each.words != ["or"] else []
            is_last = is_last and each.words != ["or"] and not _or_follows(fragments, end)
        end += 1
    is_wrapped = not bulleted and any(token.word == ";" for each in options for token in each[:-2])
    if len(options) < 2 or is_wrapped:
        return None
    return [*first.tokens, *_listed(options)], end


def _or_follows(fragments: list[_Fragment], index: int) -> bool:
    return index + 1 < len(fragments) and fragments[index + 1].words[0] == "or"


def _parts(tokens: Sequence[Lexeme]) -> list[Sentence]:
    """A sentence cut at its semicolons, unless they part choices, and before "otherwise"."""
    if {";", "otherwise", "else"}.isdisjoint([token.word for token in tokens]):
        return [Sentence(tokens)]
    parts: list[Sentence] = []
    start = 0
    for index, token in enumerate(tokens):
        word = token.word
        if word in (":", DASH) and any(t.word in ("choose", "pick") for t in tokens[start:index]):
            break
        following = tokens[index + 1].word if index + 1 < len(tokens) else ""
        if (word == ";" and following != "or") or (
            word == "," and following in ("otherwise", "else")
        ):
            parts.append(Sentence(tokens[start:index], bool(start)))
            start = index + 1
    return [each for each in (*parts, Sentence(tokens[start:], bool(start))) if each.tokens]
