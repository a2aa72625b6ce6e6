"""From a keystroke or a drag in the studio to the changed card, in Chromium, on 2,000 cards."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise

from playwright.sync_api import expect, sync_playwright

from benchmarks.measure import CARDLOOM, report
from benchmarks.reference import reference_deck
from tests.browser import find_chromium
from tests.studio.designer import Designer

KEYSTROKES = 40
PAUSE_MS = 150
TARGET_MS = 100
DRAGS = 10
DRAG_STEPS = 60
TARGET_FPS = 50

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
# Counts a drag's frames, and times its drop to the end of the frame that shows the server's card.
WATCH_DRAG = """() => {
  const canvas = document.querySelector("[data-canvas]");
  const count = (time) => {
    window.drag?.frames.push(time);
    if (!window.drag?.dropped) requestAnimationFrame(count);
  };
  addEventListener("pointerdown", () => {
    window.drag = { frames: [] };
    requestAnimationFrame(count);
  }, true);
  addEventListener("pointerup", (event) => { drag.dropped = event.timeStamp; }, true);
  new MutationObserver(() => {
    if (!window.drag?.dropped || canvas.querySelector("[data-expected]")) return;
    const own = drag;
    requestAnimationFrame(() => setTimeout(() => { own.ms ??= performance.now() - own.dropped; }));
  }).observe(canvas, { subtree: true, attributeFilter: ["data-expected"] });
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


def drags(designer):
    """Drag the rules to and fro. Gives the median frames a second, and ms to the true card."""
    page, rates, waits = designer.page, [], []
    card = page.locator("[data-canvas] [data-card]").bounding_box()
    x, y = card["x"] + card["width"] / 2, card["y"] + card["height"] * 0.72
    page.evaluate(WATCH_DRAG)
    for number in range(DRAGS):
        page.mouse.move(x, y)
        page.mouse.down()
        start = time.monotonic()
        for step in range(DRAG_STEPS):
            y += 1 if number % 2 else -1
            page.mouse.move(x + step % 20, y)
            time.sleep(max(0, start + step / 60 - time.monotonic()))
        page.mouse.move(x, y)
        page.mouse.up()
        designer.until(lambda: page.evaluate("drag.ms"))
        drag = page.evaluate("drag")
        rates.append(1000 * (len(drag["frames"]) - 1) / (drag["frames"][-1] - drag["frames"][0]))
        waits.append(drag["ms"])
        page.wait_for_timeout(PAUSE_MS)
    page.keyboard.press("Escape")
    return statistics.median(rates), statistics.median(waits)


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

    rate, drop = drags(designer)
    designer.button("All").click()
    expect(designer.status).to_have_attribute("aria-busy", "false")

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
        report(
            "a drag", f"{rate:.0f} frames a second", f"{TARGET_FPS} or more", rate >= TARGET_FPS
        ),
        report("a drop to its true card", f"{drop:.0f} ms", target, drop < TARGET_MS),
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
