"""A term, and what sort of thing it names."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from bot.questions.rules import english
from bot.questions.rules.descriptions import is_marked
from bot.questions.rules.facts import Fact, Form
from bot.questions.rules.language import ENGLISH, content
from bot.questions.rules.notes import Notes
from bot.questions.rules.phrases import head_of, is_clause, is_term
from bot.questions.rules.words import BLANK, FOOTNOTE, capitalised, root, roots

DEFINED = 0.8  # merit

_ADJECTIVE = re.compile(r"(?:[^g]ic|ous|ive|[ai]ble|potent|ar|[^l]ary|ical|less|oid)$")
_PROCESS = re.compile(r"(?:tion|sion|ing|ción|sión|[èey]se)$")
_VARIABLE = re.compile(r" [^\W\d_aoyà](?![\w’'])")
_PREDICATED = re.compile(rf" (?:is|are) {BLANK} iff? ")
_OWNED = re.compile(r" (?:of|in) [a-z]|^[a-z]+[’']s ")
_NAMING = (Form.MENTION, Form.GLOSS)
_CODE = re.compile(r"[_(`]|\w\.\w|^[a-z]+[A-Z][a-z]")


class Sort(Enum):
    IDEA = auto()
    QUALITY = auto()
    NAME = auto()
    PERSON = auto()
    CODE = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    name: str
    best: Fact
    facts: tuple[Fact, ...]  # best first
    sort: Sort
    family: str
    head: str
    key: frozenset[str]  # the roots of its name
    aliases: frozenset[frozenset[str]]
    said: frozenset[str]  # the roots of what is said about it
    is_label: bool  # it heads a remark, as in "Newton's insight: ...", and may name nothing
    is_incidental: bool  # long notes only remark on it, and it is soon struck out beside a defined term
    is_fragment: bool  # it is no whole name, and reads ill among options


def shown(name: str, sort: Sort) -> str:
    return name if sort is Sort.CODE else capitalised(FOOTNOTE.sub("", name))


def term_of(facts: list[Fact], people: frozenset[str], notes: Notes) -> Term:
    # Authors define a term when they introduce it, and later say other things in the same form.
    told = sorted(fact.sentence.place for fact in facts if fact.merit > 0.8)
    later = {fact for fact in facts if told and fact.sentence.place > told[0] and fact.form is not Form.GLOSS}
    facts.sort(key=lambda fact: 0.06 * (fact in later) - fact.merit)
    best = facts[0]
    head = head_of(best.term, notes.language)
    genus = next((fact.genus for fact in facts if fact.genus), "")
    nouns = (form for noun in (head, genus) for form in (noun, *english.other_numbers(noun)))
    family = next((english.FAMILY_OF[noun] for noun in nouns if noun in english.FAMILY_OF), "")
    if head.endswith("ology") and " " not in best.term:
        family = "field"
    if (head.endswith("sis") and head != "basis") or (not family and _PROCESS.search(head)):
        family = "process"
    is_person = any(" ".join(best.term.split()[start:]) in people for start in range(2))
    sort = Sort.PERSON if is_person else _sort(best, head, family, notes)
    is_remark = best.text[0].isupper() and is_clause(best.text)
    return Term(
        name=best.term,
        best=best,
        is_label=best.form is Form.GLOSS
        and not best.rank
        and (is_remark or not is_term(best.term, notes.language)),
        is_incidental=_is_incidental(facts, notes),
        is_fragment=_is_fragment(best, notes) or _is_description(facts, family, notes),
        facts=tuple(facts),
        sort=sort,
        family=family,
        head=root(head),
        key=content(best.term) or frozenset(roots(best.term)),
        aliases=frozenset(content(alias) for fact in facts for alias in fact.aliases),
        said=frozenset().union(*(content(fact.text) for fact in facts[:4])),
    )


def _is_incidental(facts: list[Fact], notes: Notes) -> bool:
    best = facts[0]
    is_introduced = best.merit >= DEFINED or best.rank or any(fact.form in _NAMING for fact in facts)
    is_introduced = is_introduced or is_marked(best.term, best.sentence)
    return notes.is_long and not is_introduced and roots(best.term) not in notes.headings


def _is_description(facts: list[Fact], family: str, notes: Notes) -> bool:
    """ "The formation of bonds" and "a cell's metabolism" only speak of terms. "The law of demand" is one."""
    name, article = facts[0].term, facts[0].article
    is_owned = _OWNED.search(name) is not None or (article == "the" and english.is_past(name.split()[0]))
    return notes.language is ENGLISH and is_owned and family != "rule" and _is_incidental(facts, notes)


def _is_fragment(fact: Fact, notes: Notes) -> bool:
    """Whether it ends on a variable or just short of one: "Abbildung f", "Länge von", "Kurve der Ordnung"."""
    *rest, last = fact.term.split()
    if not rest or notes.language is ENGLISH:
        return False
    if last in notes.language.function_words or (len(last) == 1 and last.islower()):
        return True
    return rest[-1] in notes.language.links and bool(
        _VARIABLE.match(fact.sentence.text.partition(fact.term)[2])
    )


def _sort(fact: Fact, head: str, family: str, notes: Notes) -> Sort:
    name = fact.term
    if name in fact.sentence.element.mono or _CODE.search(name):
        return Sort.CODE
    if notes.language.capital_nouns:
        return Sort.QUALITY if name.islower() else Sort.IDEA
    tokens = name.split()
    is_name = tokens[0].istitle() and tokens[-1].istitle() and (len(tokens) > 1 or notes.is_proper(name))
    if (family == "person" or " who " in fact.text) and is_name and not fact.article:
        return Sort.PERSON
    if tokens[-1].istitle() and notes.is_proper(tokens[-1]):
        return Sort.NAME
    if f"said to be {name}" in fact.sentence.text or _PREDICATED.search(fact.text):
        return Sort.QUALITY
    is_bare = notes.language is ENGLISH and not fact.article and not english.is_plural(head)
    return Sort.QUALITY if is_bare and (_ADJECTIVE.search(head) or english.is_past(head)) else Sort.IDEA
