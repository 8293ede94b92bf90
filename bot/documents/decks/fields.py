"""The fields of an Anki note: HTML, with sounds, formulas and cloze deletions in it."""

import html
import re

from bot.documents import scripts
from bot.documents.decks.entries import Entry, cleaned

_CLOZE = re.compile(r"\{\{c(\d+)::((?:(?!\{\{c\d+::).)*?)(?:::((?:(?!\{\{c\d+::).)*?))?\}\}(?!\})", re.DOTALL)
_MARKUP = (
    (re.compile(r"<(style|script)\b.*?</\1>|<!--.*?-->", re.DOTALL | re.IGNORECASE), ""),
    (re.compile(r"<(?:br|hr|/?(?:div|p|li|tr|h\d))\b[^<>]*>", re.IGNORECASE), "\n"),
    (re.compile(r"</t[dh]>", re.IGNORECASE), " "),
    (re.compile(r"</?[A-Za-z][^<>]*>"), ""),
)
_SCRIPT = re.compile(r"<(sub|sup)>([^<]*)</\1>", re.IGNORECASE)
_FORMULA = re.compile(r"\\\((.+?)\\\)|\\\[(.+?)\\\]|\[\$\$?\](.+?)\[/\$\$?\]")
_SOUND = re.compile(r"\[sound:[^\]]*\]")


def plain(field: str, markup: bool = True) -> str:
    if markup:
        field = _SCRIPT.sub(_shifted, field)
        for pattern, replacement in _MARKUP:
            field = pattern.sub(replacement, field)
        field = html.unescape(field)
    return cleaned(
        _FORMULA.sub(lambda found: f"${found[found.lastindex or 0].strip()}$", _SOUND.sub("", field))
    )


def shows_picture(field: str) -> bool:
    return "<img" in field or "image-occlusion:" in field


def _shifted(found: re.Match[str]) -> str:
    return scripts.lowered(found[2]) if found[1].lower() == "sub" else scripts.raised(found[2], "x")


def clozes(text: str) -> dict[int, Entry]:
    """A card for each number among the deletions."""
    numbers = sorted({int(number) for number in re.findall(r"\{\{c(\d{1,3})::", text)})
    return {number: entry for number in numbers if (entry := _cloze(text, number)).back}


def _cloze(text: str, number: int) -> Entry:
    answers = []

    def shown(found: re.Match[str]) -> str:
        if int(found[1]) != number:
            return found[2]
        answers.append(found[2].strip())
        return f"_____ ({found[3]})" if found[3] else "_____"

    while _CLOZE.search(text):  # one deletion may hold another
        text = _CLOZE.sub(shown, text)
    return Entry(text, ", ".join(dict.fromkeys(answers)))


def deck_topic(deck: str) -> str:
    name = re.split("::|\x1f", deck)[-1].strip()
    return "" if name == "Default" else name
