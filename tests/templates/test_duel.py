"""The duel's rules, played on cards of the test's own."""

import pytest
from PIL import ImageStat

import cardloom
from cardloom.catalog import find_game
from cardloom.project.files.templates import TEMPLATES_FOLDER
from cardloom.table import Card, Chance, Move, Refusal, Table
from tests.support import page_images, run

PLAIN = {"sky": "Sun", "cost": 0, "keyword": "None", "effect": "None", "amount": 0}


def creature(attack, health, **cells):
    return Card.named("Beast", **PLAIN | cells, kind="Creature", attack=attack, health=health)


def spell(effect, amount):
    cells = PLAIN | {"effect": effect, "amount": amount}
    return Card.named(effect, **cells, kind="Spell", attack=0, health=0)


@pytest.fixture(scope="module")
def game():
    return find_game(str(TEMPLATES_FOLDER / "duel"))()


@pytest.fixture
def table(game):
    """The sky shows Sun, so Sun creatures have one more attack."""
    table = Table(game, 1)
    table["hand", 0].clear()
    for seat in (0, 1):
        table.vars_of(seat)["life"] = 10
    return table


def play(table, card, onto=None):
    table["hand", 0].push(card)
    table.apply(0, Move("play", card, onto))


def lives(table):
    return [table.vars_of(seat)["life"] for seat in (0, 1)]


def test_a_cell_changes_the_card_and_the_rule(tmp_path):
    run("new", tmp_path, "--template", "duel")
    sheet = tmp_path / "Cards.csv"
    rows = [row.split(",") for row in sheet.read_text("utf-8").splitlines()]
    row = next(row for row in rows if row[1] == "Bottled Summer")
    row[rows[0].index("cost")], row[rows[0].index("amount")] = "0", "41"
    sheet.write_text("\n".join(map(",".join, rows)), "utf-8")
    table = Table(find_game(str(tmp_path))(), 1)
    card = next(card for card in table["deck"] if card.name == "Bottled Summer")
    before = lives(table)[0]
    play(table, table["deck"].remove(card))
    assert lives(table)[0] == before + 41
    assert "41 life" in repr(card.printed.front)


def test_the_other_side_is_cheaper_and_turns_the_sky(table):
    with pytest.raises(Refusal, match="energy"):
        play(table, creature(1, 1, cost=2))
    play(table, creature(1, 1, cost=2, sky="Moon"))
    assert (table["sky"].top["sky"], table.vars_of(0)["energy"]) == ("Moon", 0)


def test_only_a_swift_creature_attacks_at_once_and_a_guard_comes_first(table):
    swift, guard = creature(2, 5, keyword="Swift"), creature(0, 4, keyword="Guard")
    table["board", 1].push(creature(1, 1), guard)
    play(table, creature(1, 1))
    play(table, swift)
    assert table.legal(0) == (Move("attack", swift, guard), Move("end_turn"))
    table.apply(0, table.legal(0)[0])
    assert (table.vars_of(guard)["damage"], table.vars_of(swift)["damage"]) == (3, 1)
    with pytest.raises(Refusal, match="after attacking"):
        play(table, spell("Heal", 1))


def test_venom_destroys_and_drain_heals(table):
    leech, snake = creature(2, 9, keyword="Drain"), creature(0, 9, keyword="Venom")
    table["board", 0].push(leech)
    table["board", 1].push(snake)
    table.apply(0, Move("attack", leech, snake))
    assert (table["discard"].cards, lives(table)) == ((leech,), [13, 10])


def test_effects(table):
    mine, small, cheap, dear = (
        creature(1, 1),
        creature(1, 2),
        creature(1, 8),
        creature(1, 9, cost=5),
    )
    table["board", 0].push(mine)
    table["board", 1].push(small, cheap, dear)
    play(table, spell("Storm", 2))
    play(table, spell("Banish", 4))
    play(table, spell("Grow", 3))
    play(table, spell("Draw", 2))
    assert (table["board", 1].cards, table.vars_of(dear)["damage"]) == ((dear,), 2)
    assert (table.game.health(table, mine), len(table["hand", 0])) == (4, 2)
    play(table, spell("Strike", 12), table["player", 1].top)
    assert (table.result.winners, table.result.reason) == ((0,), "Life stood at 10 to 0.")


@pytest.mark.parametrize("seed", range(5))
def test_random_games_end_with_every_card_and_can_be_resumed(game, seed):
    table, chance = Table(game, seed), Chance(seed)
    while not table.result:
        table.apply(table.turn, chance.choice(table.legal(table.turn)))
    assert sum(map(len, table.stacks)) == 64
    assert Table.load(table.save(), lambda **_: game).move_count == table.move_count


def test_the_german_cards_are_whole_and_play_by_the_english_cells():
    english, german = (cardloom.load(TEMPLATES_FOLDER / "duel", lang=code) for code in ("en", "de"))
    assert german.check() == ()
    assert [(c.key, c.cells) for c in german.cards] == [(c.key, c.cells) for c in english.cards]
    assert [german.cards[n].data["name"] for n in (0, 60)] == ["Morgenrufer", "Herold des Morgens"]


def test_the_home_edition_uses_under_a_quarter_of_the_ink(tmp_path):
    def ink(edition):
        project = cardloom.load(TEMPLATES_FOLDER / "duel", edition=edition)
        built = project.build(tmp_path / f"a{edition}.pdf", cards="1", paper="card")
        return 255 - ImageStat.Stat(page_images(built.path, 2)[0].convert("L")).mean[0]

    assert ink("home") < ink("") / 4
