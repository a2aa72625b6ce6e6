"""A table in a real browser, worked as a person would work it."""

import json
import time

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1100, "height": 720}}
UPRIGHT = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {**UPRIGHT, "viewport": {"width": 800, "height": 370}}

_PILES = """() => Object.fromEntries([...document.querySelectorAll("[data-stack]")].map((stack) =>
    [stack.dataset.stack, [...stack.querySelectorAll("[data-card]")].map((card) => card.ariaLabel)]
))"""
_BOXES = "(selector) => [...document.querySelectorAll(selector)].map((each) => " + (
    "each.getBoundingClientRect().toJSON())"
)
_NEXT_LAYOUT = """async () => {
    await document.fonts.ready;
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
}"""


class Screen:
    def __init__(self, page):
        self.page, self.mouse = page, page.mouse

    def stack(self, name):
        return self.page.locator(f'[data-stack="{name}"]')

    def cards(self, name):
        return self.stack(name).locator("[data-card]")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def piles(self):
        return self.page.evaluate(_PILES)

    def boxes(self, selector):
        return self.page.evaluate(_BOXES, selector)

    def wait_for_layout(self):
        """A font or a bar that has just come resizes the table in the next frame."""
        self.page.evaluate(_NEXT_LAYOUT)

    def grip(self, name, depth=0):
        """A point on the card's top left corner, which shows in columns and rows alike."""
        box = self.boxes(f'[data-stack="{name}"] [data-card]')[-1 - depth]
        return box["x"] + 6, box["y"] + 6

    def centre(self, name):
        [box] = self.boxes(f'[data-stack="{name}"]')
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def lift(self, name, to, depth=0):
        self.mouse.move(*self.grip(name, depth))
        self.mouse.down()
        self.mouse.move(*(self.centre(to) if isinstance(to, str) else to))

    def drag(self, name, to, depth=0):
        self.lift(name, to, depth)
        self.mouse.up()

    def expect_cards(self, name, labels):
        self.page.wait_for_function(
            f"([name, labels]) => ({_PILES})()[name]?.join() === labels.join()", arg=[name, labels]
        )

    def expect_moves(self, count):
        expect(self.page.locator(".toolbar dd").first).to_have_text(str(count))

    def expect_text(self, text):
        expect(self.page.get_by_text(text)).to_be_visible()


class Fingers:
    """Each touch carries its own time, so that a slow machine cannot make a drag a long press."""

    def __init__(self, page):
        self._session = page.context.new_cdp_session(page)

    def down(self, *points):
        self._time = time.time()
        self._send("touchStart", points)

    def move(self, *points):
        self._send("touchMove", points)

    def up(self, after=0):
        self._time += after
        self._send("touchEnd", ())

    def drag(self, start, end):
        self.down(start)
        self.move(end)
        self.up()

    def _send(self, kind, points):
        self._time += 0.01
        touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        event = {"type": kind, "touchPoints": touches, "timestamp": self._time}
        self._session.send("Input.dispatchTouchEvent", event)


class Wire:
    """Stands between a page and its server, and can hold back the server's messages."""

    def __init__(self, page):
        self.sent, self._held = [], None
        page.route_web_socket("**/socket", self._connect)

    def _connect(self, route):
        self._page, self._server = route, route.connect_to_server()
        route.on_message(self._from_page)
        self._server.on_message(self._from_server)

    def _from_page(self, text):
        self.sent.append(json.loads(text))
        self._server.send(text)

    def _from_server(self, text):
        if self._held is None:
            self._page.send(text)
        else:
            self._held.append(text)

    @property
    def holding(self):
        return bool(self._held)

    def hold(self):
        self._held = []

    def release(self):
        held, self._held = self._held, None
        for text in held:
            self._page.send(text)

    def cut(self):
        """What was held back is lost, and so is whatever is still on its way."""
        self._server.on_message(lambda text: None)
        self._held = None
        self._server.close()
        self._page.close()
