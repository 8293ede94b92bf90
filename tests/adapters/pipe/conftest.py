import json

import pytest

from adapters.pipe import PipeAdapter, PipeClock
from bot.app.tutor import open_tutor
from tests.world import shared_meaning


@pytest.fixture
async def pipe(tmp_path, sandbox):
    clock = PipeClock()
    async with open_tutor(
        database=tmp_path / "pipe.db", sandbox=sandbox, model=None, meaning=shared_meaning(), clock=clock
    ) as tutor:
        yield PipeAdapter(tutor, clock, folder=tmp_path)


@pytest.fixture
def send(pipe):
    async def send(raw=None, **line):
        answer = await pipe.exchange(json.dumps(line).encode() if raw is None else raw)
        assert len(answer.splitlines()) == 1
        return json.loads(answer)["replies"]

    return send
