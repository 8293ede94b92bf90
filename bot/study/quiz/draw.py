"""Which questions to ask."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from random import Random

from memory.patterns.mastery import Mastery
from memory.patterns.questions import Asked
from memory.store.material.questions import StoredQuestion

# A missed question that came straight back would test only the memory of its verdict.
MISSED_WAIT = timedelta(minutes=10)
MISSED_WAIT_ANSWERS = 5
MISSED_SHARE = 0.4  # of a quiz, so that a bad day does not become a loop of the same questions
UNSEEN_NEED = 0.55  # after a topic that is going badly, and before one that is going well
SPREAD = 0.12  # how much less a topic is needed after each question on it
JITTER = 0.05  # breaks ties, and no more


class Reason(Enum):
    """In the order in which they are drawn."""

    MISSED = auto()
    NEW = auto()
    REVIEW = auto()
    JUST_ASKED = auto()


@dataclass(frozen=True, slots=True)
class Drawn:
    question: StoredQuestion
    reason: Reason


def draw(
    pool: Sequence[StoredQuestion],
    asked: Mapping[int, Asked],
    mastery: Mapping[int, Mastery],
    now: datetime,
    random: Random,
    size: int,
) -> list[Drawn]:
    """Missed questions whose time has come, then weak and unseen topics, each topic's best question first."""
    recent = sorted((each.last_seq for each in asked.values()), reverse=True)[:MISSED_WAIT_ANSWERS]
    left = [
        Drawn(question, _reason(history, now, recent))
        for question in pool
        if not (history := asked.get(question.id, Asked())).rejected
    ]
    need = {
        topic: _need(mastery.get(topic)) + JITTER * random.random()
        for topic in dict.fromkeys(question.topic_id for question in pool)
    }
    chosen: list[Drawn] = []
    per_topic, reasons = Counter[int](), Counter[Reason]()

    def order(each: Drawn) -> tuple[object, ...]:
        question = each.question
        enough_missed = each.reason is Reason.MISSED and reasons[Reason.MISSED] >= MISSED_SHARE * size
        return (
            any(_gives_away(earlier.question, question) for earlier in chosen),
            (Reason.REVIEW if enough_missed else each.reason).value,
            SPREAD * per_topic[question.topic_id] - need[question.topic_id],
            asked.get(question.id, Asked()).last_seq,
            question.rank,
        )

    while left and len(chosen) < size:
        best = left.pop(min(range(len(left)), key=lambda index: order(left[index])))
        chosen.append(best)
        per_topic[best.question.topic_id] += 1
        reasons[best.reason] += 1
    return chosen


def _reason(history: Asked, now: datetime, recent: Sequence[int]) -> Reason:
    if history.last_at is None:
        return Reason.NEW
    if abs(now - history.last_at) < MISSED_WAIT and history.last_seq in recent:
        return Reason.JUST_ASKED
    return Reason.REVIEW if history.streak else Reason.MISSED


def _need(mastery: Mastery | None) -> float:
    return 1 - mastery.level if mastery and mastery.answers else UNSEEN_NEED


def _gives_away(earlier: StoredQuestion, later: StoredQuestion) -> bool:
    """The earlier one's verdict would show the later one's answer."""
    quote = earlier.source.quote
    return bool(quote and quote == later.source.quote) or earlier.answer == later.answer
