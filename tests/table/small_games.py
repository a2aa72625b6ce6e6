"""Games that exist to exercise the engine."""

from cardloom.table import Card, Fan, Game, Look, Move, Refusal, Result, Stack, standard_deck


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


class Restless(Trader):
    """Also changes its stacks' settings, and adds and removes stacks."""

    open_kinds = ("refuse", "crash")

    def stacks(self):
        yield from super().stacks()
        yield Stack("spare", label=lambda stack: f"{len(stack.table['deck'])} left")

    def moves(self, table, seat):
        yield from super().moves(table, seat)
        yield from map(Move, ("expose", "restyle", "turn", "split", "tidy"))

    def play(self, table, seat, move):
        hand, pile = table["hand", seat], table["pile"]
        match move.kind:
            case "expose":
                hand.private = not hand.private
            case "restyle":
                number = table.random.randint(0, 9)
                pile.at, pile.label, pile.lit = (number, 1), f"#{number}", not pile.lit
                pile.look = Look(ink="red", faces={"AC": "D6"})
                pile.spread = pile.spread._replace(fan=Fan(number))
                pile.vars["style"] = table.vars["style"] = table.vars_of(seat)["style"] = [number]
                table["buried"].owner = seat
            case "turn":
                pile.turn()
            case "split":
                name = f"heap{table.random.randint(0, 10**9)}-"
                hand.deal(table.add_stack(Stack(name, owner=seat, private=seat == 1)), animate=True)
            case "tidy":
                for stack in [*table.group("heap"), *table.group("spare")][-2:]:
                    pile.gather([stack])
                    table.remove_stack(stack)
            case "refuse" | "crash":
                for kind in ("expose", "restyle", "tidy", "split", "recycle"):
                    self.play(table, seat, Move(kind))
                table.secrets(seat).clear()
                raise Refusal("No.") if move.kind == "refuse" else ValueError
        super().play(table, seat, move)


def whole_state(table, log=True):
    """All that the rules and every viewer can read."""
    views = [table.view(seat) for seat in (*range(table.game.seats), None)]
    parts = ["legal", "secrets", "vars", "turn", "result", *["events", "move_count"] * log]
    return (
        keys(table),
        [(stack.name, stack.owner, stack.private) for stack in table.stacks],
        [dict(table.vars_of(card)) for stack in table.stacks for card in stack],
        table.random.state,
        [[getattr(view, part) for part in parts] for view in views],
        [(view.stacks, view.vars_of(0), view.vars_of(1)) for view in views],
    )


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
