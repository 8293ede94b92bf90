"""Words of time and number, put into English one for one, so that each reader knows one language."""

import calendar
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Generic, TypeVar

from bot.text.words import closest, fold

T = TypeVar("T")

WEEKDAYS = tuple(name.lower() for name in calendar.day_name)
MONTHS = tuple(name.lower() for name in calendar.month_name[1:])
_MISSPELT = 0.82  # "firday" is Friday, and "marsh" is no March

# Spanish "once" and French "sept" are English words too, and are left out.
_OURS = {
    "1": "one una uno un une eine einer einem einen ein eins",
    "2": "two dos zwei deux couple",
    "3": "three tres drei trois",
    "4": "four cuatro vier quatre",
    "5": "five cinco funf cinq",
    "6": "six seis sechs",
    "7": "seven siete sieben",
    "8": "eight ocho acht huit",
    "9": "nine nueve neun neuf",
    "10": "ten diez zehn dix",
    "11": "eleven elf onze",
    "12": "twelve doce zwolf douze dozen",
    "15": "fifteen quince funfzehn quinze",
    "20": "twenty veinte zwanzig vingt",
    "30": "thirty treinta dreissig trente",
    "40": "forty cuarenta vierzig quarante",
    "45": "forty-five",
    "50": "fifty cincuenta funfzig cinquante",
    "half": "media medio halbe demi demie",
    "quarter": "cuarto viertel quart",
    "past": "nach",
    "to": "vor",
    "less": "menos moins",
    "and": "y und et",
    "at": "um las vers gegen @",
    "in": "en dans dentro",
    "the": "el la le den der dem",
    "of": "de del du",
    "this": "este esta diesen dieser ce cette",
    "next": "proximo proxima viene nachsten nachste nachster kommenden prochain prochaine coming",
    "today": "hoy heute aujourd'hui aujourdhui",
    "tomorrow": "manana morgen demain tmrw tmr tmrow tmw",
    "overmorrow": "ubermorgen apres-demain",
    "week": "wk semana woche semaine",
    "weeks": "wks semanas wochen semaines",
    "day": "dia tag jour",
    "days": "dias tage tagen jours",
    "month": "mes monat",
    "months": "meses monaten mois",
    "hours": "hour hr hrs h hora horas stunde stunden std heure heures",
    "minutes": "minute min mins m minuto minutos minuten",
    "o'clock": "oclock uhr",
    "morning": "mornings mananas morgens fruh matin matins",
    "afternoon": "afternoons tarde tardes nachmittag nachmittags apres-midi",
    "evening": "evenings abend abends soir soirs",
    "night": "nights tonight noche noches nachts",
    "12:00": "noon midday mediodia mittags midi",
    "0:00": "midnight medianoche mitternacht minuit",
}
# What the word before makes of a word.
_AFTER = {
    **{(before, "manana"): "morning" for before in ("la", "cada")},
    **{(before, "morgen"): "morning" for before in ("am", "jeden")},
    ("pasado", "manana"): "overmorrow",
    ("after", "tomorrow"): "overmorrow",
}


@dataclass(frozen=True, slots=True)
class Span(Generic[T]):
    """A value, and the words that gave it."""

    value: T
    places: frozenset[int]


def words_of(text: str) -> list[str]:
    """Without the punctuation around them. A number keeps its dots, as in "29.01."."""
    bare = (word.strip(',;:!?¿¡()"“”…*_') for word in text.replace("’", "'").split())
    return [word for each in bare if (word := each if each[-2:-1].isdigit() else each.rstrip("."))]


def in_english(words: Sequence[str]) -> list[str]:
    folded = [fold(word) for word in words]
    return [
        _AFTER.get((before, word)) or _translated(word)
        for before, word in zip(("", *folded), folded, strict=False)
    ]


def _translated(word: str) -> str:
    if not word[0].isalpha() and word != "@":
        return word
    known = _vocabulary()
    if word in known or len(word) < 5:
        return known.get(word, word)
    return next(iter(closest(word, (*WEEKDAYS, *MONTHS, "tomorrow"), _MISSPELT)), word)


@cache
def _vocabulary() -> dict[str, str]:
    """The other languages' short forms, such as "mar" and "so", are too often words."""
    known: dict[str, str] = {}
    for language in ("es", "de", "fr"):
        theirs = import_module(f"dateparser.data.date_translation_data.{language}").info
        known |= {fold(max(theirs[name], key=len)): name for name in (*WEEKDAYS, *MONTHS)}
        known |= {fold(word): name for name in (*WEEKDAYS, *MONTHS) for word in theirs[name] if len(word) > 4}
    return known | {word: english for english, words in _OURS.items() for word in words.split()}
