"""/ask."""

import asyncio

from bot.chat import Reply
from bot.courses import wording as courses_wording
from bot.courses.illustrating import with_formulas
from bot.study.ask import wording
from bot.study.ask.explaining import explain
from bot.study.ask.finding import Finding, definitions, findings, unknown
from bot.study.ask.following import remember
from bot.study.ask.words import as_typed, key_words, respelt, subject_words
from bot.turn import Args, Replies, Turn
from bot.turn.recalling import with_recall
from memory.hindsight.notes import Area
from memory.store import Tx
from memory.store.material import cards, courses, documents, passages
from memory.store.material.cards import StoredCard
from memory.store.material.items import Selection
from memory.store.material.passages import StoredPassage

CANDIDATES = 25
SHOWN = 3


async def ask(turn: Turn, args: Args) -> Replies:
    question = args.get("question", "").strip()
    if not (words := key_words(question)):
        raise wording.ask_what()
    return await with_formulas(
        turn, [await with_recall(turn, _answer(turn, question, words), Area.STUDY, question)]
    )


async def best_passage(turn: Turn, course_id: int, text: str) -> Finding | None:
    """What the course's notes say of a term or a statement. Its `source` has the quote, page and file."""
    words = key_words(text)
    typed = as_typed(subject_words(words), text)
    candidates = await turn.read(lambda tx: passages.search(tx, [course_id], typed, CANDIDATES))
    return next(iter(findings(words, candidates)), None)


async def _answer(turn: Turn, question: str, words: list[str]) -> Reply:
    mine, deck = await turn.read(lambda tx: _library(tx, turn))

    async def search(words: list[str]) -> list[StoredPassage]:
        typed = as_typed(subject_words(words), question)
        return await turn.read(lambda tx: passages.search(tx, mine, typed, CANDIDATES))

    candidates = await search(words)
    terms = " ".join(f"{card.front} {card.source.quote}" for card in deck)
    if meant := await asyncio.to_thread(respelt, unknown(words, candidates), terms):
        words = [meant.get(word, word) for word in words]
        candidates = await search(words)
    defined, found = await asyncio.to_thread(
        lambda: (definitions(question, words, deck), findings(words, candidates))
    )
    if turn.services.model and candidates:
        merit = {each.id: place for place, each in enumerate(found)}
        best = sorted(candidates, key=lambda passage: merit.get(passage.id, len(merit)))
        if explained := await explain(turn.services.model, turn.learner.id, question, best):
            await remember(turn, explained.finding)
            return wording.answer([explained.finding], meant, explanation=explained.words)
    await remember(turn, next(iter([*defined, *found]), None))
    if defined or found:
        return wording.answer([*defined, *found][:SHOWN], meant, shown=max(1, len(defined)))
    return wording.not_covered(as_typed(unknown(words, candidates) or subject_words(words), question))


def _library(tx: Tx, turn: Turn) -> tuple[tuple[int, ...], list[StoredCard]]:
    mine = tuple(course.id for course in courses.of_learner(tx, turn.learner.id))
    deck = cards.live(tx, Selection(mine))
    if not (deck or documents.in_courses(tx, mine)):
        raise courses_wording.no_notes()
    return mine, deck
