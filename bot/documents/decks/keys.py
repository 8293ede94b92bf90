"""Which option an answer cell means. "2" may be a text or a place, so the whole column decides."""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from itertools import permutations
from string import ascii_lowercase
from typing import NamedTuple

from bot.documents.decks import wording
from bot.documents.decks.entries import Entry, LeftOut, Part, choice
from bot.documents.decks.headings import Role, heading_of
from bot.documents.decks.options import label_of, unlabelled

_BETWEEN = re.compile(r"[,;/&+|]|\s(?:and|und|y|et)\s")
_OUTWEIGHS = (
    2  # a reading is ruled out by another that alone explains over twice as many rows as it alone does
)


class Reading(Enum):
    TEXT = auto()
    LETTER = auto()
    FROM_ONE = auto()
    FROM_ZERO = auto()


class Keyed(NamedTuple):
    key: str
    options: Sequence[str]


Places = frozenset[int]  # of the right options. Empty where a reading finds none


def meanings(rows: Sequence[Keyed], may_start_at_zero: bool = False) -> list[set[Places]]:
    """What each row's key can mean: one thing, or nothing, or several if the file leaves it open."""
    read = [{reading: _read(row, reading) for reading in Reading} for row in rows]
    explained = {reading: {at for at, row in enumerate(read) if row[reading]} for reading in Reading}
    if not may_start_at_zero and not any(0 in row[Reading.FROM_ZERO] for row in read):
        explained[Reading.FROM_ZERO] = set()  # people count from one, unless they show otherwise
    standing = {reading for reading in Reading if explained[reading]}
    for first, second in permutations(Reading, 2):
        if len(explained[first] - explained[second]) > _OUTWEIGHS * len(explained[second] - explained[first]):
            standing.discard(second)
    return [_meant(row, found, standing) for row, found in zip(rows, read, strict=True)]


def answered(entry: Entry, options: Sequence[str], meanings: set[Places]) -> Part:
    """The question, from an entry whose back is still its key."""
    key = wording.quoted(entry.back)
    if not meanings:
        return LeftOut(entry.where, wording.NOT_AN_OPTION.format(key=key))
    if len(meanings) > 1:
        each = " or ".join(f"“{wording.quoted(options[place])}”" for place in sorted(map(min, meanings)))
        return LeftOut(entry.where, wording.KEY_TWO_WAYS.format(key=key, meanings=each))
    return choice(entry.where, entry.front, options, next(iter(meanings)), entry.explanation)


def is_label(key: str) -> bool:
    return len(_label(key)) == 1


def _meant(row: Keyed, found: Mapping[Reading, Places], standing: set[Reading]) -> set[Places]:
    if (
        Reading.TEXT in standing
        and row.key.isdecimal()
        and all(map(str.isdecimal, filter(None, row.options)))
    ):
        # Among numbers, one that is none of the options is a slip as likely as it is a place.
        standing = standing if found[Reading.TEXT] else set()
    # An option's own words, or a letter, is plain whatever the other rows do.
    return _found(found, standing) or _found(found, (Reading.TEXT, Reading.LETTER))


def _found(found: Mapping[Reading, Places], readings: Iterable[Reading]) -> set[Places]:
    return {found[reading] for reading in readings if found[reading]}


def _read(row: Keyed, reading: Reading) -> Places:
    if (whole := _place(row.key, row.options, reading)) is not None:
        return frozenset({whole})
    parts = [part.strip() for part in _BETWEEN.split(row.key, len(row.options)) if part.strip()]
    if reading is Reading.LETTER and re.fullmatch(r"[A-J](?: ?[A-J])+", row.key):
        parts = [*row.key.replace(" ", "")]
    places = [_place(part, row.options, reading) for part in parts]
    return frozenset() if None in places else frozenset(place for place in places if place is not None)


def _place(key: str, options: Sequence[str], reading: Reading) -> int | None:
    if reading is Reading.TEXT:
        return _by_text(key, options)
    first = {Reading.LETTER: "a", Reading.FROM_ONE: "1", Reading.FROM_ZERO: "0"}[reading]
    if len(label := _label(key)) != 1 or (label in ascii_lowercase) != (reading is Reading.LETTER):
        return None
    place = ord(label) - ord(first)
    return place if 0 <= place < len(options) and options[place] else None


def _by_text(key: str, options: Sequence[str]) -> int | None:
    bare = unlabelled(options)
    for texts, wanted in ((options, key), (bare, key), (bare, (label_of(key) or (0, key))[1])):
        if wanted in texts:
            return texts.index(wanted)
        alike = [at for at, text in enumerate(texts) if text and _loosely(text) == _loosely(wanted)]
        if len(alike) == 1:
            return alike[0]
    return None


def _loosely(text: str) -> str:
    return text.casefold().rstrip(".")


def _label(key: str) -> str:
    """Of "B", "(b)", "2.0" or "Option 2"."""
    label = key.strip(" ()[].").lower().removesuffix(".0")
    if len(label) == 1:
        return label if label.isascii() and label.isalnum() else ""
    heading = heading_of(key)
    return heading.label if heading and heading.role is Role.OPTION and key[:2].isalpha() else ""
