"""Sheets that are read from a web address, with the last good copy to fall back on."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import datetime
from urllib.parse import parse_qsl, urlencode, urlsplit

from cardloom import sheets
from cardloom.deck.problems import Problem, ProblemError, errors_among, has_errors
from cardloom.deck.rows import Schema, Sheet
from cardloom.project.network import cache
from cardloom.project.network.downloads import Downloader, DownloadError, fetch
from cardloom.project.settings.file import Settings, SheetSource

_GOOGLE_LINK = re.compile(
    r"https?://docs\.google\.com/(?:a/[^/]+/)?spreadsheets/(?:u/\d+/)?d/(e/)?([\w-]+)/?(\w*)",
    re.IGNORECASE,
)
_SHARE_IT = "in Google Sheets, choose Share, then Anyone with the link"

Result = tuple[Sheet, Sequence[Problem]]


def download_address(source: SheetSource) -> str:
    """Turn a Google Sheets link, as a browser shows it, into the address of its data."""
    link = source.location.strip()
    found = _GOOGLE_LINK.match(link)
    if not found or found[3] == "gviz":
        return link
    published, document = found[1] or "", found[2]
    parts = urlsplit(link)
    selected = dict(parse_qsl(parts.fragment))
    if re.fullmatch(r"[A-Z]{1,3}\d+", selected.get("range", "")):
        del selected["range"]  # "Get link to this cell" only places the cursor.
    asked = dict(parse_qsl(parts.query)) | selected
    kind = (asked.get("format") or asked.get("output") or asked.get("exportFormat", "")).lower()
    if source.tab:
        # CSV picks a tab only by its number, so a tab's name needs the whole workbook.
        kind, kept = "xlsx", ["resourcekey"]
    else:
        kind, kept = kind if kind in ("xlsx", "ods") else "csv", ["gid", "range", "resourcekey"]
    query = {"output" if published else "format": kind}
    query |= {name: asked[name] for name in kept if name in asked}
    if published and "gid" in query:
        query["single"] = "true"
    address = f"https://docs.google.com/spreadsheets/d/{published}{document}/"
    return address + ("pub?" if published else "export?") + urlencode(query, safe=":")


class LiveSheets:
    def __init__(self, downloader: Downloader, settings: Settings) -> None:
        self._downloader = downloader
        self._settings = settings

    def read(self, source: SheetSource, schema: Schema) -> Result:
        """Read today's rows, else the saved ones with a warning, else raise ProblemError."""
        address = download_address(source)
        key = f"sheet {schema.name} {source.tab or ''} {address}"

        def parse(data: bytes) -> Result:
            return sheets.read_sheet(
                data, f"{schema.name} (online)", schema, source.tab, source.rows
            )

        if self._downloader.offline:
            if saved := cache.read(key):
                return parse(saved)
            message = f"sheet `{schema.name}` is online, and {cache.why_missing(key)}"
            raise ProblemError(self._problem("F006", source, message, "run without `--offline`"))
        try:
            data = self._download(address)
            sheet, problems = parse(data)
        except DownloadError as error:
            failure = str(error)
        except ProblemError as error:
            failure = f"`{address}` {error.problem.message}; {error.problem.fix}".rstrip("; ")
        else:
            if sheet.rows or not has_errors(problems):
                cache.write(key, data)
                return sheet, problems
            # Without the header, this is an error text or the wrong tab.
            first = errors_among(problems)[0]
            failure = f"in `{address}` {first.message}; {first.fix}"
        reason, _, fix = failure.partition("; ")
        if not (saved := cache.read(key)):
            damaged = ", and its saved copy is damaged" if cache.has(key) else ""
            message = f"sheet `{schema.name}` cannot be read: {reason}{damaged}"
            raise ProblemError(self._problem("F006", source, message, fix))
        when = datetime.fromtimestamp(cache.saved_at(key))
        message = f"sheet `{schema.name}` is read from its copy of {when:%Y-%m-%d %H:%M}: {reason}"
        sheet, problems = parse(saved)
        return sheet, (self._problem("F007", source, message, fix), *problems)

    def _download(self, address: str) -> bytes:
        response = fetch(address, allow_private_hosts=self._downloader.allow_private_hosts)
        if response.is_web_page:
            cure = _SHARE_IT if _GOOGLE_LINK.match(address) else "link to a public CSV file"
            raise DownloadError(f"`{address}` gave a sign-in page or other web page; {cure}")
        if not response.body.strip():
            raise DownloadError(f"`{address}` gave an empty file; check the address")
        return response.body

    def _problem(self, code: str, source: SheetSource, message: str, fix: str) -> Problem:
        return Problem(code, message, fix, self._settings.place_of(source))
