"""Where each message that is edited in place stands, so that any process can make the next edit."""

from dataclasses import asdict, dataclass

from sqlalchemy import select

from memory.store.engine.columns import Tx, upsert
from memory.store.tables import live_posts


@dataclass(frozen=True, slots=True)
class LivePost:
    message: str | None  # None if the platform would not show it
    entry: int  # the outbox row that it last showed. A row with a lower id is out of date


def get(tx: Tx, room_id: int, name: str) -> LivePost | None:
    query = select(live_posts.c.message, live_posts.c.entry)
    row = tx.execute(query.where(live_posts.c.room_id == room_id, live_posts.c.name == name)).first()
    return LivePost(*row) if row else None


def save(tx: Tx, room_id: int, name: str, post: LivePost) -> None:
    statement = upsert(tx, live_posts, ("room_id", "name"), replace=("message", "entry"))
    tx.execute(statement, {"room_id": room_id, "name": name, **asdict(post)})
