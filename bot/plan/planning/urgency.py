"""Whether a topic asks for time on a day, and how urgently."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from bot.plan.planning.needs import Need, Task
from bot.plan.planning.situation import Situation
from memory.store.people.exams import Exam

CLOSENESS = 8.0  # urgency for an exam tomorrow. It outweighs any need of a course with weeks to go
NO_EXAM = -4.0  # for a course that has none, while another has
WORTH_IT = 6.0  # the least gain for which a topic is planned just before its exam
FAR = 30  # days from an exam at which it takes twice that: the best gaps are longer for a later test


@dataclass(frozen=True, slots=True)
class Bid:
    task: Task
    urgency: float
    for_exam: bool = False
    last_review: bool = False


def bid(task: Task, day: date, situation: Situation, stretch: int) -> Bid | None:
    """`stretch` is the number of days before its exam in which the whole course is gone over."""
    exams = [exam for exam in situation.exams if exam.course_id == task.standing.course_id]
    exam = _next(exams, day, situation.today)
    if exams and not exam:
        return None
    days_left = (exam.day - day).days if exam else FAR
    rested = (day - task.last).days if task.last else FAR
    # It is in the last stretch, and has not been studied since that began.
    last_review = bool(exam) and days_left <= stretch < days_left + rested
    worth_it = task.gain_on(day) >= WORTH_IT * (1 + min(days_left, FAR) / FAR)
    if not last_review and (day < task.not_before or not (task.pressing or worth_it)):
        return None
    closeness = CLOSENESS / max(1, days_left) if exam else NO_EXAM * bool(situation.exams)
    return Bid(task, _urgency(task, day) + closeness, for_exam=bool(exam), last_review=last_review)


def _next(exams: Sequence[Exam], day: date, today: date) -> Exam | None:
    """Nothing is planned for the day of an exam, but whoever asks on that day gets a warm-up."""
    return next((exam for exam in exams if exam.day > day or exam.day == today == day), None)


def _urgency(task: Task, day: date) -> float:
    """The need decides, and the gain orders those of equal need."""
    if task.need is Need.UNTESTED:  # any with a miss, then in the order of the notes, and new cards last
        return task.need + (0 if task.of_cards else 1 - task.level)
    gain = task.gain_on(day)
    return task.rank + gain / (gain + WORTH_IT)
