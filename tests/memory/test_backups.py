import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from memory import backups
from memory.backups import Restored
from memory.store import StoreError, open_store
from memory.store.engine import migrate
from memory.store.tables import metadata
from tests.postgresql import on_both
from tests.world import World

SECOND_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "0999", {last!r}

def upgrade():
    op.add_column("learners", sa.Column("nickname", sa.Text))
    {then}
"""


def everything(tx):
    return {t.name: tx.execute(t.select().order_by(*t.primary_key)).all() for t in metadata.sorted_tables}


async def study(student):
    await student.learn("Génétique")
    await student.take_quiz(right=2)
    for text in ("/exam 2027-02-01", "/remind 08:00 Europe/Berlin", "/quiz"):
        await student.say(text)


@on_both
@pytest.mark.parametrize("into", ["sqlite", "postgresql"])
async def test_a_backup_restores_whole_into_either_database(world, ada, into, tmp_path, request):
    await study(ada)
    target = (
        tmp_path / "new" / "s.db" if into == "sqlite" else request.getfixturevalue("postgres").new_database()
    )
    await backups.back_up(world.database, tmp_path / "backup.db")
    assert await backups.restore(tmp_path / "backup.db", target, tmp_path / "backups") == Restored(
        None, 0, False
    )
    async with World(tmp_path, world.sandbox, database=target) as moved:
        assert await moved.store.read(everything) == await world.store.read(everything)
        again = moved.student("ada")
        assert (await again.press(ada.last.button("option"))).kinds == ["verdict", "question"]
        assert (await again.say("/ask Genes")).data["covered"]
        assert (await moved.student("bob").learn()).kinds == ["material"]
        await moved.wait(days=1)
        assert "reminder" in again.inbox().kinds


@on_both
async def test_a_backup_during_answers_is_of_one_moment(world, ada, tmp_path):
    await ada.learn(each=20)

    async def answer_on():
        for _ in range(4):
            await ada.take_quiz()

    answering, counts = asyncio.create_task(answer_on()), []
    while not answering.done() and len(counts) < 4:
        await backups.back_up(world.database, tmp_path / "backup.db")
        with closing(sqlite3.connect(tmp_path / "backup.db")) as copy:
            sums = "(SELECT count(*) FROM events), (SELECT total(answers) FROM tallies)"
            counts.append(set(copy.execute(f"SELECT seq, {sums} FROM learners").fetchone()))
    await answering
    assert counts
    assert all(len(agreed) == 1 for agreed in counts)


@on_both
async def test_a_restore_under_a_running_bot_keeps_what_it_replaces_and_reuses_no_id(
    world, ada, bob, tmp_path
):
    await ada.say("/quiz sample")
    await backups.back_up(world.database, tmp_path / "backup.db")
    await bob.say("/help")
    bobs_id, before = (await bob.learner()).id, await world.store.read(everything)
    kept = (await backups.restore(tmp_path / "backup.db", world.database, tmp_path / "backups")).kept
    assert await bob.learner() is None
    await bob.say("/help")
    assert (await bob.learner()).id > bobs_id
    async with open_store(kept) as store:
        assert await store.read(everything) == before


async def test_a_damaged_database_is_set_aside_by_a_restore(world, ada, tmp_path):
    await ada.say("/quiz sample")
    await backups.back_up(world.database, tmp_path / "backup.db")
    (damaged := tmp_path / "damaged.db").write_bytes(b"noise" * 1000)
    kept = (await backups.restore(tmp_path / "backup.db", damaged, tmp_path / "backups")).kept
    assert kept.read_bytes() == b"noise" * 1000
    async with open_store(damaged) as store:
        assert await store.read(everything) == await world.store.read(everything)


@pytest.mark.parametrize(
    "spoil", [lambda whole: b"", lambda whole: b"an essay", lambda whole: whole[: len(whole) // 2]]
)
async def test_a_file_that_is_no_whole_backup_changes_nothing(world, ada, tmp_path, spoil):
    await ada.say("/quiz sample")
    await backups.back_up(world.database, file := tmp_path / "backup.db")
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(StoreError, match="not a Studykin backup"):
        await backups.restore(file, world.database, tmp_path)
    assert await ada.questions()


async def test_a_backup_overwrites_neither_the_database_nor_some_other_file(world, tmp_path):
    (essay := tmp_path / "essay.txt").write_text("my essay")
    with closing(sqlite3.connect(grades := tmp_path / "grades.db")) as other:
        other.execute("CREATE TABLE grades (mark)")
    for file in (world.database, essay, grades):
        with pytest.raises(StoreError, match="Name another"):
            await backups.back_up(world.database, file)
    assert essay.read_text() == "my essay"


@on_both
@pytest.mark.parametrize("then", ["pass", "raise LookupError"])
async def test_a_migration_runs_whole_or_not_at_all_after_a_backup(world, ada, tmp_path, then):
    await study(ada)
    before, last = await world.store.read(everything), await world.store.read(migrate.current)
    later = shutil.copytree(migrate.FOLDER, tmp_path / "migrations")
    (later / "versions" / "0999_nickname.py").write_text(SECOND_MIGRATION.format(last=last, then=then))
    try:
        async with open_store(world.database, backups=tmp_path / "backups", migrations=later):
            reached = "0999"
    except LookupError:
        reached = last
    assert await world.store.read(migrate.current) == reached == ("0999" if then == "pass" else last)
    columns = await world.store.read(lambda tx: list(tx.exec_driver_sql("SELECT * FROM learners").keys()))
    assert ("nickname" in columns) is (then == "pass")
    [copy] = (tmp_path / "backups").iterdir()
    async with open_store(copy) as store:
        assert await store.read(everything) == before


@on_both
async def test_a_restore_brings_back_nobody_who_has_been_erased(world, ada, bob, tmp_path):
    await study(ada)
    await bob.learn()
    await backups.back_up(world.database, file := tmp_path / "backup.db")
    await ada.say("/forget")
    await ada.press("confirm")
    after_erasure = await world.store.read(everything)
    for _ in range(2):
        restored = await backups.restore(file, world.database, world.backups)
        assert (restored.erased, restored.knew_erasures) == (1, True)
        assert await world.store.read(everything) == after_erasure


async def test_an_erasure_does_not_reach_another_installations_learner_of_that_number(world, ada, tmp_path):
    await ada.say("/forget")
    await ada.press("confirm")
    async with World(tmp_path / "other", world.sandbox) as other:
        other.now += timedelta(seconds=1)
        await other.student("eve").learn()
        await backups.back_up(other.database, tmp_path / "backup.db")
    await backups.restore(tmp_path / "backup.db", world.database, world.backups)
    assert await world.student("eve").questions()


async def test_our_own_backups_expire_on_the_day_that_forget_names_and_the_operators_stay(world, ada):
    await ada.learn()
    await backups.back_up(world.database, theirs := world.backups / "before-exams.db")
    ours = (await backups.restore(theirs, world.database, world.backups)).kept
    for file in (ours, theirs):
        os.utime(file, (world.now.timestamp(),) * 2)
    await ada.say("/forget")
    assert "until 3 February 2027" in (await ada.press("confirm")).text
    for days, left in ((29, {ours, theirs}), (1, {theirs})):
        await world.restart(days=days)
        await world.tutor.tick([world])
        assert set(world.backups.iterdir()) == left
