"""Passed, incomplete or failed, and the input that shows it."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.diagnosis.grading.cases import Origin, Trial
from bot.diagnosis.grading.harness import Harness
from bot.diagnosis.grading.suite import MOST_COMPILED_INPUTS, Suite, file_name
from bot.diagnosis.names import banned_use
from bot.diagnosis.source import Source, Unparsable, parse


class Status(StrEnum):
    PASSED = "passed"
    INCOMPLETE = "incomplete"  # passes the tests, yet differs from the solution on a generated input
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Verdict:
    trials: tuple[Trial, ...] = ()
    source: Source | None = None  # when it is Python, and parses
    unparsable: Unparsable | None = None
    banned: tuple[str, int] | None = None  # the name and its line

    @property
    def status(self) -> Status:
        failed = {trial.case.origin for trial in self.wrong}
        if self.unparsable or self.banned or Origin.TEST in failed:
            return Status.FAILED
        return Status.INCOMPLETE if Origin.INPUT in failed else Status.PASSED

    @property
    def wrong(self) -> list[Trial]:
        return [trial for trial in self.trials if not trial.right and trial.case.origin is not Origin.BOLD]

    @property
    def failing(self) -> Trial | None:
        """The smallest that may be shown. A variation stands in only for a failure of the same sort."""
        symptoms = {trial.outcome.symptom for trial in self.wrong if trial.case.binding}
        fair = (trial for trial in self.wrong if trial.outcome.symptom in symptoms)
        return min(fair, key=_preference, default=None)


async def grade(code: str, language: str, suite: Suite, harness: Harness) -> Verdict:
    if language != "python":
        return Verdict(tuple(await _run_each(code, language, suite, harness)))
    try:
        source = await asyncio.to_thread(parse, code.rstrip() + "\n")
    except Unparsable as error:
        return Verdict(unparsable=error)
    banned = await asyncio.to_thread(banned_use, source, suite.problem.banned)
    return Verdict(tuple(await harness.observe(source.text, suite.cases)), source, banned=banned)


def _preference(trial: Trial) -> tuple[bool, float]:
    """The author's own input is known to be valid, so it wins unless ours is smaller by an item or so."""
    case = trial.case
    return case.hidden, case.size + (0 if case.binding or (case.call and case.call.is_numeric) else 0.9)


async def _run_each(code: str, language: str, suite: Suite, harness: Harness) -> Sequence[Trial]:
    """Smallest first, up to the first failure, since each run compiles the program again."""
    tests = [case for case in suite.cases if case.origin is Origin.TEST]
    inputs = [case for case in suite.cases if case.origin is Origin.INPUT]
    spread = inputs[:: max(1, len(inputs) // MOST_COMPILED_INPUTS)][:MOST_COMPILED_INPUTS]
    trials = []
    for case in (*sorted(tests, key=lambda case: (case.hidden, case.size)), *spread):
        trials.append(await harness.run(code, language, file_name(language), case))
        if not trials[-1].right:
            break
    return trials
