"""Anki's collection, which is a SQLite file. It is only ever opened in memory."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import NamedTuple

_CARDS = """
    SELECT notes.mid, notes.flds, cards.ord, CASE cards.odid WHEN 0 THEN cards.did ELSE cards.odid END
    FROM cards JOIN notes ON notes.id = cards.nid ORDER BY notes.id, cards.ord
"""


class Template(NamedTuple):
    front: str
    back: str


class StoredCard(NamedTuple):
    deck: str
    fields: dict[str, str]
    template: Template
    ordinal: int  # which of its note's templates, or which cloze deletion, from 0


class _NoteType(NamedTuple):
    fields: list[str]
    templates: list[Template]


def cards_in(collection: bytes) -> Iterator[StoredCard]:
    with closing(sqlite3.connect(":memory:")) as database:
        # These two bytes ask for a write-ahead log, which a database in memory cannot have.
        database.deserialize(collection[:18] + b"\x01\x01" + collection[20:])
        database.create_collation(
            "unicase", lambda a, b: (a.casefold() > b.casefold()) - (a.casefold() < b.casefold())
        )
        database.execute("PRAGMA trusted_schema = OFF")
        tabled = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'templates'").fetchone()
        decks, types = _from_tables(database) if tabled else _from_json(database)
        for type_id, values, ordinal, deck in database.execute(_CARDS):
            names, templates = types[type_id]
            fields = dict(zip(names, values.split("\x1f"), strict=False))
            yield StoredCard(
                decks.get(deck, ""), fields, templates[min(ordinal, len(templates) - 1)], ordinal
            )


def written_by(write: Callable[[sqlite3.Cursor], None]) -> bytes:
    with closing(sqlite3.connect(":memory:")) as database:
        write(database.cursor())
        database.commit()
        return database.serialize()


def _from_json(database: sqlite3.Connection) -> tuple[dict[int, str], dict[int, _NoteType]]:
    decks, models = map(json.loads, database.execute("SELECT decks, models FROM col").fetchone())
    return {int(key): deck["name"] for key, deck in decks.items()}, {
        int(key): _NoteType(
            [field["name"] for field in model["flds"]],
            [Template(template["qfmt"], template["afmt"]) for template in model["tmpls"]],
        )
        for key, model in models.items()
    }


def _from_tables(database: sqlite3.Connection) -> tuple[dict[int, str], dict[int, _NoteType]]:
    types: defaultdict[int, _NoteType] = defaultdict(lambda: _NoteType([], []))
    for type_id, name in database.execute("SELECT ntid, name FROM fields ORDER BY ntid, ord"):
        types[type_id].fields.append(name)
    for type_id, config in database.execute("SELECT ntid, config FROM templates ORDER BY ntid, ord"):
        front, rest = _string(config, 1)
        types[type_id].templates.append(Template(front, _string(rest, 2)[0]))
    return dict(database.execute("SELECT id, name FROM decks")), types


def _string(message: bytes, field: int) -> tuple[str, bytes]:
    """The string with which a protocol buffer opens, if it is that field, and what follows it."""
    if message[:1] != bytes([field << 3 | 2]):
        return "", message
    start = next(index for index in range(1, len(message)) if message[index] < 0x80) + 1
    length = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(message[1:start]))
    return message[start : start + length].decode(errors="replace"), message[start + length :]
