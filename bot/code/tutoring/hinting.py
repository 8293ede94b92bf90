"""/hint and /trace, and turning advice into a reply."""

from collections.abc import Sequence
from contextlib import suppress

from bot.chat import Button, Reply, Text
from bot.code.hints import ladder, modelled
from bot.code.hints import wording as hints
from bot.code.running.commands import sandbox_refusals
from bot.code.tutoring import evidence, explaining, open_problem, wording
from bot.code.tutoring.advice import Advice, advise
from bot.diagnosis.grading.verdict import Status
from bot.diagnosis.problem import Problem
from bot.diagnosis.report import Diagnosis
from bot.diagnosis.tracing import trace_of
from bot.turn import Args, Replies, Turn, stale, why
from bot.turn.recalling import with_recall
from memory.events import Event, Submission
from memory.hindsight.notes import Area
from memory.patterns.mistakes import EFFORTS
from memory.store import Tx
from sandbox import Busy, NoJail


async def hint(turn: Turn, _args: Args) -> Replies:
    def decide(tx: Tx) -> Reply | open_problem.Examined | tuple[Advice, Diagnosis]:
        found = open_problem.look(tx, turn.learner.id)
        if found.ran:
            return found.ran
        if found.problem is None:
            raise wording.no_problem()
        if found.submitted is None:
            return wording.opener(advise(tx, turn, found.problem, None))
        if (diagnosis := found.submitted.diagnosis).status is Status.PASSED:
            return wording.already_solved(found.problem)
        return advise_on(tx, turn, found.problem, diagnosis), diagnosis

    decided = await turn.write(decide)
    if isinstance(decided, Reply):
        return [decided]
    if isinstance(decided, open_problem.Examined):
        return [await explaining.next_hint(turn, decided)]
    advice, diagnosis = decided
    return [await feedback(turn, hints.observation(diagnosis), diagnosis, advice)]


async def trace(turn: Turn, _args: Args) -> Replies:
    found = await turn.read(lambda tx: open_problem.look(tx, turn.learner.id))
    if (latest := found.latest) is None:
        raise wording.nothing_to_trace(None)
    with sandbox_refusals():
        walked = await trace_of(
            latest.diagnosis, open_problem.harness_for(turn, found.problem if latest.problem else None)
        )
    if walked is None:
        raise wording.nothing_to_trace(latest.diagnosis)
    return [wording.traced(walked, latest.diagnosis, graded=bool(latest.problem))]


async def summary(turn: Turn, _state: str) -> Replies:
    def write_up(tx: Tx) -> Reply:
        found = open_problem.look(tx, turn.learner.id)
        if not (found.problem and found.submitted) or found.submitted.diagnosis.status is Status.PASSED:
            raise stale()
        effort = EFFORTS.one(tx, turn.learner.id, found.problem.id)
        return wording.summary(found.problem, found.submitted.diagnosis, effort)

    return [await turn.read(write_up)]


def advise_on(tx: Tx, turn: Turn, problem: Problem, diagnosis: Diagnosis, *, gained: bool = False) -> Advice:
    advice = advise(tx, turn, problem, diagnosis, gained=gained)
    why.remember(tx, turn.learner.id, evidence.behind(advice, diagnosis), turn.now)
    return advice


async def feedback(
    turn: Turn, opening: Text, diagnosis: Diagnosis, advice: Advice, extra: Sequence[Button] = ()
) -> Reply:
    problem, making = advice.problem, _feedback(turn, opening, diagnosis, advice, extra)

    def helps(past: Event) -> bool:
        """The same mistake elsewhere, or a problem like this one that they solved."""
        if not isinstance(past, Submission) or past.problem == problem.id:
            return False
        return past.status == Status.PASSED.value or bool(past.mistake and past.mistake == diagnosis.mistake)

    query = f"mistake: {(diagnosis.mistake or '').replace('-', ' ')} ({', '.join(problem.tags)})"
    return await with_recall(turn, making, Area.CODE, query, helps)


async def _feedback(
    turn: Turn, opening: Text, diagnosis: Diagnosis, advice: Advice, extra: Sequence[Button]
) -> Reply:
    is_past_the_top = advice.rung.level > ladder.EXAMPLE
    if is_past_the_top and not advice.gained:
        return wording.feedback(opening, wording.way_out(advice, diagnosis), diagnosis, advice, extra)
    walked = None
    if advice.level == ladder.LINE or is_past_the_top:
        with suppress(Busy, NoJail):  # the hint is already logged, and stands without its trace
            walked = await trace_of(diagnosis, open_problem.harness_for(turn, advice.problem))
    if is_past_the_top:
        return wording.feedback(opening, wording.keep_going(walked, diagnosis), diagnosis, advice, extra)
    ours = hints.hint(advice.level, diagnosis, walked)
    brief = modelled.Brief(advice.problem.statement, diagnosis, advice.level, advice.habit)
    words = await modelled.reword(turn.services.model, turn.learner.id, brief, ours.words)
    return wording.feedback(opening, words + ours.exhibit, diagnosis, advice, extra)
