"""How a learner's daily messages have been received, and so whether to send another."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import Enum, auto

from memory.store.people.stash import Stash

DAILY, SNOOZED = "reminder", "snoozed_reminder"  # kinds of chore
THIN_AFTER = 5  # ignored in a row: a long weekend away is not a verdict
THIN_GAP = timedelta(days=3)
PAUSE_AFTER = 8  # about two weeks of silence
WEEK = timedelta(days=7)
_SKEW = timedelta(minutes=5)  # between two processes' clocks


class Step(Enum):
    SEND = auto()
    SEND_AND_THIN = auto()  # and say that they will come less often
    SKIP = auto()
    PAUSE = auto()


@dataclass(frozen=True, slots=True)
class Mark:
    """Where a topic stood at the last recap."""

    topic_id: int
    answers: int = 0
    correct: int = 0
    percent: int = 0
    ratings: int = 0


@dataclass(frozen=True, slots=True)
class Reception:
    recapped_on: date  # or when reminders were turned on
    marks: tuple[Mark, ...] = ()
    sent_at: datetime | None = None
    ignored: int = 0  # those that asked for something since the learner was last seen

    def as_of(self, now: datetime, today: date) -> "Reception":
        """A message dated after now was sent by a clock that ran ahead, and says nothing of the learner."""
        return Reception(today, self.marks) if self.sent_at and self.sent_at > now + _SKEW else self

    def given(self, seen_at: datetime) -> "Reception":
        return replace(self, ignored=0) if self.sent_at and seen_at >= self.sent_at else self


RECEPTION = Stash("reception", Reception, keep=None)
LAST_SNOOZE = Stash("snooze", str, keep=timedelta(days=1))  # its chore's key


def next_step(reception: Reception, now: datetime, *, exam_is_near: bool) -> Step:
    if reception.ignored < THIN_AFTER or exam_is_near or not reception.sent_at:
        return Step.SEND_AND_THIN if reception.ignored == THIN_AFTER - 1 and not exam_is_near else Step.SEND
    if round((now - reception.sent_at) / timedelta(days=1)) < THIN_GAP.days:
        return Step.SKIP
    return Step.PAUSE if reception.ignored >= PAUSE_AFTER else Step.SEND
