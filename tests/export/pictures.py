"""Drawings and SVG files as pixels."""

import base64
import io

from PIL import Image

from cardloom.export.raster.rendering import render
from cardloom.export.raster.scenes import Scene


def opened(file):
    return Image.open(io.BytesIO(file))


def rastered(drawing):
    """At ten pixels to the mm."""
    size = round(drawing.extent.width * 10), round(drawing.extent.height * 10)
    [file] = render([Scene.of(drawing, size, 254)])
    return opened(file)


def in_browser(browser, svg, size):
    width, height = size
    with browser.new_page(viewport={"width": width, "height": height}) as page:
        source = f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
        page.set_content(f'<body style="margin:0"><img src="{source}" width={width}>')
        page.evaluate("document.images[0].decode()")
        return opened(page.screenshot())
