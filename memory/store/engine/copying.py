"""Copying every row from one database to another of the same schema, whichever kind each is."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, MetaData, NullPool, Table, create_engine, delete, func, insert, select, text

from memory.store.engine import migrate
from memory.store.engine.columns import Tx
from memory.store.engine.files import drafting

ROWS_AT_ONCE = 1000
FILES_AT_ONCE = 4  # a row of `originals` may hold 25 MB
_NOT_DATA = ("alembic_version", "passage_search")  # triggers keep the search index


@contextmanager
def sqlite_file(file: Path) -> Iterator[Tx]:
    """One transaction on a file that nobody else has open."""
    engine = create_engine(URL.create("sqlite", database=str(file)), poolclass=NullPool, hide_parameters=True)
    with engine.begin() as tx:
        yield tx


def snapshot(source: Tx, file: Path) -> None:
    """At the source's own schema, which is an old one when this is the backup before an upgrade."""
    with drafting(file) as draft, sqlite_file(draft) as target:
        migrate.upgrade(target, migrate.current(source) or "base")
        copy_rows(source, target)


def copy_rows(source: Tx, target: Tx) -> None:
    """In place of all that the target holds."""
    theirs = {table.name: table for table in _tables(source)}
    tables = _tables(target)
    for table in reversed(tables):
        target.execute(delete(table))
    for table in tables:
        batch = FILES_AT_ONCE if table.name == "originals" else ROWS_AT_ONCE
        rows = source.execute(select(theirs[table.name]), execution_options={"yield_per": batch})
        for some in rows.mappings().partitions():
            target.execute(insert(table), [dict(row) for row in some])
        # An id that was used and deleted must not be used again: events and buttons still name it.
        if "id" in table.c and (last := max(_last_id(source, table), _last_id(target, table))):
            _set_last_id(target, table, last)


def _tables(tx: Tx) -> list[Table]:
    found = MetaData()
    found.reflect(tx, only=lambda name, _: not name.startswith(_NOT_DATA))
    return found.sorted_tables


def _last_id(tx: Tx, table: Table) -> int:
    if tx.dialect.name == "sqlite":
        query = "SELECT seq FROM sqlite_sequence WHERE name = :name"
    else:
        query = "SELECT pg_sequence_last_value(CAST(pg_get_serial_sequence(:name, 'id') AS regclass))"
    return tx.execute(text(query), {"name": table.name}).scalar() or 0


def _set_last_id(tx: Tx, table: Table, last: int) -> None:
    if tx.dialect.name == "sqlite":
        values = {"name": table.name, "last": last}
        tx.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        tx.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)
    else:
        tx.execute(select(func.setval(func.pg_get_serial_sequence(table.name, "id"), last)))
