"""Making a failing input smaller, for as long as the program fails on it in the same way."""

import asyncio

from bot.diagnosis.grading.calls import Call, size_of
from bot.diagnosis.grading.cases import Case, Trial
from bot.diagnosis.grading.harness import Harness
from bot.diagnosis.grading.suite import Suite, answered, varied
from bot.diagnosis.grading.varying import Domain, signature

SMALL_ENOUGH = 6.0  # about four small numbers: it can be followed by hand, and a round costs two jails
SMALL_NUMBER = size_of(20)
ROUNDS = 4
MOST_TRIED = 120


async def shrink(failing: Trial, code: str, suite: Suite, harness: Harness) -> Trial:
    for _ in range(ROUNDS):
        call = failing.case.call
        if call is None or (_is_small(call) and not failing.case.hidden):
            break
        hidden = {case.call.text for case in suite.cases if case.hidden and case.call}
        candidates = await asyncio.to_thread(_candidates, call, suite.domains[signature(call)], hidden)
        cases = answered(await harness.observe(suite.problem.solution, candidates)) if candidates else []
        trials = await harness.observe(code, cases) if cases else []
        alike = [
            each for each in trials if not each.right and each.outcome.symptom == failing.outcome.symptom
        ]
        if not alike:
            break
        failing = min(alike, key=lambda trial: trial.case.size)
    return failing


def _is_small(call: Call) -> bool:
    return call.size <= (SMALL_NUMBER * len(call.arguments) if call.is_numeric else SMALL_ENOUGH)


def _candidates(call: Call, domain: Domain, hidden: set[str]) -> list[Case]:
    """One step smaller and, as far as there is room, two."""
    found = {each.text: each for each in domain.smaller(call) if each.size < call.size}
    for near in sorted(found.values(), key=lambda each: each.size):
        if len(found) < MOST_TRIED:
            found |= {each.text: each for each in domain.smaller(near)}
    return [varied(each) for text, each in found.items() if text not in hidden][:MOST_TRIED]
