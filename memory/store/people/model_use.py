"""What each learner has spent on the model, and the answers that it gave."""

from datetime import date, datetime

from sqlalchemy import case, delete, func, select

from memory.store.engine.columns import Tx, insert_new, upsert
from memory.store.people import learners
from memory.store.tables import model_answers, model_tokens


def spent(tx: Tx, learner_id: int, day: date) -> tuple[int, int]:
    """By this learner, and by everyone."""
    theirs = case((model_tokens.c.learner_id == learner_id, model_tokens.c.tokens), else_=0)
    query = select(func.sum(theirs), func.sum(model_tokens.c.tokens)).where(model_tokens.c.day == day)
    mine, everyone = tx.execute(query).one()
    return mine or 0, everyone or 0


def spend(tx: Tx, learner_id: int, day: date, tokens: int) -> None:
    if learners.lock(tx, learner_id):  # they may have been erased while the model thought
        row = {"learner_id": learner_id, "day": day, "tokens": tokens}
        tx.execute(upsert(tx, model_tokens, ["day", "learner_id"], add=["tokens"]), row)


def answer_to(tx: Tx, key: str) -> str | None:
    """Whoever asked first. The key is a hash of the whole prompt, so only one who has its text finds it."""
    return tx.execute(select(model_answers.c.answer).where(model_answers.c.key == key)).scalar()


def keep(tx: Tx, learner_id: int, key: str, answer: str, now: datetime) -> None:
    if learners.lock(tx, learner_id):
        tx.execute(
            insert_new(tx, model_answers), {"key": key, "learner_id": learner_id, "answer": answer, "at": now}
        )


def drop_answers(tx: Tx, learner_id: int) -> None:
    """All of them, since a model's own words cannot be traced to a file."""
    tx.execute(delete(model_answers).where(model_answers.c.learner_id == learner_id))


def drop_old(tx: Tx, before: datetime) -> None:
    tx.execute(delete(model_answers).where(model_answers.c.at < before))
    tx.execute(delete(model_tokens).where(model_tokens.c.day < before.date()))
