"""Small games whose rules ask questions."""

from cardloom.table import Card, Game, Move, Question, Result, Stack, standard_deck


class Raid(Game):
    """Pass two cards at once, then raid each other, with questions of every kind."""

    min_seats, max_seats = 2, 4

    def stacks(self):
        for seat in range(self.seats):
            yield Stack("hand", owner=seat, private=True, order=lambda card: card.key)
            yield Stack("deck", owner=seat, hidden=True)
            yield Stack("look", owner=seat, private=True)
            yield Stack("discard", owner=seat)
        yield Stack("middle")

    def deal(self, table):
        cards = standard_deck()
        table.random.shuffle(cards)
        for seat in range(self.seats):
            table["hand", seat].push(*cards[seat * 10 : seat * 10 + 5])
            table["deck", seat].push(*cards[seat * 10 + 5 : seat * 10 + 10])
            table.vars_of(seat)["points"] = 0
        table.vars.update(turns=0, due=False)
        self.exchange(table, 2)

    def exchange(self, table, count):
        seats = range(self.seats)
        asked = {seat: Question("Pass cards", table["hand", seat], count=count) for seat in seats}
        for seat, cards in table.ask_together(asked).items():
            for card in cards:
                table["hand", seat].move_card(card, table["hand", table.others(seat)[0]])

    def moves(self, table, seat):
        return [Move(kind) for kind in ("raid", "scry", "forge", "steal", "tithe")]

    def play(self, table, seat, move):
        table.announce(move.kind, "{seat} moved", seat=seat)
        getattr(self, move.kind)(table, seat)
        if move.kind != "market":
            table["deck", seat].draw(table["hand", seat], 2, refill=table["discard", seat])
            table.vars["turns"] += 1
            table.vars["due"] = table.vars["turns"] % 4 == 0
            table.next_turn()

    def automatic(self, table):
        return Move("market") if table.vars["due"] else None

    def market(self, table, seat):
        table.vars["due"] = False
        self.exchange(table, 1)

    def raid(self, table, seat):
        for foe in table.others(seat):
            if table.confirm(foe, "Pay a point to keep your cards?"):
                table.vars_of(foe)["points"] -= 1
                continue
            hand = table["hand", foe]
            for card in table.ask(foe, "Discard two cards", hand, count=2):
                hand.move_card(card, table["discard", foe])

    def scry(self, table, seat):
        deck, look = table["deck", seat], table["look", seat]
        deck.draw(look, 3, refill=table["discard", seat])
        for card in table.ask(seat, "Put them back", look, count=3, ordered=True):
            look.move_card(card, deck)
        table.vars_of(seat)["points"] += table.random.randint(0, 1)

    def forge(self, table, seat):
        token = Card.named("Token")
        table.vars_of(token)["made"] = table.vars["turns"]
        table["middle"].push(token)
        table.vars_of(token)["size"] = table.choose(seat, "How large?", [1, 2, 3])
        pile = table.choose(seat, "Where?", [table["middle"], table["discard", seat]])
        table["middle"].move_card(token, pile)

    def steal(self, table, seat):
        foe = table.choose(seat, "From whom?", table.others(seat))
        if card := table.choose(seat, "Take a card", table["hand", foe], optional=True):
            table["hand", foe].move_card(card, table["hand", seat])

    def tithe(self, table, seat):
        foe = table.others(seat)[0]
        hand = table["hand", foe]
        for card in table.ask(foe, "Show hearts", hand, count=(0, 2), where=is_heart):
            hand.move_card(card, table["discard", foe])
            table.vars_of(foe)["points"] += 2

    def result(self, table):
        if table.vars["turns"] >= 10:
            return Result(scores=[table.vars_of(seat)["points"] for seat in range(self.seats)])
        return None


def is_heart(card):
    return card.suit == "hearts"


def asking(rules, seats=2, hands=("AS 2S 3H", "4D 5D 6C")):
    """A game whose one move, `go`, runs `rules(table)`. It keeps what they give in a variable."""

    class Asking(Game):
        min_seats = seats

        def stacks(self):
            for seat in range(self.seats):
                yield Stack("hand", owner=seat, private=True)
            yield Stack("middle")

        def deal(self, table):
            for seat, hand in enumerate(hands[:seats]):
                table["hand", seat].push(*map(Card.parse, hand.split()))

        def moves(self, table, seat):
            return [Move("go")]

        def play(self, table, seat, move):
            table.vars["got"] = repr(rules(table))

    return Asking()
