"""The buy rules of the Dominion simulators (Big Money Ultimate, and Smithy added to it)."""

from collections import Counter

from cardloom.bots import Bot


def choose(state, seat, moves, owned, extra=None, copies=1):
    by = {(m.kind, m.card and m.card["name"]): m for m in moves}
    kinds = {m.kind for m in moves}
    if "discard" in kinds:
        return min(moves, key=lambda m: 2.5 if m.card["kind"] == "Action" else m.card["coins"])
    if "trash" in kinds:
        return by.get(("trash", "Estate")) or by["done", None]
    if "end_turn" not in kinds:
        return max(moves, key=lambda m: (m.card["actions"], m.card["cost"]) if m.card else (-1, 0))
    left = len(state["Province"].cards)
    wish = [
        "Province",
        left <= 4 and "Duchy",
        left <= 2 and "Estate",
        "Gold",
        owned[extra] < copies and extra,
        left <= 5 and "Duchy",
        "Silver",
    ]
    return next((by["buy", name] for name in wish if ("buy", name) in by), by["end_turn", None])


class BigMoney(Bot):
    extra, copies = None, 0

    def choose(self, view, sample):
        # A view hides my own deck, so what I own has to be rebuilt from the log.
        owned = Counter(
            e.data["card"]["name"]
            for e in view.events
            if e.kind == "buy" and e.data["seat"] == view.seat
        )
        return choose(view, view.seat, view.legal, owned, self.extra, self.copies)


def plus(name, copies):
    return type(name.replace(" ", ""), (BigMoney,), {"extra": name, "copies": copies})


BOTS = {
    "bigmoney": BigMoney,
    "smithy": plus("Smithy", 1),
    "smithy2": plus("Smithy", 2),
    "militia": plus("Militia", 2),
    "village": plus("Village", 2),
}
