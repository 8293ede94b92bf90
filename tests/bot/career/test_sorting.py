import pytest

from bot.career.sorting.glance import glance
from bot.career.sorting.looks import Look, look_of
from tests.bot.career import resumes
from tests.world import deck

NOTES_ON_RESUMES = """Writing a resume (week 3)

Education
List your degree first, with the year, such as 2027.

Experience
A bullet is a sentence that names an action and its result.

Skills
A hard skill is an ability that can be measured.
"""
SYLLABUS = """CS 101, Fall 2026. Contact: teacher@example.com, 312-555-0100

Requirements
Attend the lectures.

Projects
There are three, due in Oct 2026 and Dec 2026.

Software
Python and Git.
"""


@pytest.mark.parametrize("name", resumes.LAYOUTS)
def test_each_layout_looks_like_a_resume(name):
    content = resumes.LAYOUTS[name]()
    look = look_of(name, content) if isinstance(content, str) else glance(name, content)
    assert look is Look.RESUME


@pytest.mark.parametrize(
    ("name", "text"),
    [("week3.txt", NOTES_ON_RESUMES), ("cs101.txt", SYLLABUS), ("résumé.txt", "La cellule est une unité.")],
)
def test_notes_do_not(name, text):
    assert look_of(name, text) is Look.OTHER


@pytest.mark.parametrize("name", ["plain.txt", "left.pdf", None])
async def test_a_resume_with_no_command_is_asked_about_and_nothing_is_stored(ada, stored, name):
    said = await (ada.say("", {name: resumes.LAYOUTS[name]()}) if name else ada.say(resumes.plain()))
    assert said.kinds == ["which_file"]
    assert not any(trace in stored() for trace in (b"Bus Tracker", b"student@example", b"%PDF"))
    assert (await ada.press("confirm")).data["listed"] == resumes.LISTED


async def test_even_with_learn_it_is_asked_about_and_a_wrong_guess_becomes_notes(ada, stored):
    assert (await ada.say(f"/learn\n{resumes.plain()}")).kinds == ["which_file"]
    said = await ada.say("/learn Careers 101", {"plain.txt": resumes.plain() + NOTES_ON_RESUMES})
    assert said.kinds == ["which_file"]
    assert b"student@example" not in stored()
    assert "material" in (await ada.press("learn")).kinds
    assert "Careers 101" in (await ada.say("/library")).text


async def test_notes_sent_with_it_are_learned_at_once(ada, stored):
    said = await ada.say("", {"cv.txt": resumes.plain(), "deck.csv": deck()}, id="once")
    assert said.kinds == ["material", "which_file"]
    assert b"Bus Tracker" not in stored()


@pytest.mark.parametrize("lost_by", ["restart", "time", "discarding", "another"])
async def test_once_it_is_gone_the_button_asks_for_it_again(world, ada, bob, lost_by):
    confirm = (await ada.say("", {"cv.txt": resumes.plain()})).button("confirm")
    if lost_by == "restart":
        await world.restart()
    elif lost_by == "time":
        await world.wait(minutes=11)
    elif lost_by == "discarding":
        await ada.press("discard")
    said = await (bob if lost_by == "another" else ada).press(confirm)
    assert said.error == "send_again"
    assert "/resume" in said.text
