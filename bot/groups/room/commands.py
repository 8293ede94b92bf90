"""/room, /join and /leave."""

from collections.abc import Mapping

from bot.chat import Reply
from bot.courses import scope
from bot.groups import access
from bot.groups.access import Visit
from bot.groups.curating import reports
from bot.groups.game import daily
from bot.groups.room import settings, wording
from bot.groups.room.settings import Asked
from bot.groups.room.wording import Overview
from bot.groups.sharing import commands as sharing
from bot.groups.wording import managers_only, not_in_a_room
from bot.text import naming
from bot.turn import Args, Replies, Turn, numbers, stale
from memory.patterns.standing import STANDING
from memory.store import Tx
from memory.store.groups import assignments, rooms, shared
from memory.store.groups.rooms import Settings, StoredRoom
from memory.store.material import cards, courses, questions, topics
from memory.store.material.courses import Course
from memory.store.material.items import Selection
from memory.store.people import exams
from memory.store.queue import schedules

SETUP, FILES = "setup", "files"
WORDS = (SETUP, *settings.READERS, FILES)
_SYNONYMS = {
    **dict.fromkeys(("timezone", "time zone", "tz"), "zone"),
    **dict.fromkeys(("set up", "create"), SETUP),
    **dict.fromkeys(("settings", "show", "info"), ""),
    "exam date": "exam",
    "daily question": "daily",
    "share": "sharing",
    "speed bonus": "speed",
    "bonus": "speed",
}


def parse(text: str) -> Args:
    words = text.split()
    size = 2 if " ".join(words[:2]).lower() in _SYNONYMS else 1
    return {"setting": " ".join(words[:size]), "value": " ".join(words[size:])}


async def room(turn: Turn, args: Args) -> Replies:
    typed, value = args.get("setting", "").strip().lower(), args.get("value", "").strip()
    setting = _SYNONYMS.get(typed, typed)
    if setting == SETUP:
        return await turn.write(lambda tx: _set_up(tx, turn, naming.tidy(value)))
    visit = await turn.write(lambda tx: access.here(tx, turn))
    if not setting:
        seen = await turn.read(lambda tx: _overview(tx, turn, visit.room))
        return [wording.card(seen, manager=visit.manager)]
    if setting == FILES:
        return [await turn.read(lambda tx: sharing.files(tx, turn, visit))]
    return await _change(turn, visit, {setting: value})


async def change_pressed(turn: Turn, state: str) -> Replies:
    """A button that names a setting and its value, or else the form."""
    room_id, _, choice = state.partition(":")
    visit = await turn.write(lambda tx: access.behind(tx, turn, *numbers(room_id, 1)))
    setting, _, value = choice.partition(":")
    filled = {name: typed.strip() for name, typed in turn.incoming.fields.items() if typed.strip()}
    return await _change(turn, visit, {setting: value} if setting else filled)


async def join(turn: Turn, _args: Args) -> Replies:
    return [await turn.write(lambda tx: _join(tx, turn, access.here(tx, turn).room))]


async def join_pressed(turn: Turn, state: str) -> Replies:
    return [await turn.write(lambda tx: _join(tx, turn, access.behind(tx, turn, *numbers(state, 1)).room))]


async def leave(turn: Turn, _args: Args) -> Replies:
    """It works in a DM too, since the channel may be gone."""
    if turn.incoming.room:
        return [await turn.write(lambda tx: _leave(tx, turn, access.here(tx, turn).room.course))]
    if joined := await turn.read(lambda tx: _joined(tx, turn)):
        return [wording.leave_which(joined)]
    raise not_in_a_room()


async def leave_pressed(turn: Turn, state: str) -> Replies:
    [course_id] = numbers(state, 1)

    def leave_it(tx: Tx) -> Reply:
        if course := next((each for each in _joined(tx, turn) if each.id == course_id), None):
            return _leave(tx, turn, course)
        raise stale()

    return [await turn.write(leave_it)]


def _set_up(tx: Tx, turn: Turn, name: str) -> Replies:
    place = access.place_of(turn)
    if not turn.incoming.manager:
        raise managers_only(place[0])
    default = naming.tidy(turn.incoming.room_name) or wording.UNNAMED
    is_new = rooms.create(tx, place, name or default, Settings(zone=turn.learner.zone or "UTC"), turn.now)
    made = access.here(tx, turn).room
    if is_new:
        courses.join(tx, turn.learner.id, made.course.id, turn.now)
    elif name:
        courses.rename(tx, made.course.id, name)
    reports.offer(tx, turn.learner.id, made, turn.now)
    settings.reschedule(tx, made.id, turn.now)
    card = wording.card(_overview(tx, turn, rooms.lock(tx, made.id)), manager=True)
    return [wording.opened(made), card] if is_new else [card]


async def _change(turn: Turn, visit: Visit, typed: Mapping[str, str]) -> Replies:
    managed = visit.managed()
    if unknown := typed.keys() - settings.READERS.keys():
        raise wording.unknown_setting(min(unknown))
    if empty := [setting for setting, value in typed.items() if not value]:
        raise wording.bad_value(empty[0])
    changes = [
        await settings.READERS[setting](Asked(managed, value, turn.now)) for setting, value in typed.items()
    ]

    def apply(tx: Tx) -> StoredRoom:
        for change in changes:
            change(tx)
        return rooms.lock(tx, managed.id)

    changed = await turn.write(apply)
    return [await turn.read(lambda tx: wording.card(_overview(tx, turn, changed), manager=True, saved=True))]


def _join(tx: Tx, turn: Turn, joined: StoredRoom) -> Reply:
    is_new = courses.join(tx, turn.learner.id, joined.course.id, turn.now)
    scope.make_current(tx, turn.learner, joined.course.id)
    today = joined.day_at(turn.now)
    return wording.joined(
        joined.course,
        is_new=is_new,
        stocked=any(topic.questions for topic in topics.in_courses(tx, [joined.course.id])),
        exam=next(iter(exams.of_course(tx, joined.course.id, today)), None),
        assigned=len(assignments.of_course(tx, joined.course.id, today)),
    )


def _leave(tx: Tx, turn: Turn, course: Course) -> Reply:
    if not rooms.leave(tx, turn.learner.id, course.id):
        return wording.not_in(course)
    standing = STANDING.one(tx, turn.learner.id, course.room_id)
    return wording.left(course, on_the_board=bool(standing.points and not standing.hidden))


def _joined(tx: Tx, turn: Turn) -> list[Course]:
    return [course for course in courses.of_learner(tx, turn.learner.id) if course.room_id]


def _overview(tx: Tx, turn: Turn, shown: StoredRoom) -> Overview:
    course_id = shown.course.id
    live = questions.live(tx, Selection((course_id,)))
    return Overview(
        room=shown,
        members=rooms.members(tx, course_id),
        is_member=rooms.is_member(tx, turn.learner.id, course_id),
        questions=len(live),
        cards=len(cards.live(tx, Selection((course_id,)))),
        problems=len(shared.problems_in(tx, course_id)),
        reported=len(reports.waiting(tx, shown, live)),
        gets_reports=bool(reports.are_wanted(tx, turn.learner.id, shown.id)),
        exam=next(iter(exams.of_course(tx, course_id, shown.day_at(turn.now))), None),
        daily=schedules.get(tx, shown.owner, daily.CHORE),
    )
