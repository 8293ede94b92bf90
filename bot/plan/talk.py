"""Dates, times and places that come with no command: as news, or in answer to our question."""

import asyncio
import re
from datetime import date

from bot.plan import awaiting
from bot.plan.awaiting import Asked
from bot.plan.exams import commands as exams
from bot.plan.reminders import commands as reminders
from bot.text.when import dates, zones
from bot.turn import Args, Replies, Turn

MAX_WORDS = 20

_EXAM = re.compile(
    r"""(?:.*\b(?:my|our|an?|the)\ )?(?:(?:next|big|first|second|last)\ )?(?P<course>(?:\S+\ ){0,3}?)
    (?:final\ )?(?:exam|test|midterm|final)s?(?:\ date)?
    (?:'s|\ is|\ are|\ will\ be|\ coming\ up|\ was|\ got|\ has\ been)*(?:\ (?:moved|postponed))?(?:\ to)?
    \ (?P<when>.+)""",
    re.IGNORECASE | re.VERBOSE,
)
# Questions, denials, and exams that are over.
_NO_NEWS = re.compile(
    r"""^(wh\w+|how|is|do|does|did|will|should)\b|\b(not|no|\w+n't|dont)\b
    |\b(had|took|did|sat|failed|passed|aced|missed|finished|went|was(?!\ (moved|postponed)))\b""",
    re.IGNORECASE | re.VERBOSE,
)
_AFTERTHOUGHT = re.compile(
    r"(?:[,.!;] (?:can|could|please|help|i|what|how)|,? (?:and|so))\b.*", re.IGNORECASE
)
_HOME = re.compile(r"(?:i live|i'?m|i am)(?: based)? in (.+)", re.IGNORECASE)
_LEAD_IN = re.compile(r"^(?:it'?s|it is) ", re.IGNORECASE)


async def take_news(turn: Turn) -> Replies | None:
    text = turn.incoming.text.strip(" \n.!").replace("’", "'")
    if turn.incoming.files or not 0 < len(text.split()) <= MAX_WORDS:
        return None
    if told := await asyncio.to_thread(exam_in, text, turn.today):
        return await exams.exam(turn, told)
    if (home := _HOME.fullmatch(text)) and zones.named(home[1]):
        return await reminders.remind(turn, {"zone": home[1]})
    if (awaited := await turn.read(lambda tx: awaiting.current(tx, turn))) is None:
        return None
    answer = _LEAD_IN.sub("", text)
    if awaited is Asked.TIME_OR_ZONE and (zones.named(answer) or reminders.is_a_time(answer)):
        return await reminders.remind(turn, {"time": answer})
    if awaited is Asked.EXAM_DATE:
        read = await asyncio.to_thread(dates.read, answer, turn.today)
        if read.days and not read.course:
            return await exams.exam(turn, {"date": answer})
    return None


def exam_in(text: str, today: date) -> Args | None:
    """The options of /exam, from "my biology exam is next Friday" or "I have a test in maths on the 5th"."""
    sentence = _AFTERTHOUGHT.sub("", text)
    if _NO_NEWS.search(sentence) or not (found := _EXAM.fullmatch(sentence.rstrip("?"))):
        return None
    read = dates.read(found["when"], today)
    beside = read.course.removeprefix("in ")
    if not read.days or read.days[-1] < today or (beside and (found["course"] or len(beside.split()) > 3)):
        return None
    return {"date": found["when"], "course": found["course"].strip() or beside}
