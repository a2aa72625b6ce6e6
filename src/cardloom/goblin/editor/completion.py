"""Code completion for a script, from the tables that the checker uses."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar

from cardloom.deck.cards import BOX_PANELS
from cardloom.deck.colors import NAMED_COLORS
from cardloom.deck.completion import Completion, Suggestion
from cardloom.deck.properties import Property, Takes, properties
from cardloom.deck.shapes import FONTS, SHAPES
from cardloom.goblin.check.card_blocks import CARD_PROPERTIES
from cardloom.goblin.check.cuts import CUT_WORDS
from cardloom.goblin.check.grids import SIZES
from cardloom.goblin.check.lookups import LOOKUPS
from cardloom.goblin.check.words import BOOL_LITERALS
from cardloom.goblin.eval.functions import FUNCTIONS
from cardloom.goblin.eval.runtime import BUILTINS
from cardloom.goblin.eval.values import TYPES, value_text
from cardloom.goblin.inputs import Names, Source
from cardloom.goblin.limits import deep_stack
from cardloom.goblin.report import Report
from cardloom.goblin.syntax import tree
from cardloom.goblin.syntax.lexer import NAME, lex
from cardloom.goblin.syntax.markup import STYLE_TAGS, VALUE_TAGS
from cardloom.goblin.syntax.parser import FACES, SHORTHANDS, parse
from cardloom.goblin.syntax.value_parser import UNITS

_Block = TypeVar("_Block")

_LET = {"let ": "Names a value: `let NAME: VALUE`"}
_TOP_LEVEL = {
    "Enum: ": "A list of cases that a column or a loop may take",
    "Sheet: ": "The columns to read from a spreadsheet",
    "Template: ": "Shapes, painted in order from back to front",
    "Card: ": "A deck: its sheet, size and faces",
    "Style: ": "Properties that shapes share, by `style: NAME`",
    "Keywords: ": "What `keywords(text)` marks up: given below, or in the sheet of this name",
    "Translations: ": "A sheet with a `key` column and a column for each language",
    "Include: ": "Reads another script's declarations",
    **_LET,
}
_IN_BODY = {
    "Repeat: ": "Draws its lines several times: `Repeat: COUNT as NAME`",
    "If: ": "Draws its lines if a condition holds",
    "Else:": "Draws its lines if the `If` above does not",
    **_LET,
}
_IN_BLOCK = {
    "Enum": {"case ": "One of the enum's values"},
    "Sheet": {
        "column ": "A column to read: `column NAME: TYPE`",
        "virtual column ": "A calculated column: `virtual column NAME: TYPE = VALUE`",
    },
    "Template": {
        "param ": "A value that each call gives: `param NAME: TYPE = DEFAULT`",
        **_IN_BODY,
    },
    "Card": {f"{face}: ": f"The template that draws the {face.lower()}" for face in FACES}
    | {f"{panel}: ": f"The template that draws {what}" for panel, what in BOX_PANELS.items()},
}
_PROPERTIES = {word: properties(shape) for word, shape in SHAPES.items()}
_PROPERTIES["Style"] = {name: p for each in _PROPERTIES.values() for name, p in each.items()}
_LENGTHS = {"full": "The card's whole width or height", "half": "Half of `full`"}
_WORD = re.compile(r"\w*$")
_CODE_AND_OPEN_STRING = re.compile(r'((?:[^"#]|"[^"]*"|#[0-9A-Fa-f]{6})*+)(?:"([^"]*))?')
_ICON_OPTIONS = {"size": "Its height, as `120%`", "dx": "Moves it right", "dy": "Moves it down"}
_HEAD = re.compile(rf"\s*({NAME})\s*:\s*({NAME})?")


class Completer:
    """Completes from the declarations of every script in a project, skipping broken lines."""

    def __init__(self, sources: Iterable[Source], names: Names, fonts: Collection[str]) -> None:
        self._names, self._fonts = names, fonts
        self._sources = sources

    @cached_property
    def _declared(self) -> list[tree.Declaration]:
        with deep_stack:
            trees = [parse(lex(source, Report()), Report()) for source in self._sources]
        return [each for tree in trees for each in tree.declarations]

    def complete(self, before: str) -> Completion:
        """`before` is the script's text up to the cursor."""
        *above, line = before.split("\n")
        split = _CODE_AND_OPEN_STRING.fullmatch(line)
        if not split:
            return Completion(0, [])
        code, string = split.groups()
        parents = list(_parent_lines(above, line))
        if further := _last_property(code):
            line, code = line[further:], code[further:]
        word = _WORD.search(line[-200:])
        typed = len(word[0]) if word else 0
        start = line[: len(line) - typed]
        if start.endswith("[") and not start.endswith("[["):
            nearest = {each.label: each for each in reversed([*self._variables(parents)])}
            return Completion(typed, list(nearest.values()))
        if string is not None:
            return self._in_string(code, string)
        if unit := re.search(r"(?<![\w#])[0-9]+([a-z]+)$", line[-200:]):
            return Completion(len(unit[1]), [Suggestion(each, "word", "unit") for each in UNITS])
        choices = self._values(start, parents) if start.strip() else self._line_starts(parents)
        return Completion(typed, list(choices))

    def _all(self, kind: type[_Block]) -> list[_Block]:
        return [each for each in self._declared if isinstance(each, kind)]

    def _named(self, kind: type[tree.Declaration], noun: str, after: str = "") -> list[Suggestion]:
        return [Suggestion(each.name.text, "word", noun, after=after) for each in self._all(kind)]

    def _parameters(self, parents: Sequence[str]) -> tuple[tree.Field, ...]:
        """Those of the template that the enclosing line calls."""
        word, argument = _head(parents[0] if parents else "")
        called = argument if word in (*FACES, *BOX_PANELS) else word
        blocks = self._all(tree.TemplateBlock)
        return next((block.parameters for block in blocks if block.name.text == called), ())

    def _line_starts(self, parents: Sequence[str]) -> Iterator[Suggestion]:
        parent = _head(parents[0])[0] if parents else ""
        shape = SHAPES.get(parent)
        holds_shapes = parent in ("Template", "Repeat", "If", "Else") or (
            shape is not None and shape.has_body
        )
        for name, declared in _PROPERTIES.get(parent, {}).items():
            yield Suggestion(name, "property", _detail(declared), declared.doc, ": ")
        table = _PROPERTIES.get(parent, {})
        for name, parts in SHORTHANDS.items():
            if table.keys() >= set(parts):
                yield Suggestion(name, "property", ", ".join(parts), "Gives them all at once", ": ")
        if table and "style" not in table:
            yield Suggestion("style", "property", "style", "Takes a Style's properties", ": ")
        if parent == "Card":
            for name, about in CARD_PROPERTIES.items():
                detail = "required" if about.required else ""
                yield Suggestion(name, "property", detail, about.doc, ": ")
        for field in self._parameters(parents):
            yield Suggestion(field.name.text, "property", field.type.text, "A parameter", ": ")
        keywords = _TOP_LEVEL
        if parents:
            keywords = _IN_BLOCK.get(parent, _IN_BODY if holds_shapes else {})
        for text, doc in keywords.items():
            label = text.rstrip(": ")
            yield Suggestion(label, "keyword", "", doc, text[len(label) :])
        if holds_shapes:
            for name, each in SHAPES.items():
                yield Suggestion(name, "shape", "shape", each.__doc__ or "", ":")
            yield from self._named(tree.TemplateBlock, "template", ":")

    def _variables(self, parents: Sequence[str]) -> Iterator[Suggestion]:
        def variable(name: str, detail: str, doc: str) -> Suggestion:
            return Suggestion(name, "variable", detail, doc, "]")

        block, block_name = _head(parents[-1]) if parents else ("", "")
        for parent in parents:
            if repeat := re.search(rf"\bas\s+({NAME})", parent):
                yield variable(repeat[1], "", "The value for this pass of the Repeat")
        lets = self._all(tree.Let)
        for template in self._all(tree.TemplateBlock):
            if (block, block_name) == ("Template", template.name.text):
                lets += [node for node in tree.walk(template.body) if type(node) is tree.Let]
                for field in template.parameters:
                    yield variable(field.name.text, field.type.text, "A parameter")
        cards = self._all(tree.CardBlock)
        own = [card for card in cards if (block, block_name) == ("Card", card.name.text)]
        settings = [setting for card in own or cards for setting in card.settings]
        read = {each.value.text for each in settings if isinstance(each.value, tree.Name)}
        for sheet in self._all(tree.SheetBlock):
            if own and sheet.name.text not in read:
                continue
            for field in sheet.columns:
                yield variable(field.name.text, field.type.text, f"A column of {sheet.name.text}")
        for _, value, name, _ in settings:
            if name and isinstance(value, tree.Name):
                yield variable(name.text, value.text, "This card's case of the loop")
        for let in lets:
            yield variable(let.name.text, "let", f"`{let.name.span.source_line.strip()}`")
        for word, builtin in BUILTINS.items():
            yield variable(word, builtin.type.name, builtin.doc)

    def _values(self, start: str, parents: Sequence[str]) -> Iterator[Suggestion]:
        name = _head(start)[0]
        parent = _head(parents[0])[0] if parents else ""
        declared = _PROPERTIES.get(parent, {}).get("x" if name in SHORTHANDS else name)
        if name == "style" and parent in _PROPERTIES:
            yield from self._named(tree.StyleBlock, "style")
            if not declared:
                return
        if re.fullmatch(r"\s*(case|column|virtual column|param|let)\s+|.*\bas\s+", start):
            return
        if re.fullmatch(rf"\s*(column|virtual column|param)\s+{NAME}\s*:\s*", start):
            yield from (Suggestion(each, "word", "type") for each in TYPES)
            yield from self._named(tree.EnumBlock, "enum")
        elif re.fullmatch(rf"\s*column\s+{NAME}\s*:\s*{NAME}\s+", start):
            yield Suggestion("from", "word", "", 'Reads any heading: `from "Cost 🔨"`')
        elif compared := re.search(rf"({NAME})\.$|\[({NAME})\]\s*[=!]=\s*$", start):
            kinds = {each.label: each.detail for each in self._variables(parents)}
            yield from self._cases(compared[1] or kinds.get(compared[2], ""))
            for sheet in self._all(tree.SheetBlock):
                fields = sheet.columns if sheet.name.text == compared[1] else ()
                yield from (
                    Suggestion(f.name.text, "word", f.type.text) for f in fields if not f.virtual
                )
        elif (blocks := self._blocks_for_call(start)) is not None:
            yield from blocks
        elif parent == "Card" and name not in ("count", "where", "key"):
            yield from self._card_values(name)
        elif declared and declared.takes in (Takes.WORD, Takes.FONT):
            yield from (Suggestion(word, "word", name) for word in declared.words)
        elif declared:
            yield from self._expression(_type_of(declared), declared)
        elif parents or start.startswith("let "):
            kinds = {field.name.text: field.type.text for field in self._parameters(parents)}
            yield from self._expression(kinds.get(name, ""))

    def _blocks_for_call(self, start: str) -> list[Suggestion] | None:
        """None, unless a function takes the name of a block here."""
        if called := re.search(r"\b(lookup|exists|rows|total)\(\s*$", start):
            if called[1] == "total":
                return self._named(tree.CardBlock, "deck")
            return self._named(tree.SheetBlock, "sheet", "" if called[1] == "rows" else ".")
        if _open_call(start) == ("keywords", True):
            return self._named(tree.KeywordsBlock, "keywords")
        return None

    def _card_values(self, name: str) -> Iterable[Suggestion]:
        sizes = ((word, f"{s.width_mm:g} × {s.height_mm:g} mm") for word, s in SIZES.items())
        return {
            "sheet": self._named(tree.SheetBlock, "sheet"),
            "loop": self._named(tree.EnumBlock, "enum", " as "),
            "size": [Suggestion(word, "word", lengths) for word, lengths in sizes],
            "landscape": [Suggestion(word, "word") for word in BOOL_LITERALS],
            "cut": [Suggestion(word, "word") for word in CUT_WORDS],
            "y_units": [Suggestion("auto", "word", "", "Keeps the units square")],
            **dict.fromkeys((*FACES, *BOX_PANELS), self._named(tree.TemplateBlock, "template")),
        }.get(name, [])

    def _cases(self, enum: str | None) -> Iterator[Suggestion]:
        for block in self._all(tree.EnumBlock):
            if enum in (None, block.name.text):
                yield from (Suggestion(case.text, "word", block.name.text) for case in block.cases)

    def _expression(self, kind: str, declared: Property | None = None) -> Iterator[Suggestion]:
        """`kind` is the name of the type that is wanted, if that is known."""
        if kind == "Color":
            yield from (Suggestion(word, "color", code) for word, code in NAMED_COLORS.items())
        if declared and declared.takes is Takes.PAINT:
            yield Suggestion("none", "word", "", "Paints nothing")
        if declared and declared.takes in (Takes.ACROSS, Takes.DOWN):
            yield from (Suggestion(word, "word", "", doc) for word, doc in _LENGTHS.items())
        if declared and declared.may_be_auto:
            yield Suggestion("auto", "word", "", declared.doc)
        if kind in ("", "Bool"):
            yield from (Suggestion(word, "word", "Bool") for word in BOOL_LITERALS)
        yield from self._cases(kind or None)
        for name, function in FUNCTIONS.items():
            if kind in ("", function.result.name):
                yield Suggestion(name, "function", function.usage(name), function.doc, "(")
        for name, lookup in LOOKUPS.items():
            if not lookup.result or kind in ("", lookup.result):
                yield Suggestion(name, "function", lookup.usage, lookup.doc, "(")
        yield from (Suggestion(word, "keyword", after=" ") for word in ("if", "then", "else"))

    def _in_string(self, code: str, string: str) -> Completion:
        name, marker = _head(code)[0], re.search(r"(?<!\{)\{([^{}]*)$", string)
        if not marker and name == "deck":
            return Completion(len(string), self._named(tree.CardBlock, "deck"))
        if not marker and name not in ("code", "src", "fallback", "font", "cut"):
            return Completion(0, [])
        icons = [Suggestion(each, "icon") for each in sorted(self._names.all_icons())]
        assets = [Suggestion(f"asset:{each}", "asset") for each in self._names.assets]
        fonts = [Suggestion(each, "word", "font") for each in self._fonts]
        if marker:
            if option := re.fullmatch(r"icon:\S+ (?:.* )?([a-z]*)", marker[1][-200:]):
                options = _ICON_OPTIONS.items()
                return Completion(
                    len(option[1]),
                    [Suggestion(word, "word", "", doc, "=") for word, doc in options],
                )
            if marker[1].startswith("font:"):
                fonts += (Suggestion(each, "word", "font") for each in FONTS)
                return Completion(len(marker[1].removeprefix("font:")), _with_closing_brace(fonts))
            if marker[1].startswith("color:"):
                choices = [Suggestion(word, "color", value) for word, value in NAMED_COLORS.items()]
                return Completion(
                    len(marker[1].removeprefix("color:")), _with_closing_brace(choices)
                )
            tags = [Suggestion(tag, "keyword", meaning) for tag, meaning in STYLE_TAGS.items()]
            valued = [Suggestion(f"{tag}:", "keyword", doc) for tag, doc in VALUE_TAGS.items()]
            return Completion(
                len(marker[1]), [*valued, *_with_closing_brace([*tags, *assets, *icons])]
            )
        return Completion(len(string), {"code": icons, "font": fonts}.get(name, assets))


def _last_property(code: str) -> int:
    """Where the last of several properties on a line starts, or may start; 0 if there is one."""
    plain = re.sub(r'"[^"]*"', lambda found: "0" * len(found[0]), code)
    start = max((found.end() for found in re.finditer(rf",(?=\s*{NAME}\s*:)", plain)), default=0)
    rest, name = plain[start:], _head(plain[start:])[0]
    is_whole = rest.count("(") == rest.count(")") and rest.count(",") >= len(
        SHORTHANDS.get(name, [name])
    )
    if name[:1].islower() and name != "style" and is_whole and re.search(r",\s*\w*$", rest):
        return plain.rindex(",") + 1
    return start


def _open_call(code: str) -> tuple[str, bool]:
    """The innermost function that is not closed, and whether its first value is over."""
    calls = [("", False)]
    for found in re.finditer(r'"[^"]*"|(\w*)\(|[),]', code[-500:]):
        if found[1] is not None:
            calls.append((found[1], False))
        elif found[0] == ",":
            calls[-1] = calls[-1][0], True
        elif found[0] == ")" and len(calls) > 1:
            calls.pop()
    return calls[-1]


def _with_closing_brace(choices: Iterable[Suggestion]) -> list[Suggestion]:
    return [choice._replace(after="}") for choice in choices]


def _head(line: str) -> tuple[str, str]:
    """The word before a line's colon, and the word after it."""
    found = _HEAD.match(line)
    return (found[1], found[2] or "") if found else ("", "")


def _parent_lines(above: Sequence[str], line: str) -> Iterator[str]:
    """The lines that `line` is indented under, the nearest first."""
    depth = _indent(line)
    for each in reversed(above):
        if each.strip()[:1] not in ("", "#") and _indent(each) < depth:
            depth = _indent(each)
            yield each


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))


def _type_of(declared: Property) -> str:
    if declared.takes in (Takes.COLOR, Takes.PAINT):
        return "Color"
    if declared.takes is Takes.BOOL:
        return "Bool"
    return "Text" if declared.takes in (Takes.TEXT, Takes.MARKUP) else "Number"


def _detail(declared: Property) -> str:
    kind = "word" if declared.words else _type_of(declared)
    if declared.required:
        return f"{kind}, required"
    return kind if declared.default in (None, "") else f"{kind} = {value_text(declared.default)}"
