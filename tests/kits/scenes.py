"""A kit's table with chosen cards in chosen places. The card under test is called Test."""

from cardloom.games.kits import KITS
from cardloom.table import Card, Move, Seat, Table

KINDS = {"deck-builder": "Action", "draft": "", "battler": "Creature"}
EXTRAS = [
    {"name": "Stone", "cost": 1},
    {"name": "Urn", "kind": "Relic", "cost": 3},
    {"name": "Crown", "kind": "Relic", "cost": 4},
    {"name": "Luna", "kind": "Moth", "cost": 2},
    {"name": "Plum", "kind": "Fruit", "cost": 5},
]
PENNY = {"name": "Penny", "plain": "Treasure", "rules": "1 coin", "cost": 0, "start": 5}


def cards_of(kit, rows):
    """A row's `kind` is added to the kit's usual one, or to `plain`."""
    cards = []
    for row in rows:
        cells = {"rules": "", "cost": 0, "start": 0, "attack": 2, "health": 3, "copies": 24} | row
        kinds = cells.pop("plain", KINDS[kit]), cells.get("kind")
        cells["kind"] = ", ".join(filter(None, kinds))
        card = Card.named(cells.pop("name"), **cells)
        cards += [card.copy() for _ in range(cells["copies"])]
    return cards


class Scene:
    def __init__(self, kit, rules="", *rows, test=(), rules_class=None, **options):
        self.kit = kit
        rows = [{"name": "Test", "rules": rules, **dict(test)}, *EXTRAS, *rows]
        if kit == "deck-builder":
            rows, options = [*rows, PENNY], {"actions": 0} | options
        self.game = (rules_class or KITS[kit])(cards=cards_of(kit, rows), **options)
        assert not [card.left_out for card in self.game.library.left_out]
        self.table = Table(self.game, 1)
        for seat in range(self.game.seats):
            self.put("play", seat=seat).put("discard", seat=seat)
            self.put("hand", *["Stone"] * 3, seat=seat)
            self.put("deck", *["Stone"] * 20, seat=seat)
        if kit == "deck-builder":
            self.table.vars["phase"] = "action"
            self.table.vars_of(0)["coins"] = 0
        if kit == "battler":
            self.table.vars_of(0)["energy"] = 10

    def stack(self, role, seat=0):
        return self.table[role] if role in self.table else self.table[role, seat]

    def put(self, role, *names, seat=0):
        """A deck is given from its top."""
        cards = [self.game.library.called(name).card.copy() for name in names]
        self.stack(role, seat).cards = cards[::-1] if role == "deck" else cards
        return self

    def names(self, role, seat=0):
        names = [card.name for card in self.stack(role, seat)]
        return names[::-1] if role == "deck" else names

    def held(self, seat=0):
        """The hand that a seat played from, which in a draft has been passed on."""
        passes = self.table.vars["picks"] if self.kit == "draft" else 0
        return sorted(self.names("hand", (seat + passes) % self.game.seats))

    def card(self, name, role="play", seat=0):
        return next(card for card in self.stack(role, seat) if card.name == name)

    def own(self, name, seat=0):
        return self.table.vars_of(seat)[name]

    def stats(self, name, seat=0):
        numbers = self.game._reader(self.game, self.table).numbers(self.card(name, seat=seat))
        return numbers["attack"], numbers["health"]

    def offered(self, kind="pick", seat=None):
        seat = self.table.waiting_for[0] if seat is None else seat
        return [_word(move) for move in self.table.legal(seat) if move.kind == kind]

    def do(self, kind, word=None, seat=None):
        seat = self.table.waiting_for[0] if seat is None else seat
        legal = self.table.legal(seat)
        found = [move for move in legal if move.kind == kind and word in (None, _word(move))]
        assert found, f"no {kind} {word} among {legal}"
        self.table.apply(seat, found[0])
        return self

    def play(self, name="Test", *answers):
        """Add a card to the hand, and play it. In a draft, the others pick their first card."""
        seat = self.table.turn or 0
        self.stack("hand", seat).push(self.game.library.called(name).card.copy())
        if self.kit == "deck-builder":
            self.table.vars["phase"] = "action"
        self.do("pick" if self.kit == "draft" else "play", name, seat)
        for other in range(1, self.game.seats) if self.kit == "draft" else ():
            if self.table.legal(other) and not self.table.view(None).asked:
                self.do("pick", seat=other)
        return self.answer(*answers)

    def answer(self, *words):
        """A card's name, a seat, a word or part of one, or `done`."""
        for word in words:
            assert self.table.view(None).asked, f"nothing is asked, so `{word}` is no answer"
            if word == "done":
                self.do("done")
            else:
                offered = self.offered()
                alike = (each for each in offered if isinstance(word, str) and word in str(each))
                self.do("pick", word if word in offered else next(alike, word))
        return self

    def attack(self, name, target=None):
        seat = self.table.turn
        onto = self.card(target, seat=1 - seat) if target else Seat(1 - seat)
        self.table.apply(seat, Move("attack", self.card(name, seat=seat), onto))
        return self

    def targets(self, name):
        moves = [move for move in self.table.legal(self.table.turn) if move.kind == "attack"]
        return [getattr(m.onto, "name", "player") for m in moves if m.card.name == name]

    def end_turn(self, times=1):
        for _ in range(times):
            if self.offered("play_treasures"):
                self.do("play_treasures")
            self.do("end_turn")
        return self

    def log(self, seat=None):
        names = [f"P{number + 1}" for number in range(self.game.seats)]
        lines = (self.game.narrate(event, names) for event in self.table.view(seat).events)
        return list(filter(None, lines))


def _word(move):
    if move.card:
        return move.card.name
    return int(move.onto) if isinstance(move.onto, Seat) else move.args.get("value")
