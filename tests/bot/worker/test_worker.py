import os
import time

import pytest

from bot.documents.model import Cause, Unreadable
from bot.worker.parent import Caps, Worker, in_worker


def surroundings(content, progress):
    progress(1, 2)
    print("a parser's chatter")
    return f"{content.decode()}\0\\u0000 {os.nice(0)} {os.getsid(0)} {os.environ.get('GROQ_API_KEY')}"


def misbehave(content, progress, how):
    {
        "sleep": lambda: time.sleep(60),
        "grow": lambda: bytearray(3 * 2**30),
        "die": os.abort,
        "raise": {}.popitem,
    }[how]()


async def test_the_worker_is_nice_reports_progress_and_sees_no_secret(monkeypatch):
    monkeypatch.setenv("GROQ_API_KEY", "secret")
    seen = []

    async def on_progress(*step):
        seen.append(step)

    said = await in_worker(surroundings, str, b"notes", on_progress=on_progress)
    assert said == f"notes\0\\u0000 {min(19, os.nice(0) + 10)} {os.getsid(0)} None"
    assert seen == [(1, 2)]


@pytest.mark.parametrize(
    ("how", "cause"),
    [("sleep", Cause.TOO_HEAVY), ("grow", Cause.TOO_HEAVY), ("die", Cause.BROKEN), ("raise", Cause.BROKEN)],
)
async def test_a_parser_that_goes_wrong_makes_only_its_file_unreadable(how, cause):
    with pytest.raises(Unreadable) as raised:
        await in_worker(misbehave, str, b"", seconds=0.5 if how == "sleep" else 60, how=how)
    assert raised.value.cause is cause


def process_id(content, progress):
    while content == b"spin":
        pass
    return os.getpid()


async def test_a_worker_serves_until_a_call_passes_its_cap():
    worker = Worker(Caps(cpu_seconds=2))
    first, second = [await worker.call(process_id, int, content) for content in (b"a\nb", b"")]
    with pytest.raises(Unreadable):
        await worker.call(process_id, int, b"spin")
    assert first == second != await worker.call(process_id, int, b"")
    await worker.end()
