"""A study of the cards: several bots each play themselves, with choices free, forced and forbidden.

A bot plays the same deals in every stage. The free games show which cards are on offer, and measure
those that are drawn. The forced games measure those that are chosen. The games with a card
forbidden tell one that is needed, or misplayed, from one that is strong or weak.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Final

from cardloom.playtest.deck_lists import mirror_matches
from cardloom.playtest.estimates import MIN_GAMES, Json, Ratio, proportion, rounded
from cardloom.playtest.evidence import Evidence, on_offer
from cardloom.playtest.games import GameRecord
from cardloom.playtest.learners import adapted
from cardloom.playtest.match import Arena, Matchup
from cardloom.playtest.regression import CostCurve, DrawTotals
from cardloom.playtest.restricted_play import Trial
from cardloom.playtest.running import Bench, sigint_deferred
from cardloom.playtest.takes import WATCHED_GAMES, CardFacts, Sightings
from cardloom.playtest.verdicts import Verdict, judge

MAX_SIZE: Final = 5_000
"""A study keeps its games' choices, so it stops growing with `--games` here."""
_FORCED_GAMES_PER_DEAL: Final = 4
_DRAW_GAMES: Final = 3
"""For each unit of size, where no card is chosen."""
_EARLY: Final = 1 / 3


class Study:
    """Each arena seats one trained bot. Each plays three or four times `size` games.

    The cards in `focus` are forced more often than the rest.
    """

    def __init__(self, arenas: Sequence[Arena], size: int, focus: Collection[str] = ()) -> None:
        # On shared deals the bots would share their luck, and agree for that reason alone.
        self._arenas = [each.with_seed(f"{each.match.seed} {n}") for n, each in enumerate(arenas)]
        self._size, self._focus = min(size, MAX_SIZE), focus
        self.evidence = [Evidence(each.match.players[0], each.game.seats) for each in arenas]
        self.seen = Sightings()
        self.is_complete = False
        self._length = Ratio()

    def run(self, bench: Bench, *, thorough: bool = True) -> None:
        """However this ends, the findings cover the games that were finished.

        Unless it is `thorough`, no card is forbidden and no learner trains.
        """
        for _, record in self._play(bench, "Watching the bots", self._arenas, WATCHED_GAMES):
            self.seen.add(record.sightings or Sightings())
            self._length.add(record.moves, 1)
        watching = Trial(self.seen.verbs, early=self._length.value * _EARLY)
        deals = max(2 * self._size // 3, 1) if watching.verbs else _DRAW_GAMES * self._size
        arenas = [arena.with_trial(watching) for arena in self._arenas]
        for evidence, record in self._play(bench, "Measuring cards", arenas, deals):
            evidence.add_free(record)
        if on_offer(self.evidence):
            self._force(bench, Trial(watching.verbs), deals)
            if thorough:
                self._forbid(bench, Trial(watching.verbs))
        for match in mirror_matches(self._arenas[0], self.seen.cards):
            self._deal_other_deck(bench, match, train=thorough)
        self.is_complete = True

    def _deal_other_deck(self, bench: Bench, match: Matchup, *, train: bool) -> None:
        arenas = [
            adapted(arena, replace(match, seed=arena.match.seed), bench, train=train)
            for arena in self._arenas
        ]
        for evidence in self.evidence:
            evidence.draws.append(DrawTotals())
        games = _DRAW_GAMES * self._size // 2  # Both seats draw the cards.
        for evidence, record in self._play(bench, "Measuring other decks", arenas, games):
            evidence.add_drawn(record)

    def _force(self, bench: Bench, trial: Trial, deals: int) -> None:
        trial = replace(trial, games_per_deal=_FORCED_GAMES_PER_DEAL)
        arenas = [
            arena.with_trial(replace(trial, forcing=e.forcing, weights=e.weights(self._focus)))
            for arena, e in zip(self._arenas, self.evidence, strict=True)
        ]
        games = deals * _FORCED_GAMES_PER_DEAL
        for evidence, record in self._play(bench, "Forcing choices", arenas, games):
            evidence.add_forced(record)

    def _forbid(self, bench: Bench, trial: Trial) -> None:
        suspects = {key for key, each in self.verdicts()[0].items() if each.excess}
        for arena, evidence in zip(self._arenas, self.evidence, strict=True):
            if bans := evidence.bans(2 * self._size // 3, suspects):
                arenas = [arena.with_trial(replace(trial, bans=bans))]
                for _, record in self._play(bench, "Forbidding cards", arenas, len(bans)):
                    evidence.add_banned(record, bans[record.number])

    def _play(
        self, bench: Bench, stage: str, arenas: Sequence[Arena], games: int
    ) -> Iterator[tuple[Evidence, GameRecord]]:
        with closing(bench.runner(arenas, games)) as played:
            for done, records in enumerate(played, 1):
                with sigint_deferred():
                    yield from zip(self.evidence, records, strict=False)
                bench.progress(stage, done, games)

    @property
    def cards(self) -> dict[str, CardFacts]:
        printed = {card.key: CardFacts.of(card) for card in self._arenas[0].game.cards}
        return printed | self.seen.cards | on_offer(self.evidence)

    def verdicts(self) -> tuple[dict[str, Verdict], CostCurve | None]:
        return judge(self.evidence, self.seen)

    def as_json(self, curve: CostCurve | None) -> Json:
        leads = sum(int(each.leader.denominator) for each in self.evidence)
        kept = sum(int(each.leader.numerator) for each in self.evidence)
        leader = {"games": leads, "won": proportion(kept, leads).as_json()}
        return {
            "games": sum(each.games for each in self.evidence),
            "complete": self.is_complete,
            "by_scores": any(each.scale.value for each in self.evidence),
            "curve": curve and {name: rounded(n) for name, n in curve._asdict().items()},
            "early_leader": leader if leads >= MIN_GAMES else None,
            "bots": [
                {
                    "name": each.bot,
                    "games": each.games,
                    "errors": each.failed,
                    "first_error": each.failures[0].error if each.failures else "",
                    "seats": [won.as_json() for won in each.seat_wins()],
                    "winners_took": each.winners_took(),
                    "winners_played": each.winners_played(),
                }
                for each in self.evidence
            ],
        }
