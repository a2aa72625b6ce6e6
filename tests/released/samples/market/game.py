from buyers import BOTS

from cardloom.table import Counter, Game, Gravity, Label, Move, Result, Stack

ZONES = ("deck", "hand", "played", "discard")


class Dominion(Game):
    """Play one action, then buy one card. Most points when the Provinces or three piles run out."""

    min_seats, max_seats = 2, 4
    separate_decks = True
    bots, opponent = BOTS, "smithy"

    def kinds(self):
        return {card["name"]: card for card in self.cards}

    def stacks(self):
        for n, name in enumerate(self.kinds()):
            yield Stack(
                name, at=(n % 7 * 1.1, n // 7 * 1.25), label=lambda pile: f"{len(pile)} left"
            )
        yield Stack("trash", at=(6.6, 1.25), label="Trash")
        for s in range(self.seats):
            yield Stack("deck", owner=s, at=(0, 0), label=lambda d: f"Deck {len(d)}")
            yield Stack("discard", owner=s, at=(1.1, 0), label="Discard")
            yield Stack(
                "played", owner=s, at=(2.2, 0), gravity=Gravity.WEST, size=(2.5, 1), step=(0.2, 1)
            )
            yield Stack(
                "hand",
                owner=s,
                at=(4.8, 0),
                private=True,
                gravity=Gravity.WEST,
                size=(4, 1),
                step=(0.2, 1),
            )

    def deal(self, table):
        for card in self.cards:
            table[card["name"]].push(card)
        for s in range(self.seats):
            table["Copper"].move(table["discard", s], 7)
            table["Estate"].move(table["discard", s], 3)
            self.draw(table, s, 5)
            table.vars_of(s)["turns"] = 0
        self.begin(table, 0)

    def begin(self, table, seat):
        table.vars.update(
            active=seat, phase="action", actions=1, buys=1, coins=0, todo=[], over=False
        )
        table.vars_of(seat)["turns"] += 1
        self.resume(table)

    def draw(self, table, seat, count):
        # An owner sees into a private stack, so a personal deck has to be kept face down by hand.
        deck, discard = table["deck", seat], table["discard", seat]
        for _ in range(count):
            if not len(deck) and len(discard):
                discard.flip(deck, len(discard))
                deck.shuffle()
            if len(deck):
                deck.flip(table["hand", seat])

    # The engine cannot pause an effect to ask a question, so `todo` is a hand-made call stack of
    # [step, seat, argument]. It must be JSON, so cards are held by name.

    def push(self, table, *steps):
        table.vars["todo"] = [*steps, *table.vars["todo"]]

    def pop(self, table):
        step, *table.vars["todo"] = table.vars["todo"]
        return step

    def resume(self, table):
        """Runs steps until one needs an answer."""
        v = table.vars
        while v["todo"]:
            step, seat, arg = v["todo"][0]
            if step == "effect":
                self.pop(table)
                self.effect(table, seat, self.kinds()[arg])
            elif self.answers(table, step, seat, arg):
                table.turn = seat
                return
            else:
                self.pop(table)
                if step == "react":
                    self.push(table, ["militia", seat, 3])
        table.turn = seat = v["active"]
        hand = table["hand", seat]
        if v["phase"] == "action" and not (
            v["actions"] and any(c["kind"] == "Action" for c in hand)
        ):
            self.to_buy(table, seat)

    def answers(self, table, step, seat, arg):
        hand = table["hand", seat].cards
        match step:
            case "chapel" if arg and hand:
                return [*(Move("trash", c, "trash") for c in hand), Move("done")]
            case "throne" if any(c["kind"] == "Action" for c in hand):
                return [*(Move("double", c) for c in hand if c["kind"] == "Action"), Move("done")]
            case "react" if any(c["special"] == "moat" for c in hand):
                return [
                    *(Move("reveal", c) for c in hand if c["special"] == "moat"),
                    Move("suffer"),
                ]
            case "militia" if len(hand) > arg:
                return [Move("discard", c, table["discard", seat]) for c in hand]
        return []

    def effect(self, table, seat, card):
        for name in ("actions", "buys", "coins"):
            table.vars[name] += card[name]
        self.draw(table, seat, card["draw"])
        match card["special"]:
            case "chapel":
                self.push(table, ["chapel", seat, 4])
            case "throne":
                self.push(table, ["throne", seat, None])
            case "militia":
                self.push(
                    table, *(["react", (seat + n) % self.seats, None] for n in range(1, self.seats))
                )

    def to_buy(self, table, seat):
        table.vars["phase"] = "buy"
        for card in table["hand", seat].cards:
            if card["kind"] == "Treasure":
                table.vars["coins"] += card["coins"]
                table["hand", seat].move_card(card, table["played", seat])

    def moves(self, table, seat):
        v = table.vars
        if v["todo"]:
            return self.answers(table, *v["todo"][0])
        if v["phase"] == "action":
            return [
                *(
                    Move("play", c, table["played", seat])
                    for c in table["hand", seat]
                    if c["kind"] == "Action"
                ),
                Move("play_treasures"),
            ]
        tops = (table[name].top for name in self.kinds())
        return [*(Move("buy", c) for c in tops if c and c["cost"] <= v["coins"]), Move("end_turn")]

    def play(self, table, seat, move):
        v, hand, card = table.vars, table["hand", seat], move.card
        if card:
            table.announce(move.kind, "{seat}: " + move.kind + " {card}", seat=seat, card=card)
        arg = self.pop(table)[2] if v["todo"] else None
        match move.kind:
            case "play" | "double":
                v["actions"] -= move.kind == "play"
                hand.move_card(card, table["played", seat], animate=True)
                self.push(table, *[["effect", seat, card["name"]]] * (1 + (move.kind == "double")))
            case "trash":
                hand.move_card(card, table["trash"])
                self.push(table, ["chapel", seat, arg - 1])
            case "suffer":
                self.push(table, ["militia", seat, 3])
            case "discard":
                hand.move_card(card, table["discard", seat])
                self.push(table, ["militia", seat, arg])
            case "play_treasures":
                self.to_buy(table, seat)
            case "buy":
                table[card["name"]].move(table["discard", seat], animate=True)
                v.update(coins=v["coins"] - card["cost"], buys=v["buys"] - 1)
        if move.kind == "end_turn" or not v["buys"]:
            table["discard", seat].gather([table["played", seat], hand])
            self.draw(table, seat, 5)
            if (
                not len(table["Province"])
                or sum(not len(table[name]) for name in self.kinds()) >= 3
            ):
                v["over"] = True
            else:
                self.begin(table, (seat + 1) % self.seats)
        else:
            self.resume(table)

    def points(self, table, seat):
        return sum(card["vp"] for zone in ZONES for card in table[zone, seat])

    def result(self, table):
        if table.vars["over"]:
            rank = [(self.points(table, s), -table.vars_of(s)["turns"]) for s in range(self.seats)]
            best = [s for s in range(self.seats) if rank[s] == max(rank)]
            return Result(
                best if len(best) < self.seats else [], reason=f"Points: {[r[0] for r in rank]}"
            )

    def widgets(self, view):
        v = view.vars
        yield Label(f"Answer the {v['todo'][0][0]}" if v["todo"] else f"{v['phase'].title()} phase")
        for name in ("actions", "buys", "coins"):
            yield Counter(name.title(), v[name], owner=v["active"])
