"""How alike two terms are, and when one is too like the other to be a wrong answer for it."""

from collections.abc import Sequence
from math import inf

from bot.questions.rules import english
from bot.questions.rules.facts import Fact, Form
from bot.questions.rules.language import content
from bot.questions.rules.terms import DEFINED, Sort, Term
from bot.questions.rules.words import holds, overlap, root

PARALLEL = 0.5  # the overlap of descriptions that differ on purpose, as "hypotonic" and "hypertonic" do
SAME_MEANING = 0.55  # of a description's ideas, when they are said of another term too

_PREFIX = 4  # letters
_LONG_WORD = 12  # letters; a name that only lengthens one so long is another form of it
BESIDE = 8  # sentences
NEAR = 30  # sentences; a few slides
_LOOSE_FAMILIES = {frozenset(pair.split()) for pair in ("process stage", "organism group", "cell structure")}


def likeness(term: Term, other: Term) -> float:
    """Above 4 or so, a student might well confuse them."""
    mine, theirs = term.best, other.best
    are_siblings = _are_siblings(mine, theirs)
    if not _is_comparable(term, other, are_siblings=are_siblings):
        return -inf
    return (
        _family_likeness(term.family, other.family) / (1 + are_siblings)
        + (2.5 if term.head == other.head else 1.5 * _rhyme(term, other))
        + 1.0 * (not term.key.isdisjoint(other.key))
        + 1.0 * (mine.genus == theirs.genus != "")
        + 1.0 * (mine.source.section.topic == theirs.source.section.topic)
        + (2.5 if are_siblings else 2.0 * _are_titled_alike(mine, theirs))
        + 1.2 / (1 + abs(mine.sentence.place - theirs.sentence.place) / 12)
        + 0.4 * min(3, len(term.said & other.said))
        + 0.3 * (len(term.key) == len(other.key))
        + 1.0 * (term.sort is not Sort.IDEA)
        - 5.5 * (term.sort is not other.sort)
        - 0.5 * (theirs.merit < 0.7)
        - 2.0 * (other.is_incidental and not term.is_incidental)
    )


def _is_comparable(term: Term, other: Term, *, are_siblings: bool) -> bool:
    if are_siblings:
        return term.sort is other.sort or Sort.PERSON not in (term.sort, other.sort)
    if term.sort is not other.sort or term.is_label or other.is_label:
        return False
    if other.is_incidental:  # said nearby, it is being contrasted. From elsewhere, it may well be broader
        is_near = abs(term.best.sentence.place - other.best.sentence.place) <= BESIDE
        if term.head != other.head and term.head[-4:] == other.head[-4:]:
            return True  # genomics and proteomics
        return is_near and (_rhyme(term, other) or term.family == other.family != "" or term.is_incidental)
    if term.best.rank and other.best.rank and term.name.isupper() != other.name.isupper():
        return False  # the slide on "TCP" is a part of the one on the "Transport layer"
    # A name may be a law's, a place's or a crowd's.
    if term.sort is not Sort.NAME or term.head == other.head or term.family == other.family != "":
        return True
    is_beside = term.best.source.section is other.best.source.section
    return is_beside and min(term.best.merit, other.best.merit) > DEFINED


def _family_likeness(first: str, second: str) -> float:
    if first and second:
        return 2 if first == second else 0 if frozenset((first, second)) in _LOOSE_FAMILIES else -2
    return -1.5 if {"process", "field"} & {first, second} else -0.3 * bool(first or second)


def _rhyme(term: Term, other: Term) -> bool:
    """Hypotonic and isotonic; microtubule and microfilament."""
    return term.head[-4:] == other.head[-4:] or term.head[:5] == other.head[:5]


def _are_contrasted(term: Term, other: Term) -> bool:
    """Price floor and price ceiling: each is explained by the other."""
    return len(term.key) == len(other.key) and not term.key.isdisjoint(other.key)


def _are_siblings(first: Fact, second: Fact) -> bool:
    """Whether the author listed them side by side."""
    return first.form is second.form is Form.GLOSS and first.source.section is second.source.section


def _are_titled_alike(first: Fact, second: Fact) -> bool:
    return first.rank == second.rank != "" and abs(first.sentence.place - second.sentence.place) < NEAR


def crowds(other: Term, chosen: Sequence[Term], term: Term) -> bool:
    """Whether it repeats a wrong answer, or would leave the key as the odd one out."""
    if any(_is_synonym(other, one) or one.key < other.key or other.key < one.key for one in chosen):
        return True
    return len(chosen) > 1 and not _rhyme(other, term) and all(_rhyme(other, one) for one in chosen)


def _is_synonym(first: Term, second: Term) -> bool:
    is_akin = first.name[:4].lower() == second.name[:4].lower()
    return (
        first.key in second.aliases
        or second.key in first.aliases
        or not first.aliases.isdisjoint(second.aliases)
        or first.key == second.key
        or first.best.text == second.best.text
        or (is_akin and (_is_reformed(first, second) or _is_reformed(second, first)))
    )


def _is_reformed(word: Term, other: Term) -> bool:
    """Cycloalkanes and cyclic alkanes; or one long word with two endings."""
    if len(other.name) > _LONG_WORD and " " not in word.name and word.name.startswith(other.name):
        return True
    return len(word.key) == 1 and len(other.key) == 2 and word.head.endswith(other.head)


def nests(term: Term, other: Term) -> bool:
    """Whether one is the other's synonym, or a kind of it."""
    return _is_synonym(term, other) or _is_kind_of(term, other) or _is_kind_of(other, term)


def might_fit(other: Term, term: Term, fact: Fact) -> bool:
    """Whether what the fact says of `term` might be said of `other`."""
    asked = content(fact.text) - term.key
    if other.key <= content(fact.text) and (holds(fact.text, other.name) or not _are_contrasted(term, other)):
        return True
    if asked < content(other.best.text) and other.best.form is not Form.MENTION:
        return True  # all that is asked is said of the other too, and more besides
    if other.best.form is Form.MENTION and other.best.sentence.element is fact.sentence.element:
        return True
    if other.best.form in (Form.GAP, Form.MENTION) and holds(other.best.sentence.text, term.name):
        return True  # it was named in talk of the key, as a case or a part of it
    are_contrasted = fact.form is not Form.PREDICATE and (
        not term.key.isdisjoint(other.key)
        or (_rhyme(term, other) and overlap(asked, content(other.best.text)) >= PARALLEL)
    )
    pairs = ((asked, other.said), (content(other.best.text) - other.key, term.said))
    return not are_contrasted and any(len(one & said) >= SAME_MEANING * len(one) > 0 for one, said in pairs)


def _is_compound_of(word: str, noun: str) -> bool:
    """Microevolution is evolution, and a ribonucleic acid is a nucleic acid. Shorter prefixes deny."""
    return len(noun) > _PREFIX and word.endswith(noun) and len(word) - len(noun) >= _PREFIX


def _is_kind_of(narrow: Term, broad: Term) -> bool:
    if narrow.key - broad.key == {"non"}:
        return False
    own, other = narrow.key - broad.key, broad.key - narrow.key
    if len(own) == len(other) == 1 and _is_compound_of(min(own), min(other)):
        return True
    if broad.key < narrow.key and (broad.head == narrow.head or not _are_siblings(narrow.best, broad.best)):
        return True
    if broad.head == narrow.head and content(broad.best.source.section.heading) == broad.key:
        return narrow.best.source.section is broad.best.source.section
    if not _are_siblings(narrow.best, broad.best) and len(broad.key) == 1 and narrow.family == broad.family:
        is_general = any(noun in english.FAMILY_OF for noun in (broad.name.lower(), broad.name.lower()[:-1]))
        if is_general:
            return True
    is_under = content(narrow.best.source.section.heading) == broad.key and (
        broad.family == "stage" or not _rhyme(narrow, broad)  # a phase may have phases of its own
    )
    if is_under and narrow.family == broad.family and narrow.key.isdisjoint(broad.key):
        return True
    if _are_contrasted(narrow, broad):
        return False
    described = (fact for fact in narrow.facts if fact.form in (Form.PHRASE, Form.GLOSS))
    return any(
        broad.key <= content(fact.text)
        and (root(fact.genus) == broad.head or broad.key <= content(fact.text[:40]))
        for fact in described
    )
