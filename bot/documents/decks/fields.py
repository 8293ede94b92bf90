"""The text of an Anki note or a Moodle question: HTML, with sounds, formulas and cloze deletions in it."""

import re
from collections.abc import Iterable
from contextlib import suppress

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from bot.documents import scripts
from bot.documents.decks import wording
from bot.documents.decks.entries import MAX_TEXT, Entry, LeftOut, cleaned

_CLOZE = re.compile(r"\{\{c(\d+)::((?:(?!\{\{c\d+::).)*?)(?:::((?:(?!\{\{c\d+::).)*?))?\}\}(?!\})", re.DOTALL)
_NO_TEXT = "style, script, button, rp"
_HIDDEN = (
    '[hidden], details:not([open]), [style*="display:none" i], [style*="display: none" i], '
    '[style*="visibility:hidden" i], [style*="visibility: hidden" i]'
)
_STRUCK = 's, del, strike, [style*="line-through" i]'
_BLOCKS = "br, hr, div, p, li, tr, pre, blockquote, dt, dd, summary, h1, h2, h3, h4, h5, h6"
_FORMULA = re.compile(r"\\\((.{1,999}?)\\\)|\\\[(.{1,999}?)\\\]|\[\$\$?\](.{1,999}?)\[/\$\$?\]")
_ANKI_TAG = re.compile(r"\[sound:[^\[\]]*\]|\[/?latex\]")


def plain(field: str, markup: bool = True, hidden: Iterable[str] | None = ()) -> str:
    """As it is shown. `hidden` are the selectors that a style sheet hides; with None, nothing is hidden."""
    if markup and ("<" in field or "&" in field):
        field = _shown(field, () if hidden is None else (_HIDDEN, *hidden))
    field = _ANKI_TAG.sub("", field)
    if len(field) <= 2 * MAX_TEXT:
        field = _FORMULA.sub(lambda found: f"${found[found.lastindex or 0].strip()}$", field)
    return cleaned(field)


def struck_in(where: str, fields: Iterable[str]) -> list[LeftOut]:
    texts = [node.text() for field in fields if "<" in field for node in _parsed(field).css(_STRUCK)]
    return [
        LeftOut(where, wording.STRUCK.format(text=wording.quoted(text))) for text in texts if text.strip()
    ]


def shows_picture(field: str) -> bool:
    return "<img" in field or "image-occlusion:" in field


def plays(field: str) -> bool:
    return any(sign in field for sign in ("[sound:", "<audio", "<video"))


def _parsed(field: str) -> LexborNode:
    body = LexborHTMLParser(f"<body>{field}").body
    assert body is not None
    return body


def _shown(field: str, hidden: Iterable[str]) -> str:
    body = _parsed(field)
    for selector in (_NO_TEXT, _STRUCK, *hidden):
        with suppress(SelectolaxError):  # a browser skips a rule that it cannot parse too
            for node in reversed(body.css(selector)):
                if node.tag != "body":
                    node.remove()
    for node in reversed(body.css("sub, sup, rt")):
        text = node.text()
        shifted = scripts.lowered(text) if node.tag == "sub" else scripts.raised(text, "x")
        node.replace_with(f"({text})" if node.tag == "rt" else shifted)
    if blocks := body.css(_BLOCKS):  # then the markup breaks the lines, and its own layout does not
        code = {node.mem_id for pre in body.css("pre, code") for node in pre.traverse(include_text=True)}
        for node in [node for node in body.traverse(include_text=True) if node.is_text_node]:
            if "\n" in (text := node.text()) and node.mem_id not in code:
                node.replace_with(re.sub(r"\s+", " ", text))
    for node in blocks:
        node.insert_before("\n")
        node.insert_after("\n")
    for node in body.css("td:not(:last-child), th:not(:last-child)"):
        node.insert_after(" | ")
    return re.sub(
        r"\n (?! )", "\n", body.text()
    )  # one space is left over from the layout, and more are code's


def clozes(text: str) -> dict[int, Entry]:
    """A card for each number among the deletions."""
    if len(text) > 2 * MAX_TEXT:  # it is left out for its length, so the search is spared
        return {}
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
    return Entry("", text, ", ".join(dict.fromkeys(answers)))


def deck_topic(deck: str) -> str:
    name = re.split("::|\x1f", deck)[-1].strip()
    return "" if name == "Default" else name
