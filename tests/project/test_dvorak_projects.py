"""A `.ddd` file through the layouts."""

import base64
import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardloom
from cardloom.deck.shapes import TextBox
from cardloom.project.loading import contents_of_ddd
from cardloom.typeset.text import set_text
from tests.support import page_images, page_texts, run, script, shape, stripes, write

HEAD = "deck { name: Harbour }\nthing { name: Thing; bar-background-colour: #006 }\n"
MINE = script(
    shape("Text", x=5, y=5, size=3, text='"[cost] [category] [family] [copy]"'),
    columns=["cost: Number", "category: Text", "family: Text"],
)


def load(folder, records, **files):
    return cardloom.load(write(folder, {"deck.ddd": HEAD + records, **files}))


def rules_box(card):
    return [each for each in card.front if isinstance(each, TextBox)][-1]


def runs_of(markup):
    contents = contents_of_ddd(f'{HEAD}a {{ text: "{markup}" }}')
    return rules_box(contents.cards[0]).runs, contents.all_problems()


def test_the_classic_card_as_printed(tmp_path):
    records = "tug { parent: thing; name: Tug; picture: Art/My%20Tug.png; text: Pulls; count: 2 }"
    project = load(tmp_path, records, **{"Art/my tug.png": stripes("red")})
    built = project.build(paper="card")
    page, _ = page_images(built.path)
    assert (built.problems, project.title) == ((), "Harbour")
    assert page.size == pytest.approx((630, 880), abs=1)
    assert [page.getpixel(at) for at in ((50, 150), (315, 330))] == [(0, 0, 102), (255, 0, 0)]
    assert page_texts(built.path)[0].split() == ["Tug", "Thing", "Pulls"]


def test_layouts_mix_in_the_order_of_the_file(tmp_path):
    records = """a { count: 2 } b { layout: gallery } gone { count: 0 } d {}
        c { parent: thing; layout: "mine.goblin"; x-cost: 3; count: 2 }"""
    project = load(tmp_path, records, **{"mine.goblin": MINE})
    trading, mine = project.decks
    assert project.check() == ()
    assert [(c.key, c.copy, c.deck_card) for c in trading.cards] == [
        ("a", 1, 1),
        ("a", 2, 2),
        ("b", 1, 3),
        ("d", 1, 4),
    ]
    assert [card.front[0].text for card in mine.cards] == ["3 Thing Harbour 1", "3 Thing Harbour 2"]
    assert (mine.grid.width_mm, mine.cards[-1].project_card) == (60, 6)


def test_a_layout_that_reads_count_does_not_square_it(tmp_path):
    layout = script(shape("Text", x=5, y=5, size=3, text='"x"'), columns=["count: Number"])
    files = {"m.goblin": layout + "  count: [count]\n"}
    assert len(load(tmp_path, 'a { layout: "m.goblin"; count: 3 }', **files).cards) == 3


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        ("layout: galery", "F001"),
        ('layout: "gone.goblin"', "F001"),
        ('layout: "../mine.goblin"', "F001"),
        ('x-cost: lots; layout: "mine.goblin"', "D002"),
        ("count: 9999", "D007"),
        ("picture: gone.png", "P004"),
        ("picture: ../outside.png", "P004"),
        ("picture: mine.goblin", "P004"),
        ("text: " + "many words " * 300, "P001"),
        ("text: <table><tr><td>cell</table>", "F009"),
    ],
    ids=lambda value: value[:20],
)
def test_problems_point_at_the_line_of_the_attribute(tmp_path, rule, code):
    write(tmp_path, {"outside.png": stripes("red"), "mine.goblin": MINE})
    project = load(tmp_path / "in", f"a {{}}\nb {{\n{rule} }}", **{"mine.goblin": MINE})
    (problem,) = project.check()
    assert (problem.code, problem.span[:2], problem.cell) == (code, ("deck.ddd", 5), None)


def test_faint_text_is_reported_once(tmp_path):
    assert len(load(tmp_path, "a { text: Hello; text-colour: #eee }").check()) == 1


def test_a_broken_background_shows_the_colour(tmp_path):
    records = "a { parent: thing; bar-background-picture: bad.png }"
    built = load(tmp_path, records, **{"bad.png": "no picture"}).build(paper="card")
    assert [problem.code for problem in built.problems] == ["P004"]
    assert page_images(built.path)[0].getpixel((50, 150)) == (0, 0, 102)


def test_long_text_grows_the_box_before_it_shrinks():
    text = "Some words of an ordinary length. " * 9
    contents = contents_of_ddd(f"{HEAD}a {{ text: Short }} b {{ text: {text} }}")
    short, long = map(rules_box, contents.cards)
    assert short.height == 30 < long.height <= 60
    assert not set_text(long, contents.fonts).shrunk


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("a\n   b <br> c", "a b\nc"),
        ("<p>a</p> <p>b</p>", "a\n\nb"),
        ("x<ol start=3><li>a<ul><li>b</ul><li>c</ol>y", "x\n3. a\n   • b\n4. c\ny"),
        (
            "{b}a{/b} {D6} {alias:gap} [name] 1 < 2 &amp; &#94;",
            "{b}a{/b} {D6} {alias:gap} [name] 1 < 2 & ^",
        ),
    ],
)
def test_html_becomes_lines(markup, text):
    (only,), problems = runs_of(markup)
    assert (only.value.replace("\xa0", " "), problems) == (text, ())


def test_a_script_element_is_dropped_with_a_warning():
    (only,), (problem,) = runs_of("a<script>b</script>")
    assert (only.value, problem.severity) == ("a", "warning")


def test_a_font_colour_needs_no_hash():
    (run,), _ = runs_of("<font color=CC0000>a</font>")
    assert run.style.color == "#cc0000"


def test_html_becomes_styles_and_pictures():
    dot = base64.b64encode(stripes("red", size=(2, 2))).decode()
    (bold, both, red, low, picture), problems = runs_of(
        "<b>a<em>{</em></b><font color=red>c</font><sub style='color: rgb(0,0,255)'>d</sub>"
        f"<img src='data:image/png;base64,{dot}'>"
    )
    assert (bold.style.bold, bold.style.italic, both.style.italic, both.value) == (
        True,
        False,
        True,
        "{",
    )
    assert (red.style.color, low.style.color, low.style.script) == ("#ff0000", "#0000ff", "sub")
    assert (picture.kind, problems) == ("asset", ())


@given(st.lists(st.sampled_from(["{", "}", "b", "/b", "D6", "<", "&", "[", "]", "{{", "é"])))
def test_any_plain_text_prints_as_it_is(pieces):
    text = "".join(pieces)
    runs, _ = runs_of(f"<u>{html.escape(text)}</u>")
    assert "".join(each.value for each in runs) == text


def test_the_rule_book_flows_over_cards_and_loses_no_word(tmp_path):
    words = [f"word{n}" for n in range(300)]
    records = f'deck {{ rules: "<b>{" ".join(words)}</b>" }} a {{}}'
    assert len(load(tmp_path, records).cards) == 1
    project = load(tmp_path, records, **{"cardloom.toml": "rule_book = true"})
    pages = [run for card in project.decks[1].cards for run in rules_box(card).runs]
    assert 3 < len(pages) < 7
    assert [word for page in pages for word in page.value.split()] == words
    assert all(page.style.bold for page in pages)
    assert project.check() == ()


def test_text_in_memory_reaches_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"a.png": stripes("red"), "more.ddd": "b {}"}))
    records = HEAD + "a { picture: a.png }"
    assert [problem.code for problem in contents_of_ddd(records).all_problems()] == ["P004"]
    assert contents_of_ddd(records, {"a.png": stripes("red")}).all_problems() == ()
    assert contents_of_ddd('@import "more.ddd";' + records).cards == ()


def test_the_template_has_forty_pictured_cards_and_its_rules(tmp_path):
    assert "25 files in assets/" in run("new", tmp_path, "--template", "dvorak").stdout
    project = cardloom.load(tmp_path)
    cards, rules = project.decks
    assert (len(cards.cards), rules.name, project.problems) == (40, "Rules", ())
    assert all(card.data["picture"] for card in cards.cards)
