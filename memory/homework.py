"""How far learners have got with an assignment."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from memory.patterns.questions import ASKED, Asked
from memory.patterns.shared_work import CODED, problem_subject
from memory.store import Tx
from memory.store.groups import crowd, shared
from memory.store.groups.assignments import Assignment


@dataclass(frozen=True, slots=True)
class Effort:
    finished: bool
    questions_left: tuple[int, ...] = ()


def effort(tx: Tx, learner_id: int, assignment: Assignment) -> Effort:
    if assignment.task.problem:
        return Effort(CODED.one(tx, learner_id, subject_of(assignment)).solved)
    live = shared.still_live(tx, assignment.task.question_ids)
    return _on_quiz(assignment, live, {each: ASKED.one(tx, learner_id, each) for each in live})


def finishers(tx: Tx, assignment: Assignment) -> set[int]:
    """Among the course's members."""
    course_id = assignment.course.id
    if assignment.task.problem:
        tried = crowd.named(tx, CODED, [subject_of(assignment)], course_id)
        return {each.learner_id for each in tried if each.state.solved}
    live = shared.still_live(tx, assignment.task.question_ids)
    asked: dict[int, dict[int, Asked]] = defaultdict(dict)
    for row in crowd.named(tx, ASKED, live, course_id):
        asked[row.learner_id][int(row.subject)] = row.state
    return {learner for learner, theirs in asked.items() if _on_quiz(assignment, live, theirs).finished}


def subject_of(assignment: Assignment) -> str:
    return problem_subject(
        None if assignment.task.built_in else assignment.course.id, assignment.task.problem
    )


def _on_quiz(assignment: Assignment, live: Collection[int], asked: Mapping[int, Asked]) -> Effort:
    """A question that the learner called bad is excused, but calling them all bad finishes nothing."""
    answered = {id_ for id_, each in asked.items() if each.last_at and each.last_at >= assignment.set_at}
    excused = {id_ for id_, each in asked.items() if each.rejected}
    left = tuple(sorted(set(live) - answered - excused))
    return Effort(bool(answered) and not left, left)
