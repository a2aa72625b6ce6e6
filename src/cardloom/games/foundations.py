"""The four piles that Klondike and FreeCell are won on."""

from collections.abc import Iterator

from cardloom.table import SUITS, Card, Look, Move, Stack, Table, never, rules


def foundations(first_x: float, *, take_back: bool = True) -> Iterator[Stack]:
    for n, suit in enumerate(SUITS):
        yield Stack(
            suit.value,
            at=(first_x + n, 0),
            can_split=rules.top_card_only if take_back else never,
            can_drop=rules.foundation(suit),
            look=Look(placeholder=suit.upper()),
        )


def cards_home(table: Table) -> int:
    return sum(len(table[suit]) for suit in SUITS)


def send_home(table: Table, sources: list[Stack], *, only_spare: bool) -> Move | None:
    """Move the lowest card that fits, or with `only_spare` one that nothing can still need."""

    def goes(card: Card) -> bool:
        others = (table[suit] for suit in SUITS if suit.color != card.color)
        spare = card.rank <= 2 or all(len(other) >= card.rank - 1 for other in others)
        return card.rank == len(table[card.suit]) + 1 and (spare or not only_spare)

    ready = [(s.top.rank, s.name, s.top.suit.value) for s in sources if s.top and goes(s.top)]
    return Move.drag(*min(ready)[1:]) if ready else None
