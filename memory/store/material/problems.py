"""A course's coding problems. The body is opaque here."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import insert, select, update

from memory.store.engine.columns import Tx
from memory.store.tables import memberships, problems


@dataclass(frozen=True, slots=True)
class StoredProblem:
    course_id: int
    slug: str
    body: str


_LIVE = (
    select(problems.c.course_id, problems.c.slug, problems.c.body)
    .where(problems.c.retired_at.is_(None))
    .order_by(problems.c.id)
)


def put(tx: Tx, course_id: int, slug: str, body: str, now: datetime) -> None:
    earlier = update(problems).where(
        problems.c.course_id == course_id, problems.c.slug == slug, problems.c.retired_at.is_(None)
    )
    tx.execute(earlier.values(retired_at=now))
    tx.execute(insert(problems).values(course_id=course_id, slug=slug, body=body))


def of_learner(tx: Tx, learner_id: int, slug: str | None = None) -> list[StoredProblem]:
    """Those of their own courses and of the ones that they joined, oldest first."""
    mine = select(memberships.c.course_id).where(memberships.c.learner_id == learner_id)
    query = _LIVE.where(problems.c.course_id.in_(mine))
    if slug is not None:
        query = query.where(problems.c.slug == slug)
    return [StoredProblem(*row) for row in tx.execute(query)]
