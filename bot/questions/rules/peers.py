"""Things that the notes treat as alternatives: kinds of one thing, or members of one list."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from bot.documents.model import Kind
from bot.questions.rules import english
from bot.questions.rules.headings import is_generic
from bot.questions.rules.language import ENGLISH
from bot.questions.rules.notes import Notes
from bot.questions.rules.phrases import head_of, is_term, term_at_end, term_at_start, without_article
from bot.questions.rules.words import pattern, root, roots

NEIGHBOURS = 6  # on each side, in a long group
LONGEST_LIST = 7  # a longer one gives examples, and no alternatives
_ENDING = 5  # letters; the shortest noun that is looked for at the end of a German compound

_HAPPENINGS = ("event", "measure", "body")  # a treaty may be taken for an act, and a riot for a battle

Key = tuple[str, ...]

_WORD = r"[A-ZÀ-Þ][\w’'-]+"
_NAME = pattern(rf"[Tt]he~({_WORD}(?:~(?:of~(?:the~)?)?{_WORD})+)")
_RELATIVE = pattern(
    r"""(?i)(?:strong|weak|fast|slow|old|young|long|short|heavi|light)(?:er|est)~
    |\w+[’']s~[a-z]|study~of~|\w+~in~[a-z]"""
)
_FELLOWSHIP = re.compile(r"sons|daughters|boys|men|brothers|knights|friends|committees|\w+ists")
_BRACKETS = re.compile(r" \(([^()]*)\)")
_LAST = re.compile(r" (?:and|or|und|oder|et|ou|y|o) ")


class Peers:
    def __init__(self, terms: Iterable[str], notes: Notes) -> None:
        self._names: dict[Key, str] = {}
        self._groups: defaultdict[Key, list[list[Key]]] = defaultdict(list)
        headings = (section.heading for section in notes.sections if not is_generic(section.heading))
        found = chain(terms, _proper_names(notes), (name for name in headings if notes.count(name) > 2))
        names = [without_article(name, notes.language)[1] for name in dict.fromkeys(found)]
        names = [name for name in names if _is_thing(name, notes)]
        for group in (*_listed(frozenset(map(roots, names)), notes), *kinds_among(names, notes)):
            self._add(group)

    def _add(self, names: Sequence[str]) -> None:
        keys = list(dict.fromkeys(map(roots, names)))
        for name in names:
            self._names.setdefault(roots(name), name)
        for index, key in enumerate(keys):
            self._groups[key].append(keys[max(0, index - NEIGHBOURS) : index + NEIGHBOURS + 1])

    def groups(self, name: str) -> list[list[str]]:
        """The name's alternatives, in each sense in which it has some."""
        key = roots(name)
        return [[self._names[one] for one in group if one != key] for group in self._groups.get(key, ())]


def _is_thing(name: str, notes: Notes) -> bool:
    """Whether it names one kind of thing, and is no comparison, possession or word for kinds at large."""
    if not is_term(name, notes.language) or _RELATIVE.match(name):
        return False
    nouns = (name.lower(), *english.other_numbers(name.lower()))
    return notes.language is not ENGLISH or not any(
        n in english.FAMILY_OF or n in english.VAGUE for n in nouns
    )


def _proper_names(notes: Notes) -> Iterator[str]:
    for sentence in notes.sentences if notes.language is ENGLISH else ():
        names = () if sentence.text[1:].islower() else _NAME.findall(sentence.text)
        yield from (name for name in names if not name.endswith(("’s", "'s")))


def kinds_among(names: Sequence[str], notes: Notes) -> Iterator[list[str]]:
    """Smooth muscle and cardiac muscle; the Stamp Act and the Tea Act; Festkosten and Lohnkosten."""
    kinds = defaultdict(list)
    for name in names:
        head = head_of(name, notes.language)
        is_proper = notes.language is ENGLISH and notes.is_name(name)
        if name.count("-") > 1 and " " not in name:
            kinds[name.lower().rpartition("-")[0], False].append(name)  # call-by-value
        elif " " in name and (head not in english.VAGUE or head in english.FAMILY_OF):
            family = english.FAMILY_OF.get(head, "") if is_proper else ""
            kinds[root(head) + "ing" * head.endswith("ing"), is_proper].append(name)
            if family in _HAPPENINGS:
                kinds[family.upper(), True].append(name)
            elif is_proper and _FELLOWSHIP.fullmatch(head):
                kinds["FELLOWSHIP", True].append(name)
        elif notes.language.capital_nouns and name.istitle():
            ends = (head[start:] for start in range(3, len(head) - _ENDING + 1))
            if noun := next(
                (end for end in ends if notes.uses[root(end)] or end.title() in notes.spellings), ""
            ):
                kinds[root(noun), False].append(name)
    return (group for group in kinds.values() if len(group) > 2)


def _listed(known: frozenset[Key], notes: Notes) -> Iterator[list[str]]:
    """Frogs, salamanders and caecilians, where the notes go on to speak of most of them singly."""
    texts = (sentence.text for sentence in notes.sentences if ", " in sentence.text)
    parts = (part for text in texts for part in (_BRACKETS.sub("", text), *_BRACKETS.findall(text)))
    lists = (_members(part, notes) for part in parts if ", " in part)
    for members in chain(lists, _bullets(notes)):
        spoken_of = [member for member in members if roots(member) in known]
        if 2 < len(members) <= LONGEST_LIST and 2 * len(spoken_of) > len(members):
            is_proper = notes.is_proper(spoken_of[-1].split()[-1])
            things = (member for member in members if _is_thing(member, notes))
            yield [member for member in things if notes.is_proper(member.split()[-1]) == is_proper]


def _members(text: str, notes: Notes) -> list[str]:
    joint = _LAST.search(text, text.find(", ") + 1)
    if not joint:
        return []
    *before, last = text[: joint.start()].removesuffix(",").split(", ")
    members: list[str] = []
    while is_term(name := without_article(last, notes.language)[1], notes.language) and before:
        members.insert(0, name)
        last = before.pop()
    if not members:
        return []
    first = term_at_end(last, notes)
    first = " ".join(first.split()[-max(len(member.split()) for member in members) :])
    final = term_at_start(without_article(text[joint.end() :], notes.language)[1], notes)
    return [name for name in (first, *members, final) if notes.count(name) > 1]


def _bullets(notes: Notes) -> Iterator[list[str]]:
    for section in notes.sections:
        levels = defaultdict(list)
        for element in section.elements:
            if element.kind is Kind.ITEM:
                levels[element.level].append(without_article(element.text.rstrip(":"), notes.language)[1])
        yield from (
            names for names in levels.values() if all(is_term(name, notes.language) for name in names)
        )
