"""Stored flashcards. An edit keeps the card, and so its schedule."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Row, insert, update

from memory.material import Card
from memory.store.engine.columns import Tx
from memory.store.material import items
from memory.store.material.items import Selection, Source
from memory.store.tables import cards


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredCard:
    id: int
    course_id: int
    topic_id: int
    topic: str
    front: str
    back: str
    source: Source

    @property
    def written(self) -> Card:
        source = self.source
        return Card(topic=self.topic, front=self.front, back=self.back, page=source.page, quote=source.quote)


def set_for_file(
    tx: Tx, document_id: int, written: Iterable[Card], topic_ids: Mapping[str, int], now: datetime
) -> None:
    rows = {items.fingerprint(card.front, card.back): _row(card, topic_ids[card.topic]) for card in written}
    items.reconcile(tx, cards, document_id, rows, now)


def add(tx: Tx, document_id: int | None, topic_id: int, card: Card) -> int:
    row = {"document_id": document_id, "fingerprint": items.fingerprint(card.front, card.back)}
    return int(tx.execute(insert(cards).returning(cards.c.id), row | _row(card, topic_id)).scalar_one())


def edit(tx: Tx, card_id: int, front: str, back: str) -> None:
    """The fingerprint stays, so that a new version of the file does not bring the old wording back."""
    tx.execute(update(cards).where(cards.c.id == card_id).values(front=front, back=back))


def live(tx: Tx, selection: Selection) -> list[StoredCard]:
    """In the order of the notes. One that several files share is given once."""
    query = items.with_place(cards).where(*items.live_in(cards, selection))
    first: dict[str, StoredCard] = {}
    for row in tx.execute(query.order_by(cards.c.id)):
        first.setdefault(row.fingerprint, _stored(row))
    return list(first.values())


def get(tx: Tx, card_id: int) -> StoredCard | None:
    row = tx.execute(items.with_place(cards).where(cards.c.id == card_id)).first()
    return _stored(row) if row else None


def _row(card: Card, topic_id: int) -> dict[str, Any]:
    return {
        "topic_id": topic_id,
        **{name: getattr(card, name) for name in ("front", "back", "page", "quote")},
    }


def _stored(row: Row[*tuple[Any, ...]]) -> StoredCard:
    return StoredCard(
        id=row.id,
        course_id=row.course_id,
        topic_id=row.topic_id,
        topic=row.topic,
        front=row.front,
        back=row.back,
        source=Source(row.document_id, row.file or "", row.page, row.quote),
    )
