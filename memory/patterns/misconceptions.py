"""Wrong choices that repeat, and terms that are taken for each other."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from memory.events import Logged, QuizAnswer
from memory.patterns.pattern import Pattern

REPEATS = 3  # someone who misses a question twice picks the same wrong option by chance one time in three
TELLING = 0.4  # of the topic's open slips
SWAPS = 2  # each way, which tell whatever else was missed
RIGHTED = 2  # right answers that clear a slip; one could be a guess
CLEAN_RUN = 8  # right answers in a row on the topic clear them all
SLIPS, SLIP_ANSWERS, WORDS = 10, 40, 80  # how many are kept, for how many answers, and how much of each
# The same such option in two questions is not the same belief.
_EMPTY_OPTION = re.compile(r"true|false|yes|no|(all|none|both|neither)\b.*|[\W\d]*|.", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Slip:
    number: int  # among the topic's answers
    question_id: int
    chosen: str
    answer: str
    page: int | None
    righted: int = 0

    @property
    def pair(self) -> tuple[str, str]:
        return self.chosen.casefold(), self.answer.casefold()


@dataclass(frozen=True, slots=True)
class Slips:
    answers: int = 0
    open: tuple[Slip, ...] = ()


@dataclass(frozen=True, slots=True)
class Misconception:
    slips: tuple[Slip, ...]  # oldest first
    among: int  # the topic's answers since the first of them
    swapped: bool = False  # each term has been chosen when the other was right

    @property
    def latest(self) -> Slip:
        return self.slips[-1]


def misconceptions(by_topic: Mapping[int, Slips]) -> dict[int, Misconception]:
    """Each topic's plainest. Two confused terms may belong to different topics."""
    taken_for = defaultdict(list)
    for slips in by_topic.values():
        for slip in slips.open:
            taken_for[slip.pair].append(slip)
    found = {
        topic_id: max(_candidates(slips, taken_for), key=lambda each: len(each.slips), default=None)
        for topic_id, slips in by_topic.items()
    }
    return {topic_id: belief for topic_id, belief in found.items() if belief}


def _candidates(slips: Slips, taken_for: Mapping[tuple[str, str], list[Slip]]) -> Iterator[Misconception]:
    """Questions share wrong options, so among many misses some repeat by chance. A belief stands out."""
    telling = TELLING * len(slips.open)
    for slip in reversed(slips.open):
        same = tuple(each for each in slips.open if _same_choice(each, slip))
        among = slips.answers - same[0].number + 1
        chosen, answer = slip.pair
        if (mirrored := taken_for.get((answer, chosen))) and not _EMPTY_OPTION.fullmatch(chosen):
            swaps = (*(each for each in (*mirrored, *taken_for[slip.pair]) if each is not slip), slip)
            if len(swaps) >= min(telling, 2 * SWAPS):
                yield Misconception(swaps, among, swapped=True)
        on_it = [each for each in slips.open if each.question_id == slip.question_id]
        every_time = len(on_it) >= REPEATS and all(each in same for each in on_it)
        if every_time or len(same) >= max(REPEATS, telling):
            yield Misconception(same, among)


def _same_choice(a: Slip, b: Slip) -> bool:
    means_the_same = a.question_id == b.question_id or not _EMPTY_OPTION.fullmatch(a.chosen)
    return a.chosen.casefold() == b.chosen.casefold() and means_the_same


def _fold(state: Slips, logged: Logged[QuizAnswer]) -> Slips:
    answer, number = logged.event, state.answers + 1
    new = Slip(number, answer.question_id, _cut(answer.chosen), _cut(answer.answer), answer.page)
    slips = [
        replace(slip, righted=slip.righted + 1 if answer.correct else 0) if _tests_again(new, slip) else slip
        for slip in state.open
    ]
    if answer.chosen and not answer.correct:
        slips.append(new)
    if slips and number - slips[-1].number >= CLEAN_RUN:
        return Slips(number)
    still = [slip for slip in slips if slip.righted < RIGHTED and number - slip.number < SLIP_ANSWERS]
    return Slips(number, tuple(still[-SLIPS:]))


def _tests_again(new: Slip, old: Slip) -> bool:
    same_answer = new.answer == old.answer and not _EMPTY_OPTION.fullmatch(new.answer)
    return new.question_id == old.question_id or same_answer


def _cut(option: str) -> str:
    return option if len(option) <= WORDS else option[: WORDS - 1] + "…"


SLIPS_MADE = Pattern("slips", Slips(), (QuizAnswer,), _fold, lambda event: event.topic_id, heeds_voids=True)
