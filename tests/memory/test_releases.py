"""What each release stored opens whole in this version."""

import json
import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from memory.store.engine import migrate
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
            ("/ask Cells", "right Cells"),
            ("/library", "deck.csv"),
        ):
            assert shown in (await ada.say(text)).text, text
        assert (await ada.say("/leaderboard", room="biology")).kinds == ["leaderboard"]
        assert json.loads((await ada.say("/export data"))[0].files[0].content)["cards"]
        await world.wait(days=1)
        assert "reminder" in ada.inbox().kinds
