"""What a learner has in hand: the open problem, and what was last found in their code."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.code.problems import catalog
from bot.diagnosis.grading.harness import Harness
from bot.diagnosis.problem import Problem
from bot.diagnosis.report import Diagnosis, Failure
from bot.turn import Turn
from memory.store import Tx
from memory.store.people.stash import Stash


@dataclass(frozen=True, slots=True)
class Examined:
    problem: str  # empty for code that was only run
    diagnosis: Diagnosis
    at: datetime
    hints: int = 0  # asked for since, if it was only run. A problem's are in the learner's log


@dataclass(frozen=True, slots=True)
class Desk:
    problem: Problem | None
    submitted: Examined | None  # for that problem
    ran: Examined | None  # the last run, if it failed and nothing has been opened or submitted since

    @property
    def latest(self) -> Examined | None:
        return self.ran or self.submitted


OPEN = Stash("problem", str, keep=None)
_SUBMITTED = Stash("submitted", Examined, keep=None)
_RAN = Stash("ran", Examined, keep=timedelta(days=1))


def look(tx: Tx, learner_id: int) -> Desk:
    slug = OPEN.get(tx, learner_id)
    problem = catalog.find(tx, learner_id, slug) if slug else None
    submitted = _SUBMITTED.get(tx, learner_id) if problem else None
    return Desk(
        problem, submitted if submitted and submitted.problem == slug else None, _RAN.get(tx, learner_id)
    )


def keep(tx: Tx, turn: Turn, problem: str, diagnosis: Diagnosis) -> None:
    """The repair and a hidden test are left out, so that no reply and no export can ever hold them."""
    failure = (
        Failure(given="", hidden=True)
        if diagnosis.failure and diagnosis.failure.hidden
        else diagnosis.failure
    )
    examined = Examined(problem, replace(diagnosis, repair=None, failure=failure), turn.now)
    _RAN.drop(tx, turn.learner.id)
    (_SUBMITTED if problem else _RAN).set(tx, turn.learner.id, examined, turn.now)


def count_hint(tx: Tx, turn: Turn, ran: Examined) -> None:
    _RAN.set(tx, turn.learner.id, replace(ran, hints=ran.hints + 1), turn.now)


def forget_run(tx: Tx, learner_id: int) -> None:
    _RAN.drop(tx, learner_id)


def forget_submission(tx: Tx, learner_id: int) -> None:
    _SUBMITTED.drop(tx, learner_id)


def harness_for(turn: Turn, problem: Problem | None) -> Harness:
    return Harness(turn.services.sandbox, str(turn.learner.id), problem.prelude if problem else "")
