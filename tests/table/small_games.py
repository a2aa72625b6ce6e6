"""Games that exist to exercise the engine."""

from cardloom.table import Card, Game, Move, Refusal, Result, Stack, standard_deck


class Trader(Game):
    """Two seats with hidden hands, and one move of every sort that moves cards unseen."""

    min_seats = 2
    open_kinds = ("resign",)

    def stacks(self):
        yield Stack("deck", private=True)
        yield Stack("pile", at=(1, 0))
        yield Stack("buried", at=(2, 0), private=True)
        for seat in range(self.seats):
            yield Stack("hand", owner=seat, private=True, order=lambda card: card.key)

    def deal(self, table):
        table["deck"].push(*(self.cards or standard_deck()[:16]))
        table["deck"].shuffle()
        for seat in range(self.seats):
            table["deck"].move(table["hand", seat], 3)
            table.secrets(seat)["number"] = table.random.randint(10**8, 10**9)

    def moves(self, table, seat):
        for card in table["hand", seat]:
            yield Move("play", card, onto="pile")
            yield Move("bury", card)
        for card in table["hand", 1 - seat]:
            yield Move("steal", card)
        if table["deck"]:
            yield from (Move("draw"), Move("peek"))
        if table["pile"]:
            yield from (Move("take"), Move("recycle"), Move("dent", onto=table["pile"].top))

    def play(self, table, seat, move):
        hand, deck, pile = table["hand", seat], table["deck"], table["pile"]
        match move.kind:
            case "play":
                hand.move_card(move.card, pile, animate=True)
            case "bury":
                hand.move_card(move.card, table["buried"])
            case "steal":
                table["hand", 1 - seat].move_card(move.card, hand)
            case "draw":
                deck.move(hand)
            case "peek":
                table.announce("peek", "{seat} saw {card}", to=seat, seat=seat, card=deck.top)
            case "take":
                pile.move(hand)
            case "dent":
                table.vars_of(move.onto)["dents"] = table.vars_of(move.onto).get("dents", 0) + 1
            case "recycle":
                pile.move(deck, len(pile))
                deck.shuffle()
            case "resign":
                table.vars["resigned"] = seat
        table.next_turn()

    def result(self, table):
        return Result(losers=[table.vars["resigned"]]) if "resigned" in table.vars else None

    def redeal(self, table, seat):
        table.secrets(1 - seat)["number"] = 0


class Draft(Game):
    """Everyone takes from one row at once."""

    min_seats = 4
    open_kinds = ("name",)

    def stacks(self):
        yield Stack("row")
        for seat in range(self.seats):
            yield Stack("hand", owner=seat, private=True)

    def deal(self, table):
        table["row"].push(*standard_deck()[:5])
        table.turn = None

    def moves(self, table, seat):
        return [Move("pick", card) for card in table["row"]]

    def play(self, table, seat, move):
        if move.kind == "pick":
            table["row"].move_card(move.card, table["hand", seat])
            return
        table["row"].push(Card.named(move["name"], cost=2))
        if not move["name"]:
            raise Refusal("Give it a name.", "no_name")


def first(table, seat, kind):
    return next(move for move in table.legal(seat) if move.kind == kind)


def keys(table):
    return {stack.name: [(card.key, card.face_down) for card in stack] for stack in table.stacks}
