"""Cuts a cell's text into tokens, and sets its reminders apart."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import Final, NamedTuple, get_args

from cardloom.sentences.tree import Keyword

MAX_DIGITS: Final = 6

NUMBER: Final = "#"
DASH: Final = "—"
BULLET: Final = "•"
NEWLINE: Final = "\n"
KEYWORDS: Final = tuple(get_args(Keyword))


class Lexeme(NamedTuple):
    """A word, number, icon or mark of punctuation."""

    word: str
    """What the grammar sees: a stem, or `NUMBER`."""
    key: str
    """What names and the glossary see: the stem, a number's digits, or `{` and an icon's name."""
    printed: str
    """As written, with the space before it."""
    number: int = 0
    plural: bool = False
    """Also true of a verb in the third person."""
    capital: bool = False
    icon: bool = False
    source: str = ""
    """The printed words that the glossary replaced by this one."""
    shown: str | None = None
    """What the card prints in its place, if that is not `printed`."""
    is_final: bool = False
    """Whether the glossary has done with it."""

    def standing_for(self, source: str) -> Lexeme:
        """As part of a glossary entry's meaning."""
        word, key, printed, number, plural, capital, icon, *_ = self
        return Lexeme(word, key, printed, number, plural, capital, icon, source, "", True)

    @property
    def as_shown(self) -> str:
        return self.printed if self.shown is None else self.shown


_NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
        "fifteen sixteen seventeen eighteen nineteen twenty".split()
    )
} | {"thirty": 30, "forty": 40, "fifty": 50}
_SAME_WORD = {
    "an": "a",
    "his": "their",
    "her": "their",
    "he": "they",
    "she": "they",
    "him": "them",
    "cannot": "can't",
    "minus": "-",
    "himself": "itself",
    "herself": "itself",
    "&": "and",
    "×": "x",
    "!": ".",
    "→": ":",
    "->": ":",
    "=>": ":",
    "'": "'s",
    "1st": "first",
    "2nd": "second",
    "3rd": "third",
    **dict.fromkeys(("–", "--"), DASH),
    **dict.fromkeys("·*▪●◦", BULLET),
}
_IRREGULAR = {
    "has": "have",
    "does": "do",
    "doesn't": "don't",
    "hasn't": "haven't",
    "mice": "mouse",
    "geese": "goose",
    "teeth": "tooth",
    "feet": "foot",
    "children": "child",
    "people": "person",
    "oxen": "ox",
    "cacti": "cactus",
    "fungi": "fungus",
    "octopi": "octopus",
}
_NOT_PLURAL = frozenset("'s as is its this was us plus minus yours theirs always".split())
# What a singular and its plural less the `s` may differ by: zombie, duchy; wolf, knife; hero; box.
_ENDING = re.compile(r"(ie|[fv]e|(?<=o)e|(?<=u)se?|(?:(?<=ch|sh|ss)|(?<=x))e)$")
_CANONICAL = {"ie": "y", "fe": "f", "ve": "f"}

_STYLE = re.compile(r"\{/?(?:b|i|u|s|sup|sub|sc|color|size|font)\}|\{(?:color|size|font):[^{}]*\}")
# What is not an icon's name: its kind, its folder or the SVG it is in, a suffix and its placing.
_AROUND_ICON = re.compile(r"^(?:icon|asset|alias):(?:.*[/#])?|\.(?:svg|png)\b| +(?:size|dx|dy)=.*")
_TAG = re.compile(r"<(/?[biu])>")
_QUOTED_NAME = re.compile(r"""(?<!\S)["“']([^\W\d_][\w -]{0,40})["”'](?!\w)""")
_ITALIC = re.compile(r"\{i\}((?:[^{]|\{(?!/?i\}))*)\{/i\}")
_PARENTHESES = re.compile(r"\(([^()]*)\)")
_READ_IN_PARENTHESES = re.compile(
    r"\s*(?:[-+−]?\d+|round(?:ed|ing)? up|(?:chosen )?(?:at random|randomly))\s*", re.IGNORECASE
)
_OTHER_AMOUNT = re.compile(r"\s*(?:or )?(\d+ (?:\w+ )?(?:instead )?if .*?)\s*")
_REWRITES = (
    (re.compile(r"\bhis or her\b|\bhis/her\b", re.IGNORECASE), "their"),
    (re.compile(r"\bhe or she\b", re.IGNORECASE), "they"),
    (re.compile(r"\b(you|they)['’]re\b", re.IGNORECASE), r"\1 are"),
    (re.compile(r"\$(\d+)"), r"\1 coins"),
)
_NEEDS_REWRITING = re.compile(r"\$|['’]re| or (?:her|she)|/her", re.IGNORECASE)
_MARKS = str.maketrans("’‘“”−\r‑", "''\"\"-\n-", "\u00ad\u2060")
_TOKEN = re.compile(
    r"""[^\S\n]?(?:
        and/or\b | \{[^{}\n]*\} | 1st\b | 2nd\b | 3rd\b | \d+(?:\.\d+)?
        | (?<=[^\W_])-(?=[^\W\d_])[^\W\d_]+ | [^\W\d_]+(?:'(?:t|ve)\b)? | 's\b
        | [-=]> | -- | [-–](?=\d)\d+ | \.\.\. | [^\s\ufe0f] | \n
    )""",
    re.VERBOSE | re.IGNORECASE,
)


def stem(word: str) -> tuple[str, bool]:
    """What a lower-case word shares with its plural or third person, and whether it is that."""
    plural = True
    if word in _IRREGULAR:
        word = _IRREGULAR[word]
    elif word.endswith("men") and len(word) > 4:
        word = word[:-3] + "man"
    elif word.endswith("s") and not word.endswith(("ss", "us")) and word not in _NOT_PLURAL:
        word = word[:-1] or word
    else:
        plural = False
    if len(word) > 2:
        word = _ENDING.sub(lambda ending: _CANONICAL.get(ending[0], ""), word)
    return word, plural


KEYWORD_STEMS: Final = frozenset(stem(keyword.lower())[0] for keyword in KEYWORDS)


def singular(word: str) -> str:
    """The likeliest singular of a plural, in its own case."""
    if irregular := _IRREGULAR.get(word.lower()):
        return word[0] + irregular[1:]
    endings = (
        (r"(?<=[lar])ves$", "f"),
        (r"(?<!mb|ix|ok|ir)ies$|(?<=air)ies$", "y"),
        (r"(?<=ch|sh|ss|ox)es$", ""),
        (r"men$", "man"),
        (r"(?<![su])s$", ""),
    )
    for ending, replacement in endings:
        if re.search(ending, word):
            return re.sub(ending, replacement, word)
    return word


def tokenize(text: str) -> list[Lexeme]:
    """The tokens of a text that has no style markers."""
    if not text.isascii() or "\r" in text:
        text = unicodedata.normalize("NFC", text.replace("\r\n", "\n")).translate(_MARKS)
    tokens = [token for printed in _TOKEN.findall(text) for token in _read(printed)]
    return list(_counted_icons(tokens)) if "}" in text else tokens


def _counted_icons(tokens: list[Lexeme]) -> Iterator[Lexeme]:
    """Three coins in a row are "3 coins"."""
    for _, group in groupby(tokens, lambda token: token.key if token.icon else object()):
        first, *more = run = list(group)
        if more:
            yield Lexeme(NUMBER, str(len(run)), "", len(run))
            first = first._replace(printed="".join(token.printed for token in run))
        yield first


@lru_cache(maxsize=50_000)
def _read(printed: str) -> tuple[Lexeme, ...]:
    text = printed.strip() or NEWLINE
    lower = text.casefold()
    if text[0] in "-–" and text[1:].isdigit():
        return Lexeme("-", "-", printed[: -len(text) + 1]), *_read(text[1:])
    if text[0] == "{" and len(text) > 2:
        name = _AROUND_ICON.sub("", lower[1:-1])
        if name.isdigit():
            return (_read(name)[0]._replace(printed=printed),)
        return (Lexeme(stem(name)[0], "{" + stem(name)[0], printed, icon=True),)
    if text.isdecimal() and len(text) <= MAX_DIGITS:
        return (Lexeme(NUMBER, str(int(text)), printed, int(text)),)
    if lower[0] == "§":
        return (Lexeme("section sign", lower, printed),)
    if lower == "-":
        return (Lexeme(DASH, DASH, printed),)
    if lower[0] == "-" and lower[1].isalpha():
        lower, text = lower[1:], text[1:]
    if lower in _NUMBER_WORDS:
        number = _NUMBER_WORDS[lower]
        return (Lexeme("one" if number == 1 else NUMBER, str(number), printed, number),)
    if lower == NUMBER:
        return (Lexeme("number sign", lower, printed),)
    word, plural = stem(_SAME_WORD.get(lower, lower))
    return (Lexeme(word, word, printed, 0, plural, text[0].isupper()),)


def mark(word: str, key: str = "", source: str = "") -> Lexeme:
    """A token that was never printed."""
    return Lexeme(word, key or word, "", source=source)


def printed_text(tokens: Iterable[Lexeme]) -> str:
    """The tokens as they were written, on one line."""
    return " ".join("".join(token.as_shown for token in tokens).split())


def without_reminders(text: str) -> tuple[str, list[str]]:
    """A cell's rules with no style markers, and the reminders that were among them."""
    reminders: list[str] = []

    def italic(match: re.Match[str]) -> str:
        inside = _STYLE.sub("", match[1]).strip()
        is_read = inside[:1] == "(" and _READ_IN_PARENTHESES.fullmatch(inside.strip("()"))
        if is_read or not _is_whole_sentence(inside, match):
            return match[0]
        reminders.append(inside.removeprefix("(").removesuffix(")"))
        return NEWLINE

    def parentheses(match: re.Match[str]) -> str:
        if _READ_IN_PARENTHESES.fullmatch(match[1]):
            return f" {match[1]} "
        if other := _OTHER_AMOUNT.fullmatch(match[1]):
            return f", or {other[1]}"
        reminders.append(match[1].strip())
        return " "

    if "<" in text or "**" in text:
        text = _TAG.sub(r"{\1}", text).replace("**", "")
    if "{" in text:
        text = _STYLE.sub("", _ITALIC.sub(italic, text))
    if "(" in text:
        text = _PARENTHESES.sub(parentheses, text)
    if '"' in text or "'" in text or "“" in text:
        text = _QUOTED_NAME.sub(r"\1", text)
    if _NEEDS_REWRITING.search(text):
        for pattern, replacement in _REWRITES:
            text = pattern.sub(replacement, text)
    return text, reminders


def _is_whole_sentence(inside: str, match: re.Match[str]) -> bool:
    before = _STYLE.sub("", match.string[max(0, match.start() - 40) : match.start()]).rstrip(" ")
    after = _STYLE.sub("", match.string[match.end() : match.end() + 40]).lstrip(" ")
    has_stop = inside.rstrip("\"”'’)").endswith((".", "!", "?", "…"))
    opens = not before or before[-1] in ".!?\r\n"
    is_prose = has_stop and len(inside.split()) > 3 and (inside[0].isupper() or inside[0] in '"“')
    return is_prose or (opens and (has_stop or not after or after[0] in ".\r\n"))
