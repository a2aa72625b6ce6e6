"""Named styles: properties that several shapes share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from cardloom.deck.properties import properties
from cardloom.deck.shapes import ICON_STYLES, SHAPES
from cardloom.goblin.check.declarations import Declarations, by_name
from cardloom.goblin.limits import MAX_CALL_DEPTH
from cardloom.goblin.report import Report
from cardloom.goblin.syntax import tree

_Settings = dict[str, tree.Setting]
_ALL_PROPERTIES = {name for shape in SHAPES.values() for name in properties(shape)}
_CYCLE_FIX = "move what they share into a style that extends neither"


class Styles:
    def __init__(self, symbols: Declarations, report: Report) -> None:
        self._symbols, self._report = symbols, report
        self._flat: dict[str, _Settings] = {}
        self._open: list[str] = []
        for style in symbols.styles.values():
            self._flatten(style)

    def applied(self, shape: tree.Draw) -> tree.Draw | tree.If:
        """The shape with its styles' properties, or a choice between two such shapes."""
        if not any(setting.name.text == "style" for setting in shape.settings):
            return shape
        table = properties(SHAPES[shape.name.text])
        named, own = self._parted(shape.settings, has_own_style="style" in table)
        for setting in named:
            if isinstance(choice := setting.value, tree.Conditional):
                then, otherwise = (
                    _with_value(shape, setting, each) for each in (choice.then, choice.otherwise)
                )
                return tree.If(choice.condition, (then,), (otherwise,))
        given = {setting.name.text for setting in own}
        inherited = self._inherited(named)
        more = [each for name, each in inherited.items() if name in table and name not in given]
        return shape._replace(settings=(*more, *own))

    def _parted(
        self, settings: Iterable[tree.Setting], *, has_own_style: bool
    ) -> tuple[list[tree.Setting], list[tree.Setting]]:
        """The lines that name styles, and the rest. An Icon's `style` is also a property."""
        named: list[tree.Setting] = []
        own: list[tree.Setting] = []
        for setting in settings:
            is_named = setting.name.text == "style" and (
                not has_own_style or self._names_a_style(setting.value)
            )
            (named if is_named else own).append(setting)
        return named, own

    def _names_a_style(self, value: tree.Expr) -> bool:
        if isinstance(value, tree.Conditional):
            return self._names_a_style(value.then) or self._names_a_style(value.otherwise)
        styles = self._symbols.styles
        return (
            isinstance(value, tree.Name)
            and bool(styles)
            and (value.text in styles or value.text not in ICON_STYLES)
        )

    def _inherited(self, named: Sequence[tree.Setting]) -> _Settings:
        inherited: _Settings = {}
        for setting in named:
            if style := self._find(setting.value):
                inherited |= self._flatten(style)
            elif isinstance(setting.value, tree.Name):
                self._symbols.forgive(_ALL_PROPERTIES)
        return inherited

    def _find(self, name: tree.Expr) -> tree.StyleBlock | None:
        styles, report = self._symbols.styles, self._report
        if not isinstance(name, tree.Name):
            fix = "write the bare name of a `Style`; only a shape can choose one with `if`"
            report.add("E008", name.span, "`style` takes the names of styles", fix)
        elif name.text in self._open:
            cycle = " → ".join((*self._open[self._open.index(name.text) :], name.text))
            report.add("E009", name.span, f"these styles extend each other: {cycle}", _CYCLE_FIX)
        elif len(self._open) > MAX_CALL_DEPTH:
            message = f"styles extend each other more than {MAX_CALL_DEPTH} deep"
            report.add("E010", name.span, message, "merge some of them")
        elif name.text in styles:
            report.used.add(styles[name.text].name.span)
            return styles[name.text]
        elif not self._symbols.may_exist(name.text):
            message, fix = f"there is no style `{name.text}`", f"declare it: `Style: {name.text}`"
            among = (*styles, *ICON_STYLES)
            report.add(
                "E002" if styles else "E008", name.span, message, fix, word=name.text, among=among
            )
        return None

    def _flatten(self, style: tree.StyleBlock) -> _Settings:
        """A style's own properties over those of the styles that it extends."""
        name = style.name.text
        if name not in self._flat:
            named, own = self._parted(style.settings, has_own_style=True)
            self._open.append(name)
            flat = self._inherited(named)
            self._open.pop()
            for word, setting in by_name(own, self._report).items():
                flat[word] = setting._replace(from_style=True)
                if word not in _ALL_PROPERTIES:
                    message, span = f"no shape has the property `{word}`", setting.name.span
                    self._report.add("E008", span, message, word=word, among=_ALL_PROPERTIES)
            self._flat[name] = flat
        return self._flat[name]


def _with_value(shape: tree.Draw, setting: tree.Setting, value: tree.Expr) -> tree.Draw:
    settings = (each._replace(value=value) if each is setting else each for each in shape.settings)
    return shape._replace(settings=tuple(settings))
