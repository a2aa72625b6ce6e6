import re
import shutil

from tests.playtest.planted import QUICKLY
from tests.support import run

MARKUP = "<script>x</script> & Co"


def test_the_report_stands_alone_and_shows_each_card(tmp_path, browser):
    new, old, report = tmp_path / "new", tmp_path / "old", tmp_path / "report.html"
    run("new", new, "--template", "duel")
    shutil.copytree(new, old)
    sheet = (new / "Cards.csv").read_text("utf-8").splitlines()
    sheet[1] = f"1,{MARKUP},Sun,Creature,Common,1,30,30,Swift,,,2,Peak,rooster,Loud."
    (new / "Cards.csv").write_text("\n".join(sheet), "utf-8")
    result = run("playtest", new, "--against", old, "--games", 70, *QUICKLY, "-o", report)
    assert re.search(rf"Edited {MARKUP}: attack \d to 30", result.stdout)

    with browser.new_page(viewport={"width": 390, "height": 800}) as page:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(report.as_uri())
        assert [url for url in asked if not url.startswith("data:")] == [report.as_uri()]
        assert page.locator("script").count() == 0
        assert MARKUP in page.locator("figure.strong").first.inner_text()
        assert page.locator(".cards .face").count() == 34
        assert page.get_by_text("never drawn from a shuffled pile").count() == 4
        assert page.locator("figure use").first.evaluate("use => use.getBBox().width") > 60
        assert "Moves a game" in page.locator("section > .changes").inner_text()
        assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_report_of_nothing_but_errors(toss, tmp_path):
    report = tmp_path / "report.html"
    run("playtest", toss, "--games", 2, "--option", "flaw=exit", "-o", report)
    text = report.read_text("utf-8")
    assert "2 games raised an error" in text
    assert text.count("--option flaw=exit") == 2


def test_playing_cards_are_pictured(tmp_path):
    run("playtest", "golf", "--games", 3, *QUICKLY, "-o", tmp_path / "golf.html")
    assert (tmp_path / "golf.html").read_text("utf-8").count('class="face"') == 52
