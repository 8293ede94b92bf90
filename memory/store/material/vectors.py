"""What passages mean, to one encoder. A vector is deleted with its passage's row."""

from collections.abc import Collection, Mapping

from sqlalchemy import Column, exists, func, select

from memory.store.engine.columns import Tx, upsert
from memory.store.tables import passage_vectors, passages


def last_passage(tx: Tx) -> int:
    return tx.execute(select(func.max(passages.c.id))).scalar() or 0


def lacking(tx: Tx, encoder: str, after: int, limit: int) -> dict[int, str]:
    """The text of the next passages that have no vectors, or those of another encoder."""
    has = exists().where(passage_vectors.c.passage_id == passages.c.id, passage_vectors.c.encoder == encoder)
    query = select(passages.c.id, passages.c.text).where(passages.c.id > after, ~has)
    return {row.id: row.text for row in tx.execute(query.order_by(passages.c.id).limit(limit))}


def save(tx: Tx, encoder: str, texts: Mapping[int, str], made: Mapping[int, tuple[bytes, bytes]]) -> None:
    """Sketches and vectors of those texts, by passage. One removed or edited meanwhile is left out."""
    still_there = select(passages.c.id, passages.c.text).where(passages.c.id.in_(made))
    rows = [
        {"passage_id": key, "encoder": encoder, "sketches": made[key][0], "vectors": made[key][1]}
        for key, text in tx.execute(still_there.with_for_update(read=True, key_share=True))
        if text == texts[key]
    ]
    if rows:
        tx.execute(
            upsert(tx, passage_vectors, ["passage_id"], replace=["encoder", "sketches", "vectors"]), rows
        )


def sketches_of(tx: Tx, encoder: str, ids: Collection[int]) -> dict[int, bytes]:
    return _of(tx, passage_vectors.c.sketches, encoder, ids)


def vectors_of(tx: Tx, encoder: str, ids: Collection[int]) -> dict[int, bytes]:
    return _of(tx, passage_vectors.c.vectors, encoder, ids)


def _of(tx: Tx, held: Column[bytes], encoder: str, ids: Collection[int]) -> dict[int, bytes]:
    query = select(passage_vectors.c.passage_id, held).where(passage_vectors.c.encoder == encoder)
    return {
        key: bytes(value) for key, value in tx.execute(query.where(passage_vectors.c.passage_id.in_(ids)))
    }
