"""Reading a time of day and a time zone as people type them."""

import difflib
import re
import zoneinfo
from datetime import time
from functools import cache

from bot.text.naming import folded

_TIME = re.compile(
    r"(?P<hour>\d\d?)(?:[:.h]?(?P<minute>\d\d))?"
    r"\s*(?:(?P<half>[ap])\.?m\b\.?|h\b|uhr\b|o'?clock\b)?(?:\s+(?:in\s+)?(?P<zone>.*))?",
    re.IGNORECASE | re.DOTALL,
)
_FILLER = re.compile(
    r"\b(?:me|at|around|daily|(?:every|each) ?day|tomorrow|to study|please)\b", re.IGNORECASE
)
_PART_OF_DAY = re.compile(
    r"\b(?:(?:in the|every|each) |to)?(morning|afternoon|evening|night)s?\b", re.IGNORECASE
)
_USUAL_HOUR = {"morning": "8", "afternoon": "3", "evening": "7", "night": "9"}
_NAMED_TIMES = {"noon": "12:00", "midday": "12:00", "midnight": "0:00"}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+])(\d\d?)(?::?00)?", re.IGNORECASE)
_REGIONS = ("Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/")
# Whoever types EST means the clock in New York, summer time included.
_NICKNAMES = {
    "America/New_York": "est edt et eastern",
    "America/Chicago": "cst cdt ct central",
    "America/Denver": "mst mdt mt mountain",
    "America/Los_Angeles": "pst pdt pt pacific",
    "Europe/London": "bst uk",
    "Europe/Berlin": "cet cest germany",
    "Asia/Kolkata": "ist india delhi mumbai",
    "Asia/Shanghai": "china beijing",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
}


def split(text: str) -> tuple[time | None, str]:
    """The time at the start of the text, if a clock could show it, and the place that follows."""
    part = found[1].lower() if (found := _PART_OF_DAY.search(text)) else ""
    words = [
        _NAMED_TIMES.get(word.lower(), word) for word in _FILLER.sub("", _PART_OF_DAY.sub("", text)).split()
    ]
    if part and not (words and words[0][0].isdigit()):
        words.insert(0, _USUAL_HOUR[part])
    rest = " ".join(words)
    if (found := _TIME.fullmatch(rest)) is None:
        return None, rest
    hour, minute, half = int(found["hour"]), int(found["minute"] or 0), (found["half"] or "").lower()
    if minute > 59 or hour > (12 if half else 23):
        return None, rest
    if part and not half and 0 < hour < 12:
        half = "a" if part == "morning" else "p"
    return time(hour % 12 + 12 * (half == "p") if half else hour, minute), found["zone"] or ""


def zone_named(text: str) -> str | None:
    """From its IANA name, its city, a nickname, or whole hours from UTC."""
    if text in _every_zone() and "/" in text:
        return text
    if offset := _OFFSET.fullmatch(text.strip()):
        # The Etc zones have their signs the other way round.
        name = f"Etc/GMT{'-' if offset[1] == '+' else '+'}{int(offset[2])}"
        return name if name in _every_zone() else None
    return _by_name().get(folded(text).removesuffix(" time"))


def zones_like(text: str) -> list[str]:
    return list(
        dict.fromkeys(_by_name()[n] for n in difflib.get_close_matches(folded(text[:60]), _by_name()))
    )


def zones() -> list[str]:
    return ["UTC", *sorted(name for name in _every_zone() if name.startswith(_REGIONS))]


@cache
def _every_zone() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones() - {"localtime", "Factory"})


@cache
def _by_name() -> dict[str, str]:
    whole = {folded(name): name for name in sorted(_every_zone()) if "GMT" not in name or name == "GMT"}
    cities = {folded(name.rpartition("/")[2]): name for name in zones()}
    return whole | cities | {word: name for name, words in _NICKNAMES.items() for word in words.split()}
