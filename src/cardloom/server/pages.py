"""The browser pages, which the build bundles from `web/<page>/main.ts`."""

from __future__ import annotations

import mimetypes
from html import escape
from pathlib import Path
from urllib.parse import quote

from starlette.responses import HTMLResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

_BUNDLED = Path(__file__).parent.parent / "_bundled"
_ICON = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'>"
    "<rect x='4' y='5' width='16' height='22' rx='3' fill='#f0b64f' transform='rotate(-12 12 16)'/>"
    "<rect x='12' y='5' width='16' height='22' rx='3' fill='#5f5ce6' transform='rotate(9 20 16)'/>"
    "</svg>"
)
_PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<title>{title}</title>
<link rel="icon" href="data:image/svg+xml,{icon}">
<link rel="stylesheet" href="web/{page}.css">
<script type="module" src="web/{page}.js"></script>
<body><noscript>This page needs JavaScript.</noscript></body>
</html>
"""


def page_routes(page: str, title: str) -> list[BaseRoute]:
    """The page at `/`, with its script, styles and fonts."""
    if not (_BUNDLED / "web" / f"{page}.js").is_file():
        raise OSError(f"this copy of cardloom lacks the {page} page; install it again")
    # The Windows registry may call these plain text, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    html = _PAGE.format(page=page, title=escape(title), icon=quote(_ICON))
    return [
        Route("/", lambda _: HTMLResponse(html)),
        Mount("/web", StaticFiles(directory=_BUNDLED / "web")),
        Mount("/fonts", StaticFiles(directory=_BUNDLED / "fonts")),
    ]
