"""A plan as a message. It is read on a phone: today in full, the week in brief, and the rest in a line."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.chat import Button, Refusal, Reply, Text, Tone, count, say
from bot.plan import days
from bot.plan.names import exam_title, some
from bot.plan.planning.needs import Need
from bot.plan.planning.plan import Day, Plan
from bot.plan.planning.scheduling import RARELY
from bot.plan.showing import items
from bot.turn import button, do

MORE = "today_more"
PAGE, PAGE_IN_PLAN = 5, 3  # of today's items
LINES = 6  # of later days
LEFT_OUT_NAMED = 6


def whole(plan: Plan, opening: str, offers: Sequence[Button]) -> Reply:
    situation = plan.situation
    text = say("# Your plan") + _exams(plan) + _opening(plan, opening)
    text += say("**Today**{time}", time=_time(plan.days[0]))
    listed, starts = _today(plan, 0, PAGE_IN_PLAN)
    text += listed + _later(plan.days[1:]) + _left_out(plan) + _rhythm(plan)
    text += say(
        "~ Up to {time} a day; `/exam 1h` changes that. I plan afresh each day, from how it went.",
        time=days.length(situation.minutes),
    )
    last = do("Add to calendar", "export", "calendar") if situation.exams else do("Set an exam date", "exam")
    buttons = (*starts, *offers, do("Why this?", "why"), last)
    return Reply("plan", text, buttons, data=_data(plan, plan.days))


def today(plan: Plan, opening: str, offers: Sequence[Button], skip: int = 0) -> Reply:
    listed, starts = _today(plan, skip, PAGE)
    text = say("# Today's plan{time}", time=_time(plan.days[0]))
    if not skip:
        text += _exams(plan) + _opening(plan, opening)
    return Reply("plan", text + listed, (*starts, *offers), data=_data(plan, plan.days[:1]))


def no_notes(plan: Plan, *, only_today: bool = False) -> Reply:
    text = say("Send me your notes, as a PDF, slides or text, and I'll plan your days around them.")
    sample = do("Try a sample quiz", "quiz", "sample", action="start", tone=Tone.PRIMARY)
    return Reply(
        "plan", _exams(plan) + text, (sample,), data=_data(plan, plan.days[: 1 if only_today else None])
    )


def bad_time(typed: str, least: int, most: int) -> Refusal:
    text = say(
        "I can plan for {least} to {most}, such as `/today 10min`. I can't use **{typed}**.",
        least=days.length(least),
        most=days.length(most),
        typed=typed[:80],
    )
    return Refusal("bad_hours", text, do("Today's plan", "today"))


def _exams(plan: Plan) -> Text:
    situation = plan.situation
    coming = [
        f"{exam_title(exam.course)} {days.relative(exam.day, situation.today)}" for exam in situation.exams
    ]
    text = say("~ {exams}", exams=" · ".join(coming[:3]))
    stocked = {each.course_id for each in situation.standings}
    if stocked and (bare := [exam.course for exam in situation.exams if exam.course_id not in stocked]):
        text += say("I have no notes for {course} yet. Send them with `/learn {course}`.", course=bare[0])
    return text


def _opening(plan: Plan, worded: str) -> Text:
    situation = plan.situation
    if worded:
        return say("{words}", words=worded)
    if plan.days[0].exams:
        return say("Good luck today!")
    last_at = situation.rhythm.last_at
    away = (situation.today - situation.date_of(last_at)).days if last_at else 0
    if away >= plan.every + RARELY - 1 and plan.days[0].items:
        return say("Here is a fresh start from today. There is nothing to catch up on.")
    return ()


def _today(plan: Plan, skip: int, size: int) -> tuple[Text, list[Button]]:
    day = plan.days[0]
    text = say("| ✅ Done: {names}", names=some(t.standing.name for t in plan.done)) if plan.done else ()
    page = [items.shown(item, day.date) for item in day.items[skip : skip + size]]
    for number, each in enumerate(page, skip + 1):
        text += say(
            "| {number}. **{topic}** · {how}, {minutes} min\n~ {reason}",
            number=number,
            topic=each.topic,
            how=each.label,
            minutes=each.minutes,
            reason=each.reason,
        )
    if not page:
        return text + _rest(plan), [do("Quiz me anyway", "quiz", action="start")]
    first, *others = {each.button.id: each.button for each in page}.values()
    starts = [replace(first, tone=Tone.PRIMARY), *others]
    if rest := day.items[skip + size :]:
        text += say("| Then: {names}", names=some(map(items.topic_of, rest)))
        starts.append(button("The rest of today", MORE, len(plan.done) + skip + size, action="more"))
    return text, starts


def _rest(plan: Plan) -> Text:
    coming = next((day for day in plan.days[1:] if day.items), None)
    when = f"Next up, {days.relative(coming.date, plan.days[0].date)}: {topics_of(coming)}." if coming else ""
    if plan.done:
        return say("That's all for today. Well done! {when}", when=when)
    return say("Nothing is due, so this is a rest day. {when}", when=when)


def _later(later: Sequence[Day]) -> Text:
    runs = [list(run) for _, run in groupby(later, key=lambda day: (day.items or day.exams) and day.date)]
    text = say("**Coming up**") if runs else ()
    for first, *others in runs[:LINES]:
        when = days.short(first.date) + (f" to {days.short(others[-1].date)}" if others else "")
        parts = [f"🎓 {exam_title(exam.course)}" for exam in first.exams]
        parts += [topics_of(first)] if first.items else []
        text += say("- {when}: {what}{time}", when=when, what="; ".join(parts) or "rest", time=_time(first))
    rest = [day for run in runs[LINES:] for day in run]
    if studying := sum(bool(day.items) for day in rest):
        text += say(
            "- Then {some}, up to {last}",
            some=count(studying, "more study day"),
            last=days.short(rest[-1].date),
        )
    return text


def _left_out(plan: Plan) -> Text:
    if not plan.left_out:
        return ()
    worst_first = sorted(plan.left_out, key=lambda task: task.need is Need.REVIEW)
    return say(
        "**Time is short**, so I left out: {names}\n~ Fitting everything in would take {time} more in all.",
        names=some((task.standing.name for task in worst_first), LEFT_OUT_NAMED),
        time=days.length(sum(task.minutes for task in plan.left_out)),
    )


def _rhythm(plan: Plan) -> Text:
    if plan.every == 1:
        return ()
    often = "once a week" if plan.every == 7 else f"every {plan.every} days"
    return say("~ You study about {often}, so I have kept to that.", often=often)


def _time(day: Day) -> str:
    return f" · {days.length(day.minutes)}" if day.items else ""


def topics_of(day: Day) -> str:
    return some(map(items.topic_of, day.items))


def _data(plan: Plan, listed: Sequence[Day]) -> dict[str, object]:
    return {
        "days": [
            {"date": str(day.date), "items": [items.shown(item, day.date).data for item in day.items]}
            for day in listed
        ],
        "done": [task.standing.name for task in plan.done],
        "left_out": list(dict.fromkeys(task.standing.name for task in plan.left_out)),
    }
