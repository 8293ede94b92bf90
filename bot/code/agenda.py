"""The practice that a habit puts into the daily plan."""

from collections.abc import Sequence
from datetime import date, datetime, time

from bot.code.hints.habits import habits
from bot.code.hints.lessons import family
from bot.code.hints.wording import places_of
from bot.turn import do
from bot.turn.agenda import Extra
from memory.patterns.mistakes import EFFORTS
from memory.store import Tx
from memory.store.people.learners import Learner

MINUTES = 15  # about one problem


def habit_practice(tx: Tx, learner: Learner, day: date) -> Sequence[Extra]:
    """For the heaviest habit only, so that coding never crowds out an exam."""
    found = habits(EFFORTS.every(tx, learner.id), datetime.combine(day, time(12), learner.tz))
    if (habit := next((each for each in found if each.established), None)) is None:
        return ()
    idea, places = family(habit.family), places_of(habit)
    return (
        Extra(
            topic=idea.title,
            method="coding practice",
            minutes=MINUTES,
            reason=f"The same sort of mistake came up in {places}.",
            button=do("Practise coding", "practice", idea.tags[0]),
        ),
    )
