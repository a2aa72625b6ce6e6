"""What can be done to cards and players, with its line in the log and the triggers that follow."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from cardloom.deck.problems import counted
from cardloom.games.kits.definitions import aspect_of
from cardloom.games.kits.interpreter.queries import bounded
from cardloom.games.kits.interpreter.resolution import Resolution, Thing, includes, without
from cardloom.games.kits.interpreter.triggers import Due, Occurrence, Triggers, starts_with_may
from cardloom.games.kits.interpreter.zones import KitGame
from cardloom.sentences import tree
from cardloom.table import Card, Seat, Stack, Table

_PAST_TENSE: Final = {
    "discard": "discarded {cards}",
    "trash": "trashed {cards}",
    "gain": "gained {cards}",
    "destroy": "lost {cards}",
    "sacrifice": "sacrificed {cards}",
    "draw": "drew {cards}",
}
_PUT: Final = {
    "hand": "took {cards} into hand",
    "deck": "put {cards} onto the deck",
    "bottom": "put {cards} under the deck",
    "shuffled": "shuffled {cards} into the deck",
    "discard": "put {cards} onto the discard pile",
    "play": "put {cards} into play",
    "supply": "returned {cards} to the supply",
    "trash": "put {cards} into the trash",
    "aside": "set {cards} aside",
}
_UNITS: Final = {"coins": "coin", "actions": "action", "buys": "buy", "points": "point"}

Pending = list[Due | Occurrence]


class Damage(NamedTuple):
    now: Resolution
    """Its card deals the damage."""
    target: Thing
    amount: int


class Actions(Triggers):
    def __init__(self, game: KitGame, table: Table) -> None:
        super().__init__(game, table)
        self.has_log = table._keeps_log
        self.unaffected: set[int] = set()
        """The seats that have warded off the attack that is being made."""

    def tell(self, kind: str, text: str, now: Resolution | None, /, **data: Any) -> None:
        """Log what a card did. The text must be ours: names go in the data."""
        if self.has_log and now:
            source = self.definition(now.card).card
            self.table.announce(kind, "{source}: " + text, source=source, **data)
        elif self.has_log:
            self.table.announce(kind, text, **data)

    # Resources

    def gain(self, seat: int, resource: str, amount: int, now: Resolution | None) -> Pending:
        """Add to a resource, or take from it. Only points go below 0."""
        own = self.table.vars_of(seat)
        held = own[resource]
        if resource == "life" and held <= 0:
            return []
        total = bounded(held + amount)
        own[resource] = total = total if resource == "points" else max(total, 0)
        if self.has_log and total != held:
            size, unit = abs(total - held), _UNITS.get(resource)
            words = counted(size, unit) if unit else f"{size} {resource}"
            text = "{seat} " + ("gained " if total > held else "lost ") + words
            self.tell("resource", text, now, seat=seat, resource=resource, amount=total - held)
        if resource == "life" and amount > 0:
            return self.notice("gain life", seat, None, amount, now)
        return []

    # Moving cards

    def draw(self, seat: int, count: int, now: Resolution | None) -> Sequence[Card]:
        deck, discard = self.stack("deck", seat), self.stack("discard", seat)
        drawn = deck.draw(self.table["hand", seat], count, refill=discard)
        self.after_drawing(seat, drawn, now)
        return drawn

    def after_drawing(self, seat: int, drawn: Sequence[Card], now: Resolution | None) -> None:
        if now and drawn and self.has_log:
            words = counted(len(drawn), "card")
            self.tell("draw", "{seat} drew " + words, now, seat=seat, count=len(drawn))
        if "draw" in self.library.noticed:
            noticed = [self.notice("draw", seat, card, 1, now, is_public=False) for card in drawn]
            self.resolve_all([each for due in noticed for each in due])

    def destination(self, zone: str, seat: int, card: Card) -> Stack | None:
        """The stack that takes a card bound for a zone, or None if it cannot go there."""
        return self.stack(zone, seat)

    def enter(self, card: Card, seat: int) -> None:
        """A card has come into play."""
        self.last_numbers.pop(id(card), None)
        self.table.vars_of(card)["order"] = self.next_number()

    def after_leaving(self, source: Stack) -> None:
        """A card has left this stack."""

    def after_changing_hands(self, seat: int) -> None:
        """The seat has gained or lost a card."""

    def transfer(
        self,
        cards: Sequence[Card],
        verb: str,
        zone: str,
        seat: int | None,
        now: Resolution | None,
        position: str = "top",
    ) -> tuple[list[Card], Pending]:
        """Move cards to a seat's zone, or with None each to its owner's. Gives those that went."""
        table, you = self.table, now.you if now else self.active
        found = [(card, table.stack_of(card)) for card in cards]
        places = [(card, stack) for card, stack in found if stack is not None]
        due: Pending = []
        if verb in ("destroy", "sacrifice"):
            places = [(card, stack) for card, stack in places if stack.role == "play"]
            # Cards that die together see each other die.
            for card, stack in places:
                due += self.notice("die", stack.owner or 0, card, 1, now)
        leaving = {id(card): self.numbers(card) for card, stack in places if stack.role == "play"}
        moved: list[tuple[Card, int, bool]] = []
        entered = []
        for card, source in places:
            holder = self.last_holders.get(id(card), you) if source.owner is None else source.owner
            taker = holder if seat is None else seat
            target = self.destination(zone, taker, card)
            if target is None or (target is source and zone != "deck"):
                continue
            self._move(card, source, target, position, leaving)
            if target.role == "play" and source.role != "play":
                entered.append((card, taker))
            was_shown = now is not None and now.seen.pop(id(card), (card, you))[1] is None
            changes_hands = source.owner != target.owner and not self.hides_owned
            is_public = was_shown or changes_hands or not (source.private and target.private)
            is_loss = zone in ("supply", "trash") or verb in ("discard", "destroy", "sacrifice")
            moved.append((card, holder if is_loss else taker, is_public))
        self._tell_of_moves(moved, verb, zone, position, now)
        if position == "shuffled" and zone == "deck":
            for each in dict.fromkeys([each for _, each, _ in moved] or [you]):
                self.stack("deck", each).shuffle()
        for card, each, is_public in moved if verb in ("discard", "trash", "gain", "draw") else ():
            due += self.notice(verb, each, card, 1, now, is_public=is_public)
        for card, each in entered:
            due += self.notice("enter", each, card, 1, now)
        went = [card for card, _, _ in moved]
        if now and now.rest:
            now.rest = without(now.rest, went)
        return went, due

    def _move(
        self,
        card: Card,
        source: Stack,
        target: Stack,
        position: str,
        leaving: dict[int, dict[str, int]],
    ) -> None:
        source.move_card(card, target)
        if position == "bottom" and target.role == "deck":
            target.cards = (card, *target.cards[:-1])
        if target.role == "play":
            self.enter(card, target.owner or 0)
        elif source.role == "play" or source.owner is None:
            self.table.vars_of(card).clear()
            if target.role != "hand" and id(card) in leaving:
                self.last_numbers[id(card)] = leaving[id(card)]
        if source.owner != target.owner:
            if source.owner is not None:
                self.last_holders[id(card)] = source.owner
            for seat in {source.owner, target.owner}:
                if seat is not None:
                    self.after_changing_hands(seat)
        self.after_leaving(source)

    def _tell_of_moves(
        self,
        moved: Sequence[tuple[Card, int, bool]],
        verb: str,
        zone: str,
        position: str,
        now: Resolution | None,
    ) -> None:
        """A card that goes from one hidden place to another is not named."""
        groups: dict[tuple[int, bool], list[Card]] = {}
        for card, seat, is_public in moved if self.has_log else ():
            groups.setdefault((seat, is_public), []).append(card)
        text = _PAST_TENSE.get(verb) or _PUT.get(position) or _PUT[zone]
        if verb == "gain" and zone != "discard":
            text += {"hand": " into hand", "deck": " onto the deck"}.get(zone, "")
        for (seat, is_public), cards in groups.items():
            shown = cards if is_public else counted(len(cards), "card")
            self.tell(verb, "{seat} " + text, now, seat=seat, cards=shown)

    def show(self, cards: Sequence[Card], now: Resolution, *, private: bool) -> None:
        now.seen.update({id(card): (card, now.you if private else None) for card in cards})
        if cards and private:
            words = counted(len(cards), "card")
            self.tell("look", "{seat} looked at " + words, now, seat=now.you)
            self.tell("look", "you saw {cards}", now, to=now.you, cards=cards)
        elif cards and self.has_log:
            seat = self.holder(cards[0], now.you)
            self.tell("reveal", "{seat} revealed {cards}", now, seat=seat, cards=cards)

    # Damage

    def strike(self, hits: Sequence[Damage]) -> int:
        """Deal damage all at once, and give how much was dealt."""
        due: Pending = []
        total = 0
        for now, target, amount in hits:
            if isinstance(target, Seat):
                dealt = self.damage_player(int(target), amount, now, due)
            else:
                dealt = self.damage_card(target, amount, now, due)
            if dealt:
                total += dealt
                for happening in self._damage_happenings(now, target):
                    due += self.notice(happening, now.controller, now.card, dealt, now)
                if "Drain" in self.traits(now.card):
                    due += self.gain(now.controller, "life", dealt, now)
        self.settle(due)
        return total

    def _damage_happenings(self, now: Resolution, target: Thing) -> list[str]:
        if isinstance(target, Seat):
            is_own = int(target) == now.controller
            return ["deal damage"] if is_own else ["deal damage", "damage player"]
        kills = "kill" in self.library.noticed and (
            self.stat(target, "health") <= 0 or "Venom" in self.traits(now.card)
        )
        happenings = ["deal damage", "damage creature"]
        return [*happenings, "kill"] if kills else happenings

    def damage_player(self, seat: int, amount: int, now: Resolution, due: Pending) -> int:
        own = self.table.vars_of(seat)
        if amount <= 0 or not own["life"]:
            return 0
        own["life"] = max(own["life"] - amount, 0)
        self.tell("damage", "{seat} took {amount} damage", now, seat=seat, amount=amount)
        due += self.notice("damaged", seat, None, amount, now)
        return amount

    def damage_card(self, card: Card, amount: int, now: Resolution, due: Pending) -> int:
        """Only a battler's cards have health."""
        return 0

    def heal(self, target: Thing, amount: int | None, now: Resolution, due: Pending) -> int:
        own = self.table.vars_of(target)
        lost = self.options["life"] - own["life"] if isinstance(target, Seat) else own.get("damage")
        healed = int(lost or 0) if amount is None else min(amount, lost or 0)
        if healed <= 0:
            return 0
        if isinstance(target, Seat):
            due += self.gain(int(target), "life", healed, now)
            due += self.notice("healed", int(target), None, healed, now)
        else:
            own["damage"] -= healed
            self.tell("heal", "{card} healed {amount}", now, card=target, amount=healed)
            due += self.notice("healed", self.holder(target, now.you), target, healed, now)
        return healed

    def settle(self, due: Pending) -> None:
        """Resolve what an effect has set off. A battler first clears away the dead."""
        if due:
            self.resolve_all(due)

    # Changing cards

    def change(self, cards: Sequence[Card], modify: tree.Modify, now: Resolution) -> list[Card]:
        """Gives the cards that could be changed."""
        silences = any(isinstance(each, tree.LoseAbilities) for each in modify.changes)
        changes = [each for each in modify.changes if not isinstance(each, tree.LoseAbilities)]
        steps = [(aspect_of(each), *self.step(each, now)) for each in changes]
        changed, shown = [], []
        for card in cards:
            stack = self.table.stack_of(card)
            if stack is None or stack.role in ("deck", "discard", "trash"):
                continue
            own = self.table.vars_of(card)
            last = self.last_turn(
                modify.until, now.you if stack.owner is None else stack.owner, now
            )
            before = own.get("changes", ())
            if silences:
                own.update(silenced=max(last, own.get("silenced", 0)), silenced_changes=len(before))
            own["changes"] = [*before, *((*step, last) for step in steps)]
            if any(step[:2] == ("health", "set") for step in steps):
                own.pop("damage", None)
            if "spent" in own:
                own["spent"] = [
                    each for each in own["spent"] if ("traits", "gain", each) not in steps
                ]
            changed.append(card)
            if not stack.private:
                shown.append(card)
        if changed and self.has_log:
            named = shown if len(shown) == len(changed) else counted(len(changed), "card")
            words = change_words(steps, silences, modify.until)
            self.tell("change", "{cards} " + words, now, cards=named)
        return changed

    # Playing cards

    def play_card(
        self, card: Card, seat: int, times: int = 1, by: Resolution | None = None
    ) -> bool:
        """Put a card into play and resolve it. Gives whether it could be played."""
        source, target = self.table.stack_of(card), self.destination("play", seat, card)
        if source is None or (source is not self.table["play", seat] and target is None):
            return False
        enters = source.role != "play"
        if target is not None and source is not target:
            self._move(card, source, target, "top", {})
        for _ in range(times):
            self.tell("play", "{seat} played {card}", by, seat=seat, card=card)
            self.resolve_play(card, seat, by, enters=enters)
            enters = False
        return True

    def resolve_play(
        self, card: Card, seat: int, by: Resolution | None = None, *, enters: bool = True
    ) -> None:
        """The cards that were there first see it played, and then it does what it says."""
        now, after = Resolution(card, seat), Pending()
        if self.library.noticed:
            due = self.notice("play", seat, card, 1, by)
            due += self.notice("enter", seat, card, 1, by) if enters else []
            after = [each for each in due if each.after]
            self.settle([each for each in due if not each.after])
            self.before_effect(now)
        if effect := self.definition(card).on_play:
            self.resolve(effect, now)
        if after:
            self.settle(after)

    def before_effect(self, now: Resolution) -> None:
        """A played card is about to resolve."""

    def usable(self, card: Card, seat: int) -> list[int]:
        """The activated abilities that a card in play can still use this turn, by index."""
        abilities = self.definition(card).activated
        if not abilities or self.is_silenced(card):
            return []
        used, turn = self.table.vars_of(card).get("used", ()), self.vars["turn"]
        return [
            index
            for index, ability in enumerate(abilities)
            if (turn, index) not in used
            and self.is_affordable(ability.effect, Resolution(card, seat))
        ]

    def use(self, card: Card, seat: int, index: int) -> None:
        own, turn = self.table.vars_of(card), self.vars["turn"]
        own["used"] = [*(each for each in own.get("used", ()) if each[0] == turn), (turn, index)]
        self.tell("use", "{seat} used {card}", None, seat=seat, card=card)
        effect, now = self.definition(card).activated[index].effect, Resolution(card, seat)
        now.agreed = starts_with_may(effect)
        self.resolve(effect, now)

    def is_in_play(self, card: Card, seat: int) -> bool:
        return includes(self.table["play", seat].cards, card)


def change_words(steps: Sequence[tuple[str, str, Any]], silences: bool, until: str) -> str:
    """`got +2 attack and gained Guard this turn`."""
    parts = ["lost all abilities"] if silences else []
    added = [f"{value:+} {aspect}" for aspect, how, value in steps if how == "add" and value]
    parts += ["got " + " and ".join(added)] if added else []
    for aspect, how, value in steps:
        if how == "set":
            parts.append(f"had {aspect} set to {value}")
        elif how != "add" and value.islower():
            parts.append(f"cannot {value}")
        elif how != "add":
            parts.append(f"{'gained' if how == 'gain' else 'lost'} {value}")
    ending = {"always": "", "until your next turn": " for a round"}.get(until, f" {until}")
    return (" and ".join(parts) or "did not change") + ending
