"""The rules. Every number comes from a cell of Cards.csv, Players.csv or Skies.csv."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from tactics import Greedy, best_move, prospects

from cardloom.table import Card, Counter, Game, Gravity, Move, Refusal, Result, Stack, Table, View

END_TURN = Move("end_turn")


def cost(card: Card, sky: Card) -> int:
    price: int = card["cost"] if card["sky"] == sky["sky"] else card["cost"] - sky["discount"]
    return price if price > 0 else 0


class Duel(Game):
    """Bring your opponent's life to 0. If the draw pile runs out first, more life wins.

    Each turn you draw a card and your energy is refilled: 2 on your first turn, then one more each
    turn, up to 8. Spend it to play cards. What is left over is lost.

    Then attack once with each creature that was there before this turn. Drop it on an enemy
    creature, which hits back, or on your opponent's own card, which takes their life and does not.
    Damage stays until it destroys a creature. Once you have attacked, you can play no more cards.

    A card of the side that the sky does not show is cheaper, and playing it turns the sky.
    Creatures of the side that the sky shows hit harder, whoever owns them.
    """

    title, min_seats = "Turn the Sky", 2
    bots: ClassVar = {"greedy": Greedy}
    opponent, playout, evaluate = "greedy", best_move, prospects

    def stacks(self) -> Iterator[Stack]:
        yield Stack("deck", at=(0, 0), private=True, label=lambda deck: f"{len(deck)} to draw")
        yield Stack("sky", at=(1.2, 0), label="Sky")
        yield Stack("discard", at=(2.4, 0), label="Discard")
        row = partial(Stack, gravity=Gravity.WEST, size=(4, 1), step=(0.2, 1.05))
        for seat in range(self.seats):
            yield Stack("player", owner=seat, at=(0, 0))
            yield row("board", owner=seat, at=(1.15, 0))
            yield row("hand", owner=seat, at=(5.5, 0), private=True)

    def deal(self, table: Table) -> None:
        table["deck"].push(*self.deck("Duel"))
        table["deck"].shuffle()
        for player in self.deck("Player"):
            seat = player["seat"] - 1
            table["player", seat].push(player)
            table.vars_of(seat).update(life=player["life"], turns=0, energy=0)
            table["deck"].deal(table["hand", seat], player["hand"])
        first = table["player", 0][0]["sky"]
        table["sky"].push(*sorted(self.deck("Heavens"), key=lambda side: side["sky"] == first))
        self.start_turn(table, 0)

    def start_turn(self, table: Table, seat: int) -> None:
        mine, player = table.vars_of(seat), table["player", seat][0]
        table.turn = seat
        table.vars.update(attacking=False, out_of_cards=not table["deck"])
        mine.update(turns=mine["turns"] + 1, energy=min(mine["turns"] + 1, player["energy"]))
        table.announce("turn", "Turn {number} for {seat}", number=mine["turns"], seat=seat)
        table["deck"].deal(table["hand", seat], player["draw"])

    def moves(self, table: Table, seat: int) -> list[Move]:
        moves = [
            Move("play", card, target)
            for card in (() if table.vars["attacking"] else self.playable(table, seat))
            for target in self.targets(table, seat, card)
        ]
        if ready := [card for card in table["board", seat] if "resting" not in table.vars_of(card)]:
            board = table["board", 1 - seat].cards
            guards = [card for card in board if card["keyword"] == "Guard"]
            enemies = guards or [*board, *table["player", 1 - seat]]
            moves += [Move("attack", card, enemy) for card in ready for enemy in enemies]
        return [*moves, END_TURN]

    def playable(self, table: Table, seat: int) -> list[Card]:
        """The cards in a hand that there is energy and room for."""
        energy, sky = table.vars_of(seat)["energy"], table["sky"][-1]
        cards = [card for card in table["hand", seat].cards if cost(card, sky) <= energy]
        if cards and len(table["board", seat]) >= table["player", seat][0]["board"]:
            return [card for card in cards if card["kind"] != "Creature"]
        return cards

    def why_not(self, table: Table, seat: int, move: Move) -> Refusal | None:
        if not move.card or table.turn != seat:
            return None
        if table.stack_of(move.card) == table["board", seat]:
            if "resting" in table.vars_of(move.card):
                return Refusal("It is resting until your next turn.")
            return Refusal("Attack an enemy creature or player; one with Guard comes first.")
        if move.card not in table["hand", seat]:
            return None
        if table.vars["attacking"]:
            return Refusal("You cannot play cards after attacking.")
        if self.cost(table, move.card) > table.vars_of(seat)["energy"]:
            return Refusal("You do not have the energy.")
        if move.card not in self.playable(table, seat):
            return Refusal("You have no room for a creature.")
        return Refusal("It cannot go there.")

    def targets(self, table: Table, seat: int, card: Card) -> Sequence[Card | Stack]:
        """The cards that its effect may choose, or else the stack where it goes."""
        is_creature, mine = card["kind"] == "Creature", table["board", seat]
        home = [mine if is_creature else table["discard"]]
        match card["effect"]:
            case "Strike":
                return table["board", 1 - seat].cards + table["player", 1 - seat].cards
            case "Banish":
                theirs = table["board", 1 - seat]
                return [enemy for enemy in theirs if enemy["cost"] <= card["amount"]] or home
            case "Grow":  # a creature that is dropped on the board grows itself
                return [*mine, *home] if is_creature else mine.cards or home
        return home

    def play(self, table: Table, seat: int, move: Move) -> None:
        target = move.onto if isinstance(move.onto, Card) else None
        if move.card and move.kind == "play":
            self.play_card(table, seat, move.card, target)
        elif move.card and target:
            self.attack(table, seat, move.card, target)
        else:
            for card in table["board", seat]:
                table.vars_of(card).pop("resting", None)
            self.start_turn(table, 1 - seat)

    def play_card(self, table: Table, seat: int, card: Card, target: Card | None) -> None:
        text = "{seat} played {card}" + (" on {target}" if target else "")
        table.announce("play", text, seat=seat, card=card, target=target)
        table.vars_of(seat)["energy"] -= self.cost(table, card)
        creature, amount = card["kind"] == "Creature", card["amount"]
        home = table["board", seat] if creature else table["discard"]
        table["hand", seat].move_card(card, home, animate=True)
        if creature and card["keyword"] != "Swift":
            table.vars_of(card)["resting"] = True
        if card["sky"] != table["sky"][-1]["sky"]:
            table["sky"].move_card(table["sky"][0], table["sky"])
        match card["effect"]:
            case "Strike" if target:
                self.hurt(table, 1 - seat, target, amount, card)
            case "Storm":
                for enemy in table["board", 1 - seat]:
                    self.hurt(table, 1 - seat, enemy, amount, card)
            case "Heal":
                table.vars_of(seat)["life"] += amount
            case "Draw":
                table["deck"].deal(table["hand", seat], amount)
            case "Grow" if target or creature:
                marks = table.vars_of(target or card)
                marks["growth"] = marks.get("growth", 0) + amount
            case "Banish" if target:
                self.hurt(table, 1 - seat, target, self.health(table, target), card)

    def attack(self, table: Table, seat: int, card: Card, enemy: Card) -> None:
        table.announce("attack", "{card} attacked {enemy}", card=card, enemy=enemy)
        table.vars["attacking"] = table.vars_of(card)["resting"] = True
        blow, answer = self.strength(table, card), self.strength(table, enemy)
        table.vars_of(seat)["life"] += blow if card["keyword"] == "Drain" else 0
        self.hurt(table, 1 - seat, enemy, blow, card)
        self.hurt(table, seat, card, answer, enemy)

    def hurt(self, table: Table, owner: int, card: Card, amount: int, source: Card) -> None:
        if card in table["player", owner]:
            table.vars_of(owner)["life"] -= amount
            table.announce("hurt", "{seat} lost {amount} life", seat=owner, amount=amount)
        elif amount >= self.health(table, card) or (amount and source["keyword"] == "Venom"):
            table.announce("destroy", "{card} was destroyed", card=card)
            table.vars_of(card).clear()
            table["board", owner].move_card(card, table["discard"])
        elif amount:
            table.vars_of(card)["damage"] = table.vars_of(card).get("damage", 0) + amount

    def result(self, table: Table) -> Result | None:
        first, second = table.vars_of(0)["life"], table.vars_of(1)["life"]
        if first > 0 and second > 0 and not table.vars["out_of_cards"]:
            return None
        first, second = max(first, 0), max(second, 0)
        winners = [] if first == second else [0 if first > second else 1]
        return Result(winners, reason=f"Life stood at {first} to {second}.")

    # A view reads like a table, so these serve the rules and the bots alike.

    def cost(self, table: Table | View, card: Card) -> int:
        return cost(card, table["sky"][-1])

    def strength(self, table: Table | View, card: Card) -> int:
        if "attack" not in card.cells:  # a player does not hit back
            return 0
        sky = table["sky"][-1]
        bonus = sky["bonus"] if card["sky"] == sky["sky"] else 0
        return int(card["attack"] + table.vars_of(card).get("growth", 0) + bonus)

    def health(self, table: Table | View, card: Card) -> int:
        marks = table.vars_of(card)
        return int(card["health"] + marks.get("growth", 0) - marks.get("damage", 0))

    def widgets(self, view: View) -> Iterator[Counter]:
        for seat in range(view.seats):
            yield Counter("Life", view.vars_of(seat)["life"], owner=seat)
            yield Counter("Energy", view.vars_of(seat)["energy"], owner=seat)
