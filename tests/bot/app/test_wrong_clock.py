"""The machine's clock runs ten days ahead for a while, and is then put right."""

import asyncio
from datetime import datetime, timedelta

import pytest

from bot.app.scheduler import ticking
from tests.bot.app.test_courier import Flaky, queue
from tests.bot.groups.classroom import Classroom
from tests.bot.plan.studying import topics_today
from tests.postgresql import on_both

AHEAD = timedelta(days=10)


@pytest.fixture
async def put_right(world, ada):
    await ada.learn()
    await ada.say("/exam 5 March")
    await ada.say("/remind 08:00 UTC")
    world.now += AHEAD
    await world.wait(seconds=1)
    await ada.take_quiz("Cells", right=1)
    await ada.say("/cards Cells")
    for _ in range(6):
        await ada.press("show")
        await ada.press("easy")
    ada.inbox()
    world.now -= AHEAD


async def test_the_plan_holds_the_topic_that_went_badly(ada, put_right):
    assert "Cells" in topics_today(await ada.say("/plan"))
    assert (await ada.say("/progress")).kinds == ["progress"]


async def test_cards_come_due_and_are_scheduled_from_the_true_day(ada, put_right):
    assert "Nothing is due" not in (await ada.say("/cards Cells")).text
    for _ in range(6):
        await ada.press("show")
        await ada.press("good")
    assert "Nothing is due" in (await ada.say("/cards Cells")).text


@on_both
async def test_a_reminder_comes_every_day_even_the_one_that_had_its_own_early(world, ada, put_right):
    for _ in range(11):
        await world.wait(days=1)
        assert ada.inbox().kinds == ["reminder"]
        await ada.say("/status")


async def test_a_new_time_for_reminders_holds_from_today(ada, put_right):
    assert "The next one comes today" in (await ada.say("/remind 18:00")).text


async def test_a_rooms_daily_question_goes_on(world):
    bio = await Classroom(world).open()
    await bio.manage("/room daily 08:00")
    world.now += AHEAD
    await world.wait(seconds=1)
    world.now -= AHEAD
    await world.wait(days=2)
    assert bio.posts.kinds.count("question") == 3


async def test_the_scheduler_goes_on_ticking(world, ada, monkeypatch):
    class Clock(datetime):
        error = AHEAD

        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + cls.error

    for reader in ("apscheduler.schedulers.base", "bot.app.scheduler"):
        monkeypatch.setattr(f"{reader}.datetime", Clock)
    platform = Flaky()
    async with ticking(world.tutor, [platform], seconds=0.02), asyncio.timeout(30):
        for key in ("ahead", "right", "still right"):
            await queue(ada, key)
            await platform.reached.wait()
            platform.reached.clear()
            Clock.error = timedelta()
    assert len(platform.keys) == 3
