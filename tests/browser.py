"""The `browser` fixture: an installed Chromium or Chrome, driven by Playwright."""

import asyncio
import os
import shutil
from pathlib import Path

import pytest

PATIENCE_MS = 20_000
_COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "$PROGRAMFILES/Google/Chrome/Application/chrome.exe",
    "${PROGRAMFILES(X86)}/Google/Chrome/Application/chrome.exe",
    "$LOCALAPPDATA/Google/Chrome/Application/chrome.exe",
    "${PROGRAMFILES(X86)}/Microsoft/Edge/Application/msedge.exe",
)


def find_chromium():
    candidates = [*map(shutil.which, _COMMANDS), *map(os.path.expandvars, _PLACES)]
    return next((path for path in candidates if path and Path(path).is_file()), None)


@pytest.fixture(scope="session")
def browser():
    """Shared by all tests: open a page or context of your own, and close it."""
    executable = find_chromium()
    if executable is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("install Chromium or Chrome")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable)
        yield chromium
        chromium.close()


def _without_playwrights_loop(item):
    """Playwright leaves its event loop marked as running, which makes `asyncio.run` refuse.

    A test that uses both the browser and asyncio must run its own loop in a thread.
    """
    loop = asyncio._get_running_loop()
    if loop is None or "browser" in getattr(item, "fixturenames", ()):
        return (yield)
    asyncio._set_running_loop(None)
    try:
        return (yield)
    finally:
        asyncio._set_running_loop(loop)


pytest_runtest_setup = pytest_runtest_call = pytest.hookimpl(wrapper=True)(
    _without_playwrights_loop
)
