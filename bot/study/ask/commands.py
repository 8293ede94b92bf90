"""/ask."""

from bot.chat import Reply
from bot.courses import wording as courses_wording
from bot.courses.illustrating import with_formulas
from bot.study.ask import wording
from bot.study.ask.explaining import explain
from bot.study.ask.finding import Finding, Found, find
from bot.study.ask.following import remember
from bot.study.ask.query import Query
from bot.turn import Args, Replies, Turn
from bot.turn.recalling import with_recall
from memory.hindsight.notes import Area
from memory.store import Tx
from memory.store.material import cards, courses, documents


async def ask(turn: Turn, args: Args) -> Replies:
    query = Query.of(args.get("question", ""))
    if not query.terms:
        raise wording.ask_what()
    return await with_formulas(turn, [await with_recall(turn, _answer(turn, query), Area.STUDY, query.text)])


async def best_passage(turn: Turn, course_id: int, text: str) -> Finding | None:
    """What the course's notes say of a term or a statement. Its `source` has the quote, page and file."""
    return next(iter((await find(turn.services, [course_id], Query.of(text))).answers), None)


async def _answer(turn: Turn, query: Query) -> Reply:
    found = await find(turn.services, await turn.read(lambda tx: _library(tx, turn)), query)
    model = turn.services.model if found.passages and (found.answers or found.closest) else None
    if model and (explained := await explain(model, turn.learner.id, query.text, found.passages)):
        await remember(turn, explained.finding)
        return wording.answer(Found([explained.finding], respelt=found.respelt), explained.words)
    await remember(turn, found.answers[0] if found.answers else found.closest)
    return wording.answer(found) if found.answers else wording.not_covered(found.closest)


def _library(tx: Tx, turn: Turn) -> list[int]:
    """Their courses, the current one first."""
    mine = [course.id for course in courses.of_learner(tx, turn.learner.id)]
    if not (documents.in_courses(tx, mine) or cards.written_by_hand(tx, mine)):
        raise courses_wording.no_notes()
    return sorted(mine, key=lambda course_id: course_id != turn.learner.course_id)
