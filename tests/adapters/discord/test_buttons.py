import asyncio

import pytest

from memory.store.people import learners, log


def text(news):
    return "\n".join(shown.text for shown in news)


@pytest.fixture
async def question(bot, ada):
    await ada.say("/quiz sample")
    await bot.settle()
    return ada.news()[-1]


async def answers(world, person):
    def read(tx):
        learner = learners.find(tx, "discord", "", person.user.id)
        return [each for each in log.history(tx, learner.id) if each.event.TYPE == "quiz_answer"]

    return len(await world.store.read(read))


async def test_long_options_are_written_out_over_buttons_a_to_d(bot):
    options = [f"{word} " * 24 for word in ("alfa", "beta", "coda", "dado")]
    await bot.say(
        "ada", "", {"q.csv": f"question,answer,wrong1,wrong2,wrong3\nWhich?,{','.join(options)}".encode()}
    )
    [asked] = await bot.say("ada", "/quiz")
    assert all(option.strip() in asked.text for option in options)
    assert [button.label for button in asked.buttons[:4]] == list("ABCD")


async def test_an_answer_takes_its_buttons_away_and_keeps_the_question(bot, ada, question):
    asked = question.message.embeds[0]["description"]
    await ada.press(question.message, question.buttons["A"])
    await bot.settle()
    verdict, following = ada.news()
    assert verdict.message is question.message
    assert verdict.message.embeds[0]["description"] == asked
    assert ("A" in verdict.buttons, "A" in following.buttons) == (False, True)


@pytest.mark.parametrize("in_room", [False, True])
async def test_a_slow_answer_does_too_and_spends_none_of_the_rate_limit(
    bot, discord, slow, ada, room, in_room
):
    where = room if in_room else ada.dm
    slow.go.set()
    await ada.command("quiz", where, topic="sample")
    await bot.settle()
    question = ada.news(where)[-1]
    slow.go.clear()
    discord.calls.clear()

    await ada.press(question.message, question.buttons["A"])
    [progress] = await discord.until(lambda: ada.news(where))
    slow.go.set()
    await bot.settle()
    assert (progress.public, progress.message in where.messages) == (False, False)
    assert question.buttons["A"] not in str(question.message.components)
    assert "Question 2 of 5" in text(ada.news(where))
    assert all("token" in call.route for call in discord.calls)


async def test_each_half_of_a_double_press_is_answered_and_one_counts(bot, world, ada, question):
    presses = [await ada.press(question.message, question.buttons[label]) for label in "AB"]
    await bot.settle()
    said = text(ada.news())
    assert all(press.answered.is_set() for press in presses)
    assert (said.count("Question 2 of 5"), said.count("already answered")) == (1, 1)
    assert await answers(world, ada) == 1


async def test_a_button_works_after_a_restart(bot, world, ada, question):
    await bot.disconnect()
    await world.restart()
    await bot.connect(world.tutor)
    await ada.press(question.message, question.buttons["A"])
    assert "Question 2 of 5" in text(await bot.inbox("ada"))


async def test_a_press_after_the_quiz_has_ended_is_answered(bot, world, ada, question):
    await bot.say("ada", "/stop")
    await ada.press(question.message, question.buttons["A"])
    assert "That quiz has ended" in text(await bot.inbox("ada"))
    assert await answers(world, ada) == 0


async def test_someone_elses_press_scores_nothing(bot, world, discord, ada, question):
    bob = discord.person("bob")
    await bob.press(question.message, question.buttons["A"])
    await bot.settle()
    assert "someone else's quiz" in text(bob.news(ada.dm))
    assert (await answers(world, ada), await answers(world, bob)) == (0, 0)


async def test_a_button_that_we_never_made_is_answered(bot, ada, question):
    await ada.press(question.message, "from-an-older-version")
    assert "That button has expired" in text(await bot.inbox("ada"))


async def test_a_whole_quiz_in_a_channel_stays_private(bot, discord, ada, room):
    await ada.command("quiz", room, topic="sample")
    for _ in range(5):
        await bot.settle()
        asked = ada.news(room)[-1]
        await ada.press(asked.message, asked.buttons["A"])
    await bot.settle()
    assert "You got" in text(ada.news(room))
    assert not discord.person("bob").news(room)


async def test_a_class_that_presses_at_once_is_all_answered(bot, discord, room):
    students = [discord.person(f"student {number}") for number in range(20)]
    for student in students:
        await student.command("quiz", room, topic="sample")
    await bot.settle()
    asked = {student: student.news(room)[-1] for student in students}
    await asyncio.gather(*(each.press(shown.message, shown.buttons["A"]) for each, shown in asked.items()))
    await bot.settle()
    assert all(text(student.news(room)).count("Question 2 of 5") == 1 for student in students)
