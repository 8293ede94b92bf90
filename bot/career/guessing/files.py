"""A resume or a posting that comes with no command, and a resume that comes with /learn.

It waits in this process's memory while its sender is asked, and never in the database. After a restart, or
on another process, the buttons ask for it again.
"""

import asyncio
import secrets
from collections.abc import Sequence, Set
from dataclasses import replace
from datetime import timedelta
from pathlib import PurePath

from bot.career.guessing import wording
from bot.career.guessing.glance import glance, plainly_long
from bot.career.guessing.looks import MAX_CHARACTERS, Look, look_of, named_as_resume
from bot.career.match.commands import match_file
from bot.career.reading import PASTED, as_file, read_upload
from bot.career.resume.commands import review_file
from bot.chat import FailedUpload, Refusal, Reply, Upload
from bot.notes import learn
from bot.text.decoding import decode
from bot.text.naming import tidy
from bot.turn import Args, Replies, Turn, stale

HELD_FOR = timedelta(minutes=10)
MOST_HELD = 40
MAX_BYTES = 5 * 2**20
_COURSE_ROOM = 60  # of a button's 100 characters
_SHORTEST = 120  # characters of a pasted resume
_TEXT = ("", ".txt", ".text", ".md", ".markdown", ".json")
_PARSED = (".pdf", ".docx")


async def take_resume_or_posting(turn: Turn) -> Replies | None:
    return await _ask_first(turn, turn.incoming.text, {Look.RESUME, Look.POSTING})


async def learn_unless_resume(turn: Turn, args: Args) -> Replies:
    """/learn. Notes are stored whole and may go to a model, so a resume is asked about even here."""
    asked = await _ask_first(turn, args.get("notes", ""), {Look.RESUME}, args.get("course", ""))
    return asked or await learn.learn(turn, args)


async def _ask_first(turn: Turn, text: str, about: Set[Look], course: str = "") -> Replies | None:
    """Any other files that came with it are learned at once."""
    if not (files := turn.incoming.files):
        look = look_of("", text) if len(text) >= _SHORTEST else Look.OTHER
        # The first line of a paste, which passes for a course's name, is a resume's owner.
        return [_ask(turn, as_file(text), look, "")] if look in about else None
    asked, others = [], []
    for file in files:
        if isinstance(file, Upload) and (look := await _look(turn, file)) in about:
            asked.append(_ask(turn, file, look, course))
        else:
            others.append(file)
    if not asked:
        return None
    return [*(await _as_notes(turn, others, course) if others else ()), *asked]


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


async def _look(turn: Turn, file: Upload) -> Look:
    suffix = PurePath(file.name).suffix.lower()
    if suffix in _TEXT and not file.content.startswith((b"%PDF", b"PK")):
        short = len(file.content) <= 4 * MAX_CHARACTERS
        return look_of(file.name, decode(file.content)) if short else Look.OTHER
    if suffix in (*_TEXT, *_PARSED) and len(file.content) <= MAX_BYTES:
        if plainly_long(file.content):
            return Look.OTHER
        try:
            return await read_upload(turn, glance, Look, file)
        except Refusal:  # whoever reads it next will say what is wrong with it
            return Look.OTHER
    # Reading a photo takes seconds, which every page of notes would pay.
    of_a_page = suffix in (*_PARSED, ".png", ".jpg", ".jpeg", ".html")
    return Look.RESUME if of_a_page and named_as_resume(file.name) else Look.OTHER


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
