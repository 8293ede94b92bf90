"""Hindsight banks: whose each is, how far it has got, and its one row in the outbox.

That row is addressed to the bank and owned by nobody, so it outlives the learner. Its lease is what keeps a
write to a bank and the bank's deletion from running at once.
"""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Text, and_, delete, exists, literal, select, union_all, update

from memory.store.engine.columns import Tx, insert_new, upsert
from memory.store.queue.outbox import Lane
from memory.store.tables import banks, learners, outbox, topics

DESTINATION = "hindsight"  # in the place of a platform, so only a process with a server claims these rows
LANE = Lane.BACKGROUND
_KEY = f"{DESTINATION}:"
_IN_USE = and_(banks.c.learner_id == learners.c.id, banks.c.in_use)


@dataclass(frozen=True, slots=True)
class Bank:
    name: str
    learner_id: int | None
    seq: int
    in_use: bool | None
    deleted: bool


def get(tx: Tx, name: str) -> Bank | None:
    row = tx.execute(select(banks).where(banks.c.name == name)).first()
    return Bank(*row) if row else None


def name_of(tx: Tx, learner_id: int) -> str | None:
    """None until something has been sent to it."""
    query = select(banks.c.name).where(banks.c.learner_id == learner_id, banks.c.in_use, banks.c.seq > 0)
    return tx.execute(query).scalar()


def lacking(tx: Tx, limit: int) -> list[int]:
    """Learners who have events and no bank."""
    query = select(learners.c.id).where(learners.c.seq > 0, ~exists().where(_IN_USE))
    return list(tx.execute(query.limit(limit)).scalars())


def open_for(tx: Tx, learner_ids: Iterable[int]) -> None:
    """Names are random: ids repeat in another installation, and say who a bank is about."""
    still_here = select(learners.c.id).where(learners.c.id.in_(list(learner_ids))).order_by(learners.c.id)
    for learner_id in tx.execute(still_here.with_for_update()).scalars().all():
        row = {"name": f"studykin-{secrets.token_hex(16)}", "learner_id": learner_id}
        tx.execute(insert_new(tx, banks), row | {"seq": 0, "in_use": True, "deleted": False})


def out_of_step(tx: Tx, limit: int) -> list[str]:
    """Banks that are to be deleted, or have events to take, and are not in the outbox."""
    unqueued = select(banks.c.name).where(~exists().where(outbox.c.key == literal(_KEY, Text) + banks.c.name))
    ownerless = unqueued.where(banks.c.learner_id.is_(None))
    behind = unqueued.join(learners, _IN_USE).where(learners.c.seq > banks.c.seq)
    return list(tx.execute(union_all(ownerless, behind).limit(limit)).scalars())


def queue(tx: Tx, names: Iterable[str], now: datetime) -> None:
    row = {"kind": DESTINATION, "lane": LANE, "platform": DESTINATION, "workspace": "", "payload": ""}
    times = {"due_at": now, "created_at": now, "attempts": 0}
    for name in sorted(names):
        tx.execute(insert_new(tx, outbox), {"key": _KEY + name, "address": name, **row, **times})


def release(tx: Tx, name: str) -> None:
    """Takes its row out of the outbox, so that it can be queued again."""
    tx.execute(delete(outbox).where(outbox.c.key == _KEY + name))


def change(tx: Tx, name: str, **values: object) -> None:
    tx.execute(update(banks).where(banks.c.name == name).values(**values))


def replace(tx: Tx, learner_id: int) -> None:
    """Their bank is deleted, and a new one is filled from the log."""
    tx.execute(update(banks).where(banks.c.learner_id == learner_id, banks.c.in_use).values(learner_id=None))


def drop(tx: Tx, name: str) -> None:
    tx.execute(delete(banks).where(banks.c.name == name))
    release(tx, name)


@contextmanager
def starting_afresh(tx: Tx) -> Iterator[None]:
    """Around a restore, after which every learner gets a new bank.

    Those that this database had are deleted. Others that the backup names may still be in use where it was
    made, so they are left alone until their learner is erased.
    """
    ours = tx.execute(select(banks.c.name)).scalars().all()
    yield
    tx.execute(update(banks).values(in_use=None))
    if rows := [{"name": name, "learner_id": None, "seq": 0, "deleted": False} for name in ours]:
        tx.execute(upsert(tx, banks, ["name"], replace=["learner_id"]), rows)


def topic_names(tx: Tx, topic_ids: Iterable[int]) -> dict[int, str]:
    query = select(topics.c.id, topics.c.name).where(topics.c.id.in_(list(topic_ids)))
    return {row.id: row.name for row in tx.execute(query)}
