"""Times of day: "7.30pm", "half past seven in the evening", "um 19 Uhr"."""

import re
from collections.abc import Sequence
from datetime import time

from bot.text.when.phrasebook import Span, in_english, words_of

_TIME = re.compile(
    r"""(?<!\S)(?P<at>(?:at|around|about|for|to|a|the)\ )?
    (?:(?P<offset>half|quarter|\d\d?)\ (?P<way>past|to)\ |(?P<short>half|halb)\ )?
    (?P<hour>\d\d?)(?:(?P<mark>[:.h ]?)(?P<minute>\d\d))?\.?
    (?P<unit>\ ?(?:(?P<half_day>[ap])\.?m|h|hours|o'clock|ish))?
    (?:\ (?P<then>and|less)\ (?:the\ )?(?P<fraction>half|quarter))?(?!\S)""",
    re.VERBOSE,
)
_FRACTIONS = {"half": 30, "quarter": 15}
_USUAL_HOUR = {"morning": 8, "afternoon": 15, "evening": 19, "night": 21}
_FILLER = frozenset(
    {"me", "at", "in", "the", "of", "to", "study", "every", "each", "day", "daily", "everyday", "please"}
    | {"tomorrow", "a"}
)


def find(english: Sequence[str]) -> Span[time] | None:
    """A bare number counts only after "at" or its like, or at the start. Of "from 8 to 11", the second."""
    text = " ".join(english)
    parts = {place: word for place, word in enumerate(english) if word in _USUAL_HOUR}
    part = next(iter(parts.values()), "")
    for found in sorted(_TIME.finditer(text), key=lambda each: each["at"] != "to "):
        if _is_a_time(found):
            first = text.count(" ", 0, found.start())
            at = _time_of(found, part)
            return (
                None
                if at is None
                else Span(at, frozenset({*parts, *range(first, first + len(found[0].split()))}))
            )
    return Span(time(_USUAL_HOUR[part]), frozenset(parts)) if part else None


def split(text: str) -> tuple[time | None, str]:
    """The time, if a clock could show it, and the other words that matter."""
    words = words_of(text)
    english = in_english(words)
    lead = next((place for place, word in enumerate(english) if word not in _FILLER), 0)
    found = find(english[lead:])
    rest = [place for place in range(lead, len(words)) if not found or place - lead not in found.places]
    kept = [place for place in rest if english[place] not in _FILLER]
    # What stands between the others stays, as in "Rio de Janeiro".
    return found.value if found else None, " ".join(
        words[p] for p in rest if kept and kept[0] <= p <= kept[-1]
    )


def _is_a_time(found: re.Match[str]) -> bool:
    if found["unit"] == " hours":  # "à 18 heures", and not "for 2 hours"
        return found["at"] in ("a ", "at ")
    return any(found.group("at", "offset", "short", "mark", "unit")) or not found.start()


def _time_of(found: re.Match[str], part: str) -> time | None:
    hour, minute, half_day = int(found["hour"]), int(found["minute"] or 0), found["half_day"]
    if minute > 59 or hour > (12 if half_day else 23):
        return None
    if part and not half_day and 0 < hour < 12:
        half_day = "a" if part == "morning" else "p"
    if half_day:
        hour = hour % 12 + 12 * (half_day == "p")
    amount = found["offset"] or found["fraction"] or ("half" if found["short"] else "0")
    # German "halb acht" is half an hour before eight, and British "half eight" is after it.
    before = found["way"] == "to" or found["then"] == "less" or found["short"] == "halb"
    shift = _FRACTIONS.get(amount) or int(amount)
    return time(*divmod((60 * hour + minute + (-shift if before else shift)) % (24 * 60), 60))
