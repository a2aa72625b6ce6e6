"""Each record's parents, and the C3 linearization of its ancestors."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from cardloom.deck.problems import Problem, ProblemError, did_you_mean
from cardloom.dvorak.limits import MAX_PROBLEMS, STEP_COST, WorkBudget
from cardloom.dvorak.records import DddRecord

ROOT = "deck"


def find_parents(
    records: Mapping[str, DddRecord], problems: list[Problem]
) -> dict[str, tuple[str, ...]]:
    parents: dict[str, tuple[str, ...]] = {}
    for tag, record in records.items():
        setting = record.settings.get("parent")
        words = [word.strip() for word in setting.literal.split(",")] if setting else []
        named = {word.lower(): word for word in words if word}
        parents[tag] = tuple(each for each in named if each in records) or (ROOT,)
        if setting and tag == ROOT:
            message = "`deck` is the root, so it has no `parent`"
            problems.append(Problem("V003", message, "remove this attribute", setting.span))
            continue
        for word in (named[each] for each in named if each not in records):
            if setting and len(problems) < MAX_PROBLEMS:
                message = f"the parent `{word}` is not a record"
                problems.append(
                    Problem("V003", message, _unknown_parent_fix(word, records), setting.span)
                )
    return parents | {ROOT: ()}


def _unknown_parent_fix(word: str, records: Mapping[str, DddRecord]) -> str:
    if " " in word:
        return "put a comma between parents, and `;` after the last"
    add = f"add `{word} {{ name: {word.title()} }}`"
    return did_you_mean(word, records, add) if len(records) < 2_000 else add


def topological_order(
    records: Mapping[str, DddRecord], parents: Mapping[str, tuple[str, ...]]
) -> list[str]:
    try:
        return list(TopologicalSorter(parents).static_order())
    except CycleError as error:
        cycle = error.args[1][:0:-1]
        spans = [records[tag].settings["parent"].span for tag in cycle]
        first = spans.index(min(spans))
        tags = " -> ".join([*cycle[first:], *cycle[: first + 1]])
        fix = "give one of them another parent"
        problem = Problem("V005", f"parents form a cycle: {tags}", fix, spans[first])
        raise ProblemError(problem) from None


class C3Linearizer:
    """Each record's ancestors in C3 order. Ask for parents before their children."""

    def __init__(self, parents: Mapping[str, tuple[str, ...]], budget: WorkBudget) -> None:
        self._parents = parents
        self._budget = budget
        self._merged: dict[str, list[str]] = {ROOT: []}

    def ancestors(self, record: DddRecord) -> list[str]:
        parents, span = self._parents[record.tag], record.settings["parent"].span
        sequences = [list(parents)]
        for parent in reversed(parents):
            sequences.insert(0, self._linearization(parent))
            self._budget.spend(STEP_COST * len(sequences[0]) * len(parents), span)
        merged = _c3_merge(sequences)
        if merged is None:
            message = f"the parents of `{record.tag}` cannot be ordered: {', '.join(parents)}"
            fix = "list each parent before its own ancestors, in the same order everywhere"
            raise ProblemError(Problem("V005", message, fix, span))
        self._merged[record.tag] = merged
        return merged

    def _linearization(self, tag: str) -> list[str]:
        sequence = [tag]
        while sequence[-1] not in self._merged:
            sequence.append(self._parents[sequence[-1]][0])
        return sequence + self._merged[sequence[-1]]


def _c3_merge(sequences: Sequence[Sequence[str]]) -> list[str] | None:
    stacks = [list(reversed(sequence)) for sequence in sequences]
    in_tails = Counter(tag for stack in stacks for tag in stack[:-1])
    merged = []
    while stacks := [stack for stack in stacks if stack]:
        head = next((stack[-1] for stack in stacks if not in_tails[stack[-1]]), None)
        if head is None:
            return None
        merged.append(head)
        for stack in stacks:
            if stack[-1] == head:
                stack.pop()
                in_tails.subtract(stack[-1:])
    return merged
