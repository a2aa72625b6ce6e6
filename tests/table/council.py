"""A game with a button for each kind of question, for trying the screens. It runs as a file."""

from cardloom.table import (
    Card,
    Game,
    Gravity,
    Label,
    Move,
    Question,
    Result,
    Stack,
    standard_deck,
)

ROW = {"gravity": Gravity.WEST, "size": (4, 1), "step": 1}


class Council(Game):
    min_seats, max_seats = 2, 4

    def stacks(self):
        yield Stack("heap")
        yield Stack("vault", at=None)
        yield Stack("guard", **ROW)
        for seat in range(self.seats):
            yield Stack("deck", owner=seat, hidden=True)
            yield Stack("hand", owner=seat, private=True, **ROW)

    def deal(self, table):
        cards = list(self.cards or standard_deck()[13:])
        for seat in range(self.seats):
            table["hand", seat].push(*cards[seat * 4 : seat * 4 + 3])
            table["deck", seat].push(cards[seat * 4 + 3])
        table["heap"].push(*map(Card.parse, ["JC", "QC", "KC"]))
        table["vault"].push(Card.parse("10C"))
        table["guard"].push(Card.named("Knight", attack=2, health=3))
        table.vars.update(got="nothing", wounds=0)

    def moves(self, table, seat):
        kinds = ("swap", "bid", "dig", "count", "pile", "blind", "end")
        strikes = [Move("strike", table["guard"].top, foe) for foe in table.others(seat)]
        return [*strikes, *map(Move, kinds)]

    def play(self, table, seat, move):
        if move.kind == "strike":
            table.vars.update(got=f"struck {move.onto}", wounds=table.vars["wounds"] + 1)
        else:
            got = getattr(self, move.kind)(table, seat)
            table.vars["got"] = ", ".join(str(getattr(each, "name", each)) for each in got)

    def swap(self, table, seat):
        hands = table.group("hand")
        asked = {
            n: Question(f"Give two, {'wxyz'[n] * 6}", hands[n], count=2) for n in range(self.seats)
        }
        for n, cards in table.ask_together(asked).items():
            for card in cards:
                hands[n].move_card(card, hands[(n + 1) % self.seats])
        return ["swapped"]

    def bid(self, table, seat):
        """The answers stay secret."""
        for n, words in table.ask_together(
            {
                n: Question(
                    f"Plot {n} in private", [f"quill{n}", f"yew{n}", f"ink{n}"], count=(0, 3)
                )
                for n in range(self.seats)
            }
        ).items():
            table.secrets(n)["plot"] = words
        return ["plotted"]

    def dig(self, table, seat):
        cards = [*table["heap"], *table["vault"]]
        return table.ask(seat, "Dig for cards", cards, count=(1, 3), ordered=True)

    def count(self, table, seat):
        number = table.choose(seat, "How many?", [2, 5, 10], about=table["guard"].top)
        foe = table.choose(seat, "For whom?", [*table.others(seat), "nobody"])
        return number, foe, table.confirm(seat, "Are you sure?")

    def pile(self, table, seat):
        return table.ask(seat, "Which pile?", [table["heap"], table["vault"]])

    def blind(self, table, seat):
        hand = table["hand", table.others(seat)[0]]
        hand.move_card(card := table.choose(seat, "Take one unseen", hand), table["heap"])
        return [card]

    def end(self, table, seat):
        return ["ended"]

    def numbers(self, view, card):
        return {"attack": 2, "health": 3 - view.vars["wounds"]} if card.name == "Knight" else {}

    def widgets(self, view):
        yield Label(f"Got {view.vars['got']}")

    def result(self, table):
        if table.vars["got"] == "ended":
            teams = [(0, 2), (1, 3)] if self.seats == 4 else []
            return Result(scores=[3, 9, 7, 0][: self.seats], teams=teams)
        return None
