import random
from itertools import islice

import pytest

from cardloom.bots import Bot, RandomBot, SearchBot, bots_for, decide, hint, play_turn
from cardloom.catalog import NotFoundError, find_bot, find_game
from cardloom.games.durak import Durak
from cardloom.games.golf import Golf
from cardloom.table import Card, Game, Move, Result, RulesError, Stack, Table
from tests.durak.positions import play, position
from tests.table.small_games import Draft, Trader


class Quick(SearchBot):
    effort = 400


class Skirmish(Game):
    """Phases, mana, and a free move that changes nothing that matters."""

    min_seats = 2

    def stacks(self):
        yield Stack("deck", private=True)
        yield from (Stack("hand", owner=seat, private=True) for seat in (0, 1))

    def deal(self, table):
        cards = [Card.named(f"Bolt {n}", cost=n % 3 + 1, hurt=n % 5) for n in range(15)]
        table["deck"].push(*cards)
        table["deck"].shuffle()
        table.vars.update(phase="draw", mana=3, posing=False, life=[9, 9])

    def moves(self, table, seat):
        yield Move("pose")
        if table.vars["phase"] == "draw":
            yield Move("draw")
            return
        affordable = [card for card in table["hand", seat] if card["cost"] <= table.vars["mana"]]
        yield from (Move("cast", card, at=at) for card in affordable for at in (0, 1))
        yield Move("end")

    def play(self, table, seat, move):
        now = table.vars
        if move.kind == "pose":
            now["posing"] = not now["posing"]
        elif move.kind == "draw":
            table["deck"].move(table["hand", seat], min(2, len(table["deck"])))
            now.update(phase="cast", mana=3)
        elif move.kind == "cast":
            table["hand", seat].move_card(move.card, table["deck"])
            table["deck"].shuffle()
            life = list(now["life"])
            life[move["at"]] -= move.card["hurt"]
            now.update(life=life, mana=now["mana"] - move.card["cost"])
        else:
            now["phase"] = "draw"
            table.next_turn()

    def result(self, table):
        dead = [seat for seat, life in enumerate(table.vars["life"]) if life <= 0]
        return Result(losers=dead) if dead else None


def played(table, bots, limit=400):
    while not table.result and table.move_count < limit:
        if not play_turn(table, table.turn, bots[table.turn]):
            break
    return table


@pytest.mark.parametrize("bot", [*bots_for(Durak).values()])
def test_hidden_cards_do_not_change_a_bots_move(bot):
    hand = "7S 7D 9C AC 10H QS"
    one = position(hand, "8S 8D 7H JC 10C 6C", talon="AS KS AH KH QD 9H")
    other = position(hand, "AS KS AH KH QD 6C", talon="10C JC 7H 8D 8S 9H")
    bot = Quick if bot is SearchBot else bot
    for seed in range(5):
        assert decide(one, 0, bot(one.game, seed)) == decide(other, 0, bot(other.game, seed))


def test_guesses_keep_the_cards_that_were_seen_to_be_picked_up():
    table = play(position("AS 7D 7C", "6S 8C 9C", talon="KS QS JS 10S KD QD JD 9H"), "attack AS")
    hands = [table.sample(0, random.Random(seed))["hand", 1] for seed in range(10)]
    assert all(Card.parse("AS") in hand for hand in hands)
    assert len({hand.cards for hand in hands}) > 1


def test_a_hint_finds_the_only_win():
    table = position("6S 7H", "7S")
    assert hint(table, 0).card.key == "7H"
    assert hint(table, 1) is None


def test_search_beats_random_at_a_game_with_phases_and_does_not_dawdle():
    game = Skirmish()
    bots = [RandomBot(game), Quick(game)]
    tables = [played(Table(game, seed), bots) for seed in range(6)]
    assert [table.result.winners for table in tables] == [(1,)] * 6
    assert played(Table(game, 1), [Quick(game)] * 2, limit=150).result


def test_search_plays_simultaneous_moves_and_hidden_choices():
    draft = Table(Draft(), 1)
    assert all(play_turn(draft, seat, Quick(draft.game)) for seat in range(4))

    class Brief(Trader):
        def evaluate(self, table, seat):
            return len(table["hand", seat]) / 16

    assert played(Table(Brief(), 1), [Quick(Brief())] * 2, limit=6).move_count == 6


@pytest.mark.parametrize("lent", [True, False])
def test_search_clears_more_of_golf_than_random_with_or_without_the_games_help(lent):
    class Bare(Golf):
        suggest, evaluate = Game.suggest, Game.evaluate

    game = Golf() if lent else Bare()

    def left(bot):
        tables = [played(Table(game, seed), [bot(game)]) for seed in range(4)]
        return sum(len(column) for table in tables for column in table.group("column"))

    assert left(Quick) < 0.6 * left(RandomBot)


@pytest.mark.parametrize("name", ["klondike", "freecell", "spider"])
def test_hints_followed_blindly_do_not_go_in_circles(name):
    table = Table(find_game(name)(), 1)
    for move in islice(iter(lambda: hint(table, 0), None), 12):
        table.apply(0, move)
        assert table.times_seen(0) <= 2
    assert table.move_count == 12


def test_a_users_bot_is_found_in_its_file(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(
        "from cardloom.bots import Bot\n"
        "class Last(Bot):\n    def choose(self, view, sample):\n        return view.legal[-1]\n"
        "class Broken(Bot):\n    def choose(self, view, sample):\n        return 1 / 0\n"
    )
    table = Table(Durak(), "cardloom")
    assert decide(table, 0, find_bot(f"{file}:Last", Durak)(table.game)).card.key == "QC"
    with pytest.raises(RulesError, match=r"mine\.py, line 7, in choose"):
        play_turn(table, 0, find_bot(f"{file}:Broken", Durak)(table.game))
    with pytest.raises(NotFoundError, match="did you mean `careful`"):
        find_bot("carful", Durak)
    with pytest.raises(NotFoundError, match="Golf has no bot `careful`"):
        find_bot("careful", Golf)


@pytest.mark.parametrize(("answer", "words"), [(None, "not None"), (Move("take"), "was refused")])
def test_a_bad_answer_is_the_bots_fault(answer, words):
    class Wrong(Bot):
        def choose(self, view, sample):
            return answer

    with pytest.raises(RulesError, match=f"Wrong.*{words}"):
        play_turn(Table(Durak(), "cardloom"), 0, Wrong(Durak()))
