"""Reading an Anki package, old or new."""

from itertools import islice

import zstandard

from bot.documents.archives import MAX_UNPACKED, open_archive
from bot.documents.decks.collection import cards_in
from bot.documents.decks.entries import MAX_ENTRIES, Part, check_size
from bot.documents.decks.templates import parts_of
from bot.documents.model import Cause, Unreadable

# Newest first: beside a newer one, the oldest holds only a card that says to update Anki.
_COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")


def read_package(content: bytes) -> list[Part]:
    cards = list(islice(cards_in(_collection(content)), MAX_ENTRIES + 1))
    check_size(len(cards))
    return [part for card in cards for part in parts_of(card)]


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
