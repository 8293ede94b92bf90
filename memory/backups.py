"""Backing up and restoring. A backup is always a SQLite file, so it restores into either database."""

import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import inspect, select
from sqlalchemy.exc import DBAPIError

from memory import erasure
from memory.store.engine import migrate, safety
from memory.store.engine.columns import Tx
from memory.store.engine.copying import copy_rows, sqlite_file
from memory.store.engine.files import create_privately
from memory.store.engine.opening import connect, open_store
from memory.store.engine.protocol import StoreError
from memory.store.people import banks, personal
from memory.store.tables import events, learners, rooms


@dataclass(frozen=True, slots=True)
class Restored:
    kept: Path | None  # where what the database held before is, if that was anything
    erased: int  # learners in the backup who have been erased since, and stay so
    knew_erasures: bool  # not if the database was new, or damaged beyond reading


async def back_up(database: Path | str, file: Path) -> None:
    """Migrates nothing, so any version can back up any other's SQLite file."""
    _check_can_back_up(database, file)
    async with connect(database) as store:
        if await store.read(migrate.current) is None:
            raise StoreError("The database is empty: Studykin has not run on it. Check the storage settings.")
        await store.back_up(file)


async def restore(file: Path, database: Path | str, backups: Path) -> Restored:
    """In one transaction."""
    _check_apart(database, file)
    with tempfile.TemporaryDirectory() as private:
        upgraded = _upgraded_copy(file, Path(private, "backup.db"))
        kept = _set_aside_if_damaged(database, backups) if isinstance(database, Path) else None
        salvaged = _erasures_in(kept) if kept else None
        async with open_store(database, backups=backups) as store:
            knew = salvaged is not None or await store.read(_has_been_used)
            if await store.read(_holds_anyone):
                await store.back_up(kept := safety.new_copy(backups, "restore"))
            erased = await store.write(lambda tx: _fill(tx, upgraded, salvaged or []))
            await store.scrub()
    return Restored(kept, erased, knew)


def _fill(target: Tx, file: Path, salvaged: list[personal.Erasure]) -> int:
    erasures = [*salvaged, *personal.erased(target)]
    with sqlite_file(file) as source, banks.starting_afresh(target):
        copy_rows(source, target)
    return erasure.uphold(target, erasures)


def _erasures_in(damaged: Path) -> list[personal.Erasure] | None:
    with suppress(DBAPIError), sqlite_file(damaged) as tx:
        return personal.erased(tx)
    return None


def _has_been_used(tx: Tx) -> bool:
    return _holds_anyone(tx) or bool(personal.erased(tx))


def _holds_anyone(tx: Tx) -> bool:
    return any(tx.execute(select(table.c.id).limit(1)).first() for table in (learners, rooms))


def _check_can_back_up(database: Path | str, file: Path) -> None:
    _check_apart(database, file)
    if file.exists() and file.stat().st_size and not _is_backup(file):
        raise StoreError(f"{file} exists and is not a backup, so it was left alone. Name another file.")
    if isinstance(database, Path) and not database.exists():
        raise StoreError(f"There is no database at {database}. Check storage.dir.")


def _check_apart(database: Path | str, file: Path) -> None:
    if isinstance(database, Path) and database.resolve() == file.resolve():
        raise StoreError(f"{file} is the database itself. Name another file.")


def _is_sqlite(file: Path) -> bool:
    try:
        with file.open("rb") as opened:
            return opened.read(16) in (b"SQLite format 3\0", b"")
    except OSError as error:
        raise StoreError(f"Cannot read {file}: {error.strerror}.") from error


def _is_backup(file: Path) -> bool:
    """One that a bot has open is in write-ahead mode, which no backup is."""
    if not (_is_sqlite(file) and _is_whole(file)):
        return False
    with sqlite_file(file) as tx:
        return _is_ours(tx) and tx.exec_driver_sql("PRAGMA journal_mode").scalar() != "wal"


def _is_ours(tx: Tx) -> bool:
    return {"alembic_version", learners.name, events.name} <= set(inspect(tx).get_table_names())


def _is_whole(file: Path) -> bool:
    try:
        with sqlite_file(file) as tx:
            return bool(tx.exec_driver_sql("PRAGMA quick_check").scalar() == "ok")
    except DBAPIError as error:
        return "locked" in str(error.orig)


def _upgraded_copy(file: Path, copy: Path) -> Path:
    if _is_sqlite(file):
        shutil.copyfile(file, copy)
        if _is_whole(copy):
            with sqlite_file(copy) as tx:
                if _is_ours(tx):
                    if migrate.is_behind(migrate.current(tx)):
                        migrate.upgrade(tx)
                    return copy
    raise StoreError(f"{file} is not a Studykin backup, or is damaged. Nothing was changed.")


def _set_aside_if_damaged(database: Path, backups: Path) -> Path | None:
    if not database.exists() or _is_whole(database):
        return None
    create_privately(kept := safety.new_copy(backups, "restore"))
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{suffix}")).exists():
            part.replace(f"{kept}{suffix}").touch()  # its time to be kept starts now
    return kept
