"""Deciding on a hint, and logging it. The decision and its events are one transaction."""

from dataclasses import dataclass

from bot.code.hints import ladder
from bot.code.hints.habits import Habit, habit_behind
from bot.code.hints.ladder import Rung
from bot.code.hints.lessons import family, lesson
from bot.code.problems import catalog, picking
from bot.diagnosis.problem import Problem
from bot.diagnosis.report import Diagnosis
from bot.turn import Turn
from memory.events import HintGiven
from memory.patterns.mistakes import EFFORTS, Effort
from memory.store import Tx


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice:
    problem: Problem
    effort: Effort  # before this hint
    rung: Rung
    habit: Habit | None
    easier: Problem | None  # once the hints are used up
    gained: bool  # it answers a submission that gets more inputs right than the one before
    seq: int  # of its event

    @property
    def level(self) -> int:
        return min(self.rung.level, ladder.EXAMPLE)


def advise(
    tx: Tx, turn: Turn, problem: Problem, diagnosis: Diagnosis | None, *, gained: bool = False
) -> Advice:
    efforts = EFFORTS.every(tx, turn.learner.id)
    effort, mistake = efforts.get(problem.id, Effort()), diagnosis.mistake if diagnosis else None
    elsewhere = [each for slug, each in efforts.items() if slug != problem.id]
    rung = ladder.next_rung(effort, diagnosis, ladder.seldom_helpful(elsewhere) if diagnosis else ())
    habit = habit_behind(mistake, problem.id, problem.tags, efforts, turn.now)
    easier = None
    if rung.level > ladder.EXAMPLE:
        idea = family(name).tags if (name := lesson(mistake).family) else ()
        easier = picking.easier(problem, idea, catalog.reachable(tx, turn.learner.id), efforts)
    event = HintGiven(
        problem=problem.id, level=rung.level, mistake=mistake, digest=rung.digest, habit=bool(habit)
    )
    seq = turn.log(tx, event)
    return Advice(
        problem=problem, effort=effort, rung=rung, habit=habit, easier=easier, gained=gained, seq=seq
    )
