"""Checks a Card block and all that it reaches, and turns it into a plan for a deck."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Final, NamedTuple

from cardloom.deck.cards import BOX_PANELS, Grid
from cardloom.deck.colors import WHITE
from cardloom.deck.cuts import Cut
from cardloom.deck.problems import Span
from cardloom.deck.shapes import Origin, Rectangle
from cardloom.goblin.check.call_graph import CallGraph
from cardloom.goblin.check.choices import is_written_out, word_code
from cardloom.goblin.check.cuts import read_cut
from cardloom.goblin.check.declarations import Declarations, report_duplicate
from cardloom.goblin.check.expressions import Expressions
from cardloom.goblin.check.global_lets import GlobalLets
from cardloom.goblin.check.grids import GRID_PROPERTIES, SIDES, SIZES, read_grid
from cardloom.goblin.check.properties import match_settings
from cardloom.goblin.check.scopes import Binding, Scope, Site
from cardloom.goblin.check.shapes import ShapeContext
from cardloom.goblin.check.templates import Templates
from cardloom.goblin.eval import flow, operations
from cardloom.goblin.eval.code import Code, constant
from cardloom.goblin.eval.runtime import BUILTINS, Frame, Paint
from cardloom.goblin.eval.values import ANY, BOOL, NUMBER, Type, value_text
from cardloom.goblin.report import Report
from cardloom.goblin.syntax import tree


class CardProperty(NamedTuple):
    doc: str
    required: bool = False
    extension: bool = False


CARD_PROPERTIES: Final = {
    "sheet": CardProperty("The sheet whose rows become cards", required=True),
    "size": CardProperty("A named size, unless both lengths are given", required=True),
    "width_mm": CardProperty("The width, for a size of your own"),
    "height_mm": CardProperty("The height, for a size of your own"),
    "landscape": CardProperty("`true` swaps the width and the height", extension=True),
    "cut": CardProperty(
        '`circle`, `hexagon`, `rounded`, a corner\'s radius such as `4mm`, or `"asset:SVG"`',
        extension=True,
    ),
    "x_units": CardProperty("How many units wide the card is", required=True),
    "y_units": CardProperty("How many units high it is; `auto` keeps them square", required=True),
    "loop": CardProperty("`Enum as name` makes a card for each case; may be repeated"),
    "count": CardProperty("How many copies of each card to make"),
    "where": CardProperty("Only the rows that meet this condition become cards", extension=True),
    "key": CardProperty("Text that identifies a card however it is edited", extension=True),
}


class Formula(NamedTuple):
    code: Code
    span: Span


class DeckPlan(NamedTuple):
    name: tree.Name
    sheet: str
    grid: Grid
    loops: dict[str, Type]
    count_formula: Formula | None
    key_formula: Formula | None
    row_filter: Code | None
    virtual: dict[str, Code]
    front: Paint
    back: Paint
    cut: Cut | None = None
    box_panels: Mapping[str, Callable[[float, float], DeckPlan]] = {}
    """Given a size in mm, each makes a plan whose front is that panel."""
    calls: Mapping[str, tree.Call] = {}
    """The templates of `Front` and `Back`."""
    context: ShapeContext | None = None
    """What they were compiled in, so that an editor can follow their values."""

    def repeated(self, counts: Sequence[int], column: str) -> DeckPlan:
        """Multiply each row's copies by its count, unless `count:` reads that from `column`."""
        own, span = self.count_formula or (constant(NUMBER, 1.0), self.name.span)

        def run(frame: Frame) -> float:
            times = counts[frame.record.number - 1]
            if not times:
                return 0.0
            copies: float = own.run(frame)
            return copies if column in own.inputs else copies * times

        return self._replace(
            count_formula=Formula(Code(NUMBER, run, own.inputs, steps=own.steps), span)
        )


def builtin_scope(*, accepts_any: bool, grid: Grid | None = None) -> Scope:
    names = {name: Binding("built-in", Code(b.type, b.run)) for name, b in BUILTINS.items()}
    return Scope(None, names, accepts_any=accepts_any, grid=grid)


def plan_deck(
    block: tree.CardBlock, expressions: Expressions, graph: CallGraph, report: Report
) -> DeckPlan:
    """`report` must be new: the globals that it has used are those that this Card reaches."""
    given = _properties(block, expressions.symbols, report)
    grid = read_grid(_worked_out(given, expressions, report), report)
    calls = _faces(block, expressions.symbols, report)
    panels = {name: calls.pop(name) for name in BOX_PANELS if name in calls}
    plan = _plan(block, given, grid, calls, expressions, graph, report)

    def panel(call: tree.Call, found: Report, width: float, height: float) -> DeckPlan:
        """`full` is a constant of the code, and a box's size is known only when it is drawn."""
        units = width * grid.x_units / grid.width_mm, height * grid.y_units / grid.height_mm
        size = Grid(width, height, *units)
        return _plan(block, given, size, {"Front": call}, expressions, graph, found)

    def again(call: tree.Call, width: float, height: float) -> DeckPlan:
        expressions.restart_steps()
        return panel(call, Report(), width, height)

    for call in panels.values():
        checked = Report()
        panel(call, checked, grid.width_mm, grid.height_mm)
        report.absorb(checked)
    return plan._replace(
        cut=read_cut(given, grid, expressions.names, report),
        box_panels={name: lru_cache(partial(again, call)) for name, call in panels.items()},
    )


def _plan(
    block: tree.CardBlock,
    given: Mapping[str, tree.Setting],
    grid: Grid,
    calls: Mapping[str, tree.Call],
    expressions: Expressions,
    graph: CallGraph,
    report: Report,
) -> DeckPlan:
    symbols = expressions.symbols
    sheet = _named(given["sheet"], tree.SheetBlock, symbols, report) if "sheet" in given else ""
    fields = symbols.columns.get(sheet, {})
    columns = {
        name: Binding("column", operations.cell(name, kind))
        for name, (field, kind) in fields.items()
        if not field.virtual
    }
    builtins = builtin_scope(accepts_any=not sheet, grid=grid)
    variables: dict[str, Binding] = {}
    lets = GlobalLets(expressions, Scope(builtins, columns), variables)
    site = Site(Scope(Scope(Scope(builtins, lets.bindings), columns), variables), report)
    loops = _loops(block, site, symbols)
    aliases = lets.aliases()

    count = key = where = None
    if setting := given.get("where"):
        where = expressions.typed(setting.value, BOOL, site, "`where`")
    if setting := given.get("count"):
        code = expressions.typed(setting.value, NUMBER, site._replace(axis=None), "`count`")
        count = Formula(code, setting.value.span)
    if setting := given.get("key"):
        key = Formula(expressions.text(setting.value, site, "`key`"), setting.value.span)
    virtual = {
        name: expressions.coerced(field.value, kind, site, f"`{name}`")
        for name, (field, kind) in fields.items()
        if field.virtual and field.value
    }
    context = ShapeContext(expressions, grid, aliases, loops, site)
    templates = Templates(context, site)
    faces = {
        side: templates.face(call, expand=graph.can_expand(call.name))
        for side, call in calls.items()
    }
    lets.report_used(aliases, report)
    front = faces.get("Front", flow.nothing)
    back = faces.get("Back") or _plain_back(block, grid)
    plan = DeckPlan(block.name, sheet, grid, loops, count, key, where, virtual, front, back)
    return plan._replace(calls=calls, context=context)


def _properties(
    block: tree.CardBlock, symbols: Declarations, report: Report
) -> dict[str, tree.Setting]:
    settings = [setting for setting in block.settings if setting.name.text != "loop"]
    required = [name for name, declared in CARD_PROPERTIES.items() if declared.required]
    if any(setting.name.text in SIDES for setting in settings):
        required.remove("size")
    given = match_settings(
        block.name, settings, CARD_PROPERTIES, required, "property", symbols, report
    )
    for name, setting in given.items():
        if CARD_PROPERTIES[name].extension:
            report.extension(f"the Card property `{name}`", setting.name.span)
    return given


def _worked_out(
    given: dict[str, tree.Setting], expressions: Expressions, report: Report
) -> dict[str, tree.Setting]:
    """The properties, with each expression for the size or the units replaced by its value."""
    computed = [n for n in GRID_PROPERTIES if n in given and not is_written_out(given[n].value)]
    if not computed:
        return given
    lets = GlobalLets(expressions, Scope(None, accepts_any=True), {})
    site, given = Site(Scope(None, lets.bindings, accepts_any=True), report), dict(given)
    for name in computed:
        setting, span = given[name], given[name].value.span
        report.extension(f"an expression for `{name}`", span)
        if name == "size":
            code = word_code(setting, {word: word for word in SIZES}, site, expressions)
        else:
            kind = BOOL if name == "landscape" else NUMBER
            code = expressions.typed(setting.value, kind, site, f"`{name}`")
        lets.report_used((), report)
        value: tree.Expr = tree.Broken(span)
        if code.is_constant and code.type is NUMBER:
            value = tree.Number(span, round(code.value, 10))
        elif code.is_constant:
            value = tree.Name(span, value_text(code.value))
        elif not report.failed:
            message = f"`{name}` must be the same for every card"
            report.add("E008", span, message, "use plain numbers, and lets that read no column")
        given[name] = setting._replace(value=value)
    return given


def _named(
    setting: tree.Setting,
    kind: type[tree.SheetBlock | tree.EnumBlock],
    symbols: Declarations,
    report: Report,
) -> str:
    """The name that a property gives, or nothing if it names no such block."""
    value = setting.value
    if isinstance(value, tree.Name):
        return value.text if symbols.find(value, kind, report) else ""
    if not isinstance(value, tree.Broken):
        message = f"`{setting.name.text}` takes a bare name"
        report.add("E008", value.span, message, "write it with no quotes or brackets")
    return ""


def _loops(block: tree.CardBlock, site: Site, symbols: Declarations) -> dict[str, Type]:
    loops: dict[str, Type] = {}
    first: dict[str, tree.Name] = {}
    for setting in block.settings:
        if setting.name.text != "loop" or isinstance(setting.value, tree.Broken):
            continue
        variable = setting.variable
        if variable is None:
            message, fix = "this `loop` names no variable", "write `loop: ENUM as NAME`"
            site.report.add("E008", setting.name.span, message, fix)
            site.scope.accepts_any = True
        elif first.setdefault(variable.text, variable) is not variable:
            report_duplicate(variable, first[variable.text], site.report)
        else:
            enum = symbols.enums.get(_named(setting, tree.EnumBlock, symbols, site.report), ANY)
            loops[variable.text] = enum
            binding = Binding("loop variable", operations.loop_variable(variable.text, enum))
            site.scope.declare(variable, binding, site.report)
    return loops


def _faces(block: tree.CardBlock, symbols: Declarations, report: Report) -> dict[str, tree.Call]:
    faces: dict[str, tuple[tree.Name, tree.Call]] = {}
    for side, call in block.faces:
        first = faces.setdefault(side.text, (side, call))[0]
        if first is not side:
            report_duplicate(side, first, report)
    misspelt = any(setting.name.text == "front" for setting in block.settings)
    if "Front" not in faces and not (misspelt or symbols.is_unparsed("Front")):
        message = f"`{block.name.text}` needs a `Front`"
        report.add("E008", block.name.span, message, "add an indented line `Front: TEMPLATE`")
    return {side: call for side, (_, call) in faces.items()}


def _plain_back(block: tree.CardBlock, grid: Grid) -> Paint:
    origin = Origin(block.name.span)
    back = Rectangle(
        x=0.0, y=0.0, width=grid.x_units, height=grid.y_units, color=WHITE, origin=origin
    )
    return lambda _, painted: painted.append(back)
