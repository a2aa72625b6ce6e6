import pytest

import cardloom
from cardloom.deck.problems import ProblemError
from cardloom.sheets import decode_text
from tests.sheets.reading import read


def csv_of(names):
    return "name,mana_cost\n" + "".join(f"{name},1\n" for name in names)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be"])
def test_unicode(codec, mark):
    text = "name\r\n火の竜は一枚のカードを引く 🐉\r\n"
    assert decode_text((mark + text).encode(codec), "f") == text


@pytest.mark.parametrize(
    ("codec", "words"),
    [
        *(
            ("cp1252", words)
            for words in (
                *("é", "Café", "Größe", "¿Señor?", "Ação", "It’s “big” – 5€…", "2×3 ½ ±1°"),
                *("Smörgås", "créée", "Þórður", "Œuvre", "Deck™ ©", "1ª nº2", "m² £5"),
                "L’épée légère brûle à côté du château. Dégâts élevés, être prêt. " * 3,
            )
        ),
        ("utf-32", "Café"),
        ("cp1251", "Огненный дракон"),
        ("cp1250", "Żółw błotny, Książę"),
        ("cp1250", "Příšera útočí na všechny hráče a způsobí čtyři zranění. Černý rytíř může též."),
        ("cp1253", "Ο δράκος της φωτιάς"),
        (
            "cp1254",
            "Ateş ejderhası bütün düşmanlarına saldırır ve üç kart çeker. Yaşlı ağaç ışığı.",
        ),
        ("cp932", "火のドラゴンはカードを引く"),
        ("gb18030", "火龙对所有敌人造成三点伤害，然后抽一张牌"),
        ("cp949", "불의 용은 카드를 한 장 뽑습니다"),
        ("mac-roman", "Café Señor Bär"),
        ("cp850", "Café Señor Bär"),
    ],
)
def test_code_pages(codec, words):
    text = f"name,cost\n{words},3\n"
    assert decode_text(text.encode(codec), "f") == text


def test_a_guess_from_little_text_is_admitted():
    rows, (problem,) = read("name,mana_cost\nДракон,3\n".encode("cp1251"))
    assert (rows, problem.code) == ([("Дракон", "3")], "S004")


@pytest.mark.parametrize(
    ("codec", "names"),
    [
        ("cp1250", ["Čaroděj", "Rytíř", "Drak"]),
        ("cp1250", ["Smok", "Książę", "Wiedźma"]),
        ("cp1254", ["Büyücü", "Şövalye", "Ağaç"]),
        ("cp1251", ["Дракон", "Рыцарь", "Ведьма"]),
        ("cp932", ["竜", "騎士", "魔女"]),
        ("cp1252", ["Épée", "Sorcière", "Château"]),
    ],
)
def test_three_rows_in_a_windows_code_page(codec, names):
    rows, problems = read(csv_of(names).encode(codec))
    assert [name for name, _ in rows] == names
    assert all(problem.fix == "save it as CSV UTF-8" for problem in problems)
    assert codec != "cp1252" or not problems


@pytest.mark.parametrize(
    ("codec", "names"),
    [("cp1252", ["ÉPÉE"]), ("mac-roman", ["Café Dragon", "Señor Imp", "It’s big"])],
)
def test_too_little_to_tell_by_is_right_or_admitted(codec, names):
    rows, problems = read(csv_of(names).encode(codec))
    assert [name for name, _ in rows] == names or [p.code for p in problems] == ["S004"]


def test_accents_are_found_far_down_a_file():
    names = ["Plain old imp"] * 20_000 + ["Příšera útočí na všechny hráče"]
    assert read(csv_of(names).encode("cp1250"))[0][-1] == (names[-1], "1")


def test_a_dvorak_deck_is_decoded_alike_and_a_guess_is_admitted(tmp_path):
    text = "deck { name: Test }\nthing { parent: deck }\na { parent: thing; name: Čaroděj }"
    (tmp_path / "deck.ddd").write_bytes(text.encode("cp1250"))
    project = cardloom.load(tmp_path)
    assert [card.name for card in project.cards] == ["Čaroděj"]
    assert [problem.code for problem in project.problems] == ["F010"]


def test_a_stray_byte_in_utf8_is_located():
    with pytest.raises(ProblemError, match="line 2") as raised:
        decode_text("épée légère\n".encode() + b"caf\xe9\n", "f")
    assert raised.value.problem.code == "F001"


@pytest.mark.parametrize(
    ("name", "text"),
    [("cardloom.toml", 'title = "Čaroděj"'), ("more.ddd", "a { parent: thing; name: Čaroděj }")],
)
def test_a_guess_is_admitted_for_settings_and_imports_too(tmp_path, name, text):
    (tmp_path / "deck.ddd").write_bytes(b'@import "more.ddd";\ndeck { }\nthing { }\nb { }')
    (tmp_path / "more.ddd").touch()
    (tmp_path / name).write_bytes(text.encode("cp1250"))
    assert [(p.code, p.span.file) for p in cardloom.load(tmp_path).problems] == [("F010", name)]
