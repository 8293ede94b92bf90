"""/resume."""

import asyncio
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.career.history import catalog_of, history_of
from bot.career.reading import read_upload, the_one_sent
from bot.career.resume import wording
from bot.career.resume.extract import resume_in
from bot.career.resume.model import Resume
from bot.career.resume.review import Review, reading_of, review
from bot.career.skills.confidence import assess
from bot.career.timeline import entries
from bot.career.timeline.projects import namesake
from bot.chat import Upload
from bot.turn import Args, Replies, Turn, numbers, stale, why
from memory.events import ProjectAdded, ResumeReviewed
from memory.patterns.career import PROJECTS, REVIEWS
from memory.store import Tx
from memory.store.people.stash import Stash


@dataclass(frozen=True, slots=True)
class Found:
    """Titles, skills and dates."""

    projects: tuple[ProjectAdded, ...]
    jobs: tuple[ProjectAdded, ...]


_FOUND = Stash("resume_found", Found, keep=timedelta(days=2))


async def resume(turn: Turn, args: Args) -> Replies:
    if (file := the_one_sent(turn, args.get("text", ""), "resume")) is None:
        raise wording.send_it()
    return await review_file(turn, file)


async def resume_from_form(turn: Turn, _state: str) -> Replies:
    return await resume(turn, turn.incoming.fields)


async def review_file(turn: Turn, file: Upload) -> Replies:
    catalog = catalog_of(turn)
    reading = await asyncio.to_thread(reading_of, catalog, await read_upload(turn, resume_in, Resume, file))
    if not (reading.listed or reading.work_text):
        raise wording.not_a_resume(file.name)
    history = await turn.read(lambda tx: history_of(tx, turn.learner.id))
    standings = assess(catalog, history, turn.today)
    verdict = review(catalog, reading, history, standings)

    def store(tx: Tx) -> Replies:
        earlier = _earlier_feedback(tx, turn, verdict)
        found = Found(verdict.projects, verdict.jobs)
        found_id = _FOUND.add(tx, turn.learner.id, found, turn.now) if found.projects or found.jobs else 0
        why.remember(tx, turn.learner.id, wording.evidence(verdict, standings), turn.now)
        return [wording.feedback(verdict, standings, earlier, found_id)]

    return await turn.write(store)


async def add_found(turn: Turn, state: str) -> Replies:
    found_id, with_jobs = numbers(state, 2)

    def store(tx: Tx) -> Replies:
        if (found := _FOUND.get(tx, turn.learner.id, found_id)) is None:
            raise stale()
        added, seqs = [], []
        for each in (*found.projects, *(found.jobs if with_jobs else ())):
            if not namesake(list(PROJECTS.by_id(tx, turn.learner.id).values()), each.title):
                done_on = each.done_on and min(each.done_on, turn.today)
                seqs.append(turn.log(tx, replace(each, entry=entries.new(tx, turn), done_on=done_on)))
                added.append(each)
        return [wording.added(added, seqs)]

    return await turn.write(store)


def _earlier_feedback(tx: Tx, turn: Turn, verdict: Review) -> ResumeReviewed | None:
    """Logs this feedback if it is new, and returns the last on this resume that was different."""
    unproven = tuple(skill for skill in verdict.unproven if skill not in verdict.reading.unknown)
    left_out = tuple(each.skill for each in verdict.left_out)
    now = ResumeReviewed(digest=verdict.reading.digest, unproven=unproven, left_out=left_out)
    known = REVIEWS.one(tx, turn.learner.id, now.digest)
    if known.latest == now:
        return known.earlier
    turn.log(tx, now)
    return known.latest
