"""Adding, changing and removing a script's columns, sheets and decks. Other lines are kept."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from textwrap import indent

from cardloom.deck.problems import Span
from cardloom.goblin.editor.script_text import REFERENCE, ScriptEditError
from cardloom.goblin.inputs import Source
from cardloom.goblin.report import Report
from cardloom.goblin.syntax.lexer import NAME, SourceLine, Token, lex

_PRUNED = ("Template", "Style", "Enum", "Sheet", "let")


class DeclarationEditor:
    """The scripts must parse, and end their lines with `\\n` alone. The first is the main one."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._lines = {source.file: source.text.split("\n") for source in sources}

    @property
    def sources(self) -> list[Source]:
        return [Source(file, "\n".join(lines)) for file, lines in self._lines.items()]

    def declared_names(self) -> set[str]:
        return {_name(block) for block in self._blocks()}

    def decks_of(self, sheet: str) -> list[str]:
        cards = (block for block in self._blocks() if block.starts("Card"))
        return [_name(card) for card in cards if self.setting(_name(card), "sheet") == sheet]

    def setting(self, deck: str, name: str) -> str:
        """A Card block's property as it is written; empty if it has none."""
        return self._text(value[2:]) if (value := self._setting(deck, name)) else ""

    def set_setting(self, deck: str, name: str, value: str) -> None:
        """Give a Card block's property a value, or with none remove it."""
        block, tokens = self._block("Card", deck), self._setting(deck, name)
        if not tokens:
            if value:
                plain = [line for line in block.children if line.tokens[0].text.islower()]
                self._insert_after(plain[-1], f"{name}: {value}")
        elif value:
            self._replace(tokens[2:], value)
        else:
            line = next(each for each in block.children if tokens[0] in each.tokens)
            others = [self._text(part) for part in _parts(line) if part != tokens]
            if others:
                self._replace(list(line.all_tokens()), ", ".join(others))
            else:
                self._remove(line)

    def append(self, text: str) -> None:
        """Add blocks, indented by two spaces, to the main script in its own indentation."""
        lines = next(iter(self._lines.values()))
        unit = next((m[0] for line in lines if (m := re.match(r"[ \t]+(?=\w)", line))), "  ")
        text = re.sub("(?m)^(  )+", lambda found: unit * (len(found[0]) // 2), text)
        while lines and not lines[-1].strip():
            lines.pop()
        lines += ["", *text.split("\n")]

    def copy_deck(self, deck: str, name: str, face: str) -> None:
        """Add a deck like another, whose front is a copy named `face`, to be changed freely."""
        block = self._block("Card", deck)
        self._copy(block, name)
        front = self._setting(name, "Front")
        self._copy(self._block("Template", front[2].text), face)
        self._replace(self._setting(name, "Front")[2:3], face)

    def add_column(self, sheet: str, declaration: str) -> None:
        block = self._block("Sheet", sheet)
        if block.children:
            self._insert_after(block.children[-1], f"column {declaration}")
        else:
            self._insert_after(block, f"  column {declaration}")

    def add_enum(self, sheet: str, name: str, cases: Sequence[str]) -> None:
        """It goes just above the sheet."""
        block = self._block("Sheet", sheet)
        file, line = block.tokens[0].span[:2]
        lines, at = self._lines[file], line - 1
        while at and lines[at - 1].startswith("#"):
            at -= 1
        margin = self._margin(block.children[0])
        lines[at:at] = [f"Enum: {name}", *(f"{margin}case {case}" for case in cases), ""]

    def retype_column(self, sheet: str, column: str, kind: str, default: str) -> None:
        """`kind` may be empty, to keep the type. Its `from` is kept."""
        used = self._used()
        tokens = list(self._column(sheet, column).all_tokens())[3:]
        is_bound = len(tokens) > 2 and tokens[1].text == "from"
        parts = [kind or tokens[0].text, self._text(tokens[1:3]) if is_bound else ""]
        self._replace(tokens, " ".join(filter(None, [*parts, default and f"= {default}"])))
        self._prune(used)

    def remove_column(self, sheet: str, column: str) -> None:
        """What prints it goes too, except in templates that other sheets' decks share."""
        used = self._used()
        self._remove(self._column(sheet, column))
        own = self.decks_of(sheet)
        cards = [_name(block) for block in self._blocks() if block.starts("Card")]
        private = self._reached(own) - self._reached(set(cards) - set(own))
        gone = {column}
        while any(
            self._drop_use(block, gone) for block in self._blocks() if _name(block) in private
        ):
            pass
        self._prune(used)

    def remove_decks(self, decks: Iterable[str]) -> None:
        """With the templates, styles and sheets that only they used."""
        used = self._used()
        for deck in decks:
            self._remove(self._block("Card", deck))
        self._prune(used)

    def _drop_use(self, line: SourceLine, gone: set[str]) -> bool:
        """Make one edit towards a block that reads none of `gone`; False if there is none."""
        is_shape = line.tokens[0].text[0].isupper()
        if not is_shape or line.starts("If") or line.starts("Repeat"):
            tokens = line.tokens if is_shape else list(line.all_tokens())
            if _mentions(tokens, gone) and not self._rewrite_without(tokens, gone):
                if line.starts("let"):
                    gone.add(line.tokens[1].text)
                self._remove(line)
                return True
            if not is_shape:
                return _mentions(tokens, gone)
        for child in line.children:
            tokens = list(child.all_tokens())
            is_property = tokens[0].text[0].islower() and not child.starts("let")
            if not _mentions(tokens, gone):
                continue
            if is_property and not line.starts("Card"):
                if not self._rewrite_without(tokens, gone):
                    self._remove(line)
                return True
            if self._drop_use(child, gone):
                self._remove_if_emptied(line)
                return True
        return False

    def _remove_if_emptied(self, old: SourceLine) -> None:
        place = old.tokens[0].span[:2]
        line = next(each for each in _walk(self._blocks()) if each.tokens[0].span[:2] == place)
        has_shapes = any(child.tokens[0].text[0].isupper() for child in line.children)
        if not has_shapes and line.tokens[0].text in ("If", "Repeat", "Row", "Column", "Group"):
            self._remove(line)

    def _rewrite_without(self, tokens: list[Token], gone: set[str]) -> bool:
        """Keep a choice's last `else`, or the other values in a string."""
        texts = [token.text for token in tokens]
        first = next(at for at, token in enumerate(tokens) if _mentions([token], gone))
        if "if" in texts[:first] and "else" in texts[first:]:
            last = len(texts) - texts[::-1].index("else")
            if not _mentions(tokens[last:], gone):
                self._replace(tokens[texts.index("if") :], self._text(tokens[last:]))
                return True
        token = tokens[first]
        if token.kind != "string" or not _names(token) - gone:
            return False
        left = REFERENCE.sub(lambda found: "" if found[1] in gone else found[0], token.text)
        self._replace([token], f'"{left[1:-1].strip(" ·")}"')
        return True

    def _used(self) -> set[str]:
        roots = (block for block in self._blocks() if block.tokens[0].text not in _PRUNED)
        return self._reached(map(_name, roots))

    def _reached(self, roots: Iterable[str]) -> set[str]:
        """The declarations that these name, and so on. A word in a string may be an alias."""
        words = {
            _name(block): {w for token in block.all_tokens() for w in re.findall(NAME, token.text)}
            for block in self._blocks()
        }
        reached, waiting = set(), list(roots)
        while waiting:
            if (name := waiting.pop()) in words and name not in reached:
                reached.add(name)
                waiting += words[name]
        return reached

    def _prune(self, used_before: set[str]) -> None:
        unused = used_before - self._used()
        for block in reversed(self._blocks()):
            if _name(block) in unused:
                self._remove(block)

    def _blocks(self) -> list[SourceLine]:
        return [line for source in self.sources for line in lex(source, Report())]

    def _block(self, kind: str, name: str) -> SourceLine:
        for block in self._blocks():
            if block.starts(kind, ":", name):
                return block
        raise ScriptEditError(f"the script has no {kind} `{name}`")

    def _column(self, sheet: str, column: str) -> SourceLine:
        for line in self._block("Sheet", sheet).children:
            if line.starts("column", column):
                return line
        raise ScriptEditError(f"the script has no column `{column}` in `{sheet}`")

    def _setting(self, deck: str, name: str) -> list[Token]:
        parts = (part for line in self._block("Card", deck).children for part in _parts(line))
        return next((part for part in parts if part[0].text == name), [])

    def _margin(self, line: SourceLine) -> str:
        file, number, column = line.tokens[0].span[:3]
        return self._lines[file][number - 1][: column - 1]

    def _text(self, tokens: Sequence[Token]) -> str:
        first, last = tokens[0].span, tokens[-1].span
        lines = self._lines[first.file][first.line - 1 : last.line]
        lines[-1] = lines[-1][: _end(last)]
        return "\n".join(lines)[first.column - 1 :]

    def _replace(self, tokens: Sequence[Token], text: str) -> None:
        first, last = tokens[0].span, tokens[-1].span
        lines = self._lines[first.file]
        before, after = (
            lines[first.line - 1][: first.column - 1],
            lines[last.line - 1][_end(last) :],
        )
        lines[first.line - 1 : last.line] = (before + text + after).split("\n")

    def _insert_after(self, line: SourceLine, text: str) -> None:
        file, _, last = _extent(line)
        self._lines[file].insert(last, indent(text, self._margin(line)))

    def _copy(self, block: SourceLine, name: str) -> None:
        file, first, last = _extent(block)
        lines = self._lines[file]
        lines[last:last] = ["", f"{block.tokens[0].text}: {name}", *lines[first + 1 : last]]

    def _remove(self, line: SourceLine) -> None:
        file, first, last = _extent(line)
        lines = self._lines[file]
        is_spaced = first > 0 and not lines[first - 1].strip() and not "".join(lines[last:][:1])
        del lines[first - is_spaced : last]


def _name(block: SourceLine) -> str:
    return block.tokens[1 if block.starts("let") else 2].text


def _extent(line: SourceLine) -> tuple[str, int, int]:
    """Its file, and the slice of lines that it and its block take."""
    *_, last = line.all_tokens()
    return last.span.file, line.tokens[0].span.line - 1, last.span.line


def _end(span: Span) -> int:
    return span.column - 1 + span.length


def _walk(lines: Iterable[SourceLine]) -> Iterator[SourceLine]:
    for line in lines:
        yield line
        yield from _walk(line.children)


def _parts(line: SourceLine) -> list[list[Token]]:
    """Each `name: value` of a line that may have several."""
    tokens = list(line.all_tokens()) if line.tokens[0].text.islower() else line.tokens
    parts: list[list[Token]] = [[]]
    for at, token in enumerate(tokens):
        if token.kind == "," and [each.kind for each in tokens[at + 2 : at + 3]] == [":"]:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def _names(token: Token) -> set[str]:
    is_read = token.kind in ("ref", "string")
    return set(filter(None, REFERENCE.findall(token.text))) if is_read else set()


def _mentions(tokens: Iterable[Token], names: set[str]) -> bool:
    return any(_names(token) & names for token in tokens)
