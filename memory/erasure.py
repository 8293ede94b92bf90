"""Forgetting a learner."""

from collections.abc import Iterable

from memory import answering, journal
from memory.events import QuizAnswer
from memory.store import Tx
from memory.store.people import log, personal


def erase(tx: Tx, learner_id: int) -> None:
    """Follow it with `Store.scrub`. What they shared with a room stays there, without their name."""
    for logged in journal.standing(log.history(tx, learner_id)):
        if isinstance(logged.event, QuizAnswer):
            answering.untally(tx, logged.event)
    personal.remove(tx, learner_id)


def uphold(tx: Tx, erased: Iterable[personal.Erasure]) -> int:
    """After a restore: erase again those whom it brought back. Returns how many they were."""
    personal.note_erased(tx, erased)
    for learner_id in (back := personal.back_from_erasure(tx)):
        erase(tx, learner_id)
    return len(back)
