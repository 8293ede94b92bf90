"""The notes' terms together, and the wrong answers that they make for each other."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, takewhile

from bot.questions.rules import english
from bot.questions.rules.classing import classed
from bot.questions.rules.facts import Fact, Form
from bot.questions.rules.kinship import crowds, likeness, might_fit, nests
from bot.questions.rules.language import ENGLISH, content
from bot.questions.rules.notes import Notes
from bot.questions.rules.peers import Peers
from bot.questions.rules.phrases import head_of, with_head
from bot.questions.rules.terms import DEFINED, Sort, Term, term_of
from bot.questions.rules.words import roots

DISTRACTORS = 3
NEIGHBOURS = 8  # terms on each side. Farther ones are seldom plausible, and the search stays linear
LEAST_LIKENESS = 1.2
FEW_TERMS = 25  # with no more, any term of the same sort may be the best on offer
LEAST_MERIT = 0.55  # of its best fact; below this, a term may be no term at all
CLOSE = 4.5  # the likeness of a true alternative
PEER = 2.5  # the likeness gained by standing in one list
WEAKEST = 0.55  # of the second distractor's likeness, which the third needs
_REGULAR = re.compile(r"[bdegklprtw]$")
_CREDITED = re.compile(r"^\w+[’']s (?=(?:law|theory|principle) of )")  # one law, with or without its author
_THEME = 5  # times as often as a name, a word in it is used when it is a theme of the notes
_ENDING = 4  # letters; "-cyte" and "-phyte" each mark a kind


def fairness(scores: Sequence[float]) -> float:
    """How tempting a set of wrong answers is. One that is absurd spoils it, and so does one too few."""
    return max(0, sum(scores) + 2 * min(scores, default=0)) / (DISTRACTORS + 2)


class Glossary:
    def __init__(self, facts: Iterable[Fact], people: frozenset[str], peers: Peers, notes: Notes) -> None:
        self._peers = peers
        self._alike = cache(self._find_alike)
        self.alternatives = cache(self._find_alternatives)
        self._overlap = cache(self._find_overlap)
        self._notes = notes
        about: defaultdict[tuple[str, ...], list[Fact]] = defaultdict(list)
        for fact in facts:
            about[roots(_CREDITED.sub("", fact.term))].append(fact)
        terms = (term_of(found, people, notes) for found in about.values())
        self.terms = sorted(terms, key=lambda term: term.best.sentence.place)
        self._named = {roots(term.name): term for term in self.terms}
        self._classed = classed(self.terms, notes)
        self._genera = {content(term.best.genus) for term in self.terms if term.best.genus}
        self._rows: defaultdict[object, list[Term]] = defaultdict(list)
        self._seats: dict[Term, list[tuple[list[Term], int]]] = {}
        for term in self.terms:
            groups = (None, term.head[-_ENDING:], (term.sort, term.family))
            self._seats[term] = [(self._rows[group], len(self._rows[group])) for group in groups]
            if term.best.merit >= LEAST_MERIT or term.facts[-1].form is Form.MENTION:
                for group in groups:
                    self._rows[group].append(term)

    def rivals(self, term: Term, fact: Fact) -> Iterator[tuple[float, Term]]:
        """Terms that a student might take for this one and that the fact does not fit, likeliest first."""
        chosen: list[Term] = []
        for score, other in self._alike(term):
            if not (
                self._overlap(term, other) or might_fit(other, term, fact) or crowds(other, chosen, term)
            ):
                chosen.append(other)
                yield score, other

    def _find_alike(self, term: Term) -> list[tuple[float, Term]]:
        near = dict.fromkeys(
            other
            for row, seat in self._seats[term]
            for other in row[max(0, seat - NEIGHBOURS) : seat + NEIGHBOURS]
        )
        names = (name for group in self._peers.groups(term.name) for name in group)
        listed = dict.fromkeys(filter(None, (self._named.get(roots(name)) for name in names)))
        alike = (
            (likeness(term, other) + PEER * (other in listed and other.head != term.head), other)
            for other in near | listed
            if other is not term and not other.is_fragment
        )
        least = LEAST_LIKENESS if len(self.terms) > FEW_TERMS else -LEAST_LIKENESS / 2
        return sorted((pair for pair in alike if pair[0] >= least), key=lambda pair: -pair[0])

    def knows(self, name: str) -> bool:
        return roots(name) in self._named or bool(self._peers.groups(name))

    def _find_alternatives(self, name: str) -> list[list[str]]:
        """Groups of things that are much like it, and neither broader nor narrower."""
        groups, term = self._peers.groups(name), self._named.get(roots(name))
        if term is None:
            return groups
        close = takewhile(lambda rival: rival[0] >= CLOSE, self.rivals(term, term.best))
        groups = [*groups, [other.name for _, other in close if other.family == term.family != ""]]
        return [[one for one in group if not self.overlaps(name, one)] for group in groups]

    def overlaps(self, name: str, other: str) -> bool:
        """Whether the notes make one a synonym, a kind or a part of the other."""
        first, second = self._named.get(roots(name)), self._named.get(roots(other))
        return bool(first and second and self._overlap(first, second))

    def _find_overlap(self, term: Term, other: Term) -> bool:
        if frozenset((term.name, other.name)) in self._classed or nests(term, other):
            return True
        is_broad = len(other.key) == 1 < len(term.key) and self._notes.is_subject(other.name)
        return (
            is_broad
            or self._is_general(other, term)
            or self._is_over(other, term)
            or self._is_over(term, other)
        )

    def _is_general(self, broad: Term, narrow: Term) -> bool:
        """In a chapter on proteins, "protein structure" takes in primary structure and the rest."""
        if broad.head != narrow.head or broad.best.merit >= DEFINED or not self._notes.is_long:
            return False
        uses = (self._notes.uses[word] for word in broad.key - narrow.key)
        return min(uses, default=0) > _THEME * max(_THEME, self._notes.count(broad.name))

    def _is_over(self, broad: Term, narrow: Term) -> bool:
        """A chapter on passive transport is about its kinds."""
        section = narrow.best.source.section
        is_genus = broad.key in self._genera and broad.best.source.section is section
        return is_genus or broad.key in self._notes.over[section]

    def distractors(self, term: Term, fact: Fact) -> tuple[list[str], float]:
        """Wrong answers in the key's grammatical number, and how tempting they are."""
        spelt = ((score, self._agreeing(other, fact)) for score, other in self.rivals(term, fact))
        chosen = list(islice(((score, name) for score, name in spelt if name), DISTRACTORS))
        if len(chosen) == DISTRACTORS and chosen[-1][0] < WEAKEST * chosen[-2][0]:
            chosen.pop()  # two tempting ones are better alone than beside an absurd one
        return [name for _, name in chosen], fairness([score for score, _ in chosen])

    def _agreeing(self, other: Term, fact: Fact) -> str:
        language = self._notes.language
        if language is not ENGLISH:
            is_told = fact.form is Form.GAP and fact.article and other.best.article
            return "" if is_told and other.best.article[-1] != fact.article[-1] else other.name
        head = head_of(other.name, language)
        if english.is_plural(head) == english.is_plural(head_of(fact.term, language)):
            return other.name
        if fact.form is Form.GLOSS or other.sort is not Sort.IDEA:
            return other.name
        forms = (form for form in english.other_numbers(head) if form in self._notes.spellings)
        regular = f"{head}s" if other.best.article in ("a", "an") and _REGULAR.search(head) else ""
        if spelt := with_head(other.name, head, next(forms, regular)):
            return spelt
        # A sentence's grammar would rule it out at a glance.
        return other.name if fact.form is Form.PHRASE or len(self.terms) <= FEW_TERMS else ""
