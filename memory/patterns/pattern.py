"""A pattern is a pure fold over a learner's events, kept up to date for each of its subjects."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from memory import codec
from memory.events import Event, Logged
from memory.store import Tx
from memory.store.people import log

S = TypeVar("S")


def whole_learner(_event: Event) -> str:
    return ""


@dataclass(frozen=True)
class Pattern(Generic[S]):
    kind: str  # its name in the database
    empty: S  # a frozen dataclass of bounded size
    follows: tuple[type[Event], ...]
    fold: Callable[[S, Logged[Any]], S]
    subject: Callable[[Any], object] = whole_learner
    # A voided event is taken out by folding its Event.subject's history again. So a pattern can heed voids
    # only if each of its own subjects draws on one Event.subject.
    heeds_voids: bool = False

    def key(self, event: Event) -> log.Key:
        return self.kind, str(self.subject(event))

    def decode(self, stored: str | None) -> S:
        return self.empty if stored is None else codec.decode(type(self.empty), stored)

    def one(self, tx: Tx, learner_id: int, subject: object = "") -> S:
        key = (self.kind, str(subject))
        return self.decode(log.states(tx, learner_id, [key]).get(key))

    def every(self, tx: Tx, learner_id: int) -> dict[str, S]:
        stored = log.states_of_kind(tx, learner_id, self.kind)
        return {subject: self.decode(state) for subject, state in stored.items()}

    def by_id(self, tx: Tx, learner_id: int) -> dict[int, S]:
        return {int(subject): state for subject, state in self.every(tx, learner_id).items()}
