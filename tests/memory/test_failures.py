"""When the database fails, the learner is told, nothing is half stored, and the bot recovers by itself."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from memory.store import StoreError, open_store
from memory.store.engine import sqlite
from tests.postgresql import free_port


async def test_a_full_disk(ada, world, caplog):
    def cap(pages):
        return world.store.write(lambda tx: tx.exec_driver_sql(f"PRAGMA max_page_count = {pages}").close())

    await ada.say("/help")
    await cap(1)  # no more than it has: SQLite then fails just as on a full disk
    assert (await ada.learn(each=60)).error == "storage"
    assert "Free some space" in caplog.text
    await cap(10**6)
    assert await ada.questions() == []
    assert (await ada.learn(each=60)).data["questions"] == 180


async def test_a_locked_database(ada, world, monkeypatch):
    monkeypatch.setattr(sqlite, "LOCK_PATIENCE_S", 0.05)
    await world.restart()
    option = (await ada.say("/quiz sample")).button("option")
    with closing(sqlite3.connect(world.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert (await ada.press(option, id="same")).error == "storage"
    assert (await ada.press(option, id="same")).kinds == ["verdict", "question"]


async def test_a_database_file_that_is_taken_away(ada, world):
    option = (await ada.say("/quiz sample")).button("option")
    away = world.database.rename(world.database.with_name("away"))
    assert (await ada.press(option)).error == "storage"
    away.rename(world.database)
    assert (await ada.press(option)).kinds == ["verdict", "question"]


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
@pytest.mark.parametrize("noticed", [True, False])
async def test_a_postgresql_server_that_restarts(ada, postgres, noticed):
    option = (await ada.say("/quiz sample")).button("option")
    await asyncio.to_thread(postgres.stop)
    try:
        if noticed:
            assert (await ada.press(option)).error == "storage"
    finally:
        await asyncio.to_thread(postgres.start)
    assert (await ada.press(option)).kinds == ["verdict", "question"]


async def test_a_wrong_url_names_the_fix_and_not_the_password(postgres):
    for place, fix in (
        (f"{free_port()}/any", "running"),
        (f"{postgres.port}/missing", "Create the database"),
    ):
        with pytest.raises(StoreError, match=fix) as raised:
            await open_store(f"postgres://studykin:hunter2@127.0.0.1:{place}").__aenter__()
        assert "hunter2" not in str(raised.value)
