from playwright.sync_api import expect

from cardloom.project.files.templates import template_files
from tests.support import page_texts, write

ALPHA = """(canvas, [x, y]) => canvas.getContext("2d")
    .getImageData(x * canvas.width, y * canvas.height, 1, 1).data[3]"""


def test_a_shaped_piece_is_shown_cut_and_its_box_is_exported(studio, tmp_path):
    files = template_files("boxed-game")
    files["deck.goblin"] = files["deck.goblin"].replace(b"cut: rounded", b"cut: hexagon")
    folder = write(tmp_path / "meadow", files)
    designer = studio(path=folder)
    canvas = designer.page.locator("[data-canvas] canvas[data-painted]")
    assert [canvas.evaluate(ALPHA, at) for at in ([0.1, 0.1], [0.5, 0.5])] == [0, 255]

    designer.button("Export").click()
    designer.page.locator(".formats b").get_by_text("box").click()
    expect(designer.page.get_by_alt_text("Page 1")).to_be_visible()
    designer.page.get_by_label("Sleeves").check()
    designer.button("Export box").click()
    designer.sees("a box of 69.5 x 94.4")
    [written] = folder.glob("*-box.pdf")
    assert "How to play" in "".join(page_texts(written))


def test_a_box_panels_warning_is_listed(studio, tmp_path):
    files = template_files("boxed-game")
    files["box.goblin"] = files["box.goblin"].replace(b"size: 0.6", b"size: 0.3")
    designer = studio(path=write(tmp_path / "meadow", files))
    expect(designer.status).to_contain_text("1 warning")
    designer.button("warning").click()
    expect(designer.page.locator(".problems button")).to_contain_text("BoxBack: ")
