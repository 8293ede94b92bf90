"""What people read about a room's course."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from bot.chat import Button, Field, Form, Refusal, Reply, Tone, count, listing, say
from bot.courses import scope
from bot.groups.curating.wording import reports_switch
from bot.groups.wording import PLAY, in_full, insights_button, join_button
from bot.turn import button, do
from memory.store.groups.rooms import StoredRoom
from memory.store.material.courses import Course
from memory.store.queue.schedules import Schedule

UNNAMED = "Study group"
SET, LEAVE = "room_set", "leave_room"
FORM = Form(
    "room_form",
    "Change room settings",
    (
        Field("name", "Course name", "Leave a box empty to keep what is set", required=False),
        Field("zone", "Time zone", "Berlin", required=False),
        Field("exam", "Exam date", "5 March, or none", required=False),
        Field("daily", "Time of the daily question", "09:00, or off", required=False),
        Field("seconds", "Seconds for each question", "20", required=False),
    ),
)
_PAUSED = ", paused since I could not post here. Let me in, then set it again"
_VALUES = {
    "name": ("a name", "Biology 101"),
    "zone": ("a city or a time zone", "Berlin"),
    "exam": ("a date, or none", "5 March"),
    "daily": ("a time, or off", "09:00"),
    "sharing": ("managers or everyone", "everyone"),
    "seconds": ("a number from 5 to 120", "30"),
    "speed": ("on or off", "off"),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Overview:
    room: StoredRoom
    members: int
    is_member: bool
    questions: int
    cards: int
    problems: int
    reported: int
    gets_reports: bool
    exam: date | None
    daily: Schedule | None


def opened(room: StoredRoom) -> Reply:
    text = say(
        """
        # {name}
        This channel now has a course. Join it, and what is shared here goes into your own quizzes and plan.
        ~ Managers see totals over five or more learners, and never how you did. Game scores are public.
        """,
        name=room.course.name,
    )
    return Reply("room_opened", text, (join_button(room),), public=True, tone=Tone.PRIMARY)


def card(seen: Overview, *, manager: bool, saved: bool = False) -> Reply:
    room, settings = seen.room, seen.room.settings
    stock = {"question": seen.questions, "card": seen.cards, "problem": seen.problems}
    text = say(
        """
        # {name}
        {saved}
        - Members: {members}
        - Material: {stock}
        - Time zone: {zone}
        - Exam: {exam}
        - Daily question: {daily}
        - Who may share: {sharers}
        - Games: {seconds} seconds a question, {bonus} bonus for speed
        """,
        name=room.course.name,
        saved="Saved." if saved else "",
        members=seen.members,
        stock=listing(count(n, noun) for noun, n in stock.items() if n) or "none yet",
        zone=settings.zone,
        exam=in_full(seen.exam) if seen.exam else "none set",
        daily=_daily(seen.daily),
        sharers="everyone" if settings.anyone_shares else "managers",
        seconds=settings.seconds,
        bonus="with a" if settings.speed_bonus else "with no",
    )
    if manager and seen.gets_reports:
        text += say("- Questions that members report: sent to you, at most once a day")
    if manager and seen.reported:
        text += say("Members have reported {some}. See `/insights`.", some=count(seen.reported, "question"))
    if manager and not any(stock.values()):
        text += say("Next, send `/share` here with your notes, a question file or a problem file.")
    buttons = (PLAY,) * bool(seen.questions) + (join_button(room),) * (not seen.is_member)
    buttons += (do("Files", "room", "files", action="files"),) * any(stock.values())
    data = {"name": room.course.name, "zone": settings.zone, "members": seen.members}
    return Reply("room", text, buttons + _controls(seen) * manager, data=data)


def joined(course: Course, *, is_new: bool, stocked: bool, exam: date | None, assigned: int) -> Reply:
    text = say(
        """
        {news} **{name}**. What is shared there is in your own quizzes, cards and plan.
        {exam}
        ~ Its managers see totals over five or more learners, and never how you did. `/leave` undoes this.
        """,
        news="You have joined" if is_new else "You are already in",
        name=course.name,
        exam=f"Its exam is on {in_full(exam)}." if exam else "",
    )
    buttons = (
        do("Quiz me", "quiz", scope.course_key(course.id), action="start", tone=Tone.PRIMARY),
    ) * stocked
    buttons += (do("See my plan", "plan"),) * bool(exam) + (do("See assignments", "assign"),) * bool(assigned)
    return Reply("joined", text, buttons, data={"course": course.name})


def left(course: Course, *, on_the_board: bool) -> Reply:
    text = say(
        "You have left **{name}**. Its material, exam and assignments are out of your plan. If you `/join` "
        "again, your progress is still there.",
        name=course.name,
    )
    if on_the_board:
        text += say("~ You are still on its leaderboard. `/leaderboard hide` in its channel takes you off.")
    return Reply("left", text, data={"course": course.name})


def not_in(course: Course) -> Reply:
    return Reply("left", say("You are not in **{name}**. `/join` adds you.", name=course.name))


def leave_which(courses: Sequence[Course]) -> Reply:
    buttons = tuple(button(f"Leave {course.name}", LEAVE, course.id, action="leave") for course in courses)
    return Reply("confirm", say("Use `/leave` in the course's channel, or choose here."), buttons)


def unknown_setting(typed: str) -> Refusal:
    opening = "" if typed == "help" else f"A room has no setting called “{typed[:40]}”. "
    text = say("{opening}You can change these:", opening=opening)
    for setting, (_, example) in _VALUES.items():
        text += say("- `/room {setting} {example}`", setting=setting, example=example)
    return Refusal("unknown_setting", text, do("See the settings", "room"))


def bad_value(setting: str) -> Refusal:
    wanted, example = _VALUES[setting]
    text = say(
        "That takes {wanted}, as in `/room {name} {example}`.", wanted=wanted, name=setting, example=example
    )
    return Refusal("bad_setting", text)


def _daily(schedule: Schedule | None) -> str:
    if schedule is None:
        return "off"
    return f"at {schedule.local_time:%H:%M}" + ("" if schedule.next_due else _PAUSED)


def _controls(seen: Overview) -> tuple[Button, ...]:
    room = seen.room
    open_to_all, bonus = room.settings.anyone_shares, room.settings.speed_bonus
    sharing = ("Only managers share", "managers") if open_to_all else ("Let everyone share", "everyone")
    speed = ("Turn the speed bonus off", "off") if bonus else ("Turn the speed bonus on", "on")
    return (
        button("Change settings", FORM.id, room.id, action="settings"),
        button(sharing[0], SET, room.id, "sharing", sharing[1], action="sharing"),
        button(speed[0], SET, room.id, "speed", speed[1], action="speed"),
        reports_switch(room.id, wanted=seen.gets_reports),
        insights_button(room),
    )
