"""The value of any attribute of any record: inheritance, `^`, `!important` and references."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from cardloom.deck.problems import Problem, ProblemError
from cardloom.dvorak.limits import MAX_REFERENCE_DEPTH, STEP_COST, WorkBudget, limit_error
from cardloom.dvorak.linearization import ROOT, C3Linearizer, topological_order
from cardloom.dvorak.records import Assignment, Caret, DddRecord, Part, Reference

_NOT_INHERITED = ("parent", "role")


class Inheritance:
    def __init__(
        self,
        records: Mapping[str, DddRecord],
        parents: Mapping[str, tuple[str, ...]],
        budget: WorkBudget,
    ) -> None:
        self.own: dict[str, dict[str, Assignment]] = {}
        """What each record sets, with `^` expanded."""
        self.settings: dict[str, dict[str, Assignment]] = {}
        """What holds for each record, set or inherited."""
        self.actions: set[str] = set()
        self._parents = parents
        self._budget = budget
        self._linearizer = C3Linearizer(parents, budget)
        self._values: dict[tuple[str, str], str] = {}
        for tag in topological_order(records, parents):
            self._add(records[tag])

    def _add(self, record: DddRecord) -> None:
        tag, parents = record.tag, self._parents[record.tag]
        layers = [self.settings[parent] for parent in parents]
        if len(parents) > 1:
            layers = [self.own[each] for each in reversed(self._linearizer.ancestors(record))]
        self._budget.spend(STEP_COST * sum(map(len, layers)), record.span)
        settings: dict[str, Assignment] = {}
        for layer in layers:
            _override(settings, layer)
        for name in _NOT_INHERITED:
            settings.pop(name, None)
        self.own[tag] = {
            name: self._expand_carets(setting, settings.get(name))
            for name, setting in record.settings.items()
        }
        _override(settings, self.own[tag])
        self.settings[tag] = settings
        if tag == "action" or not self.actions.isdisjoint(parents):
            self.actions.add(tag)

    def _expand_carets(self, setting: Assignment, inherited: Assignment | None) -> Assignment:
        carets = sum(isinstance(part, Caret) for part in setting.parts)
        if not carets:
            return setting
        above = inherited.parts if inherited else ()
        size = sum(len(part) if isinstance(part, str) else STEP_COST for part in above)
        self._budget.spend_on_value(carets * size, setting.span)
        self._budget.spend(STEP_COST * carets * len(above), setting.span)
        parts: list[Part] = []
        for part in setting.parts:
            parts += above if isinstance(part, Caret) else [part]
        if all(isinstance(part, str) for part in parts):
            parts = ["".join(map(str, parts))] if parts else []
        return replace(setting, parts=tuple(parts))

    def value(self, tag: str, name: str, pending: tuple[tuple[str, str], ...] = ()) -> str:
        """The text with references expanded. Only `name` has a default here: the tag."""
        setting, key = self.settings[tag].get(name), (tag, name)
        if setting is None:
            return tag if name == "name" else ""
        if key not in self._values:
            if key in pending:
                loop = " -> ".join(each for _, each in (*pending[pending.index(key) :], key))
                fix = "for the parent's value, write `^`"
                raise ProblemError(
                    Problem("V005", f"references form a loop: {loop}", fix, setting.span)
                )
            if len(pending) > MAX_REFERENCE_DEPTH:
                message = f"references lead through over {MAX_REFERENCE_DEPTH} values"
                raise limit_error(message, "refer to the last one directly", setting.span)
            texts = [
                self._resolve(tag, part, (*pending, key)) if isinstance(part, Reference) else part
                for part in setting.parts
            ]
            self._budget.spend(STEP_COST * len(texts), setting.span)
            self._budget.spend_on_value(sum(len(str(text)) for text in texts), setting.span)
            self._values[key] = "".join(map(str, texts))
        return self._values[key]

    def _resolve(self, tag: str, reference: Reference, pending: tuple[tuple[str, str], ...]) -> str:
        self._budget.spend(len(reference.steps), self.settings[tag][pending[-1][1]].span)
        for step in reference.steps:
            if step == "parent" and tag == ROOT:
                return ""
            tag = self._parents[tag][0] if step == "parent" else ROOT
        return self.value(tag, reference.attribute, pending)


def _override(settings: dict[str, Assignment], nearer: Mapping[str, Assignment]) -> None:
    for name, setting in nearer.items():
        if setting.important or name not in settings or not settings[name].important:
            settings[name] = setting
