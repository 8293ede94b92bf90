"""We ask "When is your exam?" with buttons, and people type the answer."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from bot.turn import Turn
from memory.store import Tx
from memory.store.people.stash import Stash

PATIENCE = timedelta(hours=1)


class Asked(StrEnum):
    EXAM_DATE = "exam_date"
    TIME_OR_ZONE = "time_or_zone"


@dataclass(frozen=True, slots=True)
class Awaited:
    what: Asked
    since: datetime


_AWAITED = Stash("awaited", Awaited, keep=PATIENCE)


def expect(tx: Tx, turn: Turn, what: Asked) -> None:
    _AWAITED.set(tx, turn.learner.id, Awaited(what, turn.now), turn.now)


def settle(tx: Tx, turn: Turn) -> None:
    _AWAITED.drop(tx, turn.learner.id)


def current(tx: Tx, turn: Turn) -> Asked | None:
    awaited = _AWAITED.get(tx, turn.learner.id)
    return awaited.what if awaited and turn.now - awaited.since <= PATIENCE else None
