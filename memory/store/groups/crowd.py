"""Patterns read across learners, for a room. Each read costs a row for each learner, and never a history."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Generic, TypeVar

from sqlalchemy import ColumnElement, func, select

from memory import codec
from memory.patterns.pattern import Pattern
from memory.store.engine.columns import Tx
from memory.store.people.stash import Stash
from memory.store.tables import learners, memberships, patterns, stash

S = TypeVar("S")


@dataclass(frozen=True, slots=True)
class Named(Generic[S]):
    learner_id: int
    name: str
    subject: str
    state: S


def named(
    tx: Tx, pattern: Pattern[S], subjects: Collection[object], members_of: int | None = None
) -> list[Named[S]]:
    query = select(learners.c.id, learners.c.name, patterns.c.subject, patterns.c.state).join(patterns)
    rows = tx.execute(query.where(*_about(pattern, subjects, members_of)).order_by(learners.c.id))
    return [Named(row.id, row.name, row.subject, pattern.decode(row.state)) for row in rows]


def counted(
    tx: Tx,
    pattern: Pattern[S],
    subjects: Collection[object],
    *,
    members_of: int | None = None,
    without: int = 0,
) -> list[tuple[str, S, int]]:
    """Each subject and state, with how many learners are in it. No learner leaves the database."""
    alike, others = (patterns.c.subject, patterns.c.state), patterns.c.learner_id != without
    query = select(*alike, func.count()).where(others, *_about(pattern, subjects, members_of))
    return [(subject, pattern.decode(state), n) for subject, state, n in tx.execute(query.group_by(*alike))]


def size(tx: Tx, pattern: Pattern[S], subjects: Collection[object], *, without: int) -> int:
    """How many learners have a state for any of the subjects."""
    query = select(func.count(patterns.c.learner_id.distinct())).where(patterns.c.learner_id != without)
    return tx.execute(query.where(*_about(pattern, subjects, None))).scalar_one()


def holding(tx: Tx, kept: Stash[S], value: S) -> list[int]:
    """The learners who have stashed that value. They cannot be erased until the transaction ends."""
    theirs = select(stash.c.learner_id).where(stash.c.kind == kept.kind, stash.c.value == codec.encode(value))
    query = select(learners.c.id).where(learners.c.id.in_(theirs)).order_by(learners.c.id)
    return list(tx.execute(query.with_for_update(read=True, key_share=True)).scalars())


def _about(
    pattern: Pattern[S], subjects: Collection[object], members_of: int | None
) -> list[ColumnElement[bool]]:
    conditions = [patterns.c.kind == pattern.kind, patterns.c.subject.in_([str(each) for each in subjects])]
    if members_of:
        members = select(memberships.c.learner_id).where(memberships.c.course_id == members_of)
        conditions.append(patterns.c.learner_id.in_(members))
    return conditions
