"""The ids by which Anki knows exported items. Once given, one outlasts renamings, edits and corrections."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Table, bindparam, select, update

from memory.store.engine.columns import Tx
from memory.store.tables import cards, questions, topics


def of_cards(tx: Tx, course_ids: Sequence[int]) -> dict[int, str]:
    return _given(tx, cards, "front", course_ids)


def of_questions(tx: Tx, course_ids: Sequence[int]) -> dict[int, str]:
    return _given(tx, questions, "stem", course_ids)


def keep(tx: Tx, of_cards: Mapping[int, str], of_questions: Mapping[int, str]) -> None:
    for items, given in ((cards, of_cards), (questions, of_questions)):
        if rows := [{"item": item, "anki_id": anki_id} for item, anki_id in given.items()]:
            tx.execute(update(items).where(items.c.id == bindparam("item")), rows)


def _given(tx: Tx, items: Table, prompt: str, course_ids: Sequence[int]) -> dict[int, str]:
    """By live item. One that has none takes over that of a retired one with its topic and prompt."""
    query = select(items.c.id, items.c.anki_id, items.c.retired_at, items.c.topic_id, items.c[prompt])
    rows = tx.execute(query.join(topics).where(topics.c.course_id.in_(course_ids)).order_by(items.c.id)).all()
    given = {row.id: row.anki_id for row in rows if row.anki_id and not row.retired_at}
    taken = set(given.values())
    left = {row[-2:]: row.anki_id for row in rows if row.anki_id and row.anki_id not in taken}
    for row in rows:
        if not (row.retired_at or row.anki_id) and row[-2:] in left:
            given[row.id] = left.pop(row[-2:])
    return given
