"""Which templates call which: cycles, and the limits on depth and visits."""

from __future__ import annotations

from collections.abc import Mapping

from cardloom.goblin.limits import MAX_CALL_DEPTH, MAX_VISITS
from cardloom.goblin.report import Report
from cardloom.goblin.syntax import tree


class CallGraph:
    def __init__(self, templates: Mapping[str, tree.TemplateBlock], report: Report) -> None:
        self._report = report
        self._node_counts: dict[str, int] = {}
        self._calls: dict[str, list[tree.Name]] = {}
        for name, template in templates.items():
            nodes = list(tree.walk(template.body))
            called = [node.name for node in nodes if isinstance(node, tree.Call)]
            self._node_counts[name] = len(nodes)
            self._calls[name] = [callee for callee in called if callee.text in templates]
        self._depth: dict[str, int] = {}
        self._visits: dict[str, int] = {}
        self._cyclic: set[str] = set()
        for name in templates:
            self._depth_first_search(name)

    def callers_first(self) -> list[str]:
        return list(reversed(self._depth))

    def can_expand(self, face: tree.Name) -> bool:
        """Whether a face keeps within the limits; if it does not, report why."""
        name = face.text
        if name not in self._depth or self._cyclic:
            return False
        if self._depth[name] > MAX_CALL_DEPTH:
            call = face
            for left in range(MAX_CALL_DEPTH, -1, -1):
                call = next(c for c in self._calls[call.text] if self._depth[c.text] >= left)
            message = f"templates call each other more than {MAX_CALL_DEPTH} deep"
            self._report.add("E010", call.span, message, "merge some of them")
            return False
        if self._visits[name] - self._node_counts[name] + len(self._calls[name]) > MAX_VISITS:
            message = f"`{name}` reaches more than {MAX_VISITS:,} calls and shapes"
            self._report.add("E010", face.span, message, "call fewer templates")
            return False
        return True

    def _depth_first_search(self, root: str) -> None:
        stack = {} if root in self._depth else {root: iter(self._calls[root])}
        while stack:
            name = next(reversed(stack))
            callee = next(stack[name], None)
            if callee is None:
                stack.popitem()
                done = [call.text for call in self._calls[name] if call.text in self._depth]
                self._depth[name] = max((self._depth[each] + 1 for each in done), default=0)
                below = min(sum(self._visits[each] for each in done), MAX_VISITS + 1)
                self._visits[name] = self._node_counts[name] + below
            elif callee.text in stack:
                self._report_cycle(name, callee)
            elif callee.text not in self._depth:
                stack[callee.text] = iter(self._calls[callee.text])

    def _report_cycle(self, caller: str, callee: tree.Name) -> None:
        if callee.text not in self._cyclic:
            self._cyclic.add(callee.text)
            through = f", through `{caller}`" if caller != callee.text else ""
            message = f"`{callee.text}` calls itself{through}"
            self._report.add("E009", callee.span, message, "to draw it many times, use `Repeat`")
