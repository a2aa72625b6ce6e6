"""Records to figures. Its size does not grow with the number of games."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Final, TypeVar

from cardloom.playtest.estimates import MIN_GAMES, Json, Ratio, proportion, rounded
from cardloom.playtest.games import GameRecord
from cardloom.playtest.takes import Sightings

MAX_EXAMPLES: Final = 5
"""The unfinished games of each kind that are kept."""
UNFINISHED_ENDINGS: Final = ("error", "stuck", "limit")

_Number = TypeVar("_Number", int, float)
Shares = Mapping[str, tuple[float, float]]
"""By card, what one game adds to the top and bottom of its effect."""


@dataclass
class Score:
    wins: int = 0
    losses: int = 0

    def as_json(self, games: int) -> Json:
        won = proportion(self.wins, games).as_json()
        return {"wins": self.wins, "losses": self.losses, "won": won}


@dataclass
class CardTally:
    name: str
    drawn: int = 0
    played: int = 0
    effect: Ratio = field(default_factory=Ratio)
    chance_variance: float = 0
    """What luck alone would give the effect's top. It guards rare cards and rare wins."""

    @property
    def measured(self) -> bool:
        return self.drawn >= MIN_GAMES and self.effect.denominator > 1


class Tally:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = tuple(names)
        self.games = self.draws = self.forced = 0
        self.players = [Score() for _ in names]
        self.seats = [Score() for _ in names]
        self.leads = [Ratio() for _ in names]
        """How much more each seat wins than the average seat."""
        self.length, self.choices = Ratio(), Ratio()
        self.lengths: Counter[int] = Counter()
        self.cards: dict[str, CardTally] = {}
        self.figures: defaultdict[str, Ratio] = defaultdict(Ratio)
        self.unfinished: Counter[str] = Counter()
        self.warnings: Counter[str] = Counter()
        self.examples: list[GameRecord] = []
        self.seen = Sightings()
        self._scores, self._winning_margins = Counter[float](), Counter[float]()
        self._usual: dict[tuple[int, int], Ratio] = {}

    def add(self, record: GameRecord) -> Shares:
        self.games += 1
        self.draws += record.drawn
        self.length.add(record.moves, 1)
        self.lengths[record.moves] += 1
        self.choices.add(sum(record.choices), record.moves)
        self.forced += record.choices.count(1)
        for name, value in record.figures.items():
            self.figures[name].add(value, 1)
        self.warnings.update(record.warnings)
        if record.sightings:
            self.seen.add(record.sightings)
        if record.margins:
            self._scores.update(map(_coarse, record.scores))
            if record.winners and record.losers:
                ends = record.scores[record.winners[0]], [record.scores[n] for n in record.losers]
                self._winning_margins[_coarse(min(abs(ends[0] - each) for each in ends[1]))] += 1
        if record.ending != "result":
            self.unfinished[record.ending] += 1
            if self._is_worth_keeping(record):
                self.examples.append(record)
        for seat, player in enumerate(record.players):
            won = seat in record.winners
            self.leads[seat].add(won - len(record.winners) / len(self.seats), 1)
            for score in (self.seats[seat], self.players[player]):
                score.wins += won
                score.losses += seat in record.losers
        return self._add_cards(record)

    def _is_worth_keeping(self, record: GameRecord) -> bool:
        """The first few, and then any fault in a new place."""
        alike = [each for each in self.examples if each.ending == record.ending]
        places = {each.error.partition(": ")[0] for each in alike}
        is_new = record.error.partition(": ")[0] not in places
        return len(alike) < (2 * MAX_EXAMPLES if is_new else MAX_EXAMPLES)

    def _add_cards(self, record: GameRecord) -> Shares:
        surprises = [self._surprise(record, seat) for seat in range(len(self.seats))]
        shares = {}
        for key, effect in record.cards.items():
            card = self.cards.get(key) or self.cards.setdefault(key, CardTally(effect.name))
            card.drawn += effect.drawn
            card.played += effect.played
            top = 0.0
            for surprise, luck, variance in zip(
                surprises, effect.luck, effect.variance, strict=True
            ):
                top += surprise * luck
                card.chance_variance += surprise * surprise * variance
            shares[key] = top, sum(effect.variance)
            card.effect.add(*shares[key])
        return shares

    def _surprise(self, record: GameRecord, seat: int) -> float:
        """The seat's score, less what that player had scored there in earlier games.

        Leaving unfinished games out would bias the effect of a card that causes them, so they
        count as draws.
        """
        score = 1.0 if seat in record.winners else 0.0 if seat in record.losers else 0.5
        usual = self._usual.setdefault((seat, record.players[seat]), Ratio())
        expected = (usual.numerator + 2) / (usual.denominator + 4)
        usual.add(score, 1)
        return score - expected

    def as_json(self) -> Json:
        return {
            "games": self.games,
            "moves": int(self.length.numerator),
            "draws": self.draws,
            "players": [
                {"name": name, **score.as_json(self.games)}
                for name, score in zip(self.names, self.players, strict=True)
            ],
            "seats": [
                {**score.as_json(self.games), "flag": self._seat_flag(lead)}
                for score, lead in zip(self.seats, self.leads, strict=True)
            ],
            "length": self._length(),
            "choices": {
                "mean": rounded(self.choices.value),
                "forced": rounded(self.forced / max(self.length.numerator, 1)),
            },
            "scores": self._score_spread(),
            "cards": self._cards(),
            "figures": [
                {"name": name, "games": int(each.denominator), "mean": each.estimate().as_json()}
                for name, each in self.figures.items()
            ],
            "unfinished": {kind: self.unfinished[kind] for kind in UNFINISHED_ENDINGS},
            "warnings": [{"text": text, "games": n} for text, n in sorted(self.warnings.items())],
        }

    def _seat_flag(self, lead: Ratio) -> str | None:
        # Two seats make one comparison.
        comparisons = len(self.seats) if len(self.seats) > 2 else 1
        return _flag(lead.estimate(comparisons).sign) if self.games >= MIN_GAMES else None

    def _length(self) -> Json:
        counts = sorted(self.lengths.items()) or [(0, 0)]
        return {
            "mean": rounded(self.length.value),
            "median": _quantile(dict(counts), 0.5),
            "least": counts[0][0],
            "most": counts[-1][0],
            "games": {str(moves): games for moves, games in counts if games},
        }

    def _score_spread(self) -> Json | None:
        if not self._scores:
            return None
        low, median, high = (_quantile(self._scores, share) for share in (0.05, 0.5, 0.95))
        margin = _quantile(self._winning_margins, 0.5) if self._winning_margins else None
        return {"low": low, "median": median, "high": high, "winning_margin": margin}

    def _cards(self) -> list[Json]:
        """Flagged cards first, then the furthest from average."""
        compared = sum(card.measured for card in self.cards.values())
        rows = []
        for key, card in sorted(self.cards.items()):
            row: Json = {"key": key, "name": card.name, "effect": None, "flag": None}
            row |= {"drawn": card.drawn, "played": card.played}
            if card.measured:
                least = card.chance_variance / card.effect.denominator**2
                effect = card.effect.estimate(compared, least)
                row |= {"effect": effect.clamped(-1, 1).as_json(), "flag": _flag(effect.sign)}
            rows.append(row)
        return sorted(rows, key=_rank)


def _quantile(counts: Mapping[_Number, int], share: float) -> _Number:
    values, wanted = sorted(counts), share * sum(counts.values())
    running = accumulate(counts[value] for value in values)
    return next(value for value, so_far in zip(values, running, strict=True) if so_far >= wanted)


def _coarse(score: float) -> float:
    """To three figures, so that there are only so many."""
    return float(f"{score:.3g}")


def _flag(sign: int) -> str | None:
    return {1: "strong", -1: "weak"}.get(sign)


def _rank(row: Json) -> tuple[bool, float]:
    return not row["flag"], -abs(row["effect"]["value"]) if row["effect"] else 1
