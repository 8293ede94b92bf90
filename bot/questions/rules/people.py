"""Who did what."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.questions.rules import english
from bot.questions.rules.descriptions import shortened
from bot.questions.rules.facts import Fact, Form
from bot.questions.rules.language import ENGLISH, FUNCTION_WORDS, content, listed
from bot.questions.rules.notes import Draft, Notes, Sentence
from bot.questions.rules.prose import stands_alone
from bot.questions.rules.wording import WORDING
from bot.questions.rules.words import BLANK, balanced, pattern

NEIGHBOURS = 8
MOST_EACH = 2  # questions on one person
KNOWN = 0.08  # the merit gained by someone whom the notes name more than once

_GIVEN = listed(
    """Abraham Adam Ada Adolf Alan Albert Alexander Alexandre Alfred Andrew Anna Anne Antoine Antonie Antonio
    Arthur August Barbara Benito Benjamin Carl Carlos Catherine Charles Christopher Claude Cristóbal
    Daniel David Denis Diego Dmitri Edmund Edward Elizabeth Emil Émile Emily Erik Ernest Ernst
    Federico Felipe Fernando Francis Francisco François Franklin Franz Frederick Friedrich Gabriel
    Galileo Georg George Georges Gottfried Gregor Gustav Gustave Hans Harriet Harry Heinrich Henri
    Henry Hermann Hernán Immanuel Isaac Isabel Ivan Jacob Jacques James Jane Jean Johann Johannes John
    Jorge José Josef Joseph Juan Jules Julius Karl Konrad Leon Leonardo Lewis Louis Ludwig Luis
    Mahatma Manuel Mao Margaret Maria María Marie Martin Mary Max Maximilien Michael Michel Miguel
    Napoleon Napoléon Nelson Nicholas Nicolas Nicolaus Niels Oliver Otto Pablo Patrick Paul Pedro
    Peter Philip Pierre Ralph René Richard Robert Ronald Rosa Rosalind Rudolf Samuel Sigmund Simón
    Simone Stephen Susan Theodor Theodore Thomas Victor Vladimir Walter Werner Wilhelm William Winston
    Wolfgang Woodrow"""
)
_TITLES = listed(
    """King Queen Emperor Empress Tsar Pope President Minister Chancellor Governor General Captain Lord Sir
    Prince Senator Marshal Justice Professor Kaiser König Kanzler Reichskanzler"""
)
_NO_PERSON = listed(
    """Act Acts War Party College University River Street Company Treaty Law Prize Island Bay City County
    Hall Award Institute Church Square Theorem Day License Resolution Assembly Court Motors Staff Election"""
)
_WORD = r"[A-ZÀ-Þ][a-zß-ÿ]+(?:-?[A-Z][a-zß-ÿ]+)?"
_NAME = pattern(
    rf"\b{_WORD}(?:~(?:(?:van|von|der?|da|la|du|[A-Z]\.)~){{0,2}}{_WORD})*(?:~[IVX]+\b)?(?![\w’'])"
)
_ACHIEVED = pattern(
    r"""~(?:first~)?(?:discovered|proposed|invented|wrote|founded|coined|formulated|developed|published
    |argued|introduced|released|created|led(?!~to)|named|defeated|conquered|commanded|signed|built
    |reported|described|succeeded|organi[sz]ed|invaded|captured|negotiated|devised|pioneered|theori[sz]ed
    |concluded|identified|calculated|championed|abolished|unified|overthrew|authored|issued|distinguished
    |orchestrated|convinced|persuaded|defended|circulated|advocated|launched|united|ruled
    |showed|demonstrated|painted|composed|drafted|designed|proved|observed|established|entdeckte|erfand
    |schrieb|gründete|entwickelte|formulierte|découvr\w+|inventa|écri\w+|fond[ae]|publi[ae]|descubrió
    |inventó|escribió|fundó|propuso|publicó|conquistó|venció|derrotó|proclamó|descubre)~"""
)
_ROLES = "|".join(noun for noun, family in english.FAMILY_OF.items() if family == "person" != noun)
_ROLE_BEFORE = re.compile(rf"\b(?:{_ROLES}) $")
_ROLE_AFTER = re.compile(rf", (?:an?|the) (?:[\w-]+ ){{0,3}}(?:{_ROLES})\b")
_APPOSITION = re.compile(r", (?:an?|the|who|one of) [^,]{8,90},(?= )")
_HIS = re.compile(r" \w+ed (?:\w+ing )?(?:his|her) ")
_CITED = re.compile(r" \((?:1[6-9]|20)\d\d\)(?= [a-z]+ )")  # "Milgram (1963) found that"
_NOT_BEFORE = re.compile(r"(?i)\b(?:the|an?|in|at|near|fort|lake|st\.|saint|san) $")
_SHARED = re.compile(r" (?:and|und|et|y) \||\| (?:and|und|et|y) |\|, [A-Z]\w+(?: [A-Z]\w+)?(?:,| and) ")
_LEAD = re.compile(r"((?:In|On|By|During) [^,]+, )?(?:(?:Prime|" + "|".join(sorted(_TITLES)) + ") )*")
_CREDIT = re.compile(r"\b(?:by|von|par|por) (?:\w+ ){0,3}$")


@dataclass(frozen=True, slots=True)
class Mention:
    sentence: Sentence
    start: int
    end: int


def people_of(notes: Notes) -> dict[str, list[Mention]]:
    """Each person's fullest name, and where the notes name them."""
    found = [
        (_person(sentence.text, name, notes), name[0], Mention(sentence, name.start(), name.end()))
        for sentence in notes.sentences
        if not sentence.text[1:].islower()
        or _ACHIEVED.search(sentence.text, 0, 40)
        or "(" in sentence.text[:20]
        for name in _NAME.finditer(sentence.text)
    ]
    bearers = defaultdict(set)
    for person, _, _ in found:
        if person:
            bearers[person.split()[-1]].add(person)
    people = defaultdict(list)
    for person, name, mention in found:
        surname = name.split()[-1]
        full = [one for one in bearers.get(surname, ()) if " " in one] or [*bearers.get(surname, ())]
        if surname.isupper() and " " not in person:
            continue  # a king's number
        if " " in person or (len(full) == 1 and (person or name == surname)):
            start = mention.end - len(person or name)
            people[person if " " in person else full[0]].append(Mention(mention.sentence, start, mention.end))
    return people


def _person(text: str, name: re.Match[str], notes: Notes) -> str:
    """The person's name within a run of capitalised words, without titles; or nothing."""
    tokens = name[0].split()
    if not _NO_PERSON.isdisjoint(tokens):
        return ""
    for index, token in enumerate(tokens):
        if (token in _GIVEN and len(tokens) - index > 1) or (index and tokens[index - 1] in _TITLES):
            rest = tokens[index:]
            if len(rest) < 5 and _TITLES.isdisjoint(rest) and not rest[0].isupper():
                return "" if _NOT_BEFORE.search(text, 0, name.start()) and not index else " ".join(rest)
    has_role = _ROLE_AFTER.match(text, name.end()) or _ROLE_BEFORE.search(text[: name.start()][-20:])
    if (
        has_role
        and len(tokens) < 4
        and name[0] not in _GIVEN
        and not any(token.lower() in notes.spellings for token in tokens)
    ):
        return "" if text[: name.start()].endswith((" of ", " in ", " at ")) else name[0]
    if name.start() == 0 and _CITED.match(text, name.end()):
        return name[0]
    acts = _ACHIEVED.match(text, name.end()) or (name.start() == 0 and _HIS.match(text, name.end()))
    if not acts or _NOT_BEFORE.search(text, 0, name.start()) or len(tokens) > 3:
        return ""
    words = (token for token in tokens if not token.isupper())  # a king's number is no word
    is_word = any(token.lower() in notes.spellings or token.lower() in FUNCTION_WORDS for token in words)
    is_body = tokens[-1].endswith(("ists", "ans", "ers", "ment", "ress", "ia", "land"))
    return "" if is_word or is_body or f"in {name[0]}" in text or notes.count(f"in {name[0]}") else name[0]


def mentions(people: dict[str, list[Mention]]) -> Iterator[Fact]:
    """So that each may serve as a wrong answer for a person who is described."""
    for name, (first, *_) in people.items():
        yield Fact(name, Form.MENTION, first.sentence.text, 0, first.sentence, first.sentence.source)


def deeds(people: dict[str, list[Mention]], notes: Notes) -> Iterator[Draft]:
    names = list(people)
    for index, name in enumerate(names):
        if notes.is_subject(name.split()[-1]):
            continue  # in a life of Darwin, the answer would be no secret
        near = sorted(
            enumerate(names[max(0, index - NEIGHBOURS) : index + NEIGHBOURS], max(0, index - NEIGHBOURS)),
            key=lambda pair: ((" " in pair[1]) != (" " in name), abs(pair[0] - index)),
        )
        told = (found for mention in people[name] if (found := _told(name, mention, notes)))
        is_known = len(people[name]) > 1
        for merit, text, sentence in sorted(told, key=lambda found: -found[0])[:MOST_EACH]:
            others = _others(name, [other for _, other in near], sentence)
            stem = text if text.endswith("?") else WORDING[notes.language.code].gap.format(text=text)
            yield sentence.source.card(merit, text, name)
            yield sentence.source.question(merit + KNOWN * is_known, "person", stem, [name, *others[:3]])


def _others(name: str, near: Sequence[str], sentence: Sentence) -> list[str]:
    near = list({other.split()[-1]: other for other in reversed(near)}.values())[::-1]  # one name a person
    # Someone named in the same paragraph may have had a hand in it.
    apart = [other for other in near if other.split()[-1] not in sentence.element.text]
    others = apart if len(apart) > 1 else [other for other in near if other.split()[-1] not in sentence.text]
    return [other if " " in name or other.split()[-1].isupper() else other.split()[-1] for other in others]


def _told(name: str, mention: Mention, notes: Notes) -> tuple[float, str, Sentence] | None:
    """The sentence with a gap for the person, if it tells of something that only they did."""
    sentence = mention.sentence
    before, after = sentence.text[: mention.start], sentence.text[mention.end :]
    cited = _CITED.match(after)
    after = after[cited.end() :] if cited else after
    is_achieved = bool(
        cited or _ACHIEVED.match(after) or (_CREDIT.search(before) and _ACHIEVED.search(before[-40:]))
    )
    aside = _APPOSITION.match(after)
    is_achieved = is_achieved or bool(aside and not before)
    verb = next(
        (word for word in after[aside.end() if aside else 0 :].split()[:2] if not english.is_adverb(word)), ""
    )
    acts = english.is_past(verb) if notes.language is ENGLISH else after[1:2].islower() and after[0] == " "
    is_subject = acts and not re.search(
        r"\b(?:and|und|et|y|with|like|of|to|that|when|de|mit|avec|con) $", before
    )
    if not (is_subject or _CREDIT.search(before)) or _SHARED.search(f"{before}|{after}"):
        return None
    if not balanced(before):
        return None  # named only in an aside
    if re.search(r"[A-Z](?:\w+|\.) $", before) and before.split()[-1] not in _TITLES:
        return None  # a part of the name would be left standing
    rest = shortened(after, notes.language)
    text = f"{before}{BLANK}{rest}."
    anchors = len(re.findall(r"(?<=[a-z] )[A-Z]\w+|\b\d{4}\b", f"{before} {rest}"))
    if (
        not (is_achieved or anchors > 1)
        or len(content(text)) < 4
        or name.rsplit(maxsplit=1)[-1] in text
        or re.search(rf"[“\"]|{BLANK} \w+ (?:it|them)\b", text)
    ):
        return None
    if (
        sentence.is_torn
        or sentence.text.endswith(":")
        or not stands_alone(text.replace(BLANK, "Someone"), notes.language)
    ):
        return None
    lead = _LEAD.fullmatch(before) if notes.language is ENGLISH and is_subject and not aside else None
    if lead:
        text = f"{lead[1]}who{rest}?" if lead[1] and lead[1][-6:-2] not in rest else f"Who{rest}?"
    is_main = notes.language is not ENGLISH or is_achieved
    return (
        0.3 + 0.2 * is_main + 0.15 * is_achieved + 0.04 * min(anchors, 3) - len(text) / 4000,
        text,
        sentence,
    )
