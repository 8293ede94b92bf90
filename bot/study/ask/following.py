"""Tell me more: what follows an answer in the notes."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.courses.illustrating import PASSAGE, with_formulas
from bot.study.ask import wording
from bot.study.ask.excerpts import whole_sentences
from bot.study.ask.finding import Finding
from bot.text.words import language_of, stems
from bot.turn import Args, Replies, Turn, numbers, stale
from memory.store import Tx
from memory.store.material import courses, passages
from memory.store.material.passages import StoredPassage
from memory.store.people.stash import Stash

MORE = 450  # characters


@dataclass(frozen=True, slots=True)
class LastAnswer:
    """Where it stands in the notes, and none of their text, which may be removed before this is."""

    kind: int  # PASSAGE or CARD
    id: int
    topic_id: int
    start: int  # characters into the passage
    end: int
    at: datetime


LAST_ANSWER = Stash("last_answer", LastAnswer, keep=timedelta(days=1))


async def more(turn: Turn, _args: Args) -> Replies:
    last = await turn.read(lambda tx: LAST_ANSWER.get(tx, turn.learner.id))
    if last is None:
        raise wording.more_of_what()
    if last.kind != PASSAGE:
        return [wording.no_more(last.topic_id)]
    if not (passage := await turn.read(lambda tx: _mine(tx, turn, last.id))):
        raise wording.more_of_what()
    return await _go_on(turn, passage, last.end)


async def press_more(turn: Turn, state: str) -> Replies:
    passage_id, end = numbers(state, 2)
    if not (passage := await turn.read(lambda tx: _mine(tx, turn, passage_id))):
        raise stale()
    return await _go_on(turn, passage, end)


async def remember(turn: Turn, shown: Finding | None) -> None:
    def keep(tx: Tx) -> None:
        LAST_ANSWER.drop(tx, turn.learner.id)
        if shown:
            last = LastAnswer(shown.kind, shown.id, shown.topic_id, shown.start, shown.end, turn.now)
            LAST_ANSWER.add(tx, turn.learner.id, last, turn.now)

    await turn.write(keep)


async def _go_on(turn: Turn, passage: StoredPassage, end: int) -> Replies:
    found = _from(passage, end)
    if not found and (later := await turn.read(lambda tx: passages.after(tx, passage))):
        found = _from(later, 0) if _carries_on(passage, later) else None
    if not found:
        return [wording.no_more(passage.topic_id)]
    await remember(turn, found)
    return await with_formulas(turn, [wording.further(found)])


def _mine(tx: Tx, turn: Turn, passage_id: int) -> StoredPassage | None:
    passage = passages.get(tx, passage_id)
    mine = {course.id for course in courses.of_learner(tx, turn.learner.id)}
    return passage if passage and passage.course_id in mine else None


def _from(passage: StoredPassage, start: int) -> Finding | None:
    if not (rest := list(whole_sentences(passage.source.quote, after=start))):
        return None
    start, first_ends = rest[0]
    end = max((stop for _, stop in rest if stop - start <= MORE), default=first_ends)
    return Finding.at(passage, (start, end))


def _carries_on(passage: StoredPassage, later: StoredPassage) -> bool:
    """The next row of a deck is on the same topic too, and yet on another matter."""
    language = language_of(passage.source.quote)
    shared = set(stems(passage.source.quote, language)) & set(stems(later.source.quote, language))
    return later.topic_id == passage.topic_id and bool(shared)
