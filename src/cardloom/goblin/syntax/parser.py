"""Lines to declarations. A statement that cannot be read is reported and left out."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Final, NamedTuple

from cardloom.deck.cards import BOX_PANELS
from cardloom.deck.problems import did_you_mean
from cardloom.deck.properties import properties
from cardloom.deck.shapes import SHAPES
from cardloom.goblin.limits import MAX_KEYWORDS, MAX_NESTING, MAX_SYNTAX_ERRORS
from cardloom.goblin.report import Report
from cardloom.goblin.syntax import tree
from cardloom.goblin.syntax.cursor import ParseError, TokenCursor
from cardloom.goblin.syntax.hints import number_habit
from cardloom.goblin.syntax.lexer import SourceLine, Token
from cardloom.goblin.syntax.value_parser import ESCAPES, parse_string, parse_value, parse_values

DECLARATIONS: Final = ("Enum", "Sheet", "Template", "Card")
FACES: Final = ("Front", "Back")
RESERVED: Final = frozenset(
    (*DECLARATIONS, *FACES, "Repeat", *(word for word in SHAPES if not SHAPES[word].extension))
)
SHORTHANDS: Final = {"box": ("x", "y", "width", "height"), "at": ("x", "y"), "to": ("to_x", "to_y")}
"""Lines that give several properties of a shape at once."""


class Tree(NamedTuple):
    declarations: tuple[tree.Declaration, ...]
    lost: frozenset[str]
    """The words on lines that could not be read. The checker does not miss them again."""


def parse(lines: list[SourceLine], report: Report) -> Tree:
    parser = _Parser(lines, report)
    parser.each(lines, parser.declaration, indent=0)
    return Tree(tuple(parser.declarations), frozenset(parser.lost))


def _introduces(line: SourceLine, word: str) -> bool:
    """Whether the line is such as `let x`, and not a call of a template named `let`."""
    return line.starts(word) and not line.starts(word, ":")


def _verbatim(string: Token) -> str:
    """A heading or a keyword inserts no values, so `[gold]` needs no escape, but may have one."""
    return re.sub(r"\[\[|\\[\\n]", lambda found: ESCAPES[found[0]], string.text[1:-1])


def _parted(line: SourceLine) -> list[SourceLine]:
    """`color: red, opacity: 0.5` as two lines. Deeper lines continue the last."""
    tokens = line.tokens
    commas = [
        at
        for at, token in enumerate(tokens[:-2])
        if token.kind == "," and (tokens[at + 1].kind, tokens[at + 2].kind) == ("name", ":") and at
    ]
    if not commas:
        return [line]
    starts = [0, *(at + 1 for at in commas)]
    parts = [SourceLine(line.indent, tokens[a:b], []) for a, b in zip(starts, commas, strict=False)]
    return [*parts, line._replace(tokens=tokens[starts[-1] :])]


class _Parser:
    def __init__(self, lines: list[SourceLine], report: Report) -> None:
        self.report = report
        self.declarations: list[tree.Declaration] = []
        self.lost: set[str] = set()
        self.depth = self.errors = 0
        # Known beforehand, because a template named `Row` or `If` changes how a line is read.
        self.templates = {
            line.tokens[2].text
            for line in lines
            if line.starts("Template", ":") and line.tokens[2:]
        }

    def each(
        self, lines: list[SourceLine], read: Callable[[SourceLine], None], indent: int = -1
    ) -> None:
        """Read the lines of a block, recovering from each one that is wrong."""
        self.depth += 1
        for line in lines:
            if self.errors >= MAX_SYNTAX_ERRORS:
                self._lose(line)
                continue
            indent = line.indent if indent < 0 else indent
            span = line.tokens[0].span
            if line.indent != indent:
                fix = "line it up with the other lines of its block"
                self.report.add("E001", span, "this line's indentation matches no block", fix)
                self._lose(line)
                indent = line.indent if self.depth > 1 else 0
            try:
                if self.depth > MAX_NESTING:
                    raise ParseError(span, f"blocks are nested more than {MAX_NESTING} deep")
                read(line)
            except ParseError as error:
                self._recover(line, error)
        self.depth -= 1

    def _recover(self, line: SourceLine, error: ParseError) -> None:
        self.report.add("E001", error.span, error.message, error.fix)
        self.errors += 1
        self._lose(line)

    def _lose(self, line: SourceLine) -> None:
        words = [token.text for token in line.all_tokens()]
        self.lost.update(words, *(SHORTHANDS.get(word, ()) for word in words))

    def declaration(self, line: SourceLine) -> None:
        if _introduces(line, "let"):
            self.declarations.append(self._let(line))
            return
        cursor = TokenCursor(line.tokens)
        word = cursor.next.text
        readers = {
            "Enum": self._enum,
            "Sheet": self._sheet,
            "Template": self._template,
            "Card": self._card,
            "Style": self._style,
            "Keywords": self._keywords,
            "Translations": self._translations,
        }
        if word not in readers:
            fix = did_you_mean(word, (*readers, "Include"), "indent it under its block")
            raise cursor.unexpected("`Enum:`, `Sheet:`, `Template:`, `Card:` or `let`", fix)
        start = cursor.take().span
        if word not in DECLARATIONS:
            self.report.extension(f"`{word}`", start)
        cursor.expect(":")
        name = self._new_name(cursor)
        cursor.finish("a name is one word; join words with `_`")
        self.declarations.append(readers[word](name, line.children))

    def _new_name(self, cursor: TokenCursor) -> tree.Name:
        name = cursor.name()
        if name.text in RESERVED:
            message = f"`{name.text}` is a word of the language, so it cannot be a name"
            self.report.add("E001", name.span, message, "choose another word")
        return name

    def _enum(self, name: tree.Name, lines: list[SourceLine]) -> tree.Declaration:
        cases = []

        def read(line: SourceLine) -> None:
            cursor = TokenCursor(line.tokens)
            cursor.expect("case", "each line of an enum is `case NAME`")
            cases.append(self._new_name(cursor))
            while cursor.next.kind == ",":
                self.report.extension("several cases on one line", cursor.take().span)
                cases.append(self._new_name(cursor))
            cursor.finish("a case is one word; put commas between several")
            if line.children:
                span = line.children[0].tokens[0].span
                raise ParseError(span, "nothing can be indented under a case", "unindent it")

        self.each(lines, read)
        return tree.EnumBlock(name, tuple(cases))

    def _sheet(self, name: tree.Name, lines: list[SourceLine]) -> tree.Declaration:
        columns = []

        def read(line: SourceLine) -> None:
            cursor = TokenCursor(line.all_tokens())
            virtual = line.starts("virtual") and cursor.skip("name")
            cursor.expect("column", "each line of a sheet is `column NAME: TYPE`")
            column = self._field(cursor, line)
            if cursor.next.text == "from" and not virtual:
                column = column._replace(heading=self._heading(cursor))
            if virtual or cursor.next.kind == "=":
                cursor.expect("=", "write `virtual column NAME: TYPE = VALUE`")
                column = column._replace(value=self._value(cursor, line), virtual=virtual)
            else:
                cursor.finish('a column may end with `from "HEADING"`, then `= DEFAULT`')
            columns.append(column)

        self.each(lines, read)
        return tree.SheetBlock(name, tuple(columns))

    def _heading(self, cursor: TokenCursor) -> tree.Name:
        start = cursor.take().span
        if cursor.next.kind != "string":
            raise cursor.unexpected(
                "a heading in quotes", 'write `from "Cost"` or `from "column C"`'
            )
        token = cursor.take()
        if token.span.line != start.line:
            raise ParseError(start, "`from` has no heading", "give it on the same line")
        text = _verbatim(token)
        if not text.strip():
            fix = 'for a column with no heading, write its letter: `from "column C"`'
            raise ParseError(token.span, "the heading is empty", fix)
        return tree.Name(cursor.since(start), text)

    def _field(self, cursor: TokenCursor, line: SourceLine) -> tree.Field:
        name = self._new_name(cursor)
        self._colon(cursor, line, "a name is one word, and is followed by `: TYPE`")
        kind = cursor.name("a type")
        if kind.span.line != name.span.line:
            raise ParseError(name.span, f"`{name.text}` has no type", "give it on the same line")
        return tree.Field(name, kind)

    def _colon(self, cursor: TokenCursor, line: SourceLine, fix: str = "") -> None:
        """Only what follows a colon may be on a later line."""
        last = line.tokens[-1].span
        if cursor.next.span.line != last.line:
            raise ParseError(last, "expected `:`, but the line ends", fix)
        cursor.expect(":", fix)

    def _template(self, name: tree.Name, lines: list[SourceLine]) -> tree.Declaration:
        parameters = []

        def read_parameter(line: SourceLine) -> bool:
            if not _introduces(line, "param"):
                return False
            for index, part in enumerate(self._parts(line)):
                cursor = TokenCursor(part.all_tokens())
                if index == 0:
                    cursor.take()
                parameters.append(self._field(cursor, part))
                if cursor.next.kind == "=":
                    self.report.extension("a parameter's default", cursor.take().span)
                    parameters[-1] = parameters[-1]._replace(value=self._value(cursor, part))
                else:
                    cursor.finish("a parameter may end with `= DEFAULT`")
            return True

        body = self._body(lines, read_parameter)
        return tree.TemplateBlock(name, tuple(parameters), body)

    def _style(self, name: tree.Name, lines: list[SourceLine]) -> tree.Declaration:
        settings: list[tree.Setting] = []
        self.each(lines, lambda line: settings.extend(self._shape_properties(line, "")))
        return tree.StyleBlock(name, tuple(settings))

    def _keywords(self, name: tree.Name, lines: list[SourceLine]) -> tree.Declaration:
        entries: list[tree.Let] = []

        def read(line: SourceLine) -> None:
            cursor = TokenCursor(line.all_tokens())
            fix = 'each line is `"KEYWORD": "WHAT TO PRINT"`'
            if cursor.next.kind != "string" or not _verbatim(cursor.next).strip():
                raise cursor.unexpected("a keyword in quotes", fix)
            word = tree.Name(cursor.next.span, " ".join(_verbatim(cursor.take()).split()))
            if len(entries) == MAX_KEYWORDS:
                raise ParseError(word.span, f"there are more than {MAX_KEYWORDS:,} keywords")
            self._colon(cursor, line, fix)
            entries.append(tree.Let(word, self._value(cursor, line)))

        self.each(lines, read)
        return tree.KeywordsBlock(name, tuple(entries))

    def _translations(self, name: tree.Name, lines: list[SourceLine]) -> tree.Declaration:
        if lines:
            message = "nothing can be indented under `Translations`"
            raise ParseError(lines[0].tokens[0].span, message, f"put them in {name.text}.csv")
        return tree.TranslationsBlock(name)

    def _card(self, name: tree.Name, lines: list[SourceLine]) -> tree.Declaration:
        settings: list[tree.Setting] = []
        faces = []

        def read(line: SourceLine) -> None:
            if line.tokens[0].text not in (*FACES, *BOX_PANELS):
                settings.extend(map(self._property, self._parts(line)))
                return
            cursor = TokenCursor(line.tokens)
            side = cursor.name()
            if side.text in BOX_PANELS:
                self.report.extension(f"`{side.text}`", side.span)
            cursor.expect(":")
            faces.append((side, self._call(cursor.name("a template's name"), cursor, line)))

        self.each(lines, read)
        return tree.CardBlock(name, tuple(settings), tuple(faces))

    def _body(
        self, lines: list[SourceLine], read_other: Callable[[SourceLine], bool] | None = None
    ) -> tuple[tree.Node, ...]:
        """Read nodes, less the lines that `read_other` takes."""
        nodes: list[tree.Node] = []
        after_if = False

        def read(line: SourceLine) -> None:
            nonlocal after_if
            is_call = "If" in self.templates and len(line.tokens) == 2
            may_be_else, after_if = after_if, line.starts("If") and not is_call
            if read_other and read_other(line):
                return
            if not (may_be_else and line.starts("Else", ":")):
                nodes.append(self._node(line))
                return
            if extra := line.tokens[2:]:
                TokenCursor(extra).finish("to test again, put an `If:` inside the `Else:`")
            otherwise = self._body(line.children)
            if nodes and isinstance(nodes[-1], tree.If):
                nodes[-1] = nodes[-1]._replace(otherwise=otherwise)

        self.each(lines, read)
        return tuple(nodes)

    def _node(self, line: SourceLine) -> tree.Node:
        if _introduces(line, "let"):
            return self._let(line)
        cursor = TokenCursor(line.tokens)
        if _introduces(line, "param"):
            fix = "move it directly under its `Template:` line"
            raise ParseError(cursor.next.span, "a parameter cannot be declared here", fix)
        if cursor.next.kind != "name":
            fix = did_you_mean(cursor.next.text, ("If", "Else"))
            raise cursor.unexpected("a shape, a template's name or `let`", fix)
        name = cursor.name()
        cursor.expect(":")
        word = name.text
        if word in self.templates and word not in RESERVED and cursor.next.kind == "end":
            return self._call(name, cursor, line)
        if word in SHAPES and (word in RESERVED or word not in self.templates):
            return self._draw(name, cursor, line)
        if word == "If":
            return tree.If(self._value(cursor, line), self._body(line.children))
        if word == "Repeat":
            over = parse_value(cursor, self.report)
            cursor.expect("as", "write `Repeat: COUNT as NAME`, on one line")
            variable = self._new_name(cursor)
            cursor.finish()
            return tree.Repeat(over, variable, self._body(line.children))
        if word == "Else":
            fix = "put it straight after an `If:` block, at the same indentation"
            raise ParseError(name.span, "this `Else:` has no `If:`", fix)
        if word in RESERVED:
            raise ParseError(name.span, f"`{word}:` cannot be inside a template", "unindent it")
        if cursor.next.kind != "end" and word not in self.templates:
            fix = did_you_mean(word, (*SHAPES, "If", "Repeat"), "indent a property under its shape")
            raise ParseError(name.span, f"`{word}` is not a shape, so nothing can follow it", fix)
        if cursor.next.kind == "end":
            return self._call(name, cursor, line)
        self.report.extension("arguments on a call's own line", cursor.next.span)
        values = tuple(parse_values(cursor, self.report))
        return self._call(name, cursor, line)._replace(values=values)

    def _draw(self, name: tree.Name, cursor: TokenCursor, line: SourceLine) -> tree.Draw:
        label = ""
        if cursor.next.kind == "string":
            label = cursor.next.text[1:-1]
            parse_string(cursor.take())
        cursor.finish("properties go on their own lines, indented under the shape")
        shape = SHAPES[name.text]
        settings: list[tree.Setting] = []

        def read_property(child: SourceLine) -> bool:
            if shape.has_body and self._is_node(child, shape):
                return False
            settings.extend(self._shape_properties(child, name.text))
            return True

        body = self._body(line.children, read_property)
        return tree.Draw(name, label, tuple(settings), body)

    def _is_node(self, line: SourceLine, container: type) -> bool:
        word = line.tokens[0].text
        if word in self.templates and len(line.tokens) == 2:
            return word not in properties(container) or not line.children
        if word in self.templates and word not in (*properties(container), *SHORTHANDS, "style"):
            return True
        return not (word[0].islower() and line.starts(word, ":"))

    def _call(self, name: tree.Name, cursor: TokenCursor, line: SourceLine) -> tree.Call:
        cursor.finish("arguments go on their own lines, indented under the call")
        arguments = []

        def read(child: SourceLine) -> None:
            for part in self._parts(child):
                cursor = TokenCursor(part.all_tokens())
                argument = cursor.name("an argument's name")
                self._colon(cursor, part)
                arguments.append(tree.Setting(argument, self._value(cursor, part)))

        self.each(line.children, read)
        return tree.Call(name, tuple(arguments))

    def _parts(self, line: SourceLine) -> list[SourceLine]:
        if len(parts := _parted(line)) > 1:
            self.report.extension("several properties on one line", parts[1].tokens[0].span)
        return parts

    def _shape_properties(self, line: SourceLine, shape: str) -> list[tree.Setting]:
        """The properties on one line of a shape or, given no `shape`, of a style."""
        return [each for part in self._parts(line) for each in self._expanded(part, shape)]

    def _expanded(self, line: SourceLine, shape: str) -> list[tree.Setting]:
        word = line.tokens[0].text
        if word not in SHORTHANDS and word != "style":
            return [self._property(line)]
        cursor = TokenCursor(line.all_tokens())
        name, parts = cursor.name(), SHORTHANDS.get(word, ())
        self._colon(cursor, line)
        values = parse_values(cursor, self.report)
        self._end_value(cursor, line)
        if word == "style":
            return [tree.Setting(name, value) for value in values]
        self.report.extension(f"`{word}`", name.span)
        has = properties(SHAPES[shape]) if shape else parts
        if lacking := [part for part in parts if part not in has]:
            message = f"`{word}` gives `{lacking[0]}`, which `{shape}` does not have"
            raise ParseError(name.span, message, "place it with `at: x, y`")
        if len(values) != len(parts):
            message = f"`{word}` takes {len(parts)} values, not {len(values)}"
            raise ParseError(name.span, message, f"write `{word}: {', '.join(parts)}`")
        return [
            tree.Setting(tree.Name(value.span, part), value)
            for part, value in zip(parts, values, strict=True)
        ]

    def _property(self, line: SourceLine) -> tree.Setting:
        cursor = TokenCursor(line.all_tokens())
        name = cursor.name("a property's name")
        if not name.text[0].islower():
            self.lost.add(name.text.lower())
            fix = "properties start with a small letter; check this line's indentation too"
            raise ParseError(name.span, f"expected a property, but found `{name.text}`", fix)
        self._colon(cursor, line)
        try:
            value = parse_value(cursor, self.report)
            variable = self._new_name(cursor) if cursor.skip("as") else None
            self._end_value(cursor, line)
        except ParseError as error:
            self._recover(line, error)
            return tree.Setting(name, tree.Broken(error.span))
        return tree.Setting(name, value, variable)

    def _let(self, line: SourceLine) -> tree.Let:
        cursor = TokenCursor(line.all_tokens())
        cursor.take()
        name = self._new_name(cursor)
        self._colon(cursor, line, "write `let NAME: VALUE`")
        return tree.Let(name, self._value(cursor, line))

    def _value(self, cursor: TokenCursor, line: SourceLine) -> tree.Expr:
        try:
            value = parse_value(cursor, self.report)
            self._end_value(cursor, line)
        except ParseError as error:
            self._recover(line, error)
            return tree.Broken(error.span)
        return value

    def _end_value(self, cursor: TokenCursor, line: SourceLine) -> None:
        if cursor.next.kind == "end":
            return
        runs_on = cursor.next.span.line != line.tokens[0].span.line
        fix = "a deeper line continues the value above it; check the indentation"
        if not runs_on:
            fix = number_habit(cursor.next.span) or 'put text in "quotes"'
        raise cursor.unexpected("the end of the value", fix)
