"""/applied."""

from dataclasses import replace

from bot.career.contact import without_contact
from bot.career.history import catalog_of, in_order
from bot.career.timeline import entries, wording
from bot.career.timeline.news import News, Stage, apart, meant, outcome, read
from bot.chat import Reply
from bot.text.naming import tidy
from bot.turn import Args, Replies, Turn, numbers, stale
from memory.events import InternshipApplied
from memory.patterns.career import APPLICATIONS, Application
from memory.store import Tx

_MAX_CHARACTERS = 400


async def applied(turn: Turn, args: Args) -> Replies:
    if not any(value.strip() for value in args.values()):
        known = await turn.read(lambda tx: in_order(APPLICATIONS.by_id(tx, turn.learner.id)))
        return [wording.applications(known)]
    told = [_news(turn, {**args, "role": role}) for role in apart(args.get("role", "")[:_MAX_CHARACTERS])]
    return [reply for news in told for reply in await note(turn, news)]


async def applied_from_form(turn: Turn, _state: str) -> Replies:
    return await applied(turn, turn.incoming.fields)


async def note(turn: Turn, news: News) -> Replies:
    catalog = catalog_of(turn)

    def store(tx: Tx) -> Reply:
        known = meant(catalog, news, in_order(APPLICATIONS.by_id(tx, turn.learner.id)))
        if not (news.role or news.company) and not (known and news.stage):
            raise wording.which_application()
        if len(known) > 1:
            return wording.which_of_these(known, news)
        if not known:
            return _log(tx, turn, Application(entries.new(tx, turn), news.role, news.company), news)
        # "Applied" again is a repeat, and does not undo an interview.
        return _log(tx, turn, known[0], replace(news, stage=None) if news.stage is Stage.APPLIED else news)

    return [await turn.write(store)]


async def move(turn: Turn, state: str) -> Replies:
    entry, place, interviewed = numbers(state, 3)
    if place >= len(Stage):
        raise stale()
    news = News(stage=list(Stage)[place], interviewed=bool(interviewed))
    return [await turn.write(lambda tx: _log(tx, turn, _theirs(tx, turn, entry), news))]


async def correct(turn: Turn, state: str) -> Replies:
    """What is left blank stays as it was."""
    [entry] = numbers(state, 1)
    fields = {name: tidy(without_contact(value)) for name, value in turn.incoming.fields.items()}
    news = _outcome(fields.get("outcome", ""))

    def store(tx: Tx) -> Reply:
        known = _theirs(tx, turn, entry)
        corrected = replace(
            known,
            role=fields.get("role") or known.role,
            company=fields.get("company") or known.company,
            interviewed=known.interviewed and not news.stage,
        )
        return _log(tx, turn, corrected, news)

    return [await turn.write(store)]


def _news(turn: Turn, args: Args) -> News:
    typed = {name: without_contact(value[:_MAX_CHARACTERS]) for name, value in args.items()}
    role, company, result = (typed.get(name, "") for name in ("role", "company", "outcome"))
    news = News(tidy(role), tidy(company)) if company else read(catalog_of(turn), role)
    if result := result or (role.partition(":")[2] if not company else ""):
        return replace(_outcome(result), role=news.role, company=news.company)
    return news


def _outcome(typed: str) -> News:
    news = outcome(typed)
    if typed.strip() and news.stage is None:
        raise wording.which_outcome(typed.strip())
    return news


def _theirs(tx: Tx, turn: Turn, entry: int) -> Application:
    if not (known := APPLICATIONS.one(tx, turn.learner.id, entry)).entry:
        raise stale()
    return known


def _log(tx: Tx, turn: Turn, known: Application, news: News) -> Reply:
    stage = news.stage or Stage(known.stage or Stage.APPLIED)
    event = InternshipApplied(
        entry=known.entry,
        role=known.role or news.role,
        company=known.company or news.company,
        stage=stage,
        interviewed=known.interviewed or news.interviewed or stage is Stage.INTERVIEW,
    )
    seq = turn.log(tx, event)
    return wording.application_noted(APPLICATIONS.one(tx, turn.learner.id, known.entry), known.stage, seq)
