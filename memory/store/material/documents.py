"""Uploaded files, with their originals."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import datetime

from sqlalchemy import delete, insert, select, update

from memory.store.engine.columns import Tx, upsert
from memory.store.tables import documents, originals


@dataclass(frozen=True, slots=True)
class StoredFile:
    id: int
    course_id: int
    name: str
    digest: str
    size: int
    pages: int | None
    sent_as: str  # its name when it came, which its next version will have too


_SELECT = select(*(documents.c[field.name] for field in fields(StoredFile))).order_by(documents.c.id)


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def save(
    tx: Tx,
    course_id: int,
    name: str,
    content: bytes,
    *,
    sent_as: str,
    pages: int | None,
    added_by: int,
    now: datetime,
    replacing: int | None = None,
) -> int:
    row = {"name": name, "digest": digest_of(content), "size": len(content), "pages": pages}
    row |= {"course_id": course_id, "added_by": added_by, "added_at": now, "sent_as": sent_as}
    statement = update(documents).where(documents.c.id == replacing) if replacing else insert(documents)
    document_id: int = tx.execute(statement.values(row).returning(documents.c.id)).scalar_one()
    keep = upsert(tx, originals, ["document_id"], replace=["content"])
    tx.execute(keep, {"document_id": document_id, "content": content})
    return document_id


def in_courses(tx: Tx, course_ids: Iterable[int]) -> list[StoredFile]:
    return [StoredFile(*row) for row in tx.execute(_SELECT.where(documents.c.course_id.in_(course_ids)))]


def get(tx: Tx, document_id: int) -> StoredFile | None:
    row = tx.execute(_SELECT.where(documents.c.id == document_id)).first()
    return StoredFile(*row) if row else None


def original(tx: Tx, document_id: int) -> bytes:
    query = select(originals.c.content).where(originals.c.document_id == document_id)
    return bytes(tx.execute(query).scalar_one())


def rename(tx: Tx, document_id: int, name: str) -> None:
    tx.execute(update(documents).where(documents.c.id == document_id).values(name=name))


def remove(tx: Tx, document_id: int) -> None:
    tx.execute(delete(documents).where(documents.c.id == document_id))


def added_by(tx: Tx, learner_id: int) -> list[StoredFile]:
    return [StoredFile(*row) for row in tx.execute(_SELECT.where(documents.c.added_by == learner_id))]
