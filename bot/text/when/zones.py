"""Time zones, by name, city, country, nickname or offset."""

import re
import zoneinfo
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache

from bot.text.naming import folded
from bot.text.when.phrasebook import Span
from bot.text.words import closest

_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+−]) ?(\d\d?)(?:[:.]?(\d\d))?", re.IGNORECASE)
_REGIONS = ("Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/")
_LONGEST_NAME = 4  # words
_FEW_ZONES = 3  # a country with no more than these is mostly in its first
# Whoever types EST means the clock in New York, summer time included.
_NICKNAMES = {
    "America/New_York": "est edt et eastern nyc boston",
    "America/Chicago": "cst cdt ct central texas",
    "America/Denver": "mst mdt mt mountain",
    "America/Los_Angeles": "pst pdt pt pacific california seattle",
    "America/Mexico_City": "mexico",
    "Europe/London": "bst uk england scotland",
    "Europe/Berlin": "cet cest deutschland",
    "Europe/Madrid": "espana",
    "Europe/Vienna": "wien osterreich",
    "Asia/Kolkata": "ist delhi mumbai",
    "Asia/Shanghai": "beijing",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
}


def named(text: str) -> str | None:
    if text in _every_zone() and "/" in text:
        return text
    if offset := _OFFSET.fullmatch(text.strip()):
        return _at_offset(offset[1] == "+", int(offset[2]), int(offset[3] or 0))
    name = folded(text)
    return _by_name().get(name) or _by_name().get(name.removesuffix(" time"))


def find(words: Sequence[str]) -> Span[str] | None:
    """The longest name, and of those the last: "ist" and "est" are verbs too."""
    for size in range(min(len(words), _LONGEST_NAME), 0, -1):
        for start in range(len(words) - size, -1, -1):
            text = " ".join(words[start : start + size])
            is_a_verb = len(text) <= 3 and text.islower() and not set(words[start + 1 :]) <= {"time", "btw"}
            if not is_a_verb and (zone := named(text)):
                return Span(zone, frozenset(range(start, start + size)))
    return None


def like(text: str) -> list[str]:
    return list(dict.fromkeys(_by_name()[name] for name in closest(folded(text[:60]), _by_name(), 0.7, 3)))


def every() -> list[str]:
    return ["UTC", *sorted(name for name in _every_zone() if name.startswith(_REGIONS))]


def _at_offset(east: bool, hours: int, minutes: int) -> str | None:
    if not minutes:
        name = f"Etc/GMT{'-' if east else '+'}{hours}"  # these have their signs the other way round
        return name if name in _every_zone() else None
    wanted = timedelta(hours=hours, minutes=minutes) * (1 if east else -1)

    def months_at_it(name: str) -> int:
        zone = zoneinfo.ZoneInfo(name)
        return sum(datetime(2027, month, 1, tzinfo=zone).utcoffset() == wanted for month in (1, 7))

    best = max((*_NICKNAMES, *every()), key=months_at_it)
    return best if months_at_it(best) else None


@cache
def _every_zone() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones() - {"localtime", "Factory"})


@cache
def _by_name() -> dict[str, str]:
    import pytz
    from tzlocal.windows_tz import win_tz

    whole = {folded(name): name for name in sorted(_every_zone()) if "GMT" not in name or name == "GMT"}
    on_windows = {folded(name): zone for name, zone in win_tz.items() if name.endswith("Time")}
    countries = {
        folded(pytz.country_names[code]): zones[0]
        for code, zones in pytz.country_timezones.items()
        if len(zones) <= _FEW_ZONES
    }
    cities = {folded(name.rpartition("/")[2]): name for name in every()}
    nicknames = {word: name for name, words in _NICKNAMES.items() for word in words.split()}
    # Windows has old spellings, such as Asia/Calcutta, where its name gives the country.
    modern = {
        name: countries.get(name.removesuffix(" standard time"), zone) for name, zone in on_windows.items()
    }
    found = whole | modern | countries | cities | nicknames
    return {name: zone for name, zone in found.items() if zone in _every_zone()}
