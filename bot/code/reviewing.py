"""A submission diagnosed with no learner and no history, as a teacher or a measure wants it."""

import asyncio
from dataclasses import dataclass, replace

from bot.chat import plain
from bot.code.hints import ladder, wording
from bot.diagnosis.diagnosing import diagnose, observed
from bot.diagnosis.grading.harness import Harness
from bot.diagnosis.grading.suite import suite_of
from bot.diagnosis.grading.verdict import Status, grade
from bot.diagnosis.mistakes.kinds import Mistake
from bot.diagnosis.problem import Problem
from bot.diagnosis.repair.search import MOST_TOKENS
from bot.diagnosis.repair.typos import parsing_versions
from bot.diagnosis.report import Diagnosis
from bot.diagnosis.source import tokens
from bot.diagnosis.tracing import trace_of
from sandbox import Sandbox


@dataclass(frozen=True, slots=True)
class Reviewer:
    """Its methods raise BadProblem, NoJail or Busy."""

    problem: Problem
    sandbox: Sandbox

    @property
    def harness(self) -> Harness:
        return Harness(self.sandbox, prelude=self.problem.prelude)

    async def diagnose(self, code: str, language: str = "python") -> Diagnosis:
        found = await self._as_written(code, language)
        if found.mistake == Mistake.SYNTAX and language == "python":
            return replace(found, repair=await self._past_the_typos(code))
        return found

    async def hints(self, diagnosis: Diagnosis) -> list[str]:
        """The texts of the four levels."""
        if diagnosis.status is Status.PASSED:
            return []
        trace = await trace_of(diagnosis, self.harness)
        opening = {ladder.QUESTION: wording.observation(diagnosis)}
        return [
            plain(opening.get(level, ()) + wording.hint(level, diagnosis, trace).text)
            for level in ladder.LEVELS
        ]

    async def _as_written(self, code: str, language: str = "python") -> Diagnosis:
        suite = await suite_of(self.problem, self.harness)
        verdict = await grade(code, language, suite, self.harness)
        return await diagnose(observed(code, language, verdict, suite), verdict, suite, self.harness)

    async def _past_the_typos(self, code: str) -> str | None:
        """A student is not kept waiting for this, since Python's complaint is all that their hint needs."""
        if len(tokens(code)) > MOST_TOKENS:
            return None
        suite = await suite_of(self.problem, self.harness)
        versions = await asyncio.to_thread(parsing_versions, code)
        for version in versions:
            if (await grade(version, "python", suite, self.harness)).status is Status.PASSED:
                return version
        return (await self._as_written(versions[0])).repair if versions else None
