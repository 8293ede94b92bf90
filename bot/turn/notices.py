"""Things to tell a learner when they are next seen."""

from datetime import datetime

from bot.chat import Reply
from memory.store import Tx
from memory.store.people import learners
from memory.store.people.stash import Stash

_NOTICES = Stash("notice", Reply, keep=None)


def leave(tx: Tx, learner_id: int, notice: Reply, now: datetime) -> None:
    if learners.change(tx, learner_id, has_notices=True) and notice not in _NOTICES.every(tx, learner_id):
        _NOTICES.add(tx, learner_id, notice, now)


def collect(tx: Tx, learner_id: int) -> list[Reply]:
    waiting = _NOTICES.every(tx, learner_id)
    _NOTICES.drop(tx, learner_id)
    learners.change(tx, learner_id, has_notices=False)
    return waiting
