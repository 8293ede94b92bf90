"""Things that recur daily at a local time. Each occurrence becomes an outbox row."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, delete, func, insert, select, update

from memory.store.engine.columns import Tx
from memory.store.queue import outbox
from memory.store.queue.outbox import Lane, Owner
from memory.store.tables import schedules

DAY = timedelta(days=1)
# An occurrence is worth sending until its day ends, or for this long if that is later.
GRACE = timedelta(hours=2)
# The next is never later than tomorrow's end. One that is was set by a clock that has since been put back.
FURTHEST = 2 * DAY + timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Schedule:
    zone: str
    local_time: time
    next_due: datetime | None = None  # None while paused

    def on(self, day: date) -> datetime:
        """A time that the clocks skip comes an hour later, and one that they repeat comes the first time."""
        return datetime.combine(day, self.local_time, ZoneInfo(self.zone)).astimezone(UTC)

    def latest_day(self, now: datetime) -> date:
        """Of the last occurrence that is not in the future."""
        today = now.astimezone(ZoneInfo(self.zone)).date()
        return today if self.on(today) <= now else today - DAY

    def after(self, now: datetime) -> datetime:
        return self.on(self.latest_day(now) + DAY)

    def expiry(self, day: date) -> datetime:
        return max(Schedule(self.zone, time.min).on(day + DAY), self.on(day) + GRACE)


def start(tx: Tx, owner: Owner, kind: str, zone: str, local_time: time, now: datetime) -> Schedule:
    stop(tx, owner, kind)
    due = Schedule(zone, local_time).after(now)
    who = {"learner_id": owner.learner_id, "room_id": owner.room_id}
    tx.execute(insert(schedules).values(**who, kind=kind, zone=zone, local_time=local_time, next_due=due))
    return Schedule(zone, local_time, due)


def get(tx: Tx, owner: Owner, kind: str) -> Schedule | None:
    query = select(schedules.c.zone, schedules.c.local_time, schedules.c.next_due)
    row = tx.execute(query.where(_of(owner), schedules.c.kind == kind)).first()
    return Schedule(*row) if row else None


def stop(tx: Tx, owner: Owner, kind: str) -> bool:
    return bool(tx.execute(delete(schedules).where(_of(owner), schedules.c.kind == kind)).rowcount)


def pause(tx: Tx, owner: Owner, kind: str | None = None) -> bool:
    """That kind, or all of the owner's. False if none was running."""
    running = update(schedules).where(_of(owner), schedules.c.next_due.is_not(None))
    if kind:
        running = running.where(schedules.c.kind == kind)
    return bool(tx.execute(running.values(next_due=None)).rowcount)


def next_due(tx: Tx, now: datetime) -> datetime | None:
    """When `fire` next has something to do."""
    ends = (select(end(schedules.c.next_due)).scalar_subquery() for end in (func.min, func.max))
    first, last = tx.execute(select(*ends)).one()
    return min(first, now) if last and last > now + FURTHEST else first


def fire(tx: Tx, now: datetime, limit: int) -> int:
    """Queue each due schedule's latest occurrence only, so that downtime leaves no pile."""
    astray = schedules.c.next_due > now + FURTHEST
    due = (
        select(schedules)
        .where((schedules.c.next_due <= now) | astray)
        .order_by(schedules.c.next_due)
        .limit(limit)
    )
    rows = tx.execute(due.with_for_update(skip_locked=True)).all()
    for row in rows:
        schedule, owner = Schedule(row.zone, row.local_time), Owner(row.learner_id, row.room_id)
        if row.next_due > now:
            outbox.free_keys(tx, owner, now)
        else:
            _queue(tx, owner, row.kind, schedule, schedule.latest_day(now))
        tx.execute(update(schedules).where(schedules.c.id == row.id).values(next_due=schedule.after(now)))
    return len(rows)


def _queue(tx: Tx, owner: Owner, kind: str, schedule: Schedule, day: date) -> None:
    who = f"room{owner.room_id}" if owner.room_id else owner.learner_id
    key, due = f"{kind}:{who}:{day}", schedule.on(day)
    outbox.add(tx, owner, key=key, kind=kind, lane=Lane.DAILY, due=due, expires=schedule.expiry(day))


def _of(owner: Owner) -> ColumnElement[bool]:
    return (
        schedules.c.room_id == owner.room_id if owner.room_id else schedules.c.learner_id == owner.learner_id
    )
