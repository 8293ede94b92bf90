"""What the rest of the program knows of a database."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar

from memory.store.engine.columns import Tx

T = TypeVar("T")


class Store(Protocol):
    async def write(self, work: Callable[[Tx], T]) -> T:
        """Run `work` as one transaction, and return once it is on disk. If it raises, nothing is kept.

        Others may be waiting for it, on another thread: it must be quick, and touch only the database.
        After a deadlock it is run again.
        """

    async def read(self, work: Callable[[Tx], T]) -> T: ...

    async def back_up(self, file: Path) -> None:
        """Write the database as of one moment to a new SQLite file, while others go on using it."""

    async def scrub(self) -> None:
        """Leave no trace of deleted rows in the database's own files."""


class StoreError(Exception):
    """The database cannot be used. The message is one line for the operator, and names the fix."""
