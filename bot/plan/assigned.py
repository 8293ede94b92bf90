"""A room's assignments, in its members' plans and daily messages."""

from collections.abc import Sequence
from datetime import date, timedelta

from bot.chat import Tone
from bot.plan import days
from bot.turn import do
from bot.turn.agenda import Extra
from memory import homework
from memory.store import Tx
from memory.store.groups import assignments
from memory.store.people.learners import Learner

LATE = timedelta(days=7)  # for which unfinished work stays in the plan
PROBLEM_MINUTES = 20  # a question takes one


def unfinished(tx: Tx, learner: Learner, today: date) -> Sequence[Extra]:
    extras = []
    for each in assignments.of_learner(tx, learner.id, today - LATE):
        done = homework.effort(tx, learner.id, each)
        minutes = PROBLEM_MINUTES if each.task.problem else len(done.questions_left)
        if minutes and not done.finished:
            due = f"{'was' if each.due < today else 'is'} due {days.relative(each.due, today)}"
            extras.append(
                Extra(
                    topic=each.task.title,
                    method="assigned problem" if each.task.problem else "assigned quiz",
                    minutes=minutes,
                    reason=f"It was set in {each.course.name}, and {due}.",
                    button=do(
                        "Start the assignment", "assign", f"#{each.id}", action="start", tone=Tone.PRIMARY
                    ),
                    due=each.due,
                )
            )
    return extras
