"""Two shards share one PostgreSQL database and one Discord, and one of them is killed."""

import asyncio
from datetime import timedelta

import pytest

from adapters.discord.adapter import DiscordAdapter
from adapters.discord.setup import Shards
from bot.app.scheduler import ticking
from bot.app.tutor import open_tutor
from bot.chat import Account, Incoming, Platform
from sandbox import open_sandbox
from tests.crashes.lives import FORKS
from tests.standins.discord import TOKEN, Discord
from tests.world import shared_meaning


def shard(number, database, urls, now):
    async def serve():
        async with (
            open_sandbox() as box,
            open_tutor(
                database=database, sandbox=box, model=None, meaning=shared_meaning(), clock=lambda: now
            ) as tutor,
        ):
            adapter = DiscordAdapter(tutor, token=TOKEN, **urls, shards=Shards(2, (number,)))
            await adapter.start()
            async with ticking(tutor, [adapter], seconds=0.05):
                await asyncio.Event().wait()

    asyncio.run(serve())


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
async def test_the_survivor_sends_what_the_dead_one_had_claimed(world):
    async with Discord(seconds_to_acknowledge=30) as discord:
        people = [discord.person(f"student{number}") for number in range(12)]
        for person in people:
            for text in ("/quiz sample", "/remind 08:00 UTC"):
                await world.tutor.handle(
                    Incoming(account=Account(Platform.DISCORD, "", person.user.id), text=text)
                )

        def reached():
            return sum(bool(person.dm.messages) for person in people)

        world.now += timedelta(hours=23)
        urls = {"api_url": discord.api_url, "gateway_url": discord.gateway_url}
        doomed = FORKS.Process(target=shard, args=(1, world.database, urls, world.now))
        doomed.start()
        try:
            await discord.until(reached, seconds=120)
        finally:
            doomed.kill()
            doomed.join()
        assert discord.gateway.shard == [1, 2]
        assert reached() < len(people)

        survivor = DiscordAdapter(world.tutor, token=TOKEN, **urls, shards=Shards(2, (0,)))
        await survivor.start()
        try:
            world.now += timedelta(minutes=5)
            await world.tutor.tick([survivor])
            assert [len(person.dm.messages) for person in people] == [1] * len(people)
            await (await people[0].command("help")).answered.wait()
        finally:
            await survivor.stop()
        assert discord.rejections == []
