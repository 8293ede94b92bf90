"""The one function that says what a message means."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.intent.doubts import is_doubtful
from bot.intent.evident import evident, for_files
from bot.intent.model import FILL, SAY, Content, Expected, Focus, Held, Intent, Message, Understood
from bot.intent.purposes import purposes
from bot.intent.reading import Classifier, Reading, as_awaited, readings
from bot.text.words import clip, tokens

SURE = 0.45
SURE_TO_CHANGE = 0.6
SURE_OF_A_PART = 0.6  # each part is one more chance to be wrong
SURE_TO_INTERRUPT = 0.7  # when we are waiting for free text
URGENT = 0.25
OFFERED = 3
LONGEST = 400  # characters that are read from each end of a message
MOST_PARTS = 5
LEAST_WORDS = 4  # of an explanation, or of a part that is worth naming
_JOINT = re.compile(
    r"((?<=[?!])\s|(?<=[^\W\d]{2})\.\s|[,;\n]\s?|\s(?:and|also|then|but|y|und|et|puis|&)\s)", re.IGNORECASE
)
_WITH_ITS_FILE = ("resume", "match", "share", "project")


def understand(message: Message, focus: Focus, commands: Collection[str], classify: Classifier) -> Understood:
    if found := evident(message, focus, commands):
        return found
    text = message.text.strip()
    short = text if len(text) <= 2 * LONGEST else f"{text[:LONGEST]} {text[-LONGEST:]}"
    if message.attachments:
        return _with_files(message, short, replace(focus, held=(), expected=None), classify)
    ranked = readings(short, focus, classify)
    if urgent := next((each for each in ranked if each.purpose.urgent and each.chance >= URGENT), None):
        return Understood((urgent.intent,))
    if found := _as_reply(text, ranked[0], focus):
        return found
    found = _in_parts(short, ranked, focus, classify)
    if found.intents or found.doubted:
        return found
    if focus.held[:1] == (Held.CARD,) and not text.endswith("?"):
        return Understood((Intent("answer_card", {"text": text}),))
    return Understood(offers=_offers(ranked, commands))


def _as_reply(text: str, best: Reading, focus: Focus) -> Understood | None:
    """To what we last asked, or about the code in hand."""
    interrupts = best.chance >= SURE_TO_INTERRUPT and best.action not in (SAY, "", "ask")
    if focus.expected is Expected.INPUT and not interrupts and not text.endswith("?"):
        return Understood((Intent(FILL, {"text": text}),))
    explains = len(text.split()) >= LEAST_WORDS and not (
        best.purpose.courtesy and best.chance >= SURE_TO_INTERRUPT
    )
    if focus.expected is Expected.EXPLANATION and explains and not interrupts and not text.endswith("?"):
        return Understood((Intent(FILL, {"text": text}),))
    awaited = as_awaited(text, focus)
    if awaited and not interrupts and best.action != "ask" and not is_doubtful(text, awaited.purpose):
        return Understood((awaited.intent,), unused=tuple(awaited.slots.unused))
    names_a_function = any(f"{name}(" in text or ("_" in name and name in text) for name in focus.functions)
    if Held.CODE in focus.held[:1] and (names_a_function or "`" in text) and not interrupts:
        return Understood((Intent("about_code", {"text": text}),))
    return None


def _in_parts(text: str, ranked: Sequence[Reading], focus: Focus, classify: Classifier) -> Understood:
    """Nothing, if neither the whole nor any part is sure."""
    whole, pieces = ranked[0], _JOINT.split(text)
    joints = {
        part.strip(): joint.strip() for joint, part in zip(("", *pieces[1::2]), pieces[::2], strict=True)
    }
    worded = [part for part in joints if tokens(part)]
    parts = [readings(part, focus, classify)[0] for part in worded[-MOST_PARTS:]] if len(worded) > 1 else []
    requests = _requests(parts)
    if len(requests) > 1:
        done = [(each, each.text) for each in requests]
    elif requests and (
        not _is_request(whole, SURE)
        or requests[0].chance > whole.chance
        or requests[0].purpose is whole.purpose
    ):
        done = [(replace(requests[0], text=text), requests[0].text)]
    elif _is_sure(whole):
        done = [(whole, text)]
    else:
        return Understood()
    doubted = [each for each, core in done if _is_a_record(each) and is_doubtful(core, each.purpose)]
    sure = [each for each, _ in done if each not in doubted]
    loose = (
        [part for part in parts if joints[part.text].isalpha() and _is_loose(part, sure)] if requests else []
    )
    return Understood(
        intents=tuple(each.intent for each in sure),
        offers=tuple(each.intent for each in (*doubted, *loose) if _can_be_offered(each)),
        unused=(*(word for each in sure for word in each.slots.unused), *(clip(p.text, 80) for p in loose)),
        doubted=bool(doubted),
    )


def _requests(parts: Sequence[Reading]) -> list[Reading]:
    """Of "no idea, give me a hint" only the hint is meant, and two sentences of one question are one."""
    found: list[Reading] = []
    for part in parts:
        again = found and found[-1].purpose is part.purpose
        if again and not (part.slots.values.get("date") and found[-1].slots.values.get("date")):
            found[-1] = replace(found[-1], text=f"{found[-1].text}, {part.text}")
        elif again or _is_request(part, SURE_OF_A_PART):
            found = [*(each for each in found if not each.purpose.on or each.action == "choose"), part]
    return found


def _is_request(reading: Reading, least: float) -> bool:
    return reading.chance >= least and not reading.purpose.small_talk and _is_sure(reading)


def _is_sure(reading: Reading) -> bool:
    return reading.chance >= (SURE_TO_CHANGE if reading.purpose.changes else SURE) and reading.is_whole


def _is_a_record(reading: Reading) -> bool:
    return reading.purpose.changes or reading.action == "choose"


def _is_loose(part: Reading, done: Sequence[Reading]) -> bool:
    """It asks for something, and nothing that is done has read it."""
    is_read = any(
        each.purpose is part.purpose
        or (part.text in each.text and "text" in each.slots.values)
        or each.slots.used & set(part.text.split())
        for each in done
    )
    return len(part.text.split()) >= LEAST_WORDS and not part.purpose.small_talk and not is_read


def _can_be_offered(reading: Reading) -> bool:
    return reading.action != SAY and reading.is_whole


def _offers(ranked: Sequence[Reading], commands: Collection[str]) -> tuple[Intent, ...]:
    text, focus = ranked[0].text, ranked[0].focus
    name, _, rest = text.partition(" ")
    as_command = (
        [Intent(name.lower(), typed=rest, label=clip(f"/{text}", 60))] if name.lower() in commands else []
    )
    usual = [Reading(text, purposes()[each], 0, focus) for each in (*ranked[0].purpose.offers, "ask", "help")]
    likely = [each for each in ranked[:OFFERED] if each.chance >= SURE / 5]
    offers = [*as_command, *(each.intent for each in (*likely, *usual) if _can_be_offered(each))]
    distinct: dict[str, Intent] = {}
    for offer in offers:
        distinct.setdefault(offer.action, offer)
    return tuple(distinct.values())[:OFFERED]


def _with_files(message: Message, text: str, focus: Focus, classify: Classifier) -> Understood:
    """Notes are kept before anything is done with them. Words that ask for nothing are a caption."""
    if Content.NOTES not in message.attachments and Content.CODE in message.attachments:
        return Understood(for_files(message))
    asked = _in_parts(text, readings(text, focus, classify), focus, classify)
    every = tuple(range(len(message.attachments)))
    if own := next((each for each in asked.intents if each.action in _WITH_ITS_FILE), None):
        return Understood((replace(own, files=every),))
    course = Reading(text, purposes()["learn"], 1, focus).slots.args.get("course", "")
    is_named = course in focus.courses or any(each.action == "learn" for each in asked.intents)
    then = [each for each in asked.intents if each.action not in ("learn", "menu", "library", SAY)]
    return Understood((*for_files(message, course if is_named else ""), *then))
