"""A room's material, as those who look after it need it."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import select, update

from memory.store.engine.columns import Tx
from memory.store.tables import documents, problems, questions, topics


def files_from(tx: Tx, learner_id: int, course_id: int) -> set[int]:
    theirs = documents.c.added_by == learner_id, documents.c.course_id == course_id
    return set(tx.execute(select(documents.c.id).where(*theirs)).scalars())


def problems_in(tx: Tx, course_id: int) -> dict[str, str]:
    """Their bodies, by id."""
    live = problems.c.course_id == course_id, problems.c.retired_at.is_(None)
    query = select(problems.c.slug, problems.c.body).where(*live).order_by(problems.c.id)
    return {row.slug: row.body for row in tx.execute(query)}


def still_live(tx: Tx, question_ids: Collection[int]) -> set[int]:
    query = select(questions.c.id).where(questions.c.id.in_(question_ids), questions.c.retired_at.is_(None))
    return set(tx.execute(query).scalars())


def strike(tx: Tx, course_id: int, question_id: int, now: datetime) -> bool:
    """Retire a question and its copies in the course's other files. False if none was live."""
    mark = tx.execute(select(questions.c.fingerprint).where(questions.c.id == question_id)).scalar()
    in_course = questions.c.topic_id.in_(select(topics.c.id).where(topics.c.course_id == course_id))
    live = update(questions).where(in_course, questions.c.retired_at.is_(None))
    return bool(tx.execute(live.where(questions.c.fingerprint == mark).values(retired_at=now)).rowcount)


def revive(tx: Tx, question_id: int) -> None:
    tx.execute(update(questions).where(questions.c.id == question_id).values(retired_at=None))
