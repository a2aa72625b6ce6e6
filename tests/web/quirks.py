"""What other browsers and settings do, acted out in Chromium."""

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } });
}"""
DECODE_EARLY = "HTMLImageElement.prototype.decode = async () => {}"
"""In Firefox it ends before an SVG inside the picture can be drawn."""


def compose_as_safari(page, text, key="Enter"):
    """Compose text with an input method. The key that ends it comes after `compositionend`."""
    devtools = page.context.new_cdp_session(page)
    end = len(text)
    devtools.send(
        "Input.imeSetComposition", {"text": text, "selectionStart": end, "selectionEnd": end}
    )
    devtools.send("Input.insertText", {"text": text})
    typed = "\r" if key == "Enter" else ""
    event = {"type": "keyDown", "key": key, "windowsVirtualKeyCode": 229, "text": typed}
    devtools.send("Input.dispatchKeyEvent", event)
    devtools.detach()
