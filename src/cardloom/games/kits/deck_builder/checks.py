"""What keeps a deck-builder from being dealt, or from going as its designer meant."""

from __future__ import annotations

from collections.abc import Iterator

from cardloom.deck.problems import Problem, counted, did_you_mean
from cardloom.games.kits.deck_builder.supply import plan_supply
from cardloom.games.kits.definitions import THIS, Definition, Library
from cardloom.games.kits.kit import Options, idle_sentence, unknown_cards
from cardloom.games.kits.options import items, kinds_of
from cardloom.games.kits.reading import cell_of
from cardloom.games.kits.review import Locate
from cardloom.sentences import tree


def check_deck_builder(
    library: Library, options: Options, seats: int, locate: Locate
) -> Iterator[Problem]:
    yield from unknown_cards(library, options, "end_pile", locate, is_list=False)
    yield from unknown_cards(library, options, "always", locate, is_list=True)
    kinds = {kind for card in library.by_key.values() for kind in card.kinds}
    for kind in items(options["stays"]):
        if kind.casefold() not in kinds:
            fix = did_you_mean(kind, map(str.title, kinds), "write a word from the column `kind`")
            message = f"`stays` names `{kind}`, but no card is of that kind"
            yield Problem("R003", message, fix, locate(("rules", "stays")))
    yield from _too_few(library, options, seats, locate)
    for card in library.playable:
        yield from _idle(card, options)


def _too_few(library: Library, options: Options, seats: int, locate: Locate) -> Iterator[Problem]:
    fixed, others, spare = plan_supply(library, options, seats)
    kit = locate(("rules", "kit"))
    for card in (card for card, copies in spare.items() if copies < 0):
        message = (
            f"{seats} starting decks need {seats * card.numbers['start']} copies of {card.name}, "
            f"but there are only {library.copies(card)}"
        )
        fix = "add copies, or lower its `start`"
        yield Problem("R004", message, fix, cell=cell_of(card.card, "start"))
    if not any(card.numbers.get("start") for card in spare):
        fix = "in the column `start`, say how many of a card each player begins with"
        if any(card.numbers.get("start") for card in library.left_out):
            fix = "mend the starting cards that are left out"
        yield Problem("R004", "the starting decks have no cards", fix, kit)
    in_row = sum(spare[card] for card in others)
    if in_row < options["market"]:
        message = f"a row of {options['market']} cannot be made of {counted(in_row, 'card')}"
        yield Problem("R004", message, "add copies, or lower `market`", locate(("rules", "market")))
    elif not (fixed or others):
        message = "the starting decks leave nothing to buy"
        yield Problem("R004", message, "add cards or copies", kit)
    if len(others) < options["piles"]:
        message = f"`piles` is {options['piles']}, but there are only {len(others)} to choose from"
        yield Problem("R009", message, "lower it, or add cards", locate(("rules", "piles")))
    ender = library.called(options["end_pile"])
    if ender and spare[ender] == 0:
        message = f"the starting decks take every {ender.name}, so its pile cannot end the game"
        yield Problem("R009", message, "add copies", locate(("rules", "end_pile")))


def _idle(card: Definition, options: Options) -> Iterator[Problem]:
    stays = not card.kinds.isdisjoint(kinds_of(options["stays"]))
    waits = [each for each in card.triggered if each.zone == "play" and each.trigger.cards != THIS]
    happenings = {each.trigger.happening for each in waits} - {"game end"}
    if not (stays or card.kinds & {"action", "treasure"}):
        if card.on_play or card.activated or happenings:
            message = f"{card.name} is never played, so it does not do all that it says"
            yield idle_sentence(card, message, "add `Action` or `Treasure` to its kind")
    elif not stays and happenings & {"turn start", "attacked"}:
        message = f"{card.name} is discarded at the end of the turn, before it can be set off"
        yield idle_sentence(card, message, "name its kind in the option `stays`")
    needs_life = any(
        isinstance(node, tree.DealDamage | tree.Heal) or getattr(node, "resource", "") == "life"
        for node in card.nodes
    )
    if needs_life and not options["life"]:
        message = f"{card.name} speaks of life or damage, but the players have no life"
        yield idle_sentence(card, message, "under `[rules]` in cardloom.toml, write `life = 20`")
