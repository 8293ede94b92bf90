"""Reading an Anki package, old or new."""

import re
from dataclasses import replace

import zstandard

from bot.documents.archives import MAX_UNPACKED, open_archive
from bot.documents.decks.collection import StoredCard, cards_in
from bot.documents.decks.entries import PICTURED, Entry, check_size
from bot.documents.decks.fields import clozes, deck_topic, plain, shows_picture
from bot.documents.model import Cause, Unreadable

# Newest first: beside a newer one, the oldest holds only a card that says to update Anki.
_COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
_FIELD = re.compile(r"\{\{(?![#^/!])(?:([^{}]*):)?([^{}:]+)\}\}")


def read_package(content: bytes) -> list[Entry]:
    entries = []
    for count, card in enumerate(cards_in(_collection(content)), 1):
        check_size(count)
        if entry := _entry(card):
            entries.append(replace(entry, topic=deck_topic(card.deck)))
    return entries


def _collection(content: bytes) -> bytes:
    archive = open_archive(content)
    name = next(name for name in _COLLECTIONS if name in archive.namelist())
    if not name.endswith("b"):
        return archive.read(name)
    collection = bytearray()
    with zstandard.ZstdDecompressor().stream_reader(archive.open(name)) as stream:
        while chunk := stream.read(1 << 20):
            collection += chunk
            if len(collection) > MAX_UNPACKED:
                raise Unreadable(Cause.TOO_LARGE, f"It unpacks to over {MAX_UNPACKED >> 20} MB.")
    return bytes(collection)


def _entry(card: StoredCard) -> Entry | None:
    """None for a card with no text on one side."""
    asked = _shown(card.template.front, card.fields, hidden="type|hint")
    if any(map(shows_picture, asked.values())):
        return PICTURED
    front = "\n".join(filter(None, map(plain, asked.values())))
    if gaps := clozes(front):
        return gaps.get(card.ordinal + 1)
    told = _shown(card.template.back, card.fields, hidden="hint")
    answers = (plain(value) for name, value in told.items() if name not in asked)
    back = "\n".join(filter(None, answers))
    if front and not back and any(map(shows_picture, told.values())):
        return PICTURED
    return Entry(front, back) if front and back else None


def _shown(template: str, fields: dict[str, str], hidden: str) -> dict[str, str]:
    """The fields in a template, less those under the `hidden` filters, which wait for the learner's move."""
    return {
        name.strip(): fields[name.strip()]
        for filters, name in _FIELD.findall(template)
        if name.strip() in fields and not re.search(hidden, filters)
    }
