"""What managers read about their room's questions."""

from collections.abc import Sequence

from bot.chat import Button, Field, Form, Refusal, Reply, Text, Tone, count, say
from bot.courses.posing import prominent
from bot.groups.wording import clipped, grounds, insights_button, quoted
from bot.turn import button
from memory.store.groups.rooms import StoredRoom
from memory.store.material.questions import StoredQuestion

OPEN, KEEP, RETIRE, RESTORE = "open_question", "keep_question", "retire_question", "restore_question"
REPORTS = "room_reports"
SHOWN = 5
EDIT = Form(
    "edit_question",
    "Edit the question",
    (
        Field("stem", "Question", "Leave a box empty to keep what is there", multiline=True, required=False),
        Field("answer", "Right answer", "Give one of the wrong options to swap the two", required=False),
        Field("wrong", "Wrong options, one on each line", multiline=True, required=False),
        Field("explanation", "Explanation", multiline=True, required=False),
    ),
)


def openers(room: StoredRoom, asked: Sequence[StoredQuestion]) -> tuple[Button, ...]:
    return tuple(
        button(f"Open {number}", OPEN, room.id, each.id, action="open")
        for number, each in enumerate(asked[:SHOWN], 1)
    )


def found(room: StoredRoom, typed: str, matches: Sequence[StoredQuestion]) -> Reply:
    if len(matches) == 1:
        return question(room, matches[0])
    if not matches:
        text = say("No question here has the words **{typed}**. Try fewer, or a topic.", typed=typed[:80])
        return Reply("questions", text, (insights_button(room),))
    text = say(
        "I found {some} with **{typed}**.", some=count(len(matches), "question"), typed=clipped(typed, 80)
    )
    more = say("~ Add a word to narrow it down.") if len(matches) > SHOWN else ()
    return Reply("questions", text + _numbered(matches) + more, openers(room, matches))


def question(room: StoredRoom, asked: StoredQuestion, news: Text = ()) -> Reply:
    text = news + prominent(asked.stem) + say("| **Right:** {answer}", answer=asked.answer)
    text += sum((say("| Wrong: {option}", option=option) for option in asked.distractors), ())
    buttons = (
        button("Edit", EDIT.id, room.id, asked.id, action="edit", tone=Tone.PRIMARY),
        button("Retire", RETIRE, room.id, asked.id, action="retire", tone=Tone.BAD),
    )
    keep = () if news else (button("Keep it as it is", KEEP, room.id, asked.id, action="keep"),)
    return Reply("room_question", text + grounds(asked), buttons + keep)


def edited(room: StoredRoom, asked: StoredQuestion) -> Reply:
    return question(room, asked, say("Saved. From now on members are asked this:"))


def restored(room: StoredRoom, asked: StoredQuestion) -> Reply:
    return question(room, asked, say("It is back in quizzes and games:"))


def retired(room: StoredRoom, asked: StoredQuestion) -> Reply:
    text = say("I retired {stem} It will be in no new quiz or game.", stem=quoted(asked.stem))
    undo = button("Bring it back", RESTORE, room.id, asked.id, action="undo")
    return Reply("question_retired", text, (insights_button(room), undo), settles=True)


def kept(room: StoredRoom) -> Reply:
    text = say("It stays as it is. I will ask you to check it only if it gets a new report.")
    return Reply("question_kept", text, (insights_button(room),), settles=True)


def digest(room: StoredRoom, reported: Sequence[StoredQuestion]) -> Reply:
    """It may be read hours later, when a manager's button would no longer work outside the channel."""
    text = say(
        "# Reported in {name}\nMembers pressed **Bad question** on {some}:",
        name=room.course.name,
        some=count(len(reported), "question"),
    )
    text += _numbered(reported) + say("| and {n} more", n=len(reported) - SHOWN) * (len(reported) > SHOWN)
    text += say("Use `/insights` in the course's channel to edit, retire or keep each.")
    data = {"course": room.course.name, "stems": [each.stem for each in reported[:SHOWN]]}
    return Reply("reports", text, (reports_switch(room.id, wanted=True),), data=data)


def reports_switch(room_id: int, *, wanted: bool) -> Button:
    label = "Stop sending me reports" if wanted else "Send me reports"
    return button(label, REPORTS, room_id, int(not wanted), action="reports")


def reports_chosen(room_id: int, *, wanted: bool) -> Reply:
    text = say(
        "When members report a question, I will tell you in a direct message, at most once a day."
        if wanted
        else "I will send you no more reports. They are still in `/insights`."
    )
    return Reply("reports_choice", text, (reports_switch(room_id, wanted=wanted),), data={"wanted": wanted})


def nothing_changed() -> Refusal:
    return Refusal("empty", say("Every box was empty, so the question stays as it was."))


def bad_options(most: int) -> Refusal:
    text = say(
        "A question takes up to {most} wrong options, and no two options may be alike. I changed nothing.",
        most=most,
    )
    return Refusal("bad_options", text)


def already_changed(room: StoredRoom) -> Refusal:
    return Refusal("retired", say("That question has already been edited or retired."), insights_button(room))


def _numbered(asked: Sequence[StoredQuestion]) -> Text:
    rows = (say("| {n}. {stem}", n=n, stem=quoted(each.stem)) for n, each in enumerate(asked[:SHOWN], 1))
    return sum(rows, ())
