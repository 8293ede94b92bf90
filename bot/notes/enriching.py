"""When the model writes: at once for a short file, and in the background for a long one."""

import asyncio
import secrets
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.chat import Reply
from bot.courses.wording import FULL_QUIZ
from bot.llm import Model, OverBudget, RateLimited, Unavailable
from bot.notes import wording
from bot.notes.saving import Outcome, Shelved
from bot.questions.writing import Chunk, Drafts, Written, checked, chunks_of, draft
from bot.turn import Chore, Turn, notices
from memory import codec
from memory.material import Material, Passage
from memory.store import Tx
from memory.store.material import cards, documents, passages, questions, topics
from memory.store.material.documents import StoredFile
from memory.store.material.items import Selection
from memory.store.people import model_use
from memory.store.people.stash import Stash
from memory.store.queue import outbox
from memory.store.queue.outbox import Lane, Owner

CHORE = "author"
WAIT_SECONDS = 20  # the longest that an upload waits for the model
LONGEST_PAUSE = timedelta(hours=1)  # a longer rate limit is the day's allowance, spent
MAX_PAUSES = 8
TELL_EVERY = timedelta(days=1)
BEFORE_THE_RULES = -1  # a rank
_TOLD = Stash("model_failed", datetime, keep=TELL_EVERY)


@dataclass(frozen=True, slots=True)
class Task:
    document_id: int
    digest: str  # a new version of the file has its own task
    chunk: int


@dataclass(frozen=True, slots=True)
class Head:
    """A file's material, with what the model could add while the learner waited."""

    material: Material
    next_chunk: int | None = None
    failure: Unavailable | None = None


async def enrich(model: Model, learner_id: int, material: Material, chunk: Chunk) -> Material:
    written = checked(await draft(model, learner_id, chunk), chunk, material.questions, material.cards)
    return replace(
        material, questions=(*written.questions, *material.questions), cards=(*material.cards, *written.cards)
    )


async def head_start(turn: Turn, material: Material) -> Head:
    """Waits for one chunk only: when that is the whole file, or when the rules left too few for a quiz."""
    model, chunks = turn.services.model, chunks_of(material.passages)
    if model is None or not chunks or material.deck:
        return Head(material)
    if len(chunks) > 1 and len(material.questions) >= FULL_QUIZ:
        return Head(material, next_chunk=0)
    await turn.progress(wording.writing())
    try:
        async with asyncio.timeout(WAIT_SECONDS):
            return Head(await enrich(model, turn.learner.id, material, chunks[0]), 1 if chunks[1:] else None)
    except (TimeoutError, RateLimited):
        return Head(material, next_chunk=0)
    except Unavailable as failure:
        return Head(material, failure=failure)


def follow_up(tx: Tx, turn: Turn, head: Head, shelved: Shelved) -> list[Reply]:
    """In the transaction that stored the file: queue the rest, or say that the model failed."""
    file = documents.get(tx, shelved.document_id)
    if file and head.next_chunk is not None and shelved.outcome is not Outcome.UNCHANGED:
        _queue(tx, turn.owner, Task(file.id, file.digest, head.next_chunk), turn.now)
    return _news_of(tx, turn.learner.id, head.failure, turn.now) if head.failure else []


async def author(chore: Chore) -> None:
    task, learner_id = codec.decode(Task, chore.entry.payload), chore.entry.learner_id
    stored = await chore.services.store.read(lambda tx: passages.of_file(tx, task.document_id))
    chunks = chunks_of(
        Passage(topic=each.topic, page=each.source.page, text=each.source.quote) for each in stored
    )
    if chore.services.model is None or learner_id is None or task.chunk >= len(chunks):
        return
    try:
        drafts = await draft(chore.services.model, learner_id, chunks[task.chunk])
    except Unavailable as error:
        failure = error
    else:
        await chore.finish(lambda tx: _store(tx, chore, task, chunks, drafts))
        return
    if (
        isinstance(failure, RateLimited)
        and failure.wait <= LONGEST_PAUSE
        and chore.entry.attempts < MAX_PAUSES
    ):
        await chore.postpone(chore.services.clock() + failure.wait * chore.entry.attempts)
        return

    def give_up(tx: Tx) -> None:
        for notice in _news_of(tx, learner_id, failure, chore.now):
            notices.leave(tx, learner_id, notice, chore.now)

    await chore.finish(give_up)


def _store(tx: Tx, chore: Chore, task: Task, chunks: list[Chunk], drafts: Drafts) -> None:
    file = documents.get(tx, task.document_id)
    if file is None and chore.entry.learner_id:  # it was removed while the model wrote
        model_use.drop_answers(tx, chore.entry.learner_id)
    if file is None or file.digest != task.digest:
        return
    selection = Selection((file.course_id,), document_id=file.id)
    known_questions = (each.written for each in questions.live(tx, selection))
    known_cards = (each.written for each in cards.live(tx, selection))
    _add(tx, file, checked(drafts, chunks[task.chunk], known_questions, known_cards))
    if task.chunk + 1 < len(chunks):  # at the back of the lane, so that learners' files take turns
        _queue(tx, chore.entry.owner, replace(task, chunk=task.chunk + 1), chore.services.clock())


def _add(tx: Tx, file: StoredFile, written: Written) -> None:
    topic_ids = topics.ensure(tx, file.course_id, ())
    for question in written.questions:
        questions.add(tx, file.id, topic_ids[question.topic], question, BEFORE_THE_RULES)
    for card in written.cards:
        cards.add(tx, file.id, topic_ids[card.topic], card)


def _queue(tx: Tx, owner: Owner, task: Task, now: datetime) -> None:
    key = f"{CHORE}:{task.document_id}:{secrets.token_hex(8)}"
    outbox.add(tx, owner, key=key, kind=CHORE, lane=Lane.BACKGROUND, due=now, payload=codec.encode(task))


def _news_of(tx: Tx, learner_id: int, failure: Unavailable, now: datetime) -> list[Reply]:
    if (told := _TOLD.get(tx, learner_id)) and now - told < TELL_EVERY:
        return []
    _TOLD.set(tx, learner_id, now, now)
    return [wording.rules_took_over(spent=isinstance(failure, OverBudget | RateLimited))]
