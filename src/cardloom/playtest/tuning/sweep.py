"""One number of a game at each of several values, all on the same deals."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Final, NamedTuple

from cardloom.catalog import Entry
from cardloom.deck.problems import did_you_mean
from cardloom.playtest.estimates import MIN_GAMES, Json, proportion, rounded
from cardloom.playtest.learners import adapted, self_play_arenas, study_size, training_for
from cardloom.playtest.match import Matchup
from cardloom.playtest.messages import listed
from cardloom.playtest.running import Bench, Runner
from cardloom.playtest.study import Study
from cardloom.playtest.tuning.numbers import CardNumber, edited_entry, numbers_of, rematched
from cardloom.table.model.options import options_of

MAX_VALUES: Final = 25
_RANGE: Final = re.compile(r"(-?\d{1,9}) *\.\. *(-?\d{1,9})(?: *: *([1-9]\d{0,8}))?", re.A)
_USAGE: Final = 'write it like "Smithy.cost=3..6", "Smithy.rules=2,3,4" or "life=10..30:5"'


class SweptValue(NamedTuple):
    label: str
    match: Matchup
    text: str = ""
    """The sentence as it then reads."""


class Sweep:
    """Raises ValueError if `asked` names no number, or a value that cannot be played."""

    def __init__(
        self, entry: Entry, match: Matchup, bots: Sequence[str], games: int, asked: str
    ) -> None:
        subject, _, given = (part.strip() for part in asked.rpartition("="))
        if not subject or not given:
            raise ValueError(f"`{asked}` is not a sweep; {_USAGE}")
        self._match, self._bots, self._games, self._subject = match, bots, games, subject
        self._number = None if subject in options_of(entry.rules) else _find_number(entry, subject)
        self._values = [self._version(entry, each) for each in _values(given)]
        games_made = [each.match.recipe() for each in self._values]  # For a bad value's error.
        self._title = games_made[0].title
        self._studies: list[Study] = []

    def _version(self, entry: Entry, value: str) -> SweptValue:
        match, number = self._match, self._number
        if number is None:
            return SweptValue(
                value, replace(match, options={**match.options, self._subject: value})
            )
        if not re.fullmatch(r"-?\d{1,9}", value, re.A):
            raise ValueError(f"`{value}` is not a whole number; {_USAGE}")
        edit = number.edit(int(value))
        edited = rematched(match, edited_entry(entry, [edit]))
        return SweptValue(value, edited, edit.after if number.spans else "")

    @property
    def played(self) -> int:
        return sum(each.games for study in self._studies for each in study.evidence)

    def run(
        self, runner: Runner, progress: Callable[[str, int, int], None], jobs: int | None = None
    ) -> None:
        """However this ends, `findings` covers the values that were finished."""
        bench, training = Bench(runner, progress, jobs), training_for(self._match.seed, self._games)
        trained = self_play_arenas(self._match, self._bots, training, bench)
        for value in self._values:
            here = bench.labelled(f"{self._subject} = {value.label}")
            arenas = [adapted(arena, value.match, here) for arena in trained]
            focus = [self._number.key] if self._number else []
            self._studies.append(Study(arenas, study_size(self._games), focus))
            self._studies[-1].run(here)

    def findings(self) -> Json:
        number = self._number
        rows = [
            self._row(value, study)
            for value, study in zip(self._values, self._studies, strict=False)
            if study.is_complete
        ]
        found = {
            "format": "cardloom-sweep",
            "version": 1,
            "game": self._title,
            "seed": self._match.seed,
            "bots": list(self._bots),
            "games": self.played,
            "complete": len(rows) == len(self._values),
            "subject": self._subject,
            "card": number and {"key": number.key, "name": number.name, "now": number.value},
            "values": rows,
        }
        return {**found, "advice": _advice(found)}

    def _row(self, value: SweptValue, study: Study) -> Json:
        verdicts, names = study.verdicts()[0], study.cards
        verdict = verdicts.get(self._number.key) if self._number else None
        games = sum(each.free_games for each in study.evidence)
        wins = zip(*(each.wins_by_seat for each in study.evidence), strict=True)
        return {
            "value": value.label,
            "text": value.text,
            "card": verdict and {**verdict.as_json(), "band": list(map(rounded, verdict.band))},
            "seats": [proportion(sum(each), games).as_json() for each in wins],
            "moves": rounded(fmean(each.length.value for each in study.evidence)),
            "errors": sum(each.failed for each in study.evidence),
            "flagged": {
                names[k].name: v.flag for k, v in verdicts.items() if v.flag and k in names
            },
        }


def _values(given: str) -> list[str]:
    values: Sequence[object] = [each.strip() for each in given.split(",") if each.strip()]
    if found := _RANGE.fullmatch(given):
        first, last = sorted((int(found[1]), int(found[2])))
        values = range(first, last + 1, int(found[3] or 1))
    if not 0 < len(values) <= MAX_VALUES:
        raise ValueError(f"a sweep takes 1 to {MAX_VALUES} values, not {len(values):,}; {_USAGE}")
    return list(dict.fromkeys(map(str, values)))


def _find_number(entry: Entry, subject: str) -> CardNumber:
    name, _, field = (part.strip() for part in subject.rpartition("."))
    if not name:
        fix = did_you_mean(subject, options_of(entry.rules), _USAGE)
        raise ValueError(f"{entry.rules.title} has no option `{subject}`; {fix}")
    cards = {card.key: card for card in entry.cards}.values()
    named = [c for c in cards if name.casefold() in (c.name.casefold(), c.key.casefold())]
    if len(named) > 1:
        keys = listed([f"`{card.key}`" for card in named])
        raise ValueError(f"several cards are called `{name}`; name one by its key: {keys}")
    if not named:
        fix = did_you_mean(name, [card.name for card in cards], "name a card of the sheet")
        raise ValueError(f"there is no card `{name}`; {fix}")
    numbers = list(numbers_of(entry, named[0]))
    labels = {}
    for each in numbers:
        alike = [other for other in numbers if other.cell == each.cell]
        labels[each.cell.column + (f"#{alike.index(each) + 1}" if len(alike) > 1 else "")] = each
    wanted = field.casefold()
    found = [each for label, each in labels.items() if label.casefold() == wanted]
    found = found or [n for n in numbers if n.is_cost and wanted == "cost"]
    found = found or [n for n in numbers if n.spans and n.unit == wanted.removesuffix("s") != ""]
    if len(found) != 1:
        known = ", ".join(f"{label} ({each.value})" for label, each in labels.items())
        raise ValueError(f"{named[0].name} has no one number `{field}`; it has {known or 'none'}")
    return found[0]


def _advice(found: Json) -> list[str]:
    rows, subject = found["values"], found["subject"]
    lines = [] if found["complete"] else ["The run was stopped early, so some values are missing."]
    if errors := sum(row["errors"] for row in rows):
        lines.append(f"{errors:,} games raised an error; a plain playtest shows where.")
    if not found["card"]:
        if len(rows) > 1 and len(rows[0]["seats"]) > 1:
            best = min(rows, key=lambda row: _spread([each["value"] for each in row["seats"]]))
            lines.append(f"The seats came nearest to even with {subject} = {best['value']}.")
        return lines
    name, measured = found["card"]["name"], [row for row in rows if row["card"]]
    if missing := [row["value"] for row in rows if not row["card"]]:
        lines.append(
            f"{name} was not measured at {listed(missing)}: "
            f"it must be drawn, or be on offer, in many more than {MIN_GAMES} games."
        )
    for flag in ("strong", "weak"):
        values = [row["value"] for row in measured if row["card"]["flag"] == flag]
        lines += [f"{name} is too {flag} at {listed(values)}."] if values else []
    if fair := [row for row in measured if not row["card"]["flag"]]:
        best = min(fair, key=lambda row: abs(row["card"]["gap"]["value"]))
        gaps = [row["card"]["gap"] for row in measured]
        if max(gap["low"] for gap in gaps) > min(gap["value"] for gap in gaps):
            lines.append(f"{name} came nearest to fair with {subject} = {best['value']}.")
        elif len(measured) > 1:
            lines.append("This many games cannot tell these values apart.")
    return lines


def _spread(values: Sequence[float]) -> float:
    return max(values) - min(values)
