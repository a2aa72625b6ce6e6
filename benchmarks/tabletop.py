"""Frames a second while dragging and zooming, in Chromium, with 500 pieces on a free table."""

import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from benchmarks.measure import CARDLOOM, report
from tests.browser import find_chromium

PIECES = 500
COLUMNS = 30
FRAMES = 180
TARGET = 50

# One input event a frame, as a mouse gives. It returns when each frame began.
GESTURE = """async ([kind, x, y, frames]) => {
  const surface = document.querySelector(".surface"), times = [];
  const send = (Kind, type, more) => surface.dispatchEvent(new Kind(type, {
    bubbles: true, cancelable: true, clientX: x, clientY: y,
    pointerId: 1, pointerType: "mouse", isPrimary: true, buttons: 1, ...more }));
  if (kind === "drag") send(PointerEvent, "pointerdown");
  while (times.length < frames) {
    const n = times.push(await new Promise(requestAnimationFrame));
    if (kind === "zoom") send(WheelEvent, "wheel", { deltaY: n % 90 < 45 ? -16 : 16 });
    else send(PointerEvent, "pointermove", {
      clientX: x + 250 * Math.sin(n / 15), clientY: y + 120 * Math.sin(n / 11) });
  }
  if (kind === "drag") send(PointerEvent, "pointercancel");
  return times;
}"""


def crowded_table(scratch):
    """The boxed game's cards, hexagons and round tokens, side by side."""
    folder = Path(scratch) / "game"
    subprocess.run(
        [*CARDLOOM, "new", folder, "--template", "boxed-game"], capture_output=True, check=True
    )
    kinds = ["Clover Honey", "Clover", "Blue bee", "Poppy", "Poppy Honey", "Teal bee", "Sunflower"]
    rows = math.ceil(PIECES / COLUMNS)
    entries = (
        f'[[table.pieces]]\ncard = "{kinds[n % len(kinds)]}"\n'
        f"at = [{(n % COLUMNS - COLUMNS / 2) * 66}, {(n // COLUMNS - rows / 2) * 60}]\n"
        for n in range(PIECES)
    )
    (folder / "cardloom.toml").write_text("[table]\nseats = 1\n" + "".join(entries), "utf-8")
    return folder


def measure(page):
    pieces = page.locator("[data-stack=table] > [data-card]")
    expect(pieces).to_have_count(PIECES, timeout=60_000)
    expect(page.locator(".face.blank")).to_have_count(0, timeout=60_000)
    page.get_by_role("button", name="Fit all").click()
    for kind in "drag", "zoom":
        page.wait_for_timeout(1500)
        box = pieces.nth(PIECES // 2 + COLUMNS // 2).bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        times = page.evaluate(GESTURE, [kind, x, y, FRAMES])
        rate = 1000 * (len(times) - 1) / (times[-1] - times[0])
        what = f"{'dragging' if kind == 'drag' else 'zooming'} among {PIECES} pieces"
        yield report(what, f"{rate:.0f} frames a second", f"at least {TARGET}", rate >= TARGET)


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        data = Path(scratch) / "data"
        command = [*CARDLOOM, "play", crowded_table(scratch), "--no-browser", "--data", data]
        environment = os.environ | {"CARDLOOM_CACHE": scratch}
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                browser = playwright.chromium.launch(executable_path=find_chromium())
                page = browser.new_page(viewport={"width": 1440, "height": 900})
                page.goto(server.stdout.readline().split()[-1])
                results = list(measure(page))
            finally:
                server.terminate()
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
