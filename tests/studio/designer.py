"""A running studio, and the things that a designer does in it."""

import base64
import io
from contextlib import contextmanager, suppress

from PIL import Image
from playwright.sync_api import expect

from cardloom.project.network.downloads import Downloader
from cardloom.server.studio.address import studio_server
from cardloom.server.studio.app import studio_app
from cardloom.server.studio.studio import Studio
from tests.browser import PATIENCE_MS

_CLIPBOARD = """([type, text]) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const event = new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true });
  document.activeElement.dispatchEvent(event);
  return clipboardData.getData("text/plain");
}"""
_DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@contextmanager
def serving(path, **trust):
    studio = Studio(path, (), Downloader(**trust))
    with studio_server(studio.root, 0).running(studio_app(studio)) as server:
        yield server.address


class Designer:
    def __init__(self, context, address):
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.errors = []
        self.page.on("pageerror", self.errors.append)
        self.page.goto(address)
        self.press, self.type = self.page.keyboard.press, self.page.keyboard.type
        self.status = self.page.locator(".status-bar")
        self.script = self.page.locator(".cm-content")

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def card(self, name):
        return self.page.locator(f'[data-card][aria-label="{name}"]').first

    def cell(self, row, column):
        """Both count from 1, under the header."""
        return self.page.locator(f'[aria-rowindex="{row + 1}"] [role=gridcell]').nth(column - 1)

    def enter(self, row, column, text):
        self.cell(row, column).click()
        self.type(text)
        self.press("Enter")

    def find(self, text):
        """Select the next place where the script has this text."""
        self.script.focus()
        self.press("ControlOrMeta+f")
        self.page.locator(".cm-search [name=search]").fill(text)
        self.press("End")
        self.press("Enter")
        self.press("Escape")

    def paste(self, text):
        self.page.evaluate(_CLIPBOARD, ["paste", text])

    def replace(self, old, new):
        self.find(old)
        self.page.keyboard.insert_text(new)

    def drop(self, name, data):
        self.page.evaluate(_DROP, [name, list(data)])

    def column_menu(self, column, item):
        heading = self.page.get_by_role("columnheader", name=column, exact=True)
        heading.get_by_role("button").click()
        self.page.get_by_role("menuitem", name=item).click()

    def copy(self):
        return self.page.evaluate(_CLIPBOARD, ["copy", ""])

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def saved(self):
        expect(self.page.locator(".save-state")).to_have_text("Saved")

    def picture(self, name):
        canvas = self.card(name).locator("canvas[data-painted]")
        data = canvas.evaluate("canvas => canvas.toDataURL()").partition(",")[2]
        return Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB")

    def sees_color(self, name, color):
        """Wait for the middle of a card to have this colour."""

        def middle():
            picture = self.picture(name)
            return picture.getpixel((picture.width // 2, picture.height // 2))

        self.until(lambda: middle() == color)

    def sees_file(self, path, content):
        """Wait for a file to hold these bytes or this text."""
        wanted = content if isinstance(content, bytes) else content.encode()
        with suppress(AssertionError):
            self.until(lambda: path.is_file() and path.read_bytes() == wanted)
        assert path.read_bytes() == wanted

    def until(self, condition):
        for _ in range(PATIENCE_MS // 50):
            if condition():
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("it never came to pass")
