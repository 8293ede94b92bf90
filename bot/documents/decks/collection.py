"""Anki's collection, which is a SQLite file. It is only ever opened in memory."""

import io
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
_NUMBER, _BYTES = 0, 2  # wire types


class Template(NamedTuple):
    front: str
    back: str
    style: str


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
            [
                Template(template["qfmt"], template["afmt"], model.get("css", ""))
                for template in model["tmpls"]
            ],
        )
        for key, model in models.items()
    }


def _from_tables(database: sqlite3.Connection) -> tuple[dict[int, str], dict[int, _NoteType]]:
    types: defaultdict[int, _NoteType] = defaultdict(lambda: _NoteType([], []))
    for type_id, name in database.execute("SELECT ntid, name FROM fields ORDER BY ntid, ord"):
        types[type_id].fields.append(name)
    styles = {
        key: _strings(config)[3] for key, config in database.execute("SELECT id, config FROM notetypes")
    }
    for type_id, config in database.execute("SELECT ntid, config FROM templates ORDER BY ntid, ord"):
        sides = _strings(config)
        types[type_id].templates.append(Template(sides[1], sides[2], styles.get(type_id, "")))
    return dict(database.execute("SELECT id, name FROM decks")), types


def _strings(message: bytes) -> defaultdict[int, str]:
    """The strings of a protocol buffer, by their field's number."""
    found, stream = defaultdict[int, str](str), io.BytesIO(message)
    while (tag := _varint(stream)) and tag & 7 in (_NUMBER, _BYTES):
        value = _varint(stream)
        if tag & 7 == _BYTES:
            found[tag >> 3] = stream.read(value).decode(errors="replace")
    return found


def _varint(stream: io.BytesIO) -> int:
    value = 0
    for shift in range(0, 70, 7):
        byte = int.from_bytes(stream.read(1))
        value |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return value
