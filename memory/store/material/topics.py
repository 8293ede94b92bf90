"""A course's topics. One that loses all its material is hidden but kept, and so is what is known of it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from sqlalchemy import ScalarSelect, Table, bindparam, delete, exists, func, select

from memory.events import topic_subject
from memory.store.engine.columns import Tx, as_stored, insert_new
from memory.store.tables import cards, passages, questions, topics


@dataclass(frozen=True, slots=True)
class Topic:
    id: int
    course_id: int
    name: str
    questions: int
    cards: int


def ensure(tx: Tx, course_id: int, names: Iterable[str]) -> dict[str, int]:
    """The id of each of the course's topics, with these among them."""
    query = select(topics.c.name, topics.c.id).where(topics.c.course_id == course_id)
    known, wanted = set(tx.execute(query).scalars()), dict.fromkeys(names)
    if new := [{"course_id": course_id, "name": name} for name in wanted if name not in known]:
        tx.execute(insert_new(tx, topics), new)
    ids = {row.name: row.id for row in tx.execute(query)}
    return ids | {name: ids[as_stored(name)] for name in wanted}


def in_courses(tx: Tx, course_ids: Iterable[int]) -> list[Topic]:
    """Those with something to study, in the order of the notes."""
    rows = tx.execute(_IN_COURSES, {"courses": list(course_ids)})
    return [topic for row in rows if (topic := Topic(*row)).questions or topic.cards]


def drop_empty(tx: Tx, course_id: int, but: Collection[str]) -> None:
    """`but` are the subjects of those that someone has studied."""
    unused = (~exists().where(table.c.topic_id == topics.c.id) for table in (questions, cards, passages))
    empty = tx.execute(select(topics.c.id).where(topics.c.course_id == course_id, *unused)).scalars()
    tx.execute(
        delete(topics).where(topics.c.id.in_([each for each in empty if topic_subject(each) not in but]))
    )


def _live(items: Table) -> ScalarSelect[int]:
    distinct = select(func.count(items.c.fingerprint.distinct()))
    return distinct.where(items.c.topic_id == topics.c.id, items.c.retired_at.is_(None)).scalar_subquery()


_IN_COURSES = (
    select(topics.c.id, topics.c.course_id, topics.c.name, _live(questions), _live(cards))
    .where(topics.c.course_id.in_(bindparam("courses")))
    .order_by(topics.c.id)
)
