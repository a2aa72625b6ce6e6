"""Checks templates for one Card, and turns them into code.

A call is inlined, with its arguments bound like lets. So a shape knows which columns
feed it and whether it is in a Row, and constant arguments cost nothing for each card.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from cardloom.deck.problems import counted
from cardloom.deck.shapes import SHAPES, Column, Icon, Miniature, Row, Text
from cardloom.goblin.check.declarations import by_name, report_duplicate
from cardloom.goblin.check.miniatures import shown_card
from cardloom.goblin.check.properties import is_word, match_settings
from cardloom.goblin.check.scopes import Binding, Scope, Site
from cardloom.goblin.check.shapes import ShapeContext, compile_shape
from cardloom.goblin.eval import flow
from cardloom.goblin.eval.code import Code, memoised, opaque
from cardloom.goblin.eval.functions import PIECES
from cardloom.goblin.eval.runtime import Paint
from cardloom.goblin.eval.shown import shown
from cardloom.goblin.eval.values import ANY, BOOL, NUMBER, TEXT
from cardloom.goblin.limits import MAX_CONTAINER_DEPTH
from cardloom.goblin.syntax import tree


class Nesting(NamedTuple):
    """What encloses a node."""

    in_call: bool = False
    in_flow: bool = False
    containers: int = 0


class Templates:
    def __init__(self, context: ShapeContext, site: Site) -> None:
        self._context = context
        self._expressions = context.expressions
        self._symbols = context.expressions.symbols
        self._card_site = site
        self._report = site.report
        self._inlined: dict[Hashable, Paint] = {}
        self._pending: list[tuple[str, bool]] | None = None
        self._checked: set[tuple[str, bool]] = set()
        self.reached: set[str] = set()

    def face(self, call: tree.Call, *, expand: bool) -> Paint:
        """Code for a face. One that cannot be expanded is only checked."""
        self._pending = None if expand else []
        paint = self._call(call, self._card_site, Nesting())
        self._check_pending()
        return paint

    def check(self, name: str, *, in_flow: bool) -> None:
        """Check a template and those that it calls, each once, for any arguments."""
        self._pending = [(name, in_flow)]
        self._check_pending()

    def _check_pending(self) -> None:
        while self._pending:
            name, in_flow = wanted = self._pending.pop()
            if wanted not in self._checked:
                self._checked.add(wanted)
                self._template(name, {}, Nesting(in_flow=in_flow))

    def _call(self, call: tree.Call, site: Site, nesting: Nesting) -> Paint:
        name, symbols, report = call.name.text, self._symbols, self._report
        if not symbols.find(call.name, tree.TemplateBlock, report, also=SHAPES):
            return flow.nothing
        parameters = symbols.parameters[name]
        if extra := call.values[len(parameters) :]:
            message = f"`{name}` has {counted(len(parameters), 'parameter')}, and is given more"
            report.add("E008", extra[0].span, message, "remove this value")
        in_order = [
            tree.Setting(tree.Name(value.span, each), value)
            for each, value in zip(parameters, call.values, strict=False)
        ]
        required = [each for each, (field, _) in parameters.items() if field.value is None]
        settings = (*in_order, *call.arguments)
        given = match_settings(
            call.name, settings, parameters, required, "parameter", symbols, report
        )
        arguments = {
            each: self._expressions.typed(setting.value, parameters[each][1], site, f"`{each}`")
            for each, setting in given.items()
        }
        if self._pending is not None:
            self._pending.append((name, nesting.in_flow))
            return flow.nothing
        if not all(code.is_constant for code in arguments.values()):
            return self._template(name, arguments, nesting)
        key = (
            name,
            nesting,
            *[(each, code.value, shown(code.value)) for each, code in arguments.items()],
        )
        if key not in self._inlined:
            self._inlined[key] = self._template(name, arguments, nesting)
        return self._inlined[key]

    def _template(self, name: str, arguments: Mapping[str, Code], nesting: Nesting) -> Paint:
        self.reached.add(name)
        body, parameters = self._symbols.templates[name].body, self._symbols.parameters[name]
        scope = Scope(self._card_site.scope)
        for each, (field, kind) in parameters.items():
            default = opaque(kind)
            if field.value is not None:
                site = Site(scope, self._report)
                default = self._expressions.typed(field.value, kind, site, f"`{each}`")
            code = memoised(arguments.get(each, default))
            scope.declare(field.name, Binding("parameter", code), self._report)
        nodes = []
        for node in body:
            if isinstance(node, tree.Let) and node.name.text in parameters:
                pair = (node.name, parameters[node.name.text][0].name)
                report_duplicate(max(pair), min(pair), self._report)
            else:
                nodes.append(node)
        return self._block(tuple(nodes), scope, nesting)

    def _block(self, body: tuple[tree.Node, ...], outer: Scope, nesting: Nesting) -> Paint:
        return self._nodes(body, self._enter(body, outer), nesting)

    def _enter(self, body: tuple[tree.Node, ...], outer: Scope) -> Site:
        """Declare and check a block's lets, which are visible throughout it."""
        lets = by_name([node for node in body if isinstance(node, tree.Let)], self._report)
        site = Site(Scope(outer) if lets else outer, self._report)
        for let in lets.values():
            site.scope.declare(let.name, Binding.of_let("let", let, site), self._report)
        for name in lets:
            self._expressions.value_of(site.scope.names[name])
        return site

    def _nodes(self, body: tuple[tree.Node, ...], site: Site, nesting: Nesting) -> Paint:
        steps = []
        for node in body:
            span = tree.span_of(node)
            self._expressions.step(span)
            paint = self._node(node, site, nesting)
            if nesting.in_call or isinstance(node, tree.Call):
                steps.append(flow.counted(paint, span))
            elif paint is not flow.nothing:
                steps.append(paint)
        return flow.sequence(steps)

    def _node(self, node: tree.Node, site: Site, nesting: Nesting) -> Paint:
        match node:
            case tree.Let():
                return flow.nothing
            case tree.Call():
                return self._call(node, site, nesting._replace(in_call=True))
            case tree.Draw():
                styled = self._expressions.styles.applied(node)
                if isinstance(styled, tree.If):
                    return self._node(styled, site, nesting)
                return self._draw(styled, site, nesting)
            case tree.Repeat():
                return self._repeat(node, site, nesting)
            case tree.If():
                condition = self._expressions.typed(node.condition, BOOL, site, "`If`")
                then = self._block(node.body, site.scope, nesting)
                otherwise = self._block(node.otherwise, site.scope, nesting)
                return flow.branch(condition, then, otherwise, node.condition.span)

    def _draw(self, node: tree.Draw, site: Site, nesting: Nesting) -> Paint:
        kind = SHAPES[node.name.text]
        children = None
        # Outside any container, `in_flow` is only assumed, for an included template.
        if nesting.in_flow and nesting.containers and kind in (Text, Icon):
            self._refuse_centring(node)
        if kind is Miniature:
            children = shown_card(node, site, self._context)
        elif kind.has_body:
            if nesting.containers == MAX_CONTAINER_DEPTH:
                message = f"groups, rows and columns nest more than {MAX_CONTAINER_DEPTH} deep"
                self._report.add("E010", node.name.span, message, "nest fewer of them")
            site = self._enter(node.body, site.scope)
            inside = Nesting(nesting.in_call, kind in (Row, Column), nesting.containers + 1)
            children = self._nodes(node.body, site, inside)
        return compile_shape(node, site, self._context, children, in_flow=nesting.in_flow)

    def _refuse_centring(self, node: tree.Draw) -> None:
        """In a Row or a Column `x` is an offset, so `middle` would push it half a card away."""
        for setting in node.settings:
            if setting.name.text == "x" and is_word(setting.value, "middle"):
                message = "`x: middle` has no meaning in a Row or a Column"
                fix = (
                    "remove it; `align: middle` lines up a Column's children, and "
                    "`x: half` with `pivot: top_center` centres the whole Row or Column"
                )
                self._report.add("E007", setting.value.span, message, fix)

    def _repeat(self, node: tree.Repeat, site: Site, nesting: Nesting) -> Paint:
        if isinstance(node.over, tree.Apply) and node.over.function.text == "split":
            over, kind = self._expressions.compile(node.over, PIECES, site), TEXT
        else:
            over, kind = self._expressions.typed(node.over, NUMBER, site, "`Repeat`"), NUMBER
            if isinstance(node.over, tree.Apply) and self._report.failed:
                kind = ANY  # It may be a misspelt `split`.
        variable = object()
        code = Code(kind, lambda frame: frame.memo[variable], over.inputs if kind is TEXT else ())
        scope = Scope(site.scope)
        scope.declare(node.variable, Binding("Repeat variable", code), self._report)
        return flow.repeat(over, variable, self._block(node.body, scope, nesting), node.over.span)
