from playwright.sync_api import expect

from tests.studio.small_deck import BLUE, GREEN, RED, ROWS, SCRIPT


def test_a_shape_leads_to_its_line_and_its_cell(studio):
    designer = studio()
    designer.button("All").click()
    designer.sees_color("Bear", GREEN)
    designer.card("Bear").click()
    expect(designer.page.locator(".cm-activeLine")).to_contain_text('Rectangle: "Ground"')
    expect(designer.page.locator(".cursor textarea")).to_have_accessible_name(
        "paint, row 3: #006600"
    )


def test_one_card_follows_the_row_and_the_search(studio):
    designer = studio()
    cards = designer.page.locator("[data-canvas] [data-card]")
    designer.cell(3, 1).click()
    expect(cards).to_have_accessible_name("Bolt")
    designer.button("Both").click()
    designer.button("Cut and safe lines").click()
    expect(cards.locator(".cut")).to_have_count(2)

    designer.button("All").click()
    designer.button("Front").click()
    designer.page.get_by_placeholder("Search cards").fill("beast")
    expect(designer.page.locator("figcaption > span")).to_have_text(["Wolf", "Bear"])


def test_print_checks_put_a_badge_on_their_card(studio):
    designer = studio({"Cards.csv": ROWS.replace("Bear", "Bear of the very long northern winter")})
    expect(designer.page.locator("figure:has(.badge)")).to_contain_text(["Bear"])
    designer.button("warning").click()
    designer.page.locator(".problems button").first.click()
    expect(designer.page.locator(".chosen")).to_contain_text("Bear")


def test_the_status_bar_notes_a_deck_cut_short(studio):
    script = SCRIPT.replace("  size: poker", "  size: poker\n  count: [cost]")
    designer = studio({"deck.goblin": script, "Cards.csv": ROWS.replace(",3,", ",999999,")})
    expect(designer.status).to_contain_text("Deck is cut short")


def test_a_large_deck_draws_what_is_in_view_and_follows_edits(studio):
    rows = ROWS + "".join(f"Cub {n},Beast,1,#aa0000\n" for n in range(400))
    designer = studio({"Cards.csv": rows})
    designer.cell(1, 4).click()
    designer.press("ControlOrMeta+End")
    designer.sees_color("Cub 399", RED)
    assert designer.page.locator("[data-card]").count() < 30
    assert designer.page.get_by_role("row").count() < 30
    designer.type("#0000aa\n")
    designer.sees_color("Cub 399", BLUE)
    designer.replace("color: [paint]", "color: #006600")
    designer.sees_color("Cub 398", GREEN)


def test_nothing_sticks_out_on_a_phone(studio):
    designer = studio()
    designer.page.set_viewport_size({"width": 360, "height": 740})
    expect(designer.card("Wolf")).to_be_in_viewport()
    assert designer.page.evaluate("document.documentElement.scrollWidth") == 360
    designer.button("Export").click()
    expect(designer.button("Export PDF")).to_be_in_viewport(ratio=1)
