"""What each release stored opens whole in this version."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from sqlalchemy import select

from memory import backups
from memory.store.engine import migrate
from memory.store.material import cards as stored_cards
from memory.store.material import documents
from memory.store.tables import cards, questions
from tests.postgresql import on_both
from tests.world import World

RELEASES = sorted(Path(__file__).with_name("releases").glob("*.sqlite"))


def test_each_released_schema_has_its_database():
    *released, _in_the_making = sorted(file.name[:4] for file in migrate.FOLDER.glob("versions/0*.py"))
    assert set(released) <= {release.stem for release in RELEASES}


@pytest.mark.parametrize("release", RELEASES, ids=lambda file: file.stem)
async def test_a_learner_carries_on_where_they_were(release, tmp_path, sandbox):
    world = World(tmp_path, sandbox, database=shutil.copyfile(release, tmp_path / "studykin.db"))
    world.now += timedelta(days=1, hours=1)
    async with world:
        ada = world.student("ada")
        assert {event.TYPE for event in await ada.events()} >= {
            *("quiz_answer", "voided", "flashcard_rating", "plan_generated", "submission", "hint_given"),
            *("project_added", "skill_claimed", "internship_applied"),
        }
        assert (await ada.say("a")).kinds == ["verdict", "question"]
        for text, shown in (
            ("/progress", "Energy"),
            ("/today", "Biology exam"),
            ("/hint", "Hint 3"),
            ("/mistakes", "Sum to n"),
            ("/skills", "Django"),
            ("/ask Cells front 2", "Cells back 2"),
            ("/library", "deck.csv"),
        ):
            assert shown in (await ada.say(text)).text, text
        assert (await ada.say("/leaderboard", room="biology")).kinds == ["leaderboard"]
        assert json.loads((await ada.say("/export data"))[0].files[0].content)["cards"]
        await world.wait(days=1)
        assert "reminder" in ada.inbox().kinds


@on_both
async def test_items_of_the_first_release_are_found_again_in_a_new_version_of_their_file(
    world, ada, tmp_path
):
    def live(tx):
        return [tx.execute(select(t.c.id).where(t.c.retired_at.is_(None))).all() for t in (questions, cards)]

    old = shutil.copyfile(RELEASES[0], tmp_path / "old.db")
    with closing(sqlite3.connect(old)) as db, db:
        db.execute("UPDATE cards SET back = 'as edited' WHERE id = 1")
    await backups.restore(old, world.database, tmp_path / "backups")
    before, learner = await world.store.read(live), await ada.learner()
    file, *_ = await world.store.read(lambda tx: documents.added_by(tx, learner.id))
    content = await world.store.read(lambda tx: documents.original(tx, file.id))
    assert "I updated" in (await ada.say("/learn", {file.name: content + b"\n"})).text
    assert list(map(sorted, await world.store.read(live))) == list(map(sorted, before))
    assert (await world.store.read(lambda tx: stored_cards.get(tx, 1))).back == "as edited"
