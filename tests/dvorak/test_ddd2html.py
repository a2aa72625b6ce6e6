import random
import re

import pytest
from click.testing import CliRunner

from cardloom.cli.ddd2html import ddd2html
from tests.support import page_images, page_texts, stripes, write

WORDS = (
    "each player draws two well-known cards, then <b>discards</b> a <i>Thing</i> or wins".split()
)
OVERFLOWING = """[...document.querySelectorAll('.box')].filter(box =>
    box.lastChild.getBoundingClientRect().bottom > box.getBoundingClientRect().bottom - 4
).map(box => box.textContent)"""


def convert(folder, text, *flags, files=None):
    write(folder, {"deck.ddd": text, **(files or {})})
    arguments = [str(folder / "deck.ddd"), *map(str, flags)]
    return CliRunner().invoke(ddd2html, arguments, catch_exceptions=False)


@pytest.fixture
def page(browser):
    page = browser.new_page()
    yield page
    page.close()


def show(page, result):
    assert result.exit_code == 0, result.stderr
    page.set_content(result.stdout)
    page.evaluate("document.fonts.ready")


@pytest.mark.parametrize("paper", ["A4", "Letter", "Legal"])
def test_nine_whole_cards_print_on_a_sheet(page, tmp_path, paper):
    records = "".join(f"c{n} {{ name: Top{n}; acknowledgement: End{n} }}" for n in range(19))
    show(page, convert(tmp_path, "deck { card-background-colour: lime }" + records))
    page.pdf(path=tmp_path / "out.pdf", format=paper)
    for word in ("Top", "End"):
        found = [re.findall(rf"{word}(\d+)", text) for text in page_texts(tmp_path / "out.pdf")]
        assert [sorted(map(int, each)) for each in found] == [[*range(9)], [*range(9, 18)], [18]]
    for sheet in page_images(tmp_path / "out.pdf", 4)[:2]:
        left, top, right, bottom = sheet.getchannel("B").point(lambda n: 255 * (n < 99)).getbbox()
        assert ((right - left) / 4, (bottom - top) / 4) == pytest.approx((189, 264), abs=1)


@pytest.mark.parametrize("saving", [False, True])
def test_pictures_are_inside_the_page_and_ink_saving_keeps_the_illustration(page, tmp_path, saving):
    text = """deck {} a { picture: art/my%20red.png; card-background-picture: blue.png; count: 9;
        bar-background-picture: gone.png; bar-background-colour: lime; bar-text-colour: black }"""
    files = {"art/my red.png": stripes("red"), "blue.png": stripes("blue")}
    result = convert(tmp_path, text, *["--ink-saver"] * saving, files=files)
    assert result.stdout.count("data:image/png") == 2 - saving
    assert ("gone.png" in result.stderr) != saving
    show(page, result)
    page.pdf(path=tmp_path / "out.pdf", format="A4")
    [sheet] = page_images(tmp_path / "out.pdf", 2)
    seen = {colour for count, colour in sheet.getcolors(2**24) if count > 2000}
    assert seen & {(255, 0, 0), (0, 255, 0), (0, 0, 255)} == (
        {(255, 0, 0)} if saving else {(255, 0, 0), (0, 255, 0), (0, 0, 255)}
    )


def test_a_file_that_an_svg_links_to_is_warned_of(tmp_path):
    art = '<svg viewBox="0 0 9 9"><image href="guide.png" width="9" height="9"/></svg>'
    result = convert(tmp_path, "deck {} a { picture: a.svg }", files={"a.svg": art})
    assert "`guide.png` is left out" in result.stderr


def test_the_authors_html_is_rendered_and_nothing_runs(page, tmp_path):
    text = """deck { name: "</title><script>window.ran = 1</script>" }
        a { name: Café 日本; count: 2; text: "</div></section><table><tr><td><b>cell
            <img src=x onerror='window.ran = 1'><script>window.ran = 1</script>" }"""
    result = convert(tmp_path, text)
    assert result.stdout.isascii()
    assert "window.ran" not in result.stdout
    show(page, result)
    assert page.locator(".sheet > .card .box td b").count() == 2
    assert page.locator(".name").first.inner_text() == "Café 日本"


def test_text_shrinks_to_fit_and_what_cannot_is_reported(page, tmp_path):
    chance = random.Random(1)
    records = []
    for n in range(5, 150, 4):
        a, b = (" ".join(chance.choices(WORDS, k=n // 2)) for _ in "ab")
        forms = [f"{a} {b}", f"<p>{a}<p>{b}", f"<ul><li>{a}<li>{b}</ul>", f"{a}; flavour: {b}"]
        records.append(f"c{n} {{ text: {forms[n // 4 % 4]} }}")
    records.append(f"long {{ name: Epic; text: {'endless ' * 400} }}")
    result = convert(tmp_path, "deck {}" + "\n".join(records))
    show(page, result)
    assert [text[:7] for text in page.evaluate(OVERFLOWING)] == ["endless"]
    assert re.findall(r"text of `(\w+)` does not fit", result.stderr) == ["Epic"]
    sizes = page.locator(".box").evaluate_all("all => all.map(box => box.style.fontSize)")
    assert {"9pt", "8pt", "6pt"} <= set(sizes)


def test_the_rule_book_flows_over_cards_and_loses_nothing(page, tmp_path):
    steps = "".join(f"<li><i>step{n} {'and so on ' * (n * 7 % 90)}</i></li> " for n in range(20))
    text = f'deck {{ rules: "<h2>Play</h2> <ol>{steps}</ol>" }} a {{ text: first }}'
    assert "--rule-book" in convert(tmp_path, text).stderr
    show(page, convert(tmp_path, text, "--rule-book"))
    printed = " ".join(page.locator(".rules .box").all_text_contents())
    assert printed.split() == re.sub("<.*?>", " ", "Play" + steps).split()
    assert page.evaluate(OVERFLOWING) == []
    last = "list => list.start + list.children.length - 1"
    assert page.locator(".rules ol").last.evaluate(last) == 20


def test_an_error_prints_no_cards_and_keeps_the_old_output(tmp_path):
    out = write(tmp_path, {"out.html": "old"}) / "out.html"
    result = convert(tmp_path, "deck {}\na { nmae: x }", "-o", out)
    assert (result.exit_code, result.stdout, out.read_text()) == (1, "", "old")
    assert "deck.ddd:2" in result.stderr
    assert convert(tmp_path, "deck {} a {}", "-o", tmp_path / "deck.ddd").exit_code == 2
    assert convert(tmp_path, "deck {}").exit_code == 1


def test_nothing_outside_the_folder_is_read_unless_allowed(tmp_path):
    write(tmp_path, {"red.png": stripes("red"), "base.ddd": "deck {}"})
    for text in ("deck {} a { picture: ../red.png }", '@import "../base.ddd"; a {}'):
        refused = convert(tmp_path / "deck", text)
        assert "--allow-folder" in refused.stderr
        assert "data:image" not in refused.stdout
        allowed = convert(tmp_path / "deck", text, "--allow-folder", tmp_path)
        assert (allowed.exit_code, allowed.stderr) == (0, "")


def test_offline_a_web_picture_is_a_warning_and_an_address_in_text_is_text(tmp_path):
    text = "deck {} a { picture: http://art.invalid/a.png; text: http://art.invalid/rules }"
    result = convert(tmp_path, text, "--offline")
    assert (result.exit_code, result.stderr.count("P004")) == (0, 1)
    assert "a.png" not in result.stdout
    assert "art.invalid/rules" in result.stdout
