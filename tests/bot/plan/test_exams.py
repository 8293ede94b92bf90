from datetime import date

from memory.store.material import courses
from memory.store.people import exams
from tests.bot.plan.studying import days_of


async def dates(student):
    return [exam["date"] for exam in (await student.say("/exams")).data["exams"]]


async def test_an_exam_is_echoed_in_words_with_its_plan_and_the_offer_of_a_daily_message(ada):
    await ada.learn("Biology")
    said = await ada.say("/exam next friday 2h")
    assert said.kinds == ["exam", "plan"]
    assert "Biology exam is on Friday 8 January 2027, in 4 days" in said.text
    assert [day["date"] for day in days_of(said)] == [f"2027-01-0{n}" for n in range(4, 9)]
    assert (await ada.press("remind")).kinds == ["ask_time"]


async def test_a_date_that_reads_both_ways_is_asked_about(ada):
    await ada.learn("Biology")
    asked = await ada.say("/exam 03/04/2027 2h")
    assert await dates(ada) == []
    said = await ada.press(asked.button("Saturday 3 April 2027"))
    assert said.one("exam").data["date"] == "2027-04-03"
    assert "2 h" in said.text


async def test_with_no_date_there_are_quick_choices_and_a_form(ada, tutor):
    asked = await ada.say("/exam")
    assert (await ada.press("In a week")).one("exam").data["date"] == "2027-01-11"
    assert tutor.form_for(asked.button("date").id)
    said = await ada.press(asked.button("date"), fields={"date": "5 March", "hours": "1.5", "course": ""})
    assert "1 h 30 min" in said.text


async def test_a_bad_exam_names_its_fault_and_stores_nothing(ada):
    await ada.learn("Biology")
    codes = {
        "whenever": "bad_date",
        "31.02.2027": "bad_date",
        "2026-12-01": "past_date",
        "2127-03-05": "far_date",
        "5 March 30h": "bad_hours",
        "5 March 0h": "bad_hours",
        "5 March 2h Geology": "unknown_course",
    }
    assert {typed: (await ada.say(f"/exam {typed}")).error for typed in codes} == codes
    assert await dates(ada) == []
    assert (await ada.learner()).daily_minutes is None


async def test_an_unknown_course_can_be_made(ada):
    await ada.learn("Biology")
    await ada.say("/exam 5 March Geology")
    assert "I have no notes for Geology yet" in (await ada.press("new_course")).text


async def test_a_second_date_moves_the_exam_unless_both_are_kept(ada):
    await ada.say("/exam 5 March")
    moved = await ada.say("/exam 12 March")
    assert await dates(ada) == ["2027-03-12"]
    await ada.press(moved.button("keep_both"))
    assert await dates(ada) == ["2027-03-05", "2027-03-12"]


async def test_only_its_owner_removes_an_exam(ada, bob):
    await ada.say("/exam 5 March")
    remove = (await ada.say("/exams")).button("remove")
    assert (await bob.press(remove)).error == "stale_button"
    assert (await ada.press(remove)).data["exams"] == []


async def test_a_member_has_their_own_date_and_the_rooms_stays(world, ada, bob):
    await ada.say("/room setup", room="chem", manager=True)
    await ada.say("/join", room="chem"), await bob.say("/join", room="chem")
    member = await bob.learner()
    [course] = await world.store.read(lambda tx: courses.of_learner(tx, member.id))
    await world.store.write(lambda tx: exams.add(tx, course.id, date(2027, 1, 20)))
    said = await ada.say(f"/exam 12 January {course.name}")
    assert "The class's exam stays on Wednesday 20 January" in said.text
    assert days_of(said)[-1]["date"] == "2027-01-12"
    assert await dates(bob) == ["2027-01-20"]
    assert "remove" not in [button.action for button in bob.last[-1].buttons]
    await ada.say("/exams"), await ada.press("remove")
    assert days_of(await ada.say("/plan"))[-1]["date"] == "2027-01-20"


async def test_status_names_the_next_exam(ada):
    await ada.say("/exam tomorrow Biology")
    assert "Next exam: Biology, tomorrow" in (await ada.say("/status")).text


async def test_the_course_that_we_named_does_not_name_the_exam_and_can_take_its_name(ada):
    await ada.learn()
    assert "Your exam is on" in (await ada.say("my exam is tomorrow")).text
    assert "Next exam: tomorrow" in (await ada.say("/status")).text
    assert "Exam on deck.csv: Tuesday 5 January" in (await ada.say("/exams")).text
    await ada.say("/exam tomorrow Biology final")
    await ada.press("course")
    assert (await ada.say("/exams")).data["exams"] == [{"course": "Biology", "date": "2027-01-05"}]


async def test_our_question_can_be_answered_by_typing_once(ada):
    await ada.learn("Biology"), await ada.learn("History")
    assert "When is your Biology exam?" in (await ada.say("/exam Biology")).text
    assert (await ada.say("it's next friday")).one("exam").data == {"course": "Biology", "date": "2027-01-08"}
    assert "exam" not in (await ada.say("4 July")).kinds
