"""How far behind the outbox is."""

from datetime import datetime

from sqlalchemy import func, select

from memory.store import tables
from memory.store.engine.columns import Tx
from memory.store.people import banks
from memory.store.queue.outbox import Lane
from memory.store.tables import outbox


def by_queue(tx: Tx, now: datetime) -> dict[str, tuple[int, datetime]]:
    """For each lane, and for Hindsight: how many rows are waiting, and since when."""
    for_hindsight = outbox.c.platform == banks.DESTINATION
    due = select(func.count(), func.min(outbox.c.due_at)).where(outbox.c.due_at <= now, ~for_hindsight)
    queries = {lane.value: due.where(outbox.c.lane == lane) for lane in Lane}
    # One that rests between attempts is waiting too. A bank's second deletion is not.
    queries[banks.DESTINATION] = (
        select(func.count(), func.min(outbox.c.created_at))
        .join(tables.banks, tables.banks.c.name == outbox.c.address)
        .where(
            outbox.c.lane == banks.LANE, outbox.c.due_at.is_not(None), for_hindsight, ~tables.banks.c.deleted
        )
    )
    found = {queue: tx.execute(query).one() for queue, query in queries.items()}
    return {queue: (rows, since or now) for queue, (rows, since) in found.items()}
