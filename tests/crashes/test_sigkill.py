"""The bot is killed at 100 random moments. After each, the request is sent again, as a platform would."""

import itertools
import random
import time
from collections import Counter
from datetime import timedelta

import pytest

from memory import journal
from memory.store.engine.copying import sqlite_file
from memory.store.material import documents, questions
from memory.store.material.items import Selection
from memory.store.people import learners, log
from memory.store.tables import patterns
from tests.crashes.lives import Life
from tests.world import MONDAY, deck

KILLS, SHARES = 100, 4
LEASE = timedelta(minutes=5)  # longer than a dead process's claim on a reminder


class Script:
    """What one student does, and all that they were told."""

    def __init__(self, folder):
        self.folder = folder
        self.now = MONDAY
        self.ids = itertools.count()
        self.uploads, self.presses, self.mornings = [], 0, []
        self.reminders = Counter()

    def hear(self, replies):
        for reply in replies or ():
            assert reply["kind"] != "error", reply["text"]
            if reply["kind"] == "reminder":
                self.reminders[reply["data"]["days"][0]["date"]] += 1
        return replies

    def wake(self, life):
        self.now += LEASE
        self.hear(life.ask(at=self.now.isoformat()))

    def upload(self, life):
        self.uploads.append(name := f"week{len(self.uploads)}.csv")
        (self.folder / name).write_bytes(deck([f"{name} a", f"{name} b"], each=40))
        return {"user": "ada", "id": next(self.ids), "files": [str(self.folder / name)]}

    def answer(self, life):
        question = self.hear(life.ask(user="ada", text="/quiz"))[-1]
        self.presses += 1
        return {"user": "ada", "id": next(self.ids), "press": question["buttons"][0]["id"]}

    def morning(self, life):
        self.now = self.now.replace(hour=8, minute=0) + timedelta(days=1)
        self.mornings.append(self.now.date().isoformat())
        return {"at": self.now.isoformat()}


@pytest.mark.parametrize("seed", range(SHARES))
def test_nothing_is_lost_or_doubled(tmp_path, seed):
    script, chance, takes = Script(tmp_path), random.Random(seed), {}
    acts = (script.upload, script.answer, script.morning)
    with Life(tmp_path) as life:
        script.wake(life)
        for text in ("/quiz sample", "/exam 2027-03-01", "/remind 08:00 UTC"):
            script.hear(life.ask(user="ada", text=text))
        for act in acts:
            line, started = act(life), time.monotonic()
            script.hear(life.ask(**line))
            takes[act] = time.monotonic() - started

    unanswered, cut_short = None, 0
    for act in [*itertools.islice(itertools.cycle((*acts, *acts[1:])), KILLS // SHARES), None]:
        with Life(tmp_path) as life:
            script.wake(life)
            if unanswered and "id" in unanswered:
                script.hear(life.ask(**unanswered))
            if act:
                life.send(**(line := act(life)))
                time.sleep(chance.uniform(0, 1.2 * takes[act]))
                life.kill()
                unanswered = line if script.hear(life.read()) is None else None
                cut_short += unanswered is not None

    assert cut_short
    assert sorted(script.reminders) == script.mornings
    assert max(script.reminders.values()) <= 2  # twice if it was killed between writing one and noting that
    with sqlite_file(tmp_path / "studykin.db") as tx:
        ada = learners.find(tx, "pipe", "", "ada")
        history = log.history(tx, ada.id)
        assert [logged.seq for logged in history] == list(range(1, len(history) + 1))
        assert sum(logged.event.TYPE == "quiz_answer" for logged in history) == script.presses
        files = documents.added_by(tx, ada.id)
        assert [file.name for file in files] == script.uploads
        assert len(questions.live(tx, Selection((files[0].course_id,)))) == 80 * len(files)
        derived = set(tx.execute(patterns.select()))
        journal.rebuild(tx, ada.id)
        assert set(tx.execute(patterns.select())) == derived
