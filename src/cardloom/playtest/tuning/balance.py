"""Finds small edits to cells that clear the cards' flags, and checks them on fresh deals."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Final

from cardloom.catalog import Entry
from cardloom.deck.problems import Cell, ProblemError, counted
from cardloom.playtest.estimates import Json
from cardloom.playtest.learners import adapted, self_play_arenas, training_for
from cardloom.playtest.match import Arena, Matchup
from cardloom.playtest.messages import listed, resolution
from cardloom.playtest.running import Bench, Runner
from cardloom.playtest.study import Study
from cardloom.playtest.tuning.numbers import (
    CardNumber,
    cells_repeating,
    edited_entry,
    numbers_of,
    rematched,
    with_lists_joined,
)
from cardloom.playtest.tuning.search import Search, Values, levers, search
from cardloom.playtest.verdicts import Verdict
from cardloom.policies.names import Training, split_training
from cardloom.project.cell_edits import CellEdit

MAX_ROUNDS: Final = 3
MAX_TRIALS: Final = 10
"""In a round. Each tries an edit of every card that is being mended."""
_KIT_NUMBERS: Final = ("cost", "attack", "health")


class Balancer:
    """Raises ValueError if the game's cards are not the rows of a sheet."""

    def __init__(self, entry: Entry, match: Matchup, bots: Sequence[str], games: int) -> None:
        if not (entry.project and entry.project.format.has_data_files and entry.cards):
            raise ValueError(f"{entry.rules.title} has no sheet of cards to edit; give a project")
        self._entry, self._match, self._bots, self._games = entry, match, bots, games
        Arena(replace(match, players=(bots[0],) * len(match.players)))  # For its errors.
        self._edits: dict[Cell, CellEdit] = {}
        self._checked: dict[Cell, CellEdit] = {}
        """The edits as they stood in the last study."""
        self._keys: dict[Cell, str] = {}
        self._before: dict[str, Verdict] = {}
        """By key, each card's verdict before it was first edited."""
        self._now: dict[str, Verdict] | None = None
        self._studies: list[Study] = []
        self._is_complete = False

    @property
    def played(self) -> int:
        return sum(each.games for study in self._studies for each in study.evidence)

    @property
    def confirmed_edits(self) -> list[CellEdit]:
        return [edit for edit in self._edits.values() if self._is_confirmed(edit)]

    def run(
        self, runner: Runner, progress: Callable[[str, int, int], None], jobs: int | None = None
    ) -> None:
        """However this ends, `findings` has the edits so far, and says which are confirmed."""
        bench, entry, given_up = Bench(runner, progress, jobs), self._entry, set[str]()
        arenas, verdicts = self._measure(entry, 0, bench)
        for number in range(1, MAX_ROUNDS + 1):
            edits: list[tuple[str, CellEdit]] = []
            while not edits and (targets := _worst(verdicts, given_up)):
                found = self._search(entry, arenas, targets, bench.labelled(f"Round {number}"))
                given_up |= {key for key in targets if not found.get(key)}
                edits = [(key, n.edit(v)) for key in found for n, v in found[key].items()]
            if not edits:
                break
            for key, edit in edits:
                self._before.setdefault(key, verdicts[key])
                self._add(key, edit)
            entry = edited_entry(self._entry, list(self._edits.values()))
            arenas, verdicts = self._measure(entry, number, bench.labelled(f"Check {number}"))
        self._is_complete = True

    def _add(self, key: str, edit: CellEdit) -> None:
        first = self._edits.pop(edit.cell, edit)
        if edit.after != first.before:
            self._edits[edit.cell], self._keys[edit.cell] = edit._replace(before=first.before), key

    def _measure(
        self, entry: Entry, check: int, bench: Bench
    ) -> tuple[list[Arena], dict[str, Verdict]]:
        """Each check has deals of its own, and learners that start from nothing."""
        match, bots = rematched(self._match, entry), list(self._bots)
        if check:
            match = replace(match, seed=f"{match.seed}c{check}")
            bots = [_reseeded(bot, check) for bot in bots]
        arenas = self_play_arenas(match, bots, training_for(match.seed, self._games), bench)
        self._studies.append(study := Study(arenas, self._games))
        study.run(bench)
        self._now, self._checked = study.verdicts()[0], dict(self._edits)
        return arenas, self._now

    def _search(
        self, entry: Entry, arenas: Sequence[Arena], targets: Mapping[str, Verdict], bench: Bench
    ) -> dict[str, Values]:
        numbers = {card.key: _strengths(entry, card.key) for card in entry.cards}
        searches: dict[str, Search] = {}
        for key, verdict in targets.items():
            others = [each for other in numbers if other != key for each in numbers[other]]
            searches[key] = search(levers(numbers.get(key, ()), others, verdict), verdict)
        found: dict[str, Values] = {}
        results: Mapping[str, Verdict] = {}
        for trial in range(1, MAX_TRIALS + 2):
            wanted = {}
            for key in [key for key in searches if key not in found]:
                try:
                    wanted[key] = searches[key].send(results.get(key))
                except StopIteration as stop:
                    found[key] = stop.value
            if not wanted or trial > MAX_TRIALS:
                break
            playable = {key: each for key, each in wanted.items() if self._can_play(entry, each)}
            settled = {**found, **playable}
            results = self._try(entry, arenas, settled, playable, bench.labelled(f"trial {trial}"))
        return found

    def _can_play(self, entry: Entry, values: Values) -> bool:
        """An edit to the number of copies is not one to a card's strength."""
        try:
            edited = edited_entry(entry, [number.edit(value) for number, value in values.items()])
            rematched(self._match, edited).recipe()
        except (ValueError, ProblemError):
            return False
        return len(edited.cards) == len(entry.cards)

    def _try(
        self,
        entry: Entry,
        arenas: Sequence[Arena],
        values: Mapping[str, Values],
        measured: Mapping[str, Values],
        bench: Bench,
    ) -> dict[str, Verdict]:
        if not measured:
            return {}
        edits = [number.edit(value) for each in values.values() for number, value in each.items()]
        match = rematched(arenas[0].match, edited_entry(entry, edits))
        versions = [adapted(arena, match, bench, train=False) for arena in arenas]
        self._studies.append(study := Study(versions, self._games // 2, measured))
        study.run(bench, thorough=False)
        return {key: each for key, each in study.verdicts()[0].items() if key in measured}

    def _is_confirmed(self, edit: CellEdit) -> bool:
        """Losing its flag is not enough: noise, or the bots' disagreeing, can do that."""
        key = self._keys[edit.cell]
        after = (self._now or {}).get(key)
        if after is None or after.flag or self._checked.get(edit.cell) != edit:
            return False
        return abs(after.excess) < abs(self._before[key].excess) / 2

    def findings(self) -> Json:
        now, kit = self._now or {}, self._entry.kit
        names = {
            card.key: card.name
            for card in self._entry.cards
            if not (kit and card.printed) or card.printed.place.sheet in kit.played_sheets
        }
        edits = []
        for cell, edit in self._edits.items():
            key = self._keys[cell]
            after = now.get(key) if self._checked.get(cell) == edit else None
            edits.append({
                "key": key, "name": edit.name, "file": cell.file, "row": cell.source_row,
                "column": cell.column, "before": edit.before, "after": edit.after,
                "flag": self._before[key].flag,
                "gap_before": self._before[key].gap.as_json(),
                "gap_after": after and after.gap.as_json(),
                "confirmed": self._is_confirmed(edit),
            })  # fmt: skip
        cards = [{"key": k, "name": names.get(k, k), **v.as_json()} for k, v in now.items()]
        found = {
            "format": "cardloom-balance",
            "version": 1,
            "game": self._entry.rules.title,
            "seed": self._match.seed,
            "bots": list(self._bots),
            "games": self.played,
            "complete": self._is_complete,
            "edits": edits,
            "cards": sorted(cards, key=lambda c: (not c["flag"], -abs(c["gap"]["value"]))),
            "unmeasured": [name for key, name in names.items() if key not in now],
        }
        advice = _advice(found, is_kit=bool(kit))
        if cells := cells_repeating(self._entry, [edit.cell for edit in self.confirmed_edits]):
            places = "; ".join(map(str, cells))
            advice.append(f"These repeat a sentence that changes, so edit them by hand: {places}.")
        return {**found, "advice": advice}


def _worst(verdicts: Mapping[str, Verdict], given_up: set[str]) -> dict[str, Verdict]:
    """A card that is far out distorts the others' figures, so milder flags wait for a check."""
    flagged = {key: each for key, each in verdicts.items() if each.flag and key not in given_up}
    furthest = max((abs(each.gap.value) for each in flagged.values()), default=0)
    return {key: each for key, each in flagged.items() if abs(each.gap.value) >= furthest / 3}


def _strengths(entry: Entry, key: str) -> list[CardNumber]:
    """The numbers that the rules may read. A kit's are known."""
    card = next(card for card in entry.cards if card.key == key)
    numbers = with_lists_joined(list(numbers_of(entry, card)))
    if not entry.kit or entry.written:
        return numbers
    sheets = entry.kit.columns.values()
    read = {each[column][0] for each in sheets for column in _KIT_NUMBERS if column in each}
    is_spell = "creature" not in str(card.cells.get("kind")).casefold()
    cells = [n for n in numbers if n.cell.column in read and (n.is_cost or not is_spell)]
    return [*cells, *(number for number in numbers if number.spans)]


def _reseeded(bot: str, check: int) -> str:
    name, training = split_training(bot)
    if training is None:
        return bot
    return Training.seeded_by(f"{training.seed}c{check}", training.percent).name_for(name)


def _advice(found: Json, *, is_kit: bool) -> list[str]:
    edits, cards = found["edits"], found["cards"]
    lines = [] if found["complete"] else ["The run was stopped early."]
    mended = list(dict.fromkeys(edit["name"] for edit in edits if edit["confirmed"]))
    if count := sum(edit["confirmed"] for edit in edits):
        verb = "mends" if count == 1 else "mend"
        lines.append(f"{counted(count, 'edit')} {verb} {listed(mended)}, as fresh deals confirm.")
    if doubtful := list(dict.fromkeys(edit["name"] for edit in edits if not edit["confirmed"])):
        lines.append(f"Not confirmed, and so not applied: the edits to {listed(doubtful)}.")
    for flag in ("strong", "weak"):
        if names := [card["name"] for card in cards if card["flag"] == flag]:
            why = "No edit to a number was found that mends" if found["complete"] else "Not mended:"
            lines.append(f"{why} {listed(names)}, still too {flag}.")
    if cards and not any(card["flag"] for card in cards):
        lines.append(
            f"No card of the {len(cards):,} measured is flagged{' now' if edits else ''}. "
            f"This many games would show a gap of about {resolution(cards)}."
        )
    if names := [card["name"] for card in cards if card["remark"] in ("depends", "misplayed")]:
        lines.append(f"Left alone, as it depends on how they are played: {listed(names)}.")
    if found["unmeasured"]:
        lines.append(f"Not measured, so nothing is known of: {listed(found['unmeasured'])}.")
    if edits and not is_kit:
        lines.append("If a card's text repeats a number that changes, edit that text too.")
    if len(found["bots"]) < 2:
        lines.append(f"Only {found['bots'][0]} played. Leave out --players for a second opinion.")
    return lines
