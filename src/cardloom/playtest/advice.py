"""The few sentences that lead a report. They are made from the findings alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Final

from cardloom.deck.problems import counted
from cardloom.playtest.estimates import MIN_GAMES, Json
from cardloom.playtest.messages import judged_cards, listed, resolution, whole_points
from cardloom.playtest.takes import Sightings

_MAX_OF_A_KIND: Final = 3


def not_measured(found: Json, seen: Sightings, wanted_study: bool) -> str:
    """What a run with no study left out, and how to have it measured."""
    if found["study"] or not any(card["chosen"] for card in found["cards"]):
        return ""
    chosen = counted(sum(card["chosen"] for card in found["cards"]), "card")
    what = f"{chosen} can be {'bought' if seen.bought else 'picked'}"
    if not wanted_study:
        cure = "leave out --players, or give --players learner"
    elif found["games"] < MIN_GAMES:
        cure = f"play at least {MIN_GAMES} games"
    else:
        cure = "let a run finish in which most games reach a result"
    return f"{what}, and what choosing one is worth was not measured: {cure}."


def advice(found: Json) -> list[str]:
    cards, study = found["cards"], found["study"]
    lines = [found["not_measured"]] if found["not_measured"] else []
    if study and not study["complete"]:
        lines.append("The run was stopped early, so the cards' verdicts are provisional.")
    for flag in ("strong", "weak"):
        flagged = [card for card in cards if card["flag"] == flag]
        lines += [_flag_sentence(card, cards) for card in flagged[:_MAX_OF_A_KIND]]
        if rest := flagged[_MAX_OF_A_KIND:]:
            lines.append(f"Also too {flag}: {_names(rest)}.")
    judged = judged_cards(found)
    if judged and not any(card["flag"] for card in cards):
        lines.append(
            f"No card of the {len(judged):,} measured was shown to be too strong or too weak. "
            f"This many games would show a gap of about {resolution(judged)}."
        )
    lines += _seat_sentences(found)
    lines += _remarks(cards)
    unmeasured = [card for card in cards if not card["effect"]]
    if unmeasured and not found["not_measured"]:
        lines.append(f"Not measured, so nothing is known of: {_names(unmeasured)}.")
    for bot in study["bots"] if study else ():
        if bot["errors"]:
            lines.append(
                f"{counted(bot['errors'], 'game')} of {bot['games']:,} that measured cards with "
                f"{bot['name']} raised an error, the first at {bot['first_error'].splitlines()[0]}"
            )
    return lines


def _flag_sentence(card: Json, cards: Sequence[Json]) -> str:
    name, flag, gap = card["name"], card["flag"], (card.get("gap") or card["effect"])["value"]
    change = f"{'adds' if gap > 0 else 'costs'} {whole_points(gap)} of win chance"
    if card["measured_by"] == "draw":
        return f"{name} is too {flag}: drawing it instead of another card {change}."
    if (cost := card["cost"]) is None:
        return f"{name} is too {flag}: taking it instead of another card {change}."
    start = f"{name} is too {flag} for a cost of {cost:g}: against a fair card, taking it {change}."
    dearest = max(each["cost"] or 0 for each in cards)
    if (fitting := card["fitting_cost"]) is None or fitting == cost:
        return start
    if fitting > 1.5 * dearest:
        return f"{start} No cost in this game would fit, so weaken what it does."
    if not fitting:
        return f"{start} It is hardly worth having for nothing, so strengthen what it does."
    return f"{start} A cost of about {fitting} would fit."


def _seat_sentences(found: Json) -> Iterator[str]:
    seats = found["seats"]
    even = sum(seat["won"]["value"] for seat in seats) / len(seats)
    flagged = [(number, seat) for number, seat in enumerate(seats) if seat["flag"]]
    if not flagged:
        return
    number, seat = max(flagged, key=lambda each: round(each[1]["won"]["value"], 6))
    won, side = seat["won"]["value"], 1 if seat["flag"] == "strong" else -1
    bots = found["study"]["bots"] if found["study"] else ()
    shares = {bot["name"]: bot["seats"][number]["value"] for bot in bots}
    evens = {b["name"]: sum(each["value"] for each in b["seats"]) / len(seats) for b in bots}
    if all(side * (share - evens[bot]) > 0 for bot, share in shares.items()):
        word = "an advantage" if side > 0 else "a handicap"
        yield f"Seat {number + 1} has {word}: it won {won:.0%} of games, where {even:.0%} is even."
    else:
        each = listed([f"{share:.0%} with {bot}" for bot, share in shares.items()])
        yield f"Seat {number + 1}'s chances depend on how the game is played: it won {each}."


def _remarks(cards: Sequence[Json]) -> Iterator[str]:
    def having(remark: str) -> list[Json]:
        return [card for card in cards if card["remark"] == remark]

    if found := having("depends"):
        yield f"It depends on how it is played, as the bots disagree: {_names(found)}."
    if found := having("one bot"):
        yield f"Far from fair, but measured with only one bot: {_names(found)}."
    for card in having("misplayed")[:_MAX_OF_A_KIND]:
        yield (
            f"{card['name']} is misplayed, and so not judged: "
            f"{listed(card['misplayed_by'])} won more when forbidden to take it."
        )
    if found := [card for card in cards if card.get("never_worth_taking")]:
        yield f"Never worth taking, for these bots: {_names(found)}."


def _names(cards: Sequence[Json]) -> str:
    return listed([card["name"] for card in cards])
