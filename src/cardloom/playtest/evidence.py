"""What one bot's games, played against itself, showed about the cards."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import cycle, islice
from statistics import fmean
from typing import Final, NamedTuple

from cardloom.playtest.estimates import MIN_GAMES, Estimate, Json, Ratio, proportion, rounded
from cardloom.playtest.games import GameRecord, win_shares
from cardloom.playtest.regression import DrawTotals, Fit, MarginScale, choice_fits
from cardloom.playtest.restricted_play import NO_CARD, Ban
from cardloom.playtest.takes import CardFacts

_FORCED_PER_SEAT: Final = 4
_MIN_FORCING, _MAX_FORCING = 0.25, 0.4
_MAX_WEIGHT: Final = 4
_SHARES_OF_A_SUSPECT: Final = 3
_MIN_BANS: Final = 20
_STRAY_BELOW: Final = 0.5
"""Of how often a bot takes the average card on offer."""


class Denial(NamedTuple):
    """How a seat fares when it may not take a card."""

    change: float
    """In its chance to win."""
    variance: float
    usual: float
    is_wanted: bool
    """Whether the bot takes it by design, and not as a stray choice."""

    @property
    def wins(self) -> float:
        return min(max(self.usual + self.change, 0), 1)


class Evidence:
    def __init__(self, bot: str, seats: int) -> None:
        self.bot = bot
        self.games = 0
        self.cards: dict[str, CardFacts] = {}
        """Those that were on offer."""
        self.offers: Counter[str] = Counter()
        self.taken: Counter[str] = Counter()
        """Both count only free games."""
        self.draws = [DrawTotals()]
        """For the decks at the table, and then for each other deck."""
        self.scale = MarginScale()
        self.failures: list[GameRecord] = []
        self.failed = 0
        self.leader = Ratio()
        self.length, self._decisions = Ratio(), 0
        self.wins_by_seat = [0] * seats
        self._free: dict[int, GameRecord] = {}
        self._forced: list[GameRecord] = []
        self._spoiled: defaultdict[str, Ratio] = defaultdict(Ratio)
        self._played: defaultdict[str, Ratio] = defaultdict(Ratio)
        self._banned: defaultdict[str, Ratio] = defaultdict(Ratio)

    @property
    def free_games(self) -> int:
        return int(self.length.denominator)

    def add_free(self, record: GameRecord) -> None:
        self._count(record)
        self.draws[0].add(record)
        self.scale.add(record)
        self.length.add(record.moves, 1)
        for seat in record.winners:
            self.wins_by_seat[seat] += 1
        if not (log := record.log):
            return
        self.offers += log.offers
        self.taken.update(key for _, _, key in log.taken)
        self._decisions += log.decisions
        for seat, name in log.played if record.winners else ():
            self._played[name].add(seat in record.winners, 1)
        if log.decisions:
            self._free[record.number] = record._replace(cards={}, choices=())
        prospects = log.prospects
        if record.winners and len(set(prospects.values())) == len(record.players) > 1:
            self.leader.add(max(prospects, key=prospects.__getitem__) in record.winners, 1)

    def add_drawn(self, record: GameRecord) -> None:
        """Of a game with the latest of the other decks."""
        self._count(record)
        self.draws[-1].add(record)

    def add_forced(self, record: GameRecord) -> None:
        self._count(record)
        self.scale.add(record)
        if record.log:
            for key in {lot.key for lot in record.log.forced}:
                self._spoiled[key].add(record.ending == "error", 1)
            log = type(record.log)(forced=record.log.forced)
            self._forced.append(record._replace(choices=(), log=log))

    def add_banned(self, record: GameRecord, ban: Ban) -> None:
        self._count(record)
        if record.ending != "error":
            change = win_shares(record)[ban.seat] - win_shares(self._free[ban.deal])[ban.seat]
            self._banned[ban.key].add(change, 1)

    def _count(self, record: GameRecord) -> None:
        self.games += 1
        self.cards |= record.log.cards if record.log else {}
        if record.ending == "error":
            self.failed += 1
            self.failures = self.failures or [record]

    # What to try next

    @property
    def forcing(self) -> float:
        """Enough to learn much from each game, and too little to make it another game."""
        per_seat = self._decisions / max(self.free_games, 1) / len(self.wins_by_seat)
        return min(max(_FORCED_PER_SEAT / max(per_seat, 1), _MIN_FORCING), _MAX_FORCING)

    def weights(self, favoured: Collection[str]) -> dict[str, float]:
        """A card that is seldom on offer needs a better chance when it is."""
        offers = {key: count for key, count in self.offers.items() if key != NO_CARD}
        most = max(offers.values(), default=1)
        weights = {key: min(most / count, _MAX_WEIGHT) for key, count in offers.items()}
        more = max(len(offers) / max(len(favoured), 1) / 3, 1)
        return weights | {key: weights.get(key, 1) * more for key in favoured}

    def bans(self, games: int, suspects: Collection[str]) -> list[Ban]:
        """Only where the seat took the card: any other game would go just as it did."""
        takers = {key: each for key, each in self._takers().items() if len(each) >= _MIN_BANS}
        order = sorted(takers, key=lambda key: (key not in suspects, -len(takers[key]), key))
        order = order[: games // MIN_GAMES]
        turns = [k for k in order for _ in range(_SHARES_OF_A_SUSPECT if k in suspects else 1)]
        waiting = {key: iter(takers[key]) for key in order}
        bans = (next(waiting[key], None) for key in islice(cycle(turns), games))
        return [ban for ban in bans if ban]

    def _takers(self) -> dict[str, list[Ban]]:
        takers = defaultdict(list)
        for deal, record in self._free.items():
            taken = record.log.taken if record.log else ()
            for seat, key in sorted({(seat, key) for seat, _, key in taken}):
                takers[key].append(Ban(deal, seat, key))
        # One seat of each deal comes before any second, as those are the less alike.
        seats = len(self.wins_by_seat)
        return {
            key: sorted(bans, key=lambda ban: ((ban.seat - ban.deal) % seats, ban.deal))
            for key, bans in takers.items()
        }

    # What was found

    @property
    def spoiled(self) -> set[str]:
        """The cards that mostly led to an error in the rules or the bot."""
        return {key for key, errors in self._spoiled.items() if errors.value > 0.5}

    def choice_fits(self) -> tuple[Fit, ...]:
        """As `regression.choice_fits`, or none if too few games were forced."""
        if len(self._forced) < MIN_GAMES:
            return ()
        free, spoiled = list(self._free.values()), self.spoiled
        fits = choice_fits(free, self._forced, self.length.value / 2, self.scale.value)
        return tuple(fit.only([key for key in fit.keys if key not in spoiled]) for fit in fits)

    def denials(self) -> dict[str, Denial]:
        if not self._banned:
            return {}
        seats, takers = self.free_games * len(self.wins_by_seat), self._takers()
        usual = fmean(share for record in self._free.values() for share in win_shares(record))
        taken = {key: self.taken[key] / n for key, n in self.offers.items() if key != NO_CARD}
        seldom = _STRAY_BELOW * fmean(taken.values() or [0])
        denials = {}
        for key, changes in self._banned.items():
            if changes.denominator >= _MIN_BANS:
                share = len(takers[key]) / seats
                variance = max(changes.variance, 1 / changes.denominator**2)
                is_wanted = taken.get(key, 1) >= seldom
                denials[key] = Denial(changes.value * share, variance * share**2, usual, is_wanted)
        return denials

    def seat_wins(self) -> list[Estimate]:
        return [proportion(wins, self.free_games) for wins in self.wins_by_seat]

    def winners_took(self) -> list[Json]:
        """By copies a game, with how far into the game they came, from 0 to 1."""
        times: defaultdict[str, list[float]] = defaultdict(list)
        winners = sum(len(record.winners) for record in self._free.values())
        for record in self._free.values():
            for seat, move, key in record.log.taken if record.log else ():
                if seat in record.winners:
                    times[key].append(min(move / max(self.length.value, 1), 1))
        return [
            {
                "name": self.cards[key].name,
                "copies": rounded(len(times[key]) / winners),
                "when": rounded(fmean(times[key])),
            }
            for key in sorted(times, key=lambda key: (-len(times[key]), key))
        ]

    def winners_played(self) -> list[Json]:
        """The cards whose players won most often. That describes winners, and judges no card."""
        often = [name for name, won in self._played.items() if won.denominator >= MIN_GAMES]
        ranked = sorted(often, key=lambda name: (-self._played[name].value, name))
        return [{"name": name, "won": rounded(self._played[name].value)} for name in ranked[:5]]


def on_offer(all_evidence: Iterable[Evidence]) -> dict[str, CardFacts]:
    return {key: facts for each in all_evidence for key, facts in each.cards.items()}
