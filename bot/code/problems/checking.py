"""Checking a problem file, and keeping its problems in a course."""

import asyncio
from collections.abc import Sequence
from datetime import datetime

from bot.code.problems.files import read_problems
from bot.diagnosis.grading.harness import Harness
from bot.diagnosis.grading.suite import suite_of
from bot.diagnosis.problem import Problem
from memory import codec
from memory.store import Tx
from memory.store.material import problems
from sandbox import Sandbox


async def check_file(content: bytes, sandbox: Sandbox, owner: str = "") -> list[Problem]:
    """The file's problems, once each solution has passed its own tests. Raises BadProblem, NoJail or Busy."""
    found = await asyncio.to_thread(read_problems, content)
    for problem in found:
        await suite_of(problem, Harness(sandbox, owner, problem.prelude))
    return found


def store_problems(tx: Tx, course_id: int, checked: Sequence[Problem], now: datetime) -> None:
    """Each takes the place of the course's problem with the same id."""
    for problem in checked:
        problems.put(tx, course_id, problem.id, codec.encode(problem), now)
