import asyncio
import json
import signal
import socket
from contextlib import AsyncExitStack

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from adapters.cli.settings import Monitoring
from adapters.cli.watching import watch
from adapters.discord.adapter import DiscordAdapter
from adapters.discord.setup import Shards
from adapters.slack.adapter import SlackAdapter
from bot.chat import Reply, SetupError, say
from bot.turn import send
from memory.store.queue.outbox import Owner
from tests.adapters.cli.shell import Shell
from tests.postgresql import on_both
from tests.standins.discord import TOKEN, Discord
from tests.standins.slack import APP_TOKEN, BOT_TOKEN, Slack
from tests.world import World

ANY_PORT = Monitoring(enabled=True, port=0)


async def health(address):
    async with aiohttp.request("GET", f"{address}/health") as response:
        return response.status, (await response.json())["parts"]


async def metrics(address):
    async with aiohttp.request("GET", f"{address}/metrics", raise_for_status=True) as response:
        families = text_string_to_metric_families(await response.text())
    samples = (sample for family in families for sample in family.samples)
    return {(each.name.removeprefix("studykin_"), *each.labels.values()): each.value for each in samples}


@pytest.fixture
async def address(world):
    async with watch(world.tutor, [world], ANY_PORT) as address:
        yield address


async def test_requests_and_runs_are_counted_under_labels_that_no_learner_chose(address, world):
    student = world.student("zanzibar")
    for text in ("/quiz", "/run print(1)", "/zanzibar", "zanzibar"):
        await student.say(text)
    for _ in range(2):
        await student.say("/help", id="once")
    await student.send(press="zanzibar:1")
    await student.send(command="zanzibar")

    counted = await metrics(address)
    requests = {(key[1], key[2]): value for key, value in counted.items() if key[0] == "requests_total"}
    assert requests == {
        ("quiz", "refused"): 1,
        ("run", "ok"): 1,
        ("message", "refused"): 1,
        ("message", "ok"): 1,
        ("help", "ok"): 1,
        ("help", "repeated"): 1,
        ("unknown", "refused"): 2,
    }
    assert counted["request_seconds_count", "help"] == 2
    assert counted["runs_total", "ok"] == 1
    assert "zanzibar" not in str(counted)


@on_both
async def test_the_backlog_is_what_is_due_and_unsent(address, world, ada):
    await ada.say("/help")
    owner, due = Owner((await ada.learner()).id), world.now
    await world.store.write(lambda tx: send(tx, owner, Reply("reminder", say("Hello")), key="a", due=due))
    world.now = due.replace(minute=2)
    counted = await metrics(address)
    assert (counted["outbox_due", "post"], counted["outbox_late_seconds", "post"]) == (1, 120)
    await world.tutor.tick([world])
    assert (await metrics(address))["outbox_due", "post"] == 0


async def test_health_fails_while_the_sqlite_file_is_gone(address, world, ada):
    assert await health(address) == (200, {"database": True})
    moved = world.database.rename(world.database.with_suffix(".moved"))
    await ada.say("/help")
    assert await health(address) == (503, {"database": False})
    assert (await metrics(address))["requests_total", "help", "failed", "pipe"] == 1
    moved.rename(world.database)
    assert await health(address) == (200, {"database": True})


async def test_health_fails_while_postgresql_is_down(postgres, sandbox, tmp_path):
    async with (
        World(tmp_path, sandbox, database=postgres.new_database()) as world,
        watch(world.tutor, [], ANY_PORT) as address,
    ):
        await asyncio.to_thread(postgres.stop)
        try:
            assert await health(address) == (503, {"database": False})
            assert (await metrics(address))["up", "database"] == 0
        finally:
            await asyncio.to_thread(postgres.start)
        assert await health(address) == (200, {"database": True})


@pytest.mark.parametrize(
    ("platform", "shards"), [("discord", None), ("discord", Shards(2, (1,))), ("slack", None)]
)
async def test_health_fails_when_a_platform_goes_away(tutor, platform, shards):
    async with AsyncExitStack() as running, AsyncExitStack() as serving:
        if platform == "discord":
            server = await serving.enter_async_context(Discord())
            urls = {"api_url": server.api_url, "gateway_url": server.gateway_url}
            adapter = DiscordAdapter(tutor, token=TOKEN, **urls, shards=shards)
        else:
            server = await serving.enter_async_context(Slack())
            adapter = SlackAdapter(tutor, bot_token=BOT_TOKEN, app_token=APP_TOKEN, api_url=server.api_url)
        await adapter.start()
        running.push_async_callback(adapter.stop)
        address = await running.enter_async_context(watch(tutor, [adapter], ANY_PORT))
        assert await health(address) == (200, {"database": True, platform: True})

        await serving.aclose()
        async with asyncio.timeout(60):
            while await health(address) != (503, {"database": True, platform: False}):
                await asyncio.sleep(0.05)


async def test_a_port_that_is_taken_is_explained(tutor):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SetupError, match="already in use"):
        async with watch(tutor, [], Monitoring(port=taken.getsockname()[1])):
            pass


async def test_the_command_serves_it_on_loopback_and_writes_only_json_to_its_log(tmp_path):
    (tmp_path / "config.toml").write_text(
        '[web]\nport = 0\n[monitoring]\nenabled = true\nport = 0\n[log]\nformat = "json"\n'
    )
    async with Shell(tmp_path).start() as bot:
        await bot.stdout.readline()
        address = (await bot.stdout.readline()).decode().split()[-1].removesuffix("/metrics")
        assert address.startswith("http://127.0.0.1:")
        assert await health(address) == (200, {"database": True})

        _, writer = await asyncio.open_connection("127.0.0.1", int(address.rpartition(":")[2]))
        writer.write(b"GET /health HTTP/1.1\r\nmy diary\r\n\r\n")  # which aiohttp quotes in its log
        line = await bot.stderr.readline()
        writer.close()
        assert (json.loads(line)["logger"], b"diary" in line) == ("aiohttp.server", False)
        bot.send_signal(signal.SIGTERM)
        assert await bot.wait() == 0
        assert await bot.stderr.read() == b""
