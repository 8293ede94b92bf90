"""/remind, and the daily message's Snooze button."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.chat import Reply, Text
from bot.plan.planning.gathering import standings
from bot.plan.reminders import recap, wording
from bot.plan.reminders.state import DAILY, LAST_SNOOZE, RECEPTION, SNOOZED, Reception
from bot.text.when import clock, zones
from bot.turn import Args, Replies, Turn
from memory.store import Tx
from memory.store.people import learners
from memory.store.queue import outbox, schedules
from memory.store.queue.outbox import Lane

SNOOZE = timedelta(hours=1)
_OFF, _ON = ("off", "stop", "pause", "never", "cancel"), ("", "on", "me", "resume")


async def remind(turn: Turn, args: Args) -> Replies:
    text = args.get("time", "").strip()
    if text.lower() in _OFF:
        return [await turn.write(lambda tx: _turn_off(tx, turn))]
    at, rest = (None, "") if text.lower() in _ON else clock.split(text)
    if at is None and rest and not zones.named(rest):
        raise wording.bad_time(rest)
    place = args.get("zone", "").strip() or rest
    zone = zones.named(place) if place else None
    if place and not zone:
        raise wording.bad_zone(place, zones.like(place), at)
    return [await turn.write(lambda tx: _set(tx, turn, at, zone))]


async def from_form(turn: Turn, _state: str) -> Replies:
    return await remind(turn, turn.incoming.fields)


async def snooze(turn: Turn, _state: str) -> Replies:
    until = turn.now + SNOOZE
    key = f"{SNOOZED}:{turn.learner.id}:{until:%Y-%m-%dT%H:%M}"

    def later(tx: Tx) -> None:
        LAST_SNOOZE.set(tx, turn.learner.id, key, turn.now)
        outbox.add(
            tx, turn.owner, key=key, kind=SNOOZED, lane=Lane.DAILY, due=until, expires=until + schedules.GRACE
        )

    await turn.write(later)
    return [wording.snoozed(until.astimezone(turn.learner.tz))]


def status(tx: Tx, turn: Turn) -> Text:
    return wording.status(schedules.get(tx, turn.owner, DAILY))


def _turn_off(tx: Tx, turn: Turn) -> Reply:
    """The time is kept, for turning them on again."""
    LAST_SNOOZE.drop(tx, turn.learner.id)
    return wording.turned_off(were_on=schedules.pause(tx, turn.owner, DAILY))


def _set(tx: Tx, turn: Turn, at: time | None, zone: str | None) -> Reply:
    if zone:
        learners.change(tx, turn.learner.id, zone=zone)
    before = schedules.get(tx, turn.owner, DAILY)
    if at is None:
        if zone and not (before and before.next_due):
            return wording.zone_set(zone, turn.now)
        if before is None:
            return wording.ask_when()
        at = before.local_time
    zone = zone or turn.learner.zone
    reception = (RECEPTION.get(tx, turn.learner.id) or Reception(turn.today)).as_of(turn.now, turn.today)
    if not (before and before.next_due):
        marks = recap.marks(standings(tx, turn.learner, turn.now))
        RECEPTION.set(tx, turn.learner.id, Reception(turn.today, marks, reception.sent_at), turn.now)
    schedule = schedules.start(tx, turn.owner, DAILY, zone or "UTC", at, _from(reception, zone, turn.now))
    return wording.running(schedule, turn.now, zone_known=bool(zone))


def _from(reception: Reception, zone: str | None, now: datetime) -> datetime:
    """A day that has had its message gets no second one."""
    if reception.sent_at is None:
        return now
    sent = reception.sent_at.astimezone(ZoneInfo(zone or "UTC"))
    return max(now, datetime.combine(sent.date(), time.max, sent.tzinfo))
