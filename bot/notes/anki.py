"""A course as a deck that Anki imports."""

import hashlib
import html
import io
import itertools
import re
import time
import zipfile
from collections.abc import Sequence
from string import ascii_uppercase

import genanki

from bot.documents.decks.collection import written_by
from memory.material import Card, Question

_FORMULA = re.compile(r"(?<![\w$])\$\$?(?=[^\s$])([^$\n]+)(?<=\S)\$\$?(?![\w$])")
_NOTE_TYPE = genanki.Model(
    1_741_806_293,  # Anki knows a note type by its number, so this never changes
    "Studykin",
    fields=[{"name": "Front"}, {"name": "Back"}, {"name": "Source"}],
    templates=[
        {
            "name": "Card",
            "qfmt": "{{Front}}",
            "afmt": '{{FrontSide}}<hr id="answer">{{Back}}<div class="source">{{hint:Source}}</div>',
        }
    ],
    css=".card { font: 20px/1.5 sans-serif; max-width: 36em; margin: 1em auto; white-space: pre-wrap }\n"
    ".source { margin-top: 1em; font-size: 14px; opacity: 0.7 }",
)


def identify(course_name: str, items: Sequence[Card | Question], given: Sequence[str | None]) -> list[str]:
    """An id for each: the one that it was given before, or else one that no other has."""
    reserved, ids = set(given), dict[str, None]()
    for item, known in zip(items, given, strict=True):
        front, back = _sides(item)
        identity = known or genanki.guid_for(course_name, item.topic, front)
        while identity in ids or (identity != known and identity in reserved):
            identity = genanki.guid_for(identity, back)
        ids[identity] = None
    return list(ids)


def write_deck(course_name: str, items: Sequence[Card | Question], ids: Sequence[str]) -> bytes:
    """An .apkg with a subdeck for each topic. A later one updates its notes and keeps their reviews."""
    decks = {"": _deck(course_name)}
    for item, identity in zip(items, ids, strict=True):
        front, back = _sides(item)
        if item.topic not in decks:
            decks[item.topic] = _deck(course_name, item.topic)
        source = f"{item.quote} (page {item.page})" if item.page else item.quote
        decks[item.topic].add_note(
            genanki.Note(_NOTE_TYPE, [*map(_field, (front, back, source))], guid=identity)
        )
    # genanki's own way to write a package leaves a copy of the notes in the temporary folder.
    package, now = genanki.Package(list(decks.values())), time.time()
    collection = written_by(lambda cursor: package.write_to_db(cursor, now, itertools.count(int(now * 1000))))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("collection.anki2", collection)
        archive.writestr("media", "{}")
    return packed.getvalue()


def _deck(*path: str) -> genanki.Deck:
    name = "::".join(re.sub(":{2,}", ":", part).strip(": ") or "Notes" for part in path)
    return genanki.Deck(2 + int.from_bytes(hashlib.sha256(name.encode()).digest()[:5]), name)


def _sides(item: Card | Question) -> tuple[str, str]:
    return (item.front, item.back) if isinstance(item, Card) else _lettered(item)


def _lettered(question: Question) -> tuple[str, str]:
    options = question.options
    lines = [f"{letter}. {option}" for letter, option in zip(ascii_uppercase, options, strict=False)]
    answer = lines[options.index(question.answer)]
    return "\n".join([question.stem, "", *lines]), f"{answer}\n\n{question.explanation}".strip()


def _field(text: str) -> str:
    """Escaped, so that a learner's words are never markup, a sound or a call to LaTeX."""
    escaped = _FORMULA.sub(r"\\(\1\\)", html.escape(text, quote=False))
    return (
        re.sub(r"\[(?=sound:|anki:|latex|\$)", "[\u2060", escaped).replace("\n", "<br>").replace("\x1f", " ")
    )
