"""What a card is called, and the key that it keeps through edits."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from cardloom.deck.problems import Problem
from cardloom.deck.rows import Schema
from cardloom.goblin.check.cells import UsedRow
from cardloom.goblin.eval.runtime import CellError, EvaluationError, Finding
from cardloom.goblin.generate.copies import CopyGroup
from cardloom.goblin.inputs import Names
from cardloom.goblin.messages import quoted
from cardloom.goblin.syntax.markup import plain_text


class RowTitles:
    """What a sheet's rows are called. Its decks share this."""

    def __init__(self, schema: Schema, entries: Sequence[UsedRow], names: Names) -> None:
        self._texts = [column.name for column in schema.columns if column.type == "text"]
        titles = {_text(entry, name) for name in self._texts[:1] for entry in entries}
        self._are_distinct = len(titles - {""}) == len(entries)
        self._plain_names = _plain_names({self._first_text(entry) for entry in entries}, names)
        self.is_only_loops = not schema.columns and len(entries) == 1

    def name(self, entry: UsedRow) -> str:
        return self._plain_names[self._first_text(entry)]

    def key(self, entry: UsedRow) -> str:
        return _text(entry, self._texts[0]) if self._are_distinct else f"row {entry.place.row}"

    def _first_text(self, entry: UsedRow) -> str:
        return next(filter(None, (_text(entry, column) for column in self._texts)), "")


class Identities:
    """Names the groups of one deck. No two are given the same key."""

    def __init__(self, titles: RowTitles, problems: list[Problem]) -> None:
        self._titles, self._problems = titles, problems
        self._owners: dict[str, CopyGroup] = {}
        self._repeats: dict[str, int] = {}

    def name(self, group: CopyGroup) -> str:
        name = self._titles.name(group.entry)
        return name or " ".join(group.loop.values()) or str(group.deck_card)

    def key(self, group: CopyGroup) -> str:
        key = wanted = self._declared_key(group) or self._default_key(group)
        owner = self._owners.get(wanted)
        if owner and group.plan.key_formula:
            code, span = group.plan.key_formula
            message = f"the key {quoted(key)} is also that of row {owner.entry.place.source_row}"
            finding = Finding("D012", message, "give each card its own", span, code.inputs)
            self._problems.append(group.place(finding))
        while key in self._owners:
            self._repeats[wanted] = self._repeats.get(wanted, 1) + 1
            key = f"{wanted}#{self._repeats[wanted]}"
        self._owners[key] = group
        return key

    def _declared_key(self, group: CopyGroup) -> str:
        """The `key:` value, with the loop cases that it does not itself read."""
        if not group.plan.key_formula:
            return ""
        code = group.plan.key_formula.code
        try:
            key: str = group.value(code).strip()
        except (EvaluationError, CellError) as error:
            self._problems.append(group.explain(error))
            return ""
        cases = [case for name, case in group.loop.items() if name not in code.inputs]
        return "/".join((key, *cases)) if key else ""

    def _default_key(self, group: CopyGroup) -> str:
        if group.loop and self._titles.is_only_loops:
            return "/".join(group.loop.values())
        return "/".join((self._titles.key(group.entry), *group.loop.values()))


def _plain_names(titles: set[str], names: Names) -> dict[str, str]:
    """Each title without markers. Icons are spelt out only where nothing else tells cards apart."""
    plain = {t: plain_text(t, names, spell_icons=False) if "{" in t else t for t in titles}
    uses = Counter(plain.values())
    for title, name in plain.items():
        if "{" in title and (uses[name] > 1 or not name):
            plain[title] = plain_text(title, names, spell_icons=True)
    return plain


def _text(entry: UsedRow, column: str) -> str:
    return " ".join(str(entry.cells[column]).split())
