"""Language tags, as in `de` and `pt-BR`."""

import re

TAG_FIX = "write a language's code, such as de, fr or pt-BR"
_TAG = re.compile(r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|\d{3}))?", re.ASCII)


def language_tag(written: str) -> str:
    """The usual spelling of a tag, as `zh-Hant` for `ZH_hant`; empty if it is not a tag."""
    found = _TAG.fullmatch(written.strip().lower().replace("_", "-"))
    if not found:
        return ""
    language, script, region = found.groups("")
    return "-".join(filter(None, (language, script.title(), region.upper())))
