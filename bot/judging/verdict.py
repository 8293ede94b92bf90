"""What the judge finds."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Grade(StrEnum):
    EXACT = "exact"
    MISSPELT = "misspelt"
    RIGHT = "right"  # in other words
    PARTLY = "partly"
    WRONG = "wrong"


@dataclass(frozen=True, slots=True)
class Clash:
    """Words of the answer that cannot stand for those of the key."""

    given: str
    wanted: str


@dataclass(frozen=True, slots=True)
class Verdict:
    grade: Grade
    missing: tuple[str, ...] = ()  # as the key words them
    clash: Clash | None = None

    @property
    def correct(self) -> bool:
        return self.grade in (Grade.EXACT, Grade.MISSPELT, Grade.RIGHT)


def best(verdicts: Iterable[Verdict]) -> Verdict:
    """Of two that are as good, the one that can say why."""
    order = list(Grade)
    return min(
        verdicts, key=lambda each: (order.index(each.grade), not each.clash), default=Verdict(Grade.WRONG)
    )
