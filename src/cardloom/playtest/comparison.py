"""Two versions of a game on the same seeds: what was edited, and what changed significantly."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from cardloom.playtest.estimates import MIN_GAMES, Difference, Json, rounded
from cardloom.playtest.games import GameRecord
from cardloom.playtest.tally import Shares, Tally
from cardloom.table import Card

Metric = tuple[str, int | str | None]
"""A measure, and the seat, player or card that it is of."""


class Comparison:
    def __init__(self, after: Tally, before: Tally) -> None:
        self._after, self._before = after, before
        self._metrics: dict[Metric, Difference] = defaultdict(Difference)

    def add(self, after: GameRecord, before: GameRecord) -> None:
        """Adds to both tallies too."""
        new = dict(_metrics(after, self._after.add(after)))
        old = dict(_metrics(before, self._before.add(before)))
        for metric in new | old:
            self._metrics[metric].add(new.get(metric, (0, 0)), old.get(metric, (0, 0)))

    def changes(self) -> list[Json]:
        """Significant ones first, and play rates after the rest, as any edit shifts many."""
        metrics = {each: d for each, d in self._metrics.items() if self._is_comparable(each, d)}
        ranked = []
        for (measure, subject), difference in metrics.items():
            change = difference.estimate(len(metrics))
            changed = bool(change.sign) and self._after.games >= MIN_GAMES
            row = {
                "measure": measure,
                **self._subject(measure, subject),
                "before": rounded(difference.before.value),
                "after": rounded(difference.after.value),
                "change": change.as_json(),
                "changed": changed,
            }
            significance = abs(change.value) / (change.high - change.low + 1e-9)
            ranked.append(((not changed, measure == "played", -significance), row))
        return [row for _, row in sorted(ranked, key=lambda each: each[0])]

    def _is_comparable(self, metric: Metric, difference: Difference) -> bool:
        measure, subject = metric
        if measure == "effect":
            cards = [tally.cards.get(str(subject)) for tally in (self._after, self._before)]
            return all(card and card.measured for card in cards)
        if measure == "player" and len(set(self._after.names)) == 1:
            return False
        return bool(difference.after.denominator and difference.before.denominator)

    def _subject(self, measure: str, subject: int | str | None) -> Json:
        if isinstance(subject, str):
            return {"key": subject, "name": self._after.cards[subject].name}
        if subject is None:
            return {"name": ""}
        return {"name": f"seat {subject + 1}" if measure == "seat" else self._after.names[subject]}


def _metrics(record: GameRecord, shares: Shares) -> Iterator[tuple[Metric, tuple[float, float]]]:
    for seat, player in enumerate(record.players):
        yield ("seat", seat), (seat in record.winners, 1)
        yield ("player", player), (seat in record.winners, 1)
    yield ("draws", None), (record.drawn, 1)
    yield ("unfinished", None), (record.ending != "result", 1)
    yield ("length", None), (record.moves, 1)
    yield ("choices", None), (sum(record.choices), record.moves)
    for key, share in shares.items():
        yield ("effect", key), share
        yield ("played", key), (record.cards[key].played, 1)


def edits(after: Sequence[Card], before: Sequence[Card]) -> list[Json]:
    """The cells that differ. A card that was added or removed differs in its copies."""
    new, old = _copies_by_key(after), _copies_by_key(before)
    found = []
    for key in new | old:
        name = (new.get(key) or old[key])[0].name
        copies = len(old.get(key, ())), len(new.get(key, ()))
        cells: dict[str, tuple[object, object]] = {}
        if key in old and key in new:
            was, now = old[key][0].cells, new[key][0].cells
            cells = {each: (was.get(each), now.get(each)) for each in {**now, **was}}
        found += [
            {"key": key, "name": name, "column": column, "before": was_cell, "after": now_cell}
            for column, (was_cell, now_cell) in {**cells, "copies": copies}.items()
            if was_cell != now_cell
        ]
    return found


def _copies_by_key(cards: Sequence[Card]) -> dict[str, list[Card]]:
    rows: dict[str, list[Card]] = {}
    for card in cards:
        rows.setdefault(card.key, []).append(card)
    return rows
