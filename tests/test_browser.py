"""The browser fixture and asyncio take turns in one process."""

import asyncio


def test_the_browser_runs_scripts(browser):
    with browser.new_page() as page:
        assert page.evaluate("6 * 7") == 42


def test_asyncio_runs_after_the_browser():
    assert asyncio.run(asyncio.sleep(0, "woke")) == "woke"


def test_the_browser_runs_after_asyncio(browser):
    with browser.new_page() as page:
        assert page.evaluate("Promise.resolve('kept')") == "kept"
