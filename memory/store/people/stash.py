"""Values kept for one learner, because a button or a later message will refer to them."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Generic, TypeVar

from sqlalchemy import ColumnElement, and_, delete, insert, select

from memory import codec
from memory.store.engine.columns import Tx
from memory.store.tables import stash

T = TypeVar("T")


@dataclass(frozen=True)
class Stash(Generic[T]):
    """One kind of value. Each method takes the learner, so an id from another's button finds nothing."""

    kind: str
    type: type[T]  # a frozen dataclass, a string or a number
    keep: timedelta | None = timedelta(days=30)
    quotes_notes: bool = False  # or may do. It then goes when any of the learner's notes go or are corrected

    def add(self, tx: Tx, learner_id: int, value: T, now: datetime) -> int:
        """Returns an id for a button."""
        row = {"learner_id": learner_id, "kind": self.kind, "value": codec.encode(value)}
        expires_at = self.keep and now + self.keep
        statement = insert(stash).values(**row, expires_at=expires_at, quotes_notes=self.quotes_notes)
        return int(tx.execute(statement.returning(stash.c.id)).scalar_one())

    def set(self, tx: Tx, learner_id: int, value: T, now: datetime) -> int:
        """Like `add`, in place of all earlier values."""
        self.drop(tx, learner_id)
        return self.add(tx, learner_id, value, now)

    def get(self, tx: Tx, learner_id: int, stash_id: int | None = None) -> T | None:
        """That value, or else the latest."""
        query = select(stash.c.value).where(self._mine(learner_id, stash_id)).order_by(stash.c.id.desc())
        found = tx.execute(query.limit(1)).scalar()
        return None if found is None else codec.decode(self.type, found)

    def every(self, tx: Tx, learner_id: int) -> list[T]:
        query = select(stash.c.value).where(self._mine(learner_id, None)).order_by(stash.c.id)
        return [codec.decode(self.type, found) for found in tx.execute(query).scalars()]

    def take(self, tx: Tx, learner_id: int, stash_id: int) -> T | None:
        value = self.get(tx, learner_id, stash_id)
        self.drop(tx, learner_id, stash_id)
        return value

    def drop(self, tx: Tx, learner_id: int, stash_id: int | None = None) -> None:
        tx.execute(delete(stash).where(self._mine(learner_id, stash_id)))

    def _mine(self, learner_id: int, stash_id: int | None) -> ColumnElement[bool]:
        mine = and_(stash.c.learner_id == learner_id, stash.c.kind == self.kind)
        return mine if stash_id is None else mine & (stash.c.id == stash_id)


def drop_expired(tx: Tx, now: datetime) -> None:
    tx.execute(delete(stash).where(stash.c.expires_at < now))


def drop_quoting(tx: Tx, learner_id: int) -> None:
    tx.execute(delete(stash).where(stash.c.learner_id == learner_id, stash.c.quotes_notes))
