"""When things happened, from timelines and from prose."""

import re
from collections.abc import Iterator, Sequence

from bot.questions.rules.descriptions import shortened
from bot.questions.rules.entries import Entry
from bot.questions.rules.language import ENGLISH, content
from bot.questions.rules.notes import Draft, Notes, Sentence
from bot.questions.rules.prose import stands_alone
from bot.questions.rules.wording import WORDING
from bot.questions.rules.words import BLANK, capitalised, pattern

NEAR = 25  # years; a date of another age is no temptation
LONGEST = 190  # characters
_OFFSETS = (-3, 2, 5, -6, 8, -1, 4)  # for made-up years. Taken in turn, they move the key's rank about

_YEAR = pattern(
    r"""(?:1\d|20)\d\d\b(?<!\w{5})|(?<![\w,.–-])[1-9]\d\d?(?=~(?:BCE?|AD|CE)\b|~(?:[vn]\.~Chr|av\.~J|[ad]\.~?C))
    |(?<=\b[IiEe]n~)[3-9]\d\d(?=[.,](?!\d))"""
)
_DATED = pattern(
    r"""\b(?:(?:[Ii]n|[Ee]n|Jahre?)(?:~(?:early|late|[^\W\d]{3,9}(?:~of|~de)?))?
    |(?:[Oo]n|[Aa]m|[Ll]e|[Ee]l)~(?:\d\d?(?:\.|er|~de)?~[^\W\d]+(?:~de)?
    |[A-Z]\w+~\d\d?,))~(?<!~the~)(?=\d{2,4}\b(?![–-]))"""
)
_OF_YEAR = re.compile(r"\b[Tt]he (?P<name>[A-Z][a-z]+(?: [A-Z][a-z]+)+) of (?P<year>1\d{3})\b(?![–-])")
_SOMEONE = re.compile(r"\b(?:by a|he|his|him|she|her|they|their)\b|“")
_BARE = re.compile(r"(?:^|(?<=[a-zß-ÿ] ))(?=\d{4} (?!Jahre))")  # German needs no preposition
_EVENT = pattern(
    r"""\b(?:passed|signed|founded|began|ended|discovered|invented|published|declared|introduced|repealed
    |wrote|established|invaded|defeated|elected|adopted|ratified|abolished|launched|proposed|coined
    |enacted|issued|formed|created|fell|won|met|convened|seized|broke~out|took~place|became|released
    |described|surrendered|crowned|executed|assassinated|opened|built|developed|started|joined|stormed
    |conquered|ceded|annexed|captured|overthrew|erupted|collapsed|gained|succeeded|known~as|came~to~an~end
    |achieved|completed|landed|seceded|proclaimed)\b"""
)


def timeline(entries: Sequence[Entry], notes: Notes) -> Iterator[Draft]:
    """Lines such as "1789 - the Bastille is stormed" and "Battle of Hastings: 1066"."""
    wording = WORDING[notes.language.code]
    events = [(entry.dating, entry.sentence.source) for entry in entries if entry.dating]
    for index, ((date, event), source) in enumerate(events):
        if not stands_alone(event, notes.language) or _YEAR.search(event):
            continue
        stem = wording.when.format(text=f"{capitalised(event)}.")
        yield source.card(0.85, stem, date)
        near = sorted(
            enumerate(events[max(0, index - 6) : index + 7]), key=lambda p: abs(p[0] - min(index, 6))
        )
        # "1789" is no wrong answer beside "14 July 1789".
        dates = [other for _, ((other, _), _) in near if other not in date and date not in other]
        alike = [other for other in dict.fromkeys(dates) if _shape(other) == _shape(date)]
        others = alike[:3] if len(alike) > 2 or not date.isdigit() else _years(int(date), [], index)
        yield source.question(0.85, "date", stem, [date, *others])


def _shape(date: str) -> str:
    return re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "0", date))


def dates(notes: Notes) -> Iterator[Draft]:
    numbered = (one for one in notes.sentences if any(map(str.isdigit, one.roots)))
    dated = [(sentence, found) for sentence in numbered if (found := _YEAR.findall(sentence.text))]
    years = sorted({int(year) for _, found in dated for year in found})
    for index, (sentence, found) in enumerate(dated):
        text = _gapped(sentence, found[0], notes) if len(set(found)) == 1 else ""
        if text:
            merit = 0.7 - len(text) / 2500
            stem = WORDING[notes.language.code].gap.format(text=text)
            yield sentence.source.card(merit, text, found[0])
            yield sentence.source.question(
                merit, "date", stem, [found[0], *_years(int(found[0]), years, index)]
            )


def named_years(notes: Notes) -> Iterator[Draft]:
    """The Sugar Act of 1764, if the notes return to it."""
    found = [
        (one, name) for one in notes.sentences if " of 1" in one.text for name in _OF_YEAR.finditer(one.text)
    ]
    years = sorted({int(name["year"]) for _, name in found})
    for turn, (sentence, name) in enumerate(found):
        is_single = len({other["year"] for _, other in found if other["name"] == name["name"]}) == 1
        if is_single and notes.count(name["name"]) > 2:
            stem, year = WORDING["en"].when.format(text=f"The {name['name']}."), name["year"]
            # There may have been a second of that name.
            beside = " ".join(one.text for one in notes.sentences if name["name"] in one.text)
            others = [other for other in _years(int(year), years, turn) if other not in beside]
            yield sentence.source.card(0.55, stem, year)
            yield sentence.source.question(0.57, "date", stem, [year, *others])


def _gapped(sentence: Sentence, year: str, notes: Notes) -> str:
    language = notes.language
    text = shortened(sentence.text, language).rstrip(";") + "."
    text = text.replace(f" of {year}", "") if text.count(year) > 1 else text
    cue = _DATED.search(text) or (_BARE.search(text) if language.capital_nouns else None)
    if not cue or not text.startswith(year, cue.end()) or not stands_alone(text, language):
        return ""
    if sentence.is_torn or sentence.text.endswith(":") or len(text) > LONGEST or _SOMEONE.search(text):
        return ""
    names = [word for word in text.split() if word.strip(",.") in notes.capitals and word not in cue[0]]
    is_event = language is not ENGLISH or _EVENT.search(text)
    is_told = names and is_event and len(content(text)) > 4 and text.count(year) == 1
    return (
        text.replace(year, BLANK)
        if is_told and not re.match(r"Zum Beispiel|Par exemple|Por ejemplo", text)
        else ""
    )


def _years(year: int, known: Sequence[int], turn: int) -> list[str]:
    """Other years of the notes where they are near, and else made-up ones."""
    reach = max(NEAR, (1800 - year) // 5)  # the longer ago, the less a few years matter
    near = sorted((other for other in known if 0 < abs(other - year) <= reach), key=lambda o: abs(o - year))
    made_up = (
        year + _OFFSETS[(turn + step) % len(_OFFSETS)] * reach // NEAR for step in range(len(_OFFSETS))
    )
    latest = max([year, *known, 2000])  # a year that may lie in the future would be struck out at once
    earlier = range(year - 2, year - 9, -3)
    others = dict.fromkeys(
        [*near[turn % 2 : 4], *(other for other in made_up if 0 < other <= latest), *earlier]
    )
    return [str(other) for other in others][:3]
