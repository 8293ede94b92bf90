"""Work that comes from the outbox. It never touches a platform: what it has to say, it queues with `send`."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from bot.chat import Reply
from bot.turn.services import Services
from memory import codec
from memory.store import Tx
from memory.store.people import learners
from memory.store.queue import outbox
from memory.store.queue.outbox import Entry, Lane, Owner

SEND = "send"


@dataclass(slots=True)
class Chore:
    services: Services
    entry: Entry
    now: datetime
    settled: bool = False

    async def finish(self, work: Callable[[Tx], object] | None = None) -> None:
        """Do `work` in the transaction that marks the chore done, so that it happens exactly once."""

        def once(tx: Tx) -> None:
            if self.entry.learner_id:
                learners.lock(tx, self.entry.learner_id)
            if outbox.finish(tx, self.entry) and work:
                work(tx)

        await self.services.store.write(once)
        self.settled = True

    async def postpone(self, until: datetime) -> None:
        await self.services.store.write(lambda tx: outbox.postpone(tx, self.entry, until))
        self.settled = True


def send(
    tx: Tx,
    to: Owner,
    reply: Reply,
    *,
    key: str,
    due: datetime,
    lane: Lane = Lane.POST,
    expires: datetime | None = None,
) -> None:
    """Queue a DM or a room's post. A key is sent once."""
    payload = codec.encode(reply)
    outbox.add(tx, to, key=f"{SEND}:{key}", kind=SEND, lane=lane, due=due, payload=payload, expires=expires)
