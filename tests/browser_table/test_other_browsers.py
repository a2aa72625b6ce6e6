from playwright.sync_api import expect

from tests.web.quirks import BLOCK_STORAGE, compose_as_safari


def test_a_guest_with_storage_blocked_joins_under_a_composed_name(serve, visit):
    addresses = serve("durak", players=["human", "human"])
    host, guest = (
        visit(address, prepare=lambda page: page.add_init_script(BLOCK_STORAGE))
        for address in addresses
    )
    name = guest.page.get_by_label("Your name")
    name.focus()
    compose_as_safari(guest.page, "山田")
    compose_as_safari(guest.page, "花子")
    name.press("Enter")
    expect(host.page.get_by_text("山田花子").first).to_be_attached()
