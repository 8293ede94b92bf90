import asyncio
from collections import Counter
from contextlib import suppress
from datetime import timedelta

from bot.app.scheduler import ticking
from bot.chat import Platform, Reply, say
from bot.turn import send
from memory.store.queue import outbox
from memory.store.queue.outbox import Lane, Owner
from tests.postgresql import on_both


async def queue(student, key, **options):
    await student.say("/help")
    owner, now = Owner((await student.learner()).id), student.world.now
    reply = Reply("note", say("{key}", key=key))
    await student.world.store.write(lambda tx: send(tx, owner, reply, key=key, **{"due": now} | options))


class Flaky:
    """A platform that is down for its first few deliveries."""

    platform, workspace = Platform.PIPE, None

    def __init__(self, failures=0):
        self.failures, self.keys, self.reached = failures, [], asyncio.Event()

    async def deliver(self, to, reply, key, again=False):
        self.keys.append(key)
        if len(self.keys) <= self.failures:
            raise ConnectionError
        self.reached.set()


@on_both
async def test_a_key_is_sent_once_and_not_before_its_time(ada, world):
    for _ in range(2):
        await queue(ada, "later", due=world.now + timedelta(hours=1))
    await world.wait(minutes=59)
    assert ada.inbox() == []
    await world.restart()
    await world.wait(hours=5)
    assert ada.inbox().text == "later"


async def test_what_has_expired_is_not_sent(ada, world):
    await queue(ada, "stale", expires=world.now + timedelta(hours=1))
    await world.restart(hours=2)
    await world.wait(seconds=1)
    assert ada.inbox() == []


@on_both
async def test_a_failed_delivery_is_retried_with_the_same_key(ada, world):
    await queue(ada, "note")
    platform = Flaky(failures=2)
    while due := await world.tutor.next_due([platform]):
        world.now = due
        await world.tutor.tick([platform])
    assert platform.keys == ["send:note"] * 3


@on_both
async def test_a_row_that_a_dead_process_claimed_is_sent_when_its_lease_ends(ada, world):
    await queue(ada, "note")
    lease = timedelta(minutes=3)
    await world.store.write(lambda tx: outbox.claim(tx, Lane.POST, [("pipe", None)], world.now, lease, 10))
    await world.wait(minutes=2)
    assert ada.inbox() == []
    await world.wait(minutes=2)
    assert ada.inbox().text == "note"


@on_both
async def test_work_that_kills_its_process_is_set_aside_and_costs_no_other(ada, world, caplog):
    class Killed(BaseException):
        pass

    class Fatal(Flaky):
        async def deliver(self, to, reply, key, again=False):
            self.keys.append(key)
            if key == "send:fatal":
                raise Killed

    await queue(ada, "fatal")
    await queue(ada, "harmless")
    platform = Fatal()
    for _ in range(6):
        with suppress(Killed):
            await world.tutor.tick([platform])
        await world.restart(minutes=5)
    assert Counter(platform.keys) == {"send:fatal": 3, "send:harmless": 1}
    assert "send:fatal is set aside" in caplog.text


async def test_failures_are_not_taken_for_deaths(ada, world):
    await queue(ada, "note")
    platform = Flaky(failures=5)
    for _ in range(6):
        await world.tutor.tick([platform])
        await world.restart(minutes=10)
    assert platform.reached.is_set()


async def test_a_process_claims_only_what_it_can_deliver(ada, world):
    await queue(ada, "note")
    other = Flaky()
    other.platform = Platform.SLACK
    await world.tutor.tick([other])
    await world.wait(seconds=1)
    assert (other.keys, ada.inbox().text) == ([], "note")


async def test_the_scheduler_delivers_by_itself(ada, world):
    platform = Flaky()
    async with ticking(world.tutor, [platform], seconds=0.02), asyncio.timeout(30):
        await queue(ada, "note")
        await platform.reached.wait()
    assert platform.keys == ["send:note"]
