"""Which problem to offer next."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.code.hints.habits import ENOUGH, Habit, habits
from bot.code.hints.lessons import family
from bot.diagnosis.problem import Problem
from memory.patterns.mistakes import Effort

SMOOTH = 2  # attempts within which a solved problem shows that its level is in hand
PER_LEVEL = 2  # such problems before the next level


@dataclass(frozen=True, slots=True)
class Pick:
    problem: Problem
    level: int  # the difficulty that was aimed at
    habit: Habit | None = None  # that it gives practice on


def pick(
    choices: Sequence[Problem], everything: Sequence[Problem], efforts: Mapping[str, Effort], now: datetime
) -> Pick:
    """Unsolved first; then a course's own, practice on the heaviest habit, and the learner's level."""
    level = _level(everything, efforts)
    habit = next((each for each in habits(efforts, now) if each.weight >= ENOUGH), None)
    wanted = set(family(habit.family).tags) if habit else set()

    def rank(problem: Problem) -> tuple[object, ...]:
        effort = efforts.get(problem.id, Effort())
        solved = effort.solved_at.timestamp() if effort.solved_at else 0
        return (
            solved,
            problem.course_id is None,
            not wanted & set(problem.tags),
            abs(problem.difficulty - level),
        )

    chosen = min(choices, key=rank)
    return Pick(chosen, level, habit if wanted & set(chosen.tags) else None)


def easier(
    than: Problem, idea: Sequence[str], choices: Sequence[Problem], efforts: Mapping[str, Effort]
) -> Problem | None:
    """An unsolved problem that is no harder, on the idea behind the mistake or else on the same subject."""
    wanted = {*idea, *than.tags}
    fresh = (each for each in choices if each.id != than.id and not efforts.get(each.id, Effort()).solved_at)
    return min(
        (each for each in fresh if each.difficulty <= than.difficulty and wanted & set(each.tags)),
        key=lambda each: (not set(idea) & set(each.tags), each.difficulty, -len(wanted & set(each.tags))),
        default=None,
    )


def a_step_from(in_hand: str | None, step: int, everything: Sequence[Problem]) -> list[Problem]:
    """Those that are one level up or down, or as near to that as there are."""
    wanted = step + next((each.difficulty for each in everything if each.id == in_hand), 2)
    nearest = min(abs(each.difficulty - wanted) for each in everything)
    return [each for each in everything if abs(each.difficulty - wanted) == nearest]


def _level(problems: Sequence[Problem], efforts: Mapping[str, Effort]) -> int:
    tried = ((problem, efforts[problem.id]) for problem in problems if problem.id in efforts)
    smooth = Counter(
        problem.difficulty for problem, effort in tried if effort.solved_at and effort.attempts <= SMOOTH
    )
    return max((level + (solved >= PER_LEVEL) for level, solved in smooth.items()), default=1)
