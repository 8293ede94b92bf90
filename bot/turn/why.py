"""The evidence behind the last advice. It is written down with the advice, so /why shows what was used."""

from datetime import datetime

from bot.chat import Reply, Text
from memory.store import Tx
from memory.store.people.stash import Stash

_EVIDENCE = Stash("why", Reply, keep=None, quotes_notes=True)


def remember(tx: Tx, learner_id: int, evidence: Text, now: datetime) -> None:
    _EVIDENCE.set(tx, learner_id, Reply("why", evidence), now)


def recall(tx: Tx, learner_id: int) -> Reply | None:
    return _EVIDENCE.get(tx, learner_id)
