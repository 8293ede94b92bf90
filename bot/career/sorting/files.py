"""A resume or a posting that comes with no command, and a resume that comes with /learn.

It waits in this process's memory while its sender is asked, and never in the database. After a restart, or
on another process, the buttons ask for it again.
"""

import asyncio
import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from bot.career.match.commands import match_file
from bot.career.reading import PASTED, as_file
from bot.career.resume.commands import review_file
from bot.career.sorting import wording
from bot.career.sorting.looks import Look
from bot.chat import FailedUpload, Reply, Upload
from bot.notes import learn
from bot.text.naming import tidy
from bot.turn import Args, Replies, Turn, stale, uploads

HELD_FOR = timedelta(minutes=10)
MOST_HELD = 40
_COURSE_ROOM = 60  # of a button's 100 characters


async def ask_first(look: Look, turn: Turn, args: Args) -> Replies:
    files = uploads.received(turn.incoming) or [as_file(args.get("notes", ""))]
    return [_ask(turn, file, look, args.get("course", "")) for file in files]


async def sort(turn: Turn, state: str) -> Replies:
    choice, _, rest = state.partition(":")
    token, _, course = rest.partition(":")
    if choice not in wording.COMMANDS:
        raise stale()
    file, since = turn.services.unsorted.pop((turn.learner.id, token), (None, turn.now))
    if choice == wording.DISCARD:
        return [wording.discarded()]
    if file is None or turn.now - since > HELD_FOR:
        raise wording.send_again(choice)
    if choice == Look.RESUME:
        return await review_file(turn, file)
    if choice == Look.POSTING:
        return await match_file(turn, file)
    if file.name == PASTED:
        return await learn.learn(turn, {"notes": file.content.decode()})
    return await _as_notes(turn, [file], course)


def _ask(turn: Turn, file: Upload, look: Look, course: str) -> Reply:
    held, key = turn.services.unsorted, (turn.learner.id, secrets.token_hex(6))
    held[key] = file, turn.now
    asyncio.get_running_loop().call_later(HELD_FOR.total_seconds(), held.pop, key, None)
    if len(held) > MOST_HELD:
        del held[next(iter(held))]
    return wording.what_is_it(file.name, look, f"{key[1]}:{tidy(course)[:_COURSE_ROOM]}", HELD_FOR)


async def _as_notes(turn: Turn, files: Sequence[Upload | FailedUpload], course: str) -> Replies:
    turn.incoming = replace(turn.incoming, files=tuple(files))
    return await learn.learn(turn, {"course": course})
