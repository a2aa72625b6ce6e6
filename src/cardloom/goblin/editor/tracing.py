"""Follows one card through its templates, to learn which lines draw each of its shapes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from cardloom.deck.problems import Span
from cardloom.deck.shapes import SHAPES, Column, Row
from cardloom.goblin.check.card_blocks import DeckPlan
from cardloom.goblin.check.scopes import Binding, Scope, Site
from cardloom.goblin.eval.code import constant, memoised
from cardloom.goblin.eval.functions import PIECES
from cardloom.goblin.eval.runtime import Frame
from cardloom.goblin.eval.values import BOOL, NUMBER, TEXT, Type
from cardloom.goblin.limits import deep_stack
from cardloom.goblin.report import Report
from cardloom.goblin.syntax import tree


@dataclass(eq=False)
class Traced:
    """A node of a template, as one card meets it. A node that is repeated or called has several."""

    id: str
    """Its path from the face. It lasts through edits of values, and from card to card."""
    node: tree.Draw | tree.Call | tree.Repeat | tree.If
    site: Site
    parent: Traced | None
    in_flow: bool
    """Whether a Row or a Column places it."""
    is_repetition: bool
    """Whether it is in a later pass of a Repeat than the first."""
    settings: dict[str, tree.Setting] = field(default_factory=dict)
    """A shape's properties, with those of its styles."""
    children: list[Traced] = field(default_factory=list)

    @property
    def span(self) -> Span:
        return tree.span_of(self.node)

    def ancestors(self) -> Iterator[Traced]:
        parent = self.parent
        while parent:
            yield parent
            parent = parent.parent


def drawn(nodes: Iterable[Traced]) -> Iterator[Traced]:
    """The outermost shapes among these, in the order of the face."""
    for each in nodes:
        if isinstance(each.node, tree.Draw):
            yield each
        else:
            yield from drawn(each.children)


class FaceTrace:
    """For a card that evaluates without error. It takes the steps that `Templates` compiles."""

    def __init__(self, plan: DeckPlan, side: str, frame: Frame) -> None:
        assert plan.context
        self.plan, self._frame = plan, frame
        self._expressions = plan.context.expressions
        self.symbols = self._expressions.symbols
        self.card_site = plan.context.site._replace(report=Report())
        self.call = plan.calls.get(side.title())
        self.nodes: dict[str, Traced] = {}
        self.roots: list[Traced] = []
        if self.call:
            with deep_stack:
                self._block(*self._called(self.call, self.card_site), None, "")

    def value(self, expr: tree.Expr, kind: Type, site: Site) -> Any:
        self._expressions.restart_steps()
        with deep_stack:
            return self._expressions.compile(expr, kind, site).run(self._frame)

    def _called(self, call: tree.Call, site: Site) -> tuple[tuple[tree.Node, ...], Scope]:
        """An argument is bound as a let would be, so that it too can be followed to its line."""
        self._expressions.restart_steps()
        parameters = self.symbols.parameters[call.name.text]
        given = dict(zip(parameters, call.values, strict=False))
        given |= {each.name.text: each.value for each in call.arguments}
        scope = Scope(self.card_site.scope)
        for name, (declared, kind) in parameters.items():
            value = given.get(name, declared.value)
            assert value is not None
            where = (
                site if name in given else Site(Scope(scope.parent, dict(scope.names)), site.report)
            )
            role = "argument" if name in given else "default"
            binding = scope.names[name] = Binding.of_let(
                role, tree.Let(declared.name, value), where
            )
            binding.code = memoised(self._expressions.typed(value, kind, where, name))
        return self.symbols.templates[call.name.text].body, scope

    def _block(
        self,
        body: tuple[tree.Node, ...],
        outer: Scope,
        parent: Traced | None,
        prefix: str,
        *,
        again: bool = False,
    ) -> Site:
        site = Site(Scope(outer), self.card_site.report)
        for node in body:
            if isinstance(node, tree.Let):
                site.scope.names[node.name.text] = Binding.of_let("let", node, site)
        in_flow = bool(parent and parent.in_flow)
        if parent and isinstance(parent.node, tree.Draw):
            in_flow = SHAPES[parent.node.name.text] in (Row, Column)
        again = again or bool(parent and parent.is_repetition)
        for index, each in enumerate(node for node in body if not isinstance(node, tree.Let)):
            traced = Traced(f"{prefix}{index}", each, site, parent, in_flow, again)
            self.nodes[traced.id] = traced
            (parent.children if parent else self.roots).append(traced)
            self._enter(traced)
        return site

    def _enter(self, traced: Traced) -> None:
        node, site, prefix = traced.node, traced.site, f"{traced.id}/"
        match node:
            case tree.Call():
                self._block(*self._called(node, site), traced, prefix)
            case tree.If() if self.value(node.condition, BOOL, site):
                self._block(node.body, site.scope, traced, prefix)
            case tree.If():
                self._block(node.otherwise, site.scope, traced, f"{prefix}else ")
            case tree.Repeat():
                splits = isinstance(node.over, tree.Apply) and node.over.function.text == "split"
                over = self.value(node.over, PIECES if splits else NUMBER, site)
                for index, item in enumerate(over if splits else map(float, range(int(over)))):
                    variable = Binding(
                        "Repeat variable", constant(TEXT if splits else NUMBER, item)
                    )
                    scope = Scope(site.scope, {node.variable.text: variable})
                    self._block(node.body, scope, traced, f"{prefix}{index}:", again=index > 0)
            case tree.Draw():
                styled = self._expressions.styles.applied(node)
                while isinstance(styled, tree.If):
                    holds = self.value(styled.condition, BOOL, site)
                    (chosen,) = styled.body if holds else styled.otherwise
                    assert isinstance(chosen, tree.Draw)
                    styled = self._expressions.styles.applied(chosen)
                traced.settings = {each.name.text: each for each in styled.settings}
                traced.site = self._block(node.body, site.scope, traced, prefix)
