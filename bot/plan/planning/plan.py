"""A plan, as plain values."""

from dataclasses import dataclass
from datetime import date

from bot.plan.planning.needs import Task
from bot.plan.planning.situation import Situation, Standing
from bot.turn.agenda import Extra
from memory.events import Advised, PlanGenerated
from memory.patterns.prerequisites import Link
from memory.store.people.exams import Exam

ENOUGH = 3  # answers or ratings that tick an item off, whichever quiz they came in


@dataclass(frozen=True, slots=True)
class Item:
    task: Task
    minutes: int
    rounds: int = 1
    last_review: bool = False  # it is here because the exam is close
    unlocks: tuple[Standing, Link] | None = None  # a topic that waits for this one


@dataclass(frozen=True, slots=True)
class Day:
    date: date
    items: tuple[Item | Extra, ...] = ()
    exams: tuple[Exam, ...] = ()

    @property
    def minutes(self) -> int:
        return sum(item.minutes for item in self.items)

    @property
    def own(self) -> list[Item]:
        return [item for item in self.items if isinstance(item, Item)]


@dataclass(frozen=True, slots=True)
class Plan:
    situation: Situation
    days: tuple[Day, ...]  # from today on, with no gaps
    done: tuple[Task, ...]  # advised today, and studied since
    left_out: tuple[Task, ...]  # there is no time for them before their exam
    every: int  # days from one study day to the next

    @property
    def is_blank(self) -> bool:
        return not (self.situation.standings or self.situation.extras)

    @property
    def event(self) -> PlanGenerated:
        advised = (
            Advised(
                topic_id=item.task.standing.id,
                method=item.task.method,
                minutes=item.minutes,
                of_cards=item.task.of_cards,
                done_at=self._done_at(item),
                trial=item.task.trial,
            )
            for item in self.days[0].own
        )
        return PlanGenerated(day=self.days[0].date, items=tuple(advised))

    def _done_at(self, item: Item) -> int:
        """Looking at the plan again does not move the finishing line."""
        given = self.situation.advised.get(item.task.key)
        if given and given.day == self.situation.today:
            return given.item.done_at
        return item.task.effort + (item.rounds - 1) * item.task.size + min(ENOUGH, item.task.size)
