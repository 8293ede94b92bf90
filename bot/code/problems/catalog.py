"""The problems that a learner can reach: those of their courses, then the built-in ones."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files

from bot.code.problems.files import read_problems
from bot.diagnosis.problem import Problem
from memory import codec
from memory.store import Tx
from memory.store.material import problems


@cache
def built_in() -> Mapping[str, Problem]:
    """In teaching order. The first call reads the files, so make it on a thread."""
    folder = files("bot.code.problems").joinpath("builtin")
    paths = sorted(folder.iterdir(), key=lambda path: path.name)
    return {problem.id: problem for path in paths for problem in read_problems(path.read_bytes())}


@cache
def built_in_tags() -> tuple[str, ...]:
    return tuple(dict.fromkeys(tag for problem in built_in().values() for tag in problem.tags))


def of_courses(tx: Tx, learner_id: int, slug: str | None = None) -> list[Problem]:
    stored = problems.of_learner(tx, learner_id, slug)
    return [replace(codec.decode(Problem, row.body), course_id=row.course_id) for row in stored]


def reachable(tx: Tx, learner_id: int) -> list[Problem]:
    """Of two with one id, the course's wins, and of two courses' the newer."""
    own = {problem.id: problem for problem in of_courses(tx, learner_id)}
    return [*own.values(), *(problem for problem in built_in().values() if problem.id not in own)]


def find(tx: Tx, learner_id: int, slug: str) -> Problem | None:
    own = of_courses(tx, learner_id, slug)
    return own[-1] if own else built_in().get(slug)
