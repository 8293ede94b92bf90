import asyncio
from collections import Counter

from memory.patterns.mastery import MASTERY
from memory.store.material import tallies
from memory.store.material.tallies import Tally
from tests.postgresql import on_both


async def test_a_quiz_is_five_questions_with_verdicts_and_then_a_summary(ada):
    await ada.learn()
    asked = await ada.take_quiz(right=3)
    assert len({each["stem"] for each in asked}) == 5
    assert ada.last.kinds == ["verdict", "summary"]
    assert ada.last.data == {"correct": 3, "total": 5}
    assert [event.correct for event in await ada.events("quiz_answer")] == [True, True, True, False, False]


async def test_a_verdict_gives_the_answer_and_quotes_its_source(ada):
    stem = (await ada.say("/quiz sample")).data["stem"]
    [asked] = [each for each in await ada.questions() if each.stem == stem]
    said = await ada.answer(right=False)
    assert said.one("verdict").data == {"correct": False, "answer": asked.answer}
    assert asked.source.quote in said.text


async def test_a_question_shows_nothing_that_tells_the_answer(ada):
    await ada.learn(each=10)
    places = Counter()
    for _ in range(6):
        for asked in await ada.take_quiz():
            assert set(asked) == {"stem", "options", "topic"}
            places[next(n for n, option in enumerate(asked["options"]) if option.startswith("right"))] += 1
    assert set(places) == {0, 1, 2, 3}


async def test_a_second_quiz_after_a_finished_one_starts_clean(ada):
    await ada.learn()
    first = await ada.take_quiz(right=0)
    assert "Question 1 of 5" in (await ada.press("Another quiz")).text
    second = await ada.take_quiz(right=5)
    assert ada.last.data == {"correct": 5, "total": 5}
    assert not {each["stem"] for each in first} & {each["stem"] for each in second}


async def test_a_missed_question_comes_back_later(ada, world):
    await ada.learn()
    *_, missed = await ada.take_quiz(right=4)
    await world.wait(hours=1)
    assert (await ada.say("/quiz")).data["stem"] == missed["stem"]
    assert "you missed it last time" in (await ada.say("/why")).text


async def test_weak_topics_come_first_then_unseen_then_strong(ada):
    await ada.learn(each=20)
    await ada.take_quiz("Cells", right=5)
    await ada.take_quiz("Genes", right=0)
    topics = [each["topic"] for each in await ada.take_quiz()]
    assert topics[0] == "Genes"
    assert "Energy" in topics
    assert "Cells" not in topics


@on_both
async def test_a_double_press_keeps_one_score(ada):
    await ada.learn()
    first, second, *_ = (await ada.say("/quiz"))[0].buttons
    both = await asyncio.gather(ada.press(first), ada.press(second))
    assert sorted(said.kinds for said in both) == [["error"], ["verdict", "question"]]
    assert len(await ada.events("quiz_answer")) == 1
    assert (await ada.press(first)).error == "already_answered"
    assert "Question 2 of 5" in (await ada.press("resume")).text


async def test_a_press_after_the_quiz_ended_counts_for_nothing(ada):
    await ada.learn()
    option = (await ada.say("/quiz")).button("option")
    assert "ended the quiz" in (await ada.say("/stop")).text
    assert (await ada.press(option)).error == "quiz_over"
    assert await ada.events("quiz_answer") == []


async def test_a_press_works_after_a_restart(ada, world):
    await ada.learn()
    await ada.say("/quiz")
    await world.restart(days=2)
    assert (await ada.answer(right=True)).one("verdict").data["correct"]


async def test_a_press_by_someone_else_counts_for_neither(ada, bob):
    await ada.learn()
    said = await ada.say("/quiz")
    for action in ("option", "bad_question"):
        assert (await bob.press(said.button(action))).error == "not_yours"
    assert await ada.events() == await bob.events() == []


async def test_a_letter_can_be_typed_instead(ada):
    await ada.learn()
    options = (await ada.say("/quiz")).data["options"]
    assert (await ada.say("b")).kinds == ["verdict", "question"]
    assert [event.chosen for event in await ada.events("quiz_answer")] == [options[1]]


@on_both
async def test_bad_question_voids_the_answer_and_retires_the_question(ada, world):
    await ada.learn(topics=["Cells"])
    bad = (await ada.say("/quiz")).data["stem"]
    verdict = (await ada.answer(right=False)).one("verdict")
    for _ in range(2):
        assert (await ada.press(verdict.buttons[-1])).kinds == ["question_retired"]
    [answer], learner = await ada.events("quiz_answer"), await ada.learner()
    assert await world.store.read(lambda tx: MASTERY.one(tx, learner.id, answer.topic_id).answers) == 0
    assert await world.store.read(lambda tx: tallies.get(tx, answer.question_id)) == Tally()
    for _ in range(2):
        assert bad not in [each["stem"] for each in await ada.take_quiz()]


async def test_another_question_takes_the_place_of_a_bad_open_one(ada):
    await ada.learn()
    await ada.say("/quiz")
    assert "Question 1 of 5" in (await ada.press("bad_question")).text
    for _ in range(5):
        await ada.answer(right=True)
    assert ada.last.data == {"correct": 5, "total": 5}


async def test_few_questions_make_a_short_quiz_that_says_why(ada):
    assert "too few" in (await ada.learn(topics=["Cells"], each=2)).text
    assert "only 2 fair questions" in (await ada.say("/quiz")).text
    assert len(await ada.take_quiz()) == 2


async def test_removing_a_file_ends_the_quiz_and_the_cards_that_draw_on_it(ada):
    await ada.learn("History", topics=["Rome"])
    await ada.learn("Biology")
    show = (await ada.say("/cards")).button("show")
    option = (await ada.say("/quiz")).button("option")
    await ada.say("/library remove History")
    assert (await ada.press("confirm")).text == "I removed History."
    await ada.say("/library remove deck.csv")
    assert "I ended the quiz" in (await ada.press("confirm")).text
    assert ((await ada.press(option)).error, (await ada.press(show)).error) == ("quiz_over", "cards_over")


async def test_topics_are_found_as_people_type_them(ada):
    await ada.learn("Biology", topics=["Cell membranes", "Génétique"])
    for typed, topic in (("quiz me on genetique", "Génétique"), ("/quiz membrane", "Cell membranes")):
        assert (await ada.say(typed)).data["topic"] == topic
    assert (await ada.say("/quiz biolgy")).kinds == ["question"]
    assert (await ada.say("/quiz astronomy")).error == "unknown_topic"
    await ada.say("/quiz sample")
    assert (await ada.say("quiz me on interference")).data["topic"] == "Why we forget"


async def test_a_formula_comes_as_a_picture_and_money_does_not(ada):
    header = "question,answer,wrong1,wrong2\n"
    await ada.say("/learn Maths", {"m.csv": header + r"What is $\int x dx$?,$\frac{x^2}{2}$,$x^2$,$2x$"})
    [picture] = (await ada.say("/quiz"))[0].files
    assert picture.content.startswith(b"\x89PNG")
    await ada.say("/learn Money", {"m.csv": header + "What is $5_000 and $10 more?,$5_010,$20,$30"})
    assert (await ada.say("/quiz"))[0].files == ()
