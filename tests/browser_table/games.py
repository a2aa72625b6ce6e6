"""Small games that show one thing each."""

from cardloom.table import (
    WON,
    Button,
    Card,
    Fan,
    Game,
    Gravity,
    Label,
    Look,
    Move,
    Stack,
    always,
    rules,
    standard_deck,
)


def cards(keys):
    return map(Card.parse, keys.split())


class Ladder(Game):
    """Build the spades from the ace to the four."""

    def stacks(self):
        column = {"gravity": Gravity.NORTH, "size": (1, 2), "step": 0.3}
        column |= {"can_split": rules.runs(rules.descending), "can_drop": always}
        yield Stack("stock", on_hit=lambda stock: stock.flip(stock.table["left"]))
        yield Stack("wall", at=(1, 0), on_hit=lambda wall: wall.table["left"].flash(2))
        yield Stack("home", at=(3, 0), can_drop=rules.foundation("spades"))
        yield Stack("left", at=(0, 1), on_double_click=rules.send_to("home"), **column)
        yield Stack("right", at=(1, 1), **column)

    def deal(self, table):
        table["stock"].push(Card.parse("4S").down)
        table["left"].push(*cards("AS 3S 2S"))

    def result(self, table):
        return WON if len(table["home"]) == 4 else None


class Spreads(Game):
    """Every gravity, with and without the things that bend it."""

    def stacks(self):
        kinds = [
            {"step": (0.08, 0.25)},
            {"step": 0.013, "fan": Fan(3)},
            {"step": (0.02, 0.1), "compact": True, "margin": (0.04, 0.03)},
            {"step": 0.2, "locked": True, "fan": Fan(2, Gravity.SOUTH, 0.1)},
        ]
        for y, kind in enumerate(kinds):
            for x, gravity in enumerate(Gravity):
                at, size = (x * 2.2, y * 1.6), (1.6, 1.4)
                yield Stack(f"{gravity}{y}", at=at, gravity=gravity, size=size, **kind)

    def deal(self, table):
        for number, stack in enumerate(table.stacks):
            stack.push(*standard_deck()[: (7, 3, 9, 1, 5, 2)[number % 6]])


class Catalogue(Game):
    """It asks for some of many words, and then for one of two cards that are on no stack."""

    def stacks(self):
        yield Stack("heap")

    def deal(self, table):
        table.vars["got"] = "nothing"

    def moves(self, table, seat):
        return [Move("order")]

    def play(self, table, seat, move):
        words = table.ask(seat, "Which goods?", [f"Item {n}" for n in range(1, 121)], count=(1, 2))
        card = table.choose(seat, "Which card?", [Card.parse("JC"), Card.parse("QH")])
        table.vars["got"] = ", ".join([*words, card.name])

    def widgets(self, view):
        yield Label(f"Got {view.vars['got']}")


class Skirmish(Game):
    """Strike or heal the other side's creatures."""

    open_kinds = ("resign",)

    def stacks(self):
        row = {"gravity": Gravity.WEST, "size": (3.2, 1), "step": 1.1}
        yield Stack("enemies", label="<b>Them</b>", lit=True, **row)
        yield Stack("friends", at=(0, 1), **row)
        yield Stack("grave", at=(3.4, 0), look=Look(placeholder="icon:tombstone", ink="gold"))
        yield Stack("trap", at=(3.4, 1), on_hit=lambda trap: 1 / 0)

    def deal(self, table):
        table["enemies"].push(Card.named("Ogre"), Card.named("<i>Imp</i>"))
        table["friends"].push(Card.named("Knight"), Card.named("Squire"))

    def moves(self, table, seat):
        knight, (ogre, imp) = table["friends"].cards[0], table["enemies"]
        return [
            Move("strike", knight, ogre),
            Move("heal", knight, ogre),
            Move("strike", knight, imp),
        ]

    def play(self, table, seat, move):
        if move.kind == "resign":
            table.vars["over"] = True
        else:
            table.vars_of(move.onto)["damage"] = 2 if move.kind == "strike" else -1

    def widgets(self, view):
        yield Button("Give up", Move("resign"), confirm="Really give up?")

    def result(self, table):
        return WON if table.vars.get("over") else None
