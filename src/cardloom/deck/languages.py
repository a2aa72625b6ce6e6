"""Language tags, as in `de` and `pt-BR`."""

import re
import unicodedata
from collections.abc import Iterator

_TAG = re.compile(r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|\d{3}))?", re.ASCII)
_BRACKETED = re.compile(r"(.+?)\s*[(\[]([^()\[\]]{2,12})[)\]]", re.DOTALL)
_NUMBERED = re.compile(r" \(\d+\)$")
_MAX_TAG_LENGTH = 12
# ISO 639-1.
_CODES = """
aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv
dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie
ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv
mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu rm
rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti tk tl tn to tr ts
tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu
"""
# The commoner languages, in English and in their own words.
_NAMES = """
ar:Arabic:العربية bg:Bulgarian:български ca:Catalan:català cs:Czech:čeština da:Danish:dansk
de:German:Deutsch el:Greek:ελληνικά en:English es:Spanish:español et:Estonian:eesti
fa:Persian:فارسی fi:Finnish:suomi fr:French:français he:Hebrew:עברית hi:Hindi:हिन्दी
hr:Croatian:hrvatski hu:Hungarian:magyar id:Indonesian it:Italian:italiano ja:Japanese:日本語
ko:Korean:한국어 lt:Lithuanian:lietuvių lv:Latvian:latviešu nl:Dutch:Nederlands no:Norwegian:norsk
pl:Polish:polski pt:Portuguese:português ro:Romanian:română ru:Russian:русский sk:Slovak:slovenčina
sl:Slovenian:slovenščina sr:Serbian:српски sv:Swedish:svenska th:Thai:ไทย tr:Turkish:Türkçe
uk:Ukrainian:українська vi:Vietnamese zh:Chinese:中文
"""
_TAG_OF_NAME = {
    name.casefold(): tag
    for tag, *names in (entry.split(":") for entry in _NAMES.split())
    for name in names
}
# `card_id`, `card_no` and `text_bg` are seldom Indonesian, Norwegian and Bulgarian.
_LIKELY_WORDS = frozenset(("id", "no", "bg", "to", "or", "is", "as", "be", "hi", "lo", "my", "ch"))
# Japanese comes first, as it has Han characters too.
_SCRIPTS = {
    "ja": "\u3041-\u30ff",
    "ko": "\uac00-\ud7a3",
    "zh": "\u4e00-\u9fff",
    "th": "\u0e01-\u0e5b",
    "el": "\u0386-\u03ce",
    "he": "\u05d0-\u05ea",
}


def language_tag(written: str) -> str:
    """The usual spelling of a tag, as `zh-Hant` for `ZH_hant`; empty if it is not a tag."""
    found = _TAG.fullmatch(written.strip().lower().replace("_", "-"))
    if not found:
        return ""
    language, script, region = found.groups("")
    return "-".join(filter(None, (language, script.title(), region.upper())))


def named_language(written: str) -> str:
    """The tag for a tag or for a name, as `de` for `German`; empty if it is neither."""
    name = unicodedata.normalize("NFKC", written).strip().casefold()
    return language_tag(written) or _TAG_OF_NAME.get(name, "")


def tag_fix(written: str) -> str:
    """The cure for what is not a tag."""
    tag = named_language(written)
    return f"write its code, `{tag}`" if tag else "write a language's code, such as de, fr or pt-BR"


def is_well_known(tag: str) -> bool:
    """Whether it has a two-letter code, as `max` and `old` in a heading do not."""
    return tag.partition("-")[0] in _CODES.split()


def is_plain_language(tag: str, heading: str) -> bool:
    """Whether a heading that ends in a tag can hardly mean anything but that language."""
    return is_well_known(tag) and (
        tag not in _LIKELY_WORDS or "_" not in heading.rstrip()[-len(tag) - 1 :]
    )


def language_of_letters(text: str) -> str:
    """The language whose own letters make up much of a text, if there is one."""
    letters = sum(map(str.isalpha, text))
    shares = ((tag, len(re.findall(f"[{own}]", text))) for tag, own in _SCRIPTS.items())
    return next((tag for tag, found in shares if found > letters / 10), "")


def fallbacks(tag: str) -> list[str]:
    """`pt-BR`, then `pt`."""
    parts = tag.split("-")
    return ["-".join(parts[:length]) for length in range(len(parts), 0, -1)]


def heading_languages(heading: str) -> Iterator[tuple[str, str]]:
    """Each way to read a heading as a column and a language: `rules (de)`, `rules_pt_BR`."""
    heading = unnumbered(unicodedata.normalize("NFKC", heading).strip())
    if (found := _BRACKETED.fullmatch(heading[-200:])) and (tag := named_language(found[2])):
        yield heading[: len(heading) - len(found[0])] + found[1], tag
    for at in range(max(len(heading) - _MAX_TAG_LENGTH, 1), len(heading)):
        tag = language_tag(heading[at + 1 :]) if heading[at] in "_- " else ""
        if tag and (heading[at] == "_" or (is_well_known(tag) and tag not in _LIKELY_WORDS)):
            yield heading[:at].removesuffix(" -"), tag


def column_language(heading: str) -> tuple[str, str] | None:
    """The same in a sheet of translations, where the language may stand alone."""
    tag = named_language(unnumbered(heading))
    return ("", tag) if tag else next(heading_languages(heading), None)


def unnumbered(heading: str) -> str:
    """Less the number that tells equal headings apart."""
    return _NUMBERED.sub("", heading)
