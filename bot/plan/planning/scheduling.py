"""Laying the days out. Each is filled from the topics as they are expected to stand after those before it."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from bot.plan.planning import needs
from bot.plan.planning.filling import fill
from bot.plan.planning.needs import LEAST_MINUTES, Task
from bot.plan.planning.plan import Day, Item, Plan
from bot.plan.planning.situation import Situation
from bot.plan.planning.urgency import Bid, bid
from bot.turn.agenda import Extra
from memory.store.people.exams import Exam

DAY = timedelta(days=1)
REVIEW_DAYS = 7  # a plan's length with no exam
RARELY = 3  # days between sittings, from which the plan keeps to the learner's own rhythm
LONGEST_GAP = 7
LONGEST_STRETCH = 5  # the last days before an exam, in which every topic is gone over once more


def schedule(situation: Situation, length: int | None = None) -> Plan:
    """Of at most that many days."""
    today, every = situation.today, _every(situation)
    tasks = {task.key: task for task in needs.tasks(situation)}
    done = {key: task for key, task in tasks.items() if _is_done(task, situation)}
    tasks |= {key: replace(task, not_before=max(task.not_before, today + DAY)) for key, task in done.items()}
    stretches = _stretches(list(tasks.values()), situation.minutes)
    days, wanted = [], set()
    for day in _dates(situation, every)[:length]:
        asking = tasks.values() if _is_study_day(day, situation, every, stretches) else ()
        bids = [
            made for task in asking if (made := bid(task, day, situation, stretches[task.standing.course_id]))
        ]
        wanted |= {each.task.key for each in bids if each.for_exam}
        items: Sequence[Item | Extra]
        if day == today:
            spent = sum(situation.advised[key].item.minutes for key in done)
            items = _with_extras(bids, situation, situation.minutes_left or situation.minutes - spent)
        else:
            items = fill(bids, situation, situation.minutes)
        days.append(Day(day, tuple(items), tuple(exam for exam in situation.exams if exam.day == day)))
        for item in days[-1].own:
            for _ in range(item.rounds):
                tasks[item.task.key] = tasks[item.task.key].after(day)
    covered = {task.standing.id for task in tasks.values() if task.planned or task.last == today}
    left_out = (task for key, task in tasks.items() if key in wanted and task.standing.id not in covered)
    return Plan(situation, tuple(days), tuple(done.values()), tuple(left_out), every)


def _is_done(task: Task, situation: Situation) -> bool:
    given = situation.advised.get(task.key)
    return bool(given and given.day == situation.today and task.effort >= given.item.done_at)


def _every(situation: Situation) -> int:
    usual = situation.rhythm.every(situation.zone)
    return min(LONGEST_GAP, usual) if usual >= RARELY else 1


def _dates(situation: Situation, every: int) -> list[date]:
    today = situation.today
    count = (situation.exams[-1].day - today).days + 1 if situation.exams else max(REVIEW_DAYS, 2 * every + 1)
    return [today + n * DAY for n in range(count)]


def _stretches(tasks: Sequence[Task], daily: int) -> Counter[int]:
    """By course: the days that it takes to go over everything once."""
    minutes = Counter[int]()
    for task in tasks:
        minutes[task.standing.course_id] += task.minutes
    return Counter(
        {course: min(LONGEST_STRETCH, math.ceil(total / daily)) for course, total in minutes.items()}
    )


def _is_study_day(day: date, situation: Situation, every: int, stretches: Counter[int]) -> bool:
    """Someone who studies on Sundays gets Sundays, and today as well if they ask or have missed one."""
    if every == 1 or any(_is_near(exam, day, stretches) for exam in situation.exams):
        return True
    since = (day - situation.rhythm.dates(situation.zone)[-1]).days
    return since % every == 0 or (day == situation.today and (situation.asked_for or since > every))


def _is_near(exam: Exam, day: date, stretches: Counter[int]) -> bool:
    return 0 < (exam.day - day).days <= stretches[exam.course_id]


def _with_extras(bids: Sequence[Bid], situation: Situation, minutes: int) -> list[Item | Extra]:
    """Work with a due date has first call on the time. Other extras get up to a third of it."""
    first: list[Extra] = []
    last: list[Extra] = []
    for extra in sorted(situation.extras, key=lambda each: each.due or date.max):
        room = minutes if extra.due or not bids else min(minutes, situation.minutes // 3 - _total(last))
        if room >= min(extra.minutes, LEAST_MINUTES):
            (first if extra.due else last).append(replace(extra, minutes=min(extra.minutes, room)))
            minutes -= min(extra.minutes, room)
    return [*first, *fill(bids, situation, minutes), *last]


def _total(extras: Sequence[Extra]) -> int:
    return sum(extra.minutes for extra in extras)
