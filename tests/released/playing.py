"""Seeded play through the public API alone, so that any release can run it."""

import hashlib
import random
from pathlib import Path

import cardloom
from cardloom.bots import SearchBot, bots_for, decide
from cardloom.table import Table

SAMPLES = Path(__file__).with_name("samples")
MARKET, HEARTS = str(SAMPLES / "market"), str(SAMPLES / "hearts" / "game.py")
DUEL = str(Path(cardloom.__file__).with_name("templates") / "duel")

GAMES = {
    "market": (MARKET, {}, ("smithy", "bigmoney")),
    "market-for-3": (MARKET, {"seats": 3}, ("militia", "random", "search")),
    "hearts": (HEARTS, {"target": 50}, ("duck", "random", "duck", "random")),
    "hearts-at-once": (HEARTS, {"target": 1, "passing": "at-once"}, ("duck", "random") * 2),
    "duel": (DUEL, {}, ("greedy", "random")),
    "durak": ("durak", {}, ("careful", "search")),
    "durak-for-4": ("durak", {"seats": 4, "show_trump": True}, ("random",) * 4),
    **{name: (name, {}, ("random",)) for name in ("klondike", "freecell", "spider", "golf")},
}


class QuickSearch(SearchBot):
    effort = 20


def loader(name):
    path, options, _ = GAMES[name]
    return lambda **given: cardloom.load_game(path, **{**options, **given})


def played(name, seed, moves):
    """The table, and a digest of the deal and of every list of legal moves, in order."""
    game = loader(name)()
    classes = {**bots_for(game), "search": QuickSearch}
    bots = [classes[each](game, seat) for seat, each in enumerate(GAMES[name][2])]
    table, order = Table(game, seed), random.Random(seed)
    digest = hashlib.sha256(repr(table.stacks).encode())
    while table.move_count < moves and (waiting := table.waiting_for):
        seat = waiting[int(order.random() * len(waiting))]
        digest.update(repr((table.legal(seat), table.view(seat).legal)).encode())
        table.apply(seat, decide(table, seat, bots[seat]))
    return table, digest.hexdigest()[:16]


def outcome(name, seed):
    is_slow = name in ("market-for-3", "klondike", "freecell", "spider")
    table, digest = played(name, seed, 45 if is_slow else 500)
    result = table.result and [list(table.result.winners), table.result.reason]
    return {"legal": digest, "moves": table.move_count, "result": result}
