"""From a keystroke in the studio to the changed card, in Chromium, on 2,000 cards."""

import os
import statistics
import subprocess
import sys
import tempfile
from itertools import pairwise

from playwright.sync_api import expect, sync_playwright

from benchmarks.measure import CARDLOOM, report
from benchmarks.reference import reference_deck
from tests.browser import find_chromium
from tests.studio.designer import Designer

KEYSTROKES = 40
PAUSE_MS = 150
TARGET_MS = 100

# For each card whose picture changes: ms from the key to the end of the frame that paints it.
WATCH = """() => {
  const start = (event) => Object.assign(window, { pressed: event.timeStamp, shown: [] });
  addEventListener("keydown", start, true);
  new MutationObserver((painted) => requestAnimationFrame(() => setTimeout(() => {
    window.shown?.push(...painted.map(() => performance.now() - pressed));
  }))).observe(document.body, { subtree: true, attributeFilter: ["data-painted"] });
}"""
SCROLL = """async (selector) => {
  const box = document.querySelector(selector), times = [];
  while (times.length < 180) {
    times.push(await new Promise(requestAnimationFrame));
    box.scrollTop += 25;
  }
  return times;
}"""


def latencies(designer, keys, cards):
    """The median ms to the first changed card, and to the last of `cards`."""
    page, firsts, lasts = designer.page, [], []
    for key in keys:
        designer.press(key)
        designer.until(lambda: page.evaluate("shown.length") >= cards)
        shown = page.evaluate("shown")
        firsts.append(shown[0])
        lasts.append(shown[-1])
        page.wait_for_timeout(PAUSE_MS)
    return statistics.median(firsts), statistics.median(lasts)


def frame_ms(page, selector):
    gaps = [later - earlier for earlier, later in pairwise(page.evaluate(SCROLL, selector))]
    return statistics.median(gaps)


def measure(designer):
    page = designer.page
    expect(designer.status).to_contain_text("2,000 cards")
    expect(designer.status).to_have_attribute("aria-busy", "false")
    page.evaluate(WATCH)
    page.locator(".grid").evaluate("grid => { grid.scrollTop = grid.scrollHeight / 2 }")
    designer.cell(1003, 5).dblclick()
    designer.press("ControlOrMeta+Home")
    page.wait_for_timeout(1000)
    cell = latencies(designer, ("studio" * KEYSTROKES)[:KEYSTROKES], 1)[0]

    # Each key makes a new text, so that no picture comes from a cache.
    designer.find("text: [name]")
    page.keyboard.insert_text('text: "[name]"')
    designer.press("ArrowLeft")
    page.wait_for_timeout(1000)
    in_view = page.locator("[data-card]").count()
    first, last = latencies(designer, "i" * KEYSTROKES, in_view)
    expect(designer.status).to_have_attribute("aria-busy", "false")
    frames = {name: frame_ms(page, f".{name}") for name in ("gallery", "grid")}

    target = f"under {TARGET_MS}"
    script = f"{first:.0f} ms; {last:.0f} ms to the last of {in_view} in view"
    return [
        report("a key in a cell to its card", f"{cell:.0f} ms", target, cell < TARGET_MS),
        report("a key in the script to a card", script, target, first < TARGET_MS),
        *(
            report(f"a frame of scrolling the {name}", f"{ms:.1f} ms", "under 20", ms < 20)
            for name, ms in frames.items()
        ),
    ]


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        command = [*CARDLOOM, "studio", reference_deck(scratch, 2000), "--no-browser"]
        environment = os.environ | {"CARDLOOM_CACHE": scratch}
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, text=True
        ) as studio:
            try:
                browser = playwright.chromium.launch(executable_path=find_chromium())
                context = browser.new_context(viewport={"width": 1440, "height": 900})
                results = measure(Designer(context, studio.stdout.readline().strip()))
            finally:
                studio.terminate()
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
