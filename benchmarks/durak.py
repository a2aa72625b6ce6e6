"""Durak's published figures, and the strength and speed of `search`."""

import argparse
import math
import sys
import time
from typing import NamedTuple

from benchmarks.measure import report
from cardloom.bots import bots_for, play_turn
from cardloom.games.durak import Durak
from cardloom.table import Table

GAME = Durak()


class Series(NamedTuple):
    lost: int
    """By the first bot."""
    decided: int
    seconds_a_move: float
    """The first bot's."""


def series(first, second, deals):
    """Each deal is played twice, with the seats swapped; both count towards `deals`."""
    lost = decided = moves = seconds = 0
    for number in range(deals):
        table, ours = Table(GAME, f"series {number // 2}"), number % 2
        bots = [bots_for(GAME)[first if seat == ours else second](GAME, number) for seat in (0, 1)]
        while not table.result:
            seat, started = table.turn, time.process_time()
            play_turn(table, seat, bots[seat])
            if seat == ours:
                moves, seconds = moves + 1, seconds + time.process_time() - started
        lost += ours in table.result.losers
        decided += not table.result.draw
        if first == "search" and (number + 1) % 20 == 0:
            print(
                f"{number + 1} deals: lost {lost} of {decided}, {seconds / moves:.3f} s",
                file=sys.stderr,
            )
    return Series(lost, decided, seconds / moves)


def trumpless_deals():
    tables = (Table(GAME, f"durak{number:027}", history=False) for number in range(1, 5001))
    return sum(
        all(card.suit != table.vars["trump"] for hand in table.group("hand") for card in hand)
        for table in tables
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=400, help="for `search` against `careful`")
    search = series("search", "careful", parser.parse_args().deals)
    careful, trumpless = series("careful", "cheap", 2000), trumpless_deals()
    fool, won = careful.lost / careful.decided, 1 - search.lost / search.decided
    margin = 1.96 * math.sqrt(won * (1 - won) / search.decided)
    strength = f"{won:.1%} ± {100 * margin:.1f} of {search.decided} decided deals"
    pace = search.seconds_a_move
    results = [
        report("No trump in either hand", f"{trumpless} of 5,000", "87", trumpless == 87),
        report(
            "careful is the fool against cheap",
            f"{fool:.1%}",
            "47.4% ± 2.3",
            abs(fool - 0.474) <= 0.023,
        ),
        report("search beats careful", strength, "80%", won >= 0.8),
        report("search, CPU for a move", f"{pace:.3f} s", "0.1", pace <= 0.1),
    ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
