"""Exam dates. One belongs to a course, or to one member of a room's course who sits it on another day."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, delete, insert, or_, select

from memory.store.engine.columns import Tx
from memory.store.tables import courses, exams, memberships


@dataclass(frozen=True, slots=True)
class Exam:
    id: int
    course_id: int
    course: str
    day: date
    set_by_room: bool  # a member cannot change it


def add(tx: Tx, course_id: int, day: date, member_id: int | None = None) -> None:
    """For everyone in the course, or with `member_id` for that member alone."""
    tx.execute(delete(exams).where(_whose(course_id, member_id), exams.c.day == day))
    tx.execute(insert(exams).values(course_id=course_id, learner_id=member_id, day=day))


def remove(tx: Tx, exam_id: int) -> None:
    tx.execute(delete(exams).where(exams.c.id == exam_id))


def clear(tx: Tx, course_id: int) -> None:
    """The course's dates. Its members keep their own."""
    tx.execute(delete(exams).where(_whose(course_id, None)))


def of_course(tx: Tx, course_id: int, today: date) -> list[date]:
    query = select(exams.c.day).where(_whose(course_id, None), exams.c.day >= today)
    return list(tx.execute(query.order_by(exams.c.day)).scalars())


def upcoming(tx: Tx, learner_id: int, today: date) -> list[Exam]:
    """All that the learner can see, soonest first."""
    set_by_room = courses.c.room_id.is_not(None) & exams.c.learner_id.is_(None)
    query = (
        select(exams.c.id, exams.c.course_id, courses.c.name, exams.c.day, set_by_room)
        .join(courses, courses.c.id == exams.c.course_id)
        .join(memberships, memberships.c.course_id == exams.c.course_id)
        .where(memberships.c.learner_id == learner_id, exams.c.day >= today)
        .where(or_(exams.c.learner_id.is_(None), exams.c.learner_id == learner_id))
    )
    return [Exam(*row) for row in tx.execute(query.order_by(exams.c.day, exams.c.id))]


def to_sit(visible: list[Exam]) -> list[Exam]:
    """A member's own date stands in place of the room's."""
    own = {exam.course_id for exam in visible if not exam.set_by_room}
    return [exam for exam in visible if not (exam.set_by_room and exam.course_id in own)]


def _whose(course_id: int, member_id: int | None) -> ColumnElement[bool]:
    return (exams.c.course_id == course_id) & (exams.c.learner_id == member_id)
