"""Each deck list against each. Every deal is played from both seats."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from itertools import combinations
from math import ceil, comb
from statistics import fmean
from typing import Final

from cardloom.playtest.estimates import MIN_GAMES, Estimate, Json, Ratio, proportion
from cardloom.playtest.games import win_shares
from cardloom.playtest.learners import adapted, train_players, training_for
from cardloom.playtest.match import Arena, Matchup
from cardloom.playtest.running import Bench, Runner, sigint_deferred

MAX_DECKS: Final = 16


class DeckMatrix:
    """Each pair plays `games` games. Raises ValueError unless there are lists to compare."""

    def __init__(self, match: Matchup, games: int) -> None:
        self._decks = sorted(match.kit.deck_lists if match.kit else (), key=str.casefold)
        if not 2 <= len(self._decks) <= MAX_DECKS:
            raise ValueError(
                f"--decks compares 2 to {MAX_DECKS} deck lists, and there are {len(self._decks)}; "
                "a battler keeps each in decks/NAME.txt, with lines like `2 Ember Fox`"
            )
        self._match, self._deals = match, ceil(games / 2)
        self._first = Arena(match)
        self._wins: defaultdict[tuple[str, str], Ratio] = defaultdict(Ratio)
        self._unfinished = self.played = 0

    def run(
        self, runner: Runner, progress: Callable[[str, int, int], None], jobs: int | None = None
    ) -> None:
        """However this ends, `findings` covers the deals that were finished."""
        bench, match = Bench(runner, progress, jobs), self._match
        train_players(self._first, training_for(match.seed, 2 * self._deals), bench)
        for pair in combinations(self._decks, 2):
            here = bench.labelled(" against ".join(pair))
            seatings = [{**match.options, "decks": ",".join(each)} for each in (pair, pair[::-1])]
            arenas = [adapted(self._first, replace(match, options=o), here) for o in seatings]
            with closing(runner(arenas, self._deals)) as games:
                for done, (one, other) in enumerate(games, 1):
                    with sigint_deferred():
                        self._wins[pair].add(win_shares(one)[0] + win_shares(other)[1], 2)
                        self._unfinished += (one.ending != "result") + (other.ending != "result")
                        self.played += 2
                    here.progress("Playing", done, self._deals)

    def _won(self, deck: str, other: str) -> Estimate | None:
        if (other, deck) in self._wins and (lost := self._won(other, deck)):
            return Estimate(1 - lost.value, 1 - lost.high, 1 - lost.low)
        if not (wins := self._wins.get((deck, other))):
            return None
        # Wilson's interval holds near 0 and 1, where the paired one shrinks to nothing.
        wilson, paired = proportion(wins.numerator, int(wins.denominator)), wins.estimate()
        low, high = min(wilson.low, paired.low), max(wilson.high, paired.high)
        return Estimate(wins.value, low, high).clamped(0, 1)

    def _cell(self, deck: str, other: str) -> Json | None:
        """Its flag allows for the number of pairs."""
        if (won := self._won(deck, other)) is None:
            return None
        wins = self._wins.get((deck, other)) or self._wins[other, deck]
        clear = wins.estimate(comb(len(self._decks), 2), 0.25 / wins.denominator)
        is_even = wins.denominator < MIN_GAMES or clear.low <= 0.5 <= clear.high
        flag = "strong" if won.value > 0.5 else "weak"
        return {**won.as_json(), "flag": None if is_even else flag}

    def findings(self) -> Json:
        rows = []
        for deck in self._decks:
            cells = [self._cell(deck, other) for other in self._decks]
            known = [cell["value"] for cell in cells if cell]
            rows.append({"name": deck, "against": cells, "mean": fmean(known) if known else None})
        pairs = len(self._decks) * (len(self._decks) - 1)
        found = {
            "format": "cardloom-decks",
            "version": 1,
            "game": self._first.game.title,
            "seed": self._match.seed,
            "bots": list(dict.fromkeys(self._match.players)),
            "games": self.played,
            "complete": self.played == pairs * self._deals,
            "unfinished": self._unfinished,
            "decks": rows,
        }
        return {**found, "advice": _advice(found)}


def _advice(found: Json) -> list[str]:
    decks = found["decks"]
    lines = [] if found["complete"] else ["The run was stopped early, so some pairs are missing."]
    cells = [
        (cell, deck["name"], other["name"])
        for deck in decks
        for other, cell in zip(decks, deck["against"], strict=True)
        if cell
    ]
    uneven = sorted((c for c in cells if c[0]["flag"] == "strong"), key=lambda c: -c[0]["value"])
    lines += [f"{a} beats {b}, winning {cell['value']:.0%} of games." for cell, a, b in uneven[:5]]
    if cells and not uneven:
        widest = max(cell["high"] for cell, _, _ in cells)
        lines.append(f"No deck was shown to beat another, though one may win up to {widest:.0%}.")
    if found["unfinished"]:
        lines.append(f"{found['unfinished']:,} games did not finish, and count as draws.")
    return lines
