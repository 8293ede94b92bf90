"""A room's rounds, in which many answer at once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import fields
from typing import TypeVar

from sqlalchemy import bindparam, func, select

from memory import codec
from memory.store.engine.columns import Tx
from memory.store.material.tallies import Tally
from memory.store.people.rounds import Answer, Round
from memory.store.queue.outbox import Owner
from memory.store.tables import answers, learners, questions, rounds, tallies, topics

S = TypeVar("S")

TOTALS = "totals"  # the one kind that nobody plays: its state is what the room's managers were last shown
_PLAYED = rounds.c.room_id.is_not(None), rounds.c.kind != TOTALS
_ROUND = select(rounds).where(rounds.c.id == bindparam("round"), *_PLAYED)
_SHARED, _ALONE = _ROUND.with_for_update(read=True), _ROUND.with_for_update(key_share=True)
_CHOICE = select(answers.c.choice).where(
    *(answers.c[name] == bindparam(name) for name in ("round_id", "position", "learner_id"))
)


def locked(tx: Tx, state: type[S], round_id: int, *, shared: bool = False) -> Round[S] | None:
    """Presses share the lock and a deadline holds it alone, so an answer is either counted or refused."""
    if (row := tx.execute(_SHARED if shared else _ALONE, {"round": round_id}).first()) is None:
        return None
    owner, ended = Owner(room_id=row.room_id), row.ended_at is not None
    return Round(row.id, owner, codec.decode(state, row.state), row.position, row.started_at, ended)


def latest(tx: Tx, state: type[S], room_id: int, limit: int | None = None) -> dict[int, S]:
    """By id, oldest first."""
    query = select(rounds.c.id, rounds.c.state).where(rounds.c.room_id == room_id, *_PLAYED)
    rows = tx.execute(query.order_by(rounds.c.id.desc()).limit(limit)).all()
    return {row.id: codec.decode(state, row.state) for row in reversed(rows)}


def outcomes(tx: Tx, round_ids: Sequence[int]) -> dict[tuple[int, int], Tally]:
    """By round and position, for the questions that anyone answered."""
    place = answers.c.round_id, answers.c.position
    query = select(*place, func.count(), func.count().filter(answers.c.correct))
    rows = tx.execute(query.where(answers.c.round_id.in_(round_ids)).group_by(*place))
    return {(round_id, position): Tally(given, right) for round_id, position, given, right in rows}


def choices(tx: Tx, room_id: int, without: int) -> list[tuple[int, int, int, int]]:
    """Round, position, learner and choice, of all that was ever pressed in a room. Oldest first."""
    query = select(*answers.c["round_id", "position", "learner_id", "choice"]).join(rounds)
    theirs = query.where(rounds.c.room_id == room_id, answers.c.learner_id != without)
    return [tuple(row) for row in tx.execute(theirs.order_by(answers.c.at))]


def choice_of(tx: Tx, round_id: int, position: int, learner_id: int) -> int | None:
    return tx.execute(
        _CHOICE, {"round_id": round_id, "position": position, "learner_id": learner_id}
    ).scalar()


def answers_of(tx: Tx, round_id: int, learner_id: int) -> list[Answer]:
    query = select(*(answers.c[field.name] for field in fields(Answer)))
    rows = tx.execute(query.where(answers.c.round_id == round_id, answers.c.learner_id == learner_id))
    return [Answer(**row._mapping) for row in rows]


def split(tx: Tx, round_id: int, position: int) -> Counter[int]:
    """How many made each choice."""
    query = select(answers.c.choice, func.count()).group_by(answers.c.choice)
    rows = tx.execute(query.where(answers.c.round_id == round_id, answers.c.position == position))
    return Counter({choice: times for choice, times in rows})  # noqa: C416 - a result is no mapping


def players(tx: Tx, round_id: int) -> dict[int, str]:
    """Their names, by learner."""
    query = select(learners.c.id, learners.c.name).join(answers).where(answers.c.round_id == round_id)
    return {row.id: row.name for row in tx.execute(query.distinct())}


def by_topic(tx: Tx, course_id: int) -> dict[int, Tally]:
    """Everyone's first tries."""
    sums = select(topics.c.id, func.sum(tallies.c.answers), func.sum(tallies.c.correct))
    query = sums.select_from(tallies.join(questions).join(topics)).where(topics.c.course_id == course_id)
    return {
        topic_id: Tally(given, right) for topic_id, given, right in tx.execute(query.group_by(topics.c.id))
    }
