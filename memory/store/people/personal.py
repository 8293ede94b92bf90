"""All that is held about one learner. Export and erasure both follow the foreign keys, so they agree."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, LargeBinary, Table, delete, or_, select

from memory.store.engine.columns import Tx, insert_new
from memory.store.tables import documents, erasures, learners, metadata

Erasure = tuple[int, datetime]  # the id that a learner had, and when they first came


def belonging_to(table: Table, learner_id: int) -> ColumnElement[bool] | None:
    """Picks the rows that go when the learner goes. None for a table that no learner owns any of."""
    if table is learners:
        return learners.c.id == learner_id
    ways = [
        key.parent.in_(select(key.column).where(theirs))
        for key in table.foreign_keys
        if key.ondelete == "CASCADE" and (theirs := belonging_to(key.column.table, learner_id)) is not None
    ]
    return or_(*ways) if ways else None


def rows_of(tx: Tx, learner_id: int) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """By table, with what they shared in rooms. The files' own bytes are left to `documents.original`."""
    for table in metadata.sorted_tables:
        if (theirs := belonging_to(table, learner_id)) is not None:
            theirs = theirs | (documents.c.added_by == learner_id) if table is documents else theirs
            columns = [column for column in table.c if not isinstance(column.type, LargeBinary)]
            query = select(*columns).where(theirs).order_by(*table.primary_key)
            yield table.name, [dict(row) for row in tx.execute(query).mappings()]


def remove(tx: Tx, learner_id: int) -> None:
    gone = delete(learners).where(learners.c.id == learner_id).returning(learners.c.id, learners.c.created_at)
    note_erased(tx, [(row.id, row.created_at) for row in tx.execute(gone)])


def note_erased(tx: Tx, erased: Iterable[Erasure]) -> None:
    if rows := [{"number": number, "created_at": created_at} for number, created_at in erased]:
        tx.execute(insert_new(tx, erasures), rows)


def erased(tx: Tx) -> list[Erasure]:
    return [(row.number, row.created_at) for row in tx.execute(select(erasures))]


def back_from_erasure(tx: Tx) -> list[int]:
    same = (erasures.c.number == learners.c.id) & (erasures.c.created_at == learners.c.created_at)
    return list(tx.execute(select(learners.c.id).join(erasures, same)).scalars())


def last_seen_before(tx: Tx, moment: datetime) -> list[tuple[int, datetime]]:
    query = select(learners.c.id, learners.c.seen_at).where(learners.c.seen_at < moment)
    return [(row.id, row.seen_at) for row in tx.execute(query)]
