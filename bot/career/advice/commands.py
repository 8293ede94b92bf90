"""/career, and career questions in words."""

import difflib

from bot.career.advice import voicing, wording
from bot.career.advice.recalling import relevant
from bot.career.advice.report import Report, report
from bot.career.catalog.model import Catalog, Role
from bot.career.history import History, catalog_of, history_of
from bot.career.skills.confidence import assess
from bot.chat import Reply, plain
from bot.turn import Args, Replies, Turn, why
from bot.turn.recalling import with_recall
from memory.hindsight.notes import Area

_ROLE_WORDS = 5  # more than this after /career is a question


async def career(turn: Turn, args: Args) -> Replies:
    typed, catalog = args.get("role", "").strip(), catalog_of(turn)
    if "?" in typed or len(typed.split()) > _ROLE_WORDS:
        return await answer(turn, typed)
    role = _role_named(catalog, typed) if typed else None
    return [await with_recall(turn, _advise(turn, role), Area.CAREER, _described(role))]


async def question(turn: Turn, args: Args) -> Replies:
    return await answer(turn, args.get("question", ""))


async def answer(turn: Turn, question: str) -> Replies:
    query = f"{_described(catalog_of(turn).role_in(question))} {question}"
    return [await with_recall(turn, _answer(turn, question), Area.CAREER, query)]


async def _advise(turn: Turn, role: Role | None) -> Reply:
    _, advice = await _decide(turn, role)
    words = None
    if turn.services.model and (advice.fits or advice.signals):
        words = await voicing.summary(
            turn.services.model, turn.learner.id, catalog_of(turn), plain(wording.advice(advice))
        )
    return wording.career(advice, words)


async def _answer(turn: Turn, question: str) -> Reply:
    """Without a model, or if its answer strays from the facts, the advice itself is the answer."""
    catalog, model = catalog_of(turn), turn.services.model
    history, advice = await _decide(turn, catalog.role_in(question))
    if model and (events := relevant(catalog, history, advice, question)):
        decided = plain(wording.advice(advice))
        if answered := await voicing.answer(model, turn.learner.id, catalog, question, events, decided):
            return wording.answer(answered.words, answered.grounds, advice)
    return wording.career(advice, None)


async def _decide(turn: Turn, role: Role | None) -> tuple[History, Report]:
    catalog = catalog_of(turn)
    history = await turn.read(lambda tx: history_of(tx, turn.learner.id))
    standings = assess(catalog, history, turn.today)
    advice = report(catalog, history, standings, role)
    await turn.write(
        lambda tx: why.remember(tx, turn.learner.id, wording.evidence(advice, standings), turn.now)
    )
    return history, advice


def _described(role: Role | None) -> str:
    return f"{role.name}: {', '.join(need[0] for need in role.needs)}." if role else ""


def _role_named(catalog: Catalog, typed: str) -> Role:
    spellings = {name.casefold(): role for role in catalog.roles for name in (*role.aliases, role.name)}
    close = difflib.get_close_matches(typed.casefold(), spellings, n=1, cutoff=0.85)
    if role := spellings.get(typed.casefold()) or catalog.role_in(typed) or (close and spellings[close[0]]):
        return role
    raise wording.unknown_role(typed, catalog.roles)
