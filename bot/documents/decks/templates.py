"""An Anki card as Anki shows it: its note's fields, put through its template."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bot.documents.decks import wording
from bot.documents.decks.collection import StoredCard
from bot.documents.decks.entries import Entry, LeftOut, Part
from bot.documents.decks.fields import clozes, deck_topic, plain, plays, shows_picture, struck_in

_TAG = re.compile(r"\{\{([^{}]*)\}\}")
_ANSWER_LINE = re.compile(r"<hr id=[\"']?answer[\"']?\s*/?>")
_READING = re.compile(r" ?(?<![^ >\]])([^ >\[\]]++)\[(?!sound:)([^\[\]]++)\]")  # 学校[がっこう]
_READINGS = {"kanji": r"\1", "kana": r"\2", "furigana": r"\1(\2)"}
_WAITING = ("hint", "tts", "cloze-only")  # filters that show nothing until the learner acts, or only speak
_HIDES = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")


class _Side(NamedTuple):
    html: str
    values: Sequence[str]  # of the fields in it


def parts_of(card: StoredCard) -> list[Part]:
    hidden = _hidden_by(card.template.style)
    asked = _filled(card.template.front, card.fields, (*_WAITING, "type"))
    told = _filled(_ANSWER_LINE.split(card.template.back)[-1], card.fields, _WAITING)
    front = plain(asked.html, hidden=hidden) if any(map(plain, asked.values)) else ""
    if any(map(shows_picture, asked.values)):
        return [LeftOut("", wording.PICTURED)]
    # What the back hides until a click is an extra, unless it is all there is.
    back = _news(told, front, hidden) or _news(told, front, None)
    entry = Entry(wording.place("Card", text=front or back), front, back, deck_topic(card.deck))
    if gaps := clozes(front):
        gap = gaps.get(card.ordinal + 1, replace(entry, back=""))
        entry = replace(entry, front=gap.front, back=gap.back, explanation=back)
    for text, side in ((entry.front, asked), (entry.back, told)):
        if not text and any(map(shows_picture, side.values)):
            return [LeftOut("", wording.PICTURED)]
        if not text and any(map(plays, side.values)):
            return [LeftOut("", wording.SOUNDED)]
    return [entry, *struck_in(entry.where, (*asked.values, *told.values))]


def _filled(template: str, fields: Mapping[str, str], unseen: Sequence[str]) -> _Side:
    pieces, values = [], []
    sections = [True]  # whether each open {{#Field}} is shown
    for index, piece in enumerate(_TAG.split(template)):
        sign, name = piece.strip()[:1], piece.strip()[1:].strip()
        if index % 2 == 0:
            pieces += [piece.replace("\n", " ")] * sections[-1]
        elif sign in ("#", "^"):
            sections.append(sections[-1] and bool(fields.get(name, "").strip()) == (sign == "#"))
        elif sign == "/":
            sections = sections[:-1] or [True]
        elif sections[-1]:
            values.append(_value(piece, fields, unseen))
            pieces.append(values[-1])
    return _Side("".join(pieces), values)


def _value(tag: str, fields: Mapping[str, str], unseen: Sequence[str]) -> str:
    *filters, name = (part.strip() for part in tag.split(":"))
    value = fields.get(name, "")
    for each in reversed(filters):
        if each.partition(" ")[0] in unseen:
            return ""
        if each in _READINGS:
            value = _READING.sub(_READINGS[each], value.replace("&nbsp;", " "))
    return value


def _news(back: _Side, front: str, hidden: Sequence[str] | None) -> str:
    """The lines of the back that do not repeat the front. The template's own words are no answer."""
    old = set(map(str.strip, front.split("\n")))
    lines = [line.strip() for value in back.values for line in plain(value).splitlines()]
    text = plain(back.html, hidden=hidden)
    if not any(line not in old and line in text for line in lines):
        return ""
    return "\n".join(line for line in text.split("\n") if line.strip() not in old)


@lru_cache(maxsize=64)
def _hidden_by(style: str) -> tuple[str, ...]:
    """The selectors of the rules that hide something. Those under @media hold only for some screens."""
    selectors, depth, selector = [], 0, ""
    uncommented = "".join(part.rpartition("*/")[2] for part in style.split("/*"))
    for text, brace in re.findall(r"([^{}]*+)([{}]|\Z)", uncommented):
        if brace == "{":
            depth, selector = depth + 1, text.rpartition(";")[2].strip()
        elif brace:
            selectors += [selector] * bool(depth == 1 and _HIDES.search(text))
            depth = max(depth - 1, 0)
    return tuple(selectors)
