"""A room's dates, times and zones. Each function raises a Refusal for what it cannot read."""

import asyncio
from datetime import date, time, timedelta

from bot.groups import wording
from bot.text.when import clock, dates, zones

FURTHEST = timedelta(days=366)


async def day(typed: str, today: date) -> date:
    found, rest = await day_among(typed, today)
    if rest:
        raise wording.bad_date(typed)
    return found


async def day_among(typed: str, today: date) -> tuple[date, str]:
    """The date at either end of the words, and the others."""
    found = await asyncio.to_thread(dates.read, typed, today)
    if not found.days:
        raise wording.bad_date(typed)
    if len(found.days) > 1:
        raise wording.two_dates(found.days)
    [only] = found.days
    if not today <= only <= today + FURTHEST:
        raise wording.date_out_of_reach(only, past=only < today)
    return only, found.course


def time_and_zone(typed: str) -> tuple[time, str | None]:
    at, rest = clock.split(typed)
    if at is None:
        raise wording.bad_time(typed)
    return at, zone(rest) if rest else None


def zone(typed: str) -> str:
    if found := zones.named(typed):
        return found
    raise wording.bad_zone(typed, zones.like(typed))
