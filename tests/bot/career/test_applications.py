import pytest

from bot.career.catalog.loading import load
from bot.career.timeline import news


async def states(student):
    return {each["name"]: each["state"] for each in (await student.say("/timeline")).data["entries"]}


@pytest.mark.parametrize(
    ("text", "role", "company", "stage", "interviewed"),
    [
        ("Backend intern", "Backend intern", "", None, False),
        ("Barista at Bean There", "Barista", "Bean There", None, False),
        ("Frontend intern at Acme: rejected", "Frontend intern", "Acme", "rejected", False),
        ("QA intern at Acme: rejected after the interview", "QA intern", "Acme", "rejected", True),
        ("QA intern at Acme: rejected without an interview", "QA intern", "Acme", "rejected", False),
        ("QA intern at Acme: rejected at resume screening", "QA intern", "Acme", "rejected", False),
        ("QA intern at Acme: didn't get an interview", "QA intern", "Acme", "rejected", False),
        ("QA intern at Acme: no interview yet", "QA intern", "Acme", "applied", False),
        ("QA intern at Acme - shortlisted", "QA intern", "Acme", "shortlisted", False),
        ("Acme: offer", "", "Acme", "offer", False),
        ("Acme: I declined the offer", "", "Acme", "withdrawn", False),
        ("I applied to Globex for a data analyst role", "data analyst", "Globex", "applied", False),
        ("I applied for the ML internship at Globex yesterday", "ML internship", "Globex", "applied", False),
        ("got an interview with Globex next week!", "", "Globex", "interview", True),
        ("Globex rejected me after the final round", "", "Globex", "rejected", True),
        ("I was rejected by Globex", "", "Globex", "rejected", False),
        ("withdrew from Globex", "", "Globex", "withdrawn", False),
        ("Analyst at Bank of America", "Analyst", "Bank of America", None, False),
        ("Application developer at Initech", "Application developer", "Initech", None, False),
        ("Applied scientist intern at Initech", "Applied scientist intern", "Initech", None, False),
        ("Software Engineer, Backend at Initech", "Software Engineer, Backend", "Initech", None, False),
        ("IT intern at Acme Software", "IT intern", "Acme Software", None, False),
        ("SWE intern at Company A: rejected", "SWE intern", "Company A", "rejected", False),
        ("SWE intern at Workday", "SWE intern", "Workday", None, False),
        ("UX intern at Offer Up: interview", "UX intern", "Offer Up", "interview", True),
        ("Acme said they are moving forward with other candidates", "", "Acme", "rejected", False),
        ("Staff nurse at Mercy: they went with someone else", "Staff nurse", "Mercy", "rejected", False),
        ("QA intern at Acme: haven't heard back", "QA intern", "Acme", "applied", False),
        ("Barista: rejected", "", "Barista", "rejected", False),
        ("Globex offered me an interview", "", "Globex", "interview", True),
        ("selected for an interview at Globex", "", "Globex", "interview", True),
        ("an offer from Globex after the interview", "", "Globex", "offer", True),
        ("Got a rejection email from Globex", "", "Globex", "rejected", False),
        ("applied for barista at Bean There", "barista", "Bean There", "applied", False),
        ("Applied Materials", "", "Applied Materials", None, False),
        ("Intern at Applied Materials", "Intern", "Applied Materials", None, False),
        ("Applied Materials rejected me", "", "Applied Materials", "rejected", False),
        ("Analyst at The Trade Desk", "Analyst", "The Trade Desk", None, False),
    ],
)
def test_sentences_are_read(text, role, company, stage, interviewed):
    assert news.read(load(), text) == news.News(role, company, stage, interviewed)


@pytest.mark.parametrize(
    "text", ["Research and Development intern at Acme", "QA intern at Acme and rejected at screening"]
)
def test_one_application_stays_whole(text):
    assert news.apart(text) == [text]


async def test_two_in_one_message_and_news_by_a_short_name(ada):
    await ada.say("/applied Nurse at Mercy Hospital and Analyst at Ernst and Young")
    await ada.say("Mercy called me for an interview")
    assert await states(ada) == {
        "Nurse at Mercy Hospital": "interview",
        "Analyst at Ernst and Young": "applied",
    }


async def test_later_messages_move_the_same_application(ada):
    await ada.say("/applied Back-end intern at Acme Inc")
    await ada.say("/applied acme: shortlisted")
    await ada.say("I got an interview at Acme")
    await ada.say("/applied Backend developer intern at Acme: rejected")
    assert await states(ada) == {"Back-end intern at Acme Inc": "rejected after an interview"}


async def test_buttons_move_it_and_undo_takes_that_back(ada):
    await ada.say("/applied Back-end intern at Acme")
    assert (await ada.press("offer")).data["stage"] == "offer"
    await ada.press("undo")
    assert await states(ada) == {"Back-end intern at Acme": "applied"}


async def test_two_at_one_company_call_for_a_question(ada):
    await ada.say("/applied Back-end intern at Acme")
    await ada.say("/applied Data analyst at Acme")
    assert (await ada.say("/applied Acme: rejected")).kinds == ["which_application"]
    await ada.press("Data analyst at Acme")
    assert await states(ada) == {
        "Back-end intern at Acme": "applied",
        "Data analyst at Acme": "rejected at screening",
    }


async def test_each_rejection_with_no_company_is_its_own(ada):
    for _ in range(2):
        await ada.say("/applied frontend intern: rejected")
    assert len((await ada.say("/timeline")).data["entries"]) == 2


async def test_a_repeat_is_one_application_but_applying_again_is_another(ada):
    for text in ("at Acme", "at Acme", "at Acme: rejected", "at Acme: rejected", "at Acme"):
        await ada.say(f"/applied QA intern {text}")
    entries = (await ada.say("/timeline")).data["entries"]
    assert [each["state"] for each in entries] == ["applied", "rejected at screening"]


async def test_a_form_adds_and_corrects(ada):
    await ada.say("/applied")
    await ada.press(
        "add_application", fields={"role": "QA intern", "company": "Acne", "outcome": "interview"}
    )
    await ada.say("/timeline acne")
    await ada.press("edit", fields={"role": "", "company": "Acme", "outcome": "rejected"})
    assert await states(ada) == {"QA intern at Acme": "rejected at screening"}


async def test_an_unknown_outcome_is_named_and_nothing_is_kept(ada):
    assert (await ada.say("/applied QA intern at Acme: purple")).error == "bad_outcome"
    assert not await ada.events()


async def test_nobody_moves_anothers_application(ada, bob):
    said = await ada.say("/applied QA intern at Acme")
    for action in ("rejected", "undo"):
        assert (await bob.press(said.button(action))).error == "stale_button"


async def test_a_quiet_application_gets_one_follow_up(world, ada):
    await ada.learn()
    await ada.say("/applied QA intern at Acme")
    await ada.say("/applied Data analyst at Globex: rejected")
    await world.wait(days=12)
    await ada.say("/remind 08:00")
    asked_on = []
    for day in range(13, 17):
        await world.wait(days=1)
        if "Acme" in ada.inbox().text:
            asked_on.append(day)
        assert "Globex" not in ada.last.text
        await ada.say("hi")
    assert asked_on == [14]


async def test_the_follow_up_survives_downtime(world, ada):
    await ada.say("/remind 08:00")
    await ada.say("/applied QA intern at Acme")
    await world.restart(days=20)
    await ada.say("hi")
    await world.wait(days=2)
    assert ada.inbox().text.count("QA intern at Acme") == 1


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        (["Google, Meta and Amazon"], [("", "Google"), ("", "Meta"), ("", "Amazon")]),
        (
            ["Intern at Acme, Bean There and Globex"],
            [("Intern", c) for c in ("Acme", "Bean There", "Globex")],
        ),
        (
            ["Software engineer at Acme", "Software test engineer at Acme: interview"],
            [("Software engineer", "Acme"), ("Software test engineer", "Acme")],
        ),
        (
            ["Software test engineer at Acme", "Software engineer at Acme"],
            [("Software test engineer", "Acme"), ("Software engineer", "Acme")],
        ),
    ],
)
async def test_names_are_kept_as_typed(ada, sent, kept):
    for text in sent:
        await ada.say(f"/applied {text}")
    listed = (await ada.say("/applied")).data["applications"]
    assert [(each["role"], each["company"]) for each in listed] == kept


async def test_two_projects_that_begin_alike_are_two_and_one_told_twice_is_one(ada):
    for rest in ("for recipes in Flask", "that tracks buses", "that tracks buses"):
        await ada.say(f"/project I built a web app {rest}")
    assert set(await states(ada)) == {"Web app", "Web app that tracks buses"}
