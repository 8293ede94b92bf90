"""Which level of hint comes next. Sequence decides, not frequency."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from hashlib import blake2s

from bot.diagnosis.report import Diagnosis
from memory.patterns.mistakes import Effort

QUESTION, CONCEPT, LINE, EXAMPLE = LEVELS = (1, 2, 3, 4)
FAIR_TRIAL = 4  # times that a level must have been tried before it is judged
SELDOM = 0.2


@dataclass(frozen=True, slots=True)
class Rung:
    level: int  # beyond EXAMPLE, each is an offer of another way forward
    digest: str
    skipped: tuple[int, ...] = ()  # levels that have seldom helped this learner
    already_seen: bool = False  # a lower one was given earlier on this problem


def seldom_helpful(efforts: Collection[Effort]) -> frozenset[int]:
    """The low levels that have had a fair trial and seldom helped, where a higher one has."""
    helped = Counter(level for effort in efforts for level in effort.helped)
    tried = helped + Counter(level for effort in efforts for level in effort.failed)
    return frozenset(
        level
        for level in (QUESTION, CONCEPT)
        if tried[level] >= FAIR_TRIAL and helped[level] <= SELDOM * tried[level]
        if any(helped[higher] for higher in LEVELS[level:])
    )


def next_rung(effort: Effort, diagnosis: Diagnosis | None, unhelpful: Iterable[int] = ()) -> Rung:
    """One above the last hint for this mistake, and never one that was given before."""
    level, skipped, seen = effort.level + 1, [], False
    while level in unhelpful or _digest(level, diagnosis) in effort.hints:
        if level in unhelpful:
            skipped.append(level)
        else:
            seen = True
        level += 1
    return Rung(level, _digest(level, diagnosis), tuple(skipped), seen)


def _digest(level: int, diagnosis: Diagnosis | None) -> str:
    """Of all that the hint's words depend on."""
    parts: list[object] = [level]
    if diagnosis:
        parts.append(diagnosis.mistake)
        if level in (QUESTION, LINE):
            parts += [diagnosis.failing_input, diagnosis.finding and diagnosis.finding.context]
    return blake2s(repr(parts).encode(), digest_size=6).hexdigest()
