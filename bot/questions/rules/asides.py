"""What English prose says of a term in passing: in an aside, or in the next sentence."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from bot.questions.rules import english
from bot.questions.rules.descriptions import described, is_marked
from bot.questions.rules.facts import CARD_ONLY, Fact, Form
from bot.questions.rules.gaps import gapped
from bot.questions.rules.language import ENGLISH
from bot.questions.rules.notes import Notes, Sentence
from bot.questions.rules.phrases import has_verb, head_of, is_clause, is_term, term_at_end, without_article
from bot.questions.rules.statements import FEW_USES, predicated
from bot.questions.rules.words import holds, pattern

MERIT = 0.72

_ASIDE = pattern(
    r"""(?:,~|—~?|:~)(?:(?=(?:an?|the)~)|(?P<or>or)~(?=the~\w+~of~)|(?P<relative>which|who)~
    |(?P<clause>in~which(?!~case)|whereby|wherein|meaning(?:~that)?)~|(?<=—)(?P<bare>)(?=[a-z]))"""
)
_BRACKETED = re.compile(r" \(([^()]{20,140})\)")
_TAKES_UP = re.compile(r"It is (?=(?:an?|any|the) )|These (?P<phrase>(?:[\w-]+ ){1,2}\w+s, which [^,]+),")
_SUBORDINATE = re.compile(r"(?i:if|when|as|because|while|although|once|after|since|in|for|with|like|unlike) ")
_LIST_GOES_ON = re.compile(r"[^,]* and (?:the|an?) |[^,]*, (?:and|or|an?|the) |(?:[^,]*,){2,5} (?:and|or) ")
_EXPLAINING = pattern(
    r"""(?:is|are)~(?:defined~as~)?(?=(?:an?|the|any)~)|(?:refers?~to|means)~
    |(?P<does>(?:involves?|consists?~of|(?:occurs?|happens?)~when|states~that|holds~that|describes?|measures?)~)"""
)
_NAMES = re.compile(r"\b(?:calls?|called|known as) (?:the |an? )?$")
_OWNED = re.compile(r"(\w+) of (?:the |an? )?$")
_HOLLOW = english.VAGUE | {
    "form",
    "list",
    "notion",
    "sense",
    "principle",
    "theory",
    "practice",
    "phenomenon",
    "made",
}
_OTHER_NAME = re.compile(r"(?<!,)(?P<said>(?: [\w-]+){3}), or (?P<name>[a-z][\w -]{3,40})(?:\.$|, )")


def asides(notes: Notes) -> Iterator[Fact]:
    for sentence in notes.sentences if notes.language is ENGLISH else ():
        if not sentence.text.endswith("?"):
            for rule in (_set_off, _glossed, _renamed, _taken_up):
                yield from rule(sentence, notes)


def _set_off(sentence: Sentence, notes: Notes) -> Iterator[Fact]:
    for mark in _ASIDE.finditer(sentence.text):
        lead, rest = sentence.text[: mark.start()], sentence.text[mark.end() :]
        lead = lead[: -len(" of 1765")] if lead[-4:].isdigit() and lead[:-4].endswith(" of ") else lead
        lead = lead.rpartition(" (")[0] if lead.endswith(")") else lead
        term = term_at_end(lead, notes)
        before = lead.removesuffix(term)
        is_explained = bool(mark["relative"] or mark["clause"] or _OWNED.search(before[-30:]))
        if not term:
            continue
        if mark["or"] or not _is_new(term, before, sentence, notes, is_explained=is_explained):
            yield from _rare(term, before, mark, sentence, notes)
        elif mark["relative"]:
            yield from _relative(term, before, rest, sentence, notes)
        elif mark["clause"]:
            is_noun = not english.is_verb(term.split()[-1]) and not is_clause(term)
            is_noun = is_noun and not before.endswith((" is the ", " is a ", " is an "))
            if is_noun and (" " in term or not mark["clause"].startswith("meaning")):
                yield from _gap(term, 0.6, sentence, notes)
        elif _is_phrase(term, mark, sentence):
            yield from _apposed(term, before, rest, sentence, notes)


def _rare(term: str, before: str, mark: re.Match[str], sentence: Sentence, notes: Notes) -> Iterator[Fact]:
    """Their shells are made of chitin, a tough sugar polymer. So slight a cue earns only a card."""
    rest = sentence.text[mark.end() :]
    is_word = term.isalpha() and term.islower() and notes.count(term) < 4 and not english.is_verb(term)
    if is_word and (mark["or"] or (mark[0] == ", " and rest.startswith(("a ", "an ")))):
        before = "" if before.endswith(" that ") else before
        facts = (
            () if before.endswith(("the ", "a ", "an ")) else _apposed(term, before, rest, sentence, notes)
        )
        yield from (replace(fact, merit=min(fact.merit, CARD_ONLY)) for fact in facts)


def _gap(term: str, merit: float, sentence: Sentence, notes: Notes) -> Iterator[Fact]:
    """Where no gap can be made, so slight a cue is too little to take it for a term."""
    if (fact := gapped(term, merit, sentence, notes)).form is Form.GAP:
        yield fact


def _is_new(term: str, before: str, sentence: Sentence, notes: Notes, *, is_explained: bool) -> bool:
    """Whether it may be a term that is being introduced, and no everyday word that is being remarked on."""
    uses, first = notes.count(term), term.partition(" ")[0]
    if first in english.POSITIONS or (first == term and uses > FEW_USES / 2 and not notes.is_proper(term)):
        return is_marked(term, sentence)
    is_compound = is_explained and term.islower() and term.count(" ") == 1 and not english.is_verb(first)
    return uses > 1 or is_compound or before in ("A ", "An ") or is_marked(term, sentence)


def _is_phrase(term: str, mark: re.Match[str], sentence: Sentence) -> bool:
    """Whether a noun phrase for the term may follow the mark."""
    text = sentence.text[mark.end() :]
    if mark["bare"] is None:
        return mark[0] != ": " or is_marked(term, sentence) or holds(term, head_of(text, ENGLISH))
    is_noun = text.partition(" ")[0] not in ENGLISH.function_words
    return is_noun and english.is_plural(term) and english.is_plural(head_of(text, ENGLISH))


def _is_subject(before: str) -> bool:
    return before.strip().lower() in ("", *ENGLISH.articles)


def _is_owner(before: str) -> bool:
    """After "the wall of the heart", an aside may speak of either. After "the idea of fate", it cannot."""
    return (owned := _OWNED.search(before[-30:])) is not None and owned[1] not in _HOLLOW


def _relative(term: str, before: str, rest: str, sentence: Sentence, notes: Notes) -> Iterator[Fact]:
    """Banks hold reserves, which are the deposits that they do not lend out."""
    is_name = notes.is_proper(term.rsplit(maxsplit=1)[-1]) and before.endswith("the ")
    text = re.split(r"[,—;:]", rest, maxsplit=1)[0].rstrip(".")
    cue = _EXPLAINING.match(rest)
    is_singular = rest.partition(" ")[0] in english.SINGULAR_VERBS | {"holds"}
    agrees = is_singular != english.is_plural(head_of(term, ENGLISH))
    if cue and agrees and not _is_owner(before) and not _LIST_GOES_ON.match(rest):
        if cue["does"]:
            yield from predicated(term, "", text, MERIT, sentence)
        else:
            yield from described(term, text[cue.end() :], MERIT, sentence, notes)
    # Only then is it plain that "which" means the term, and not the whole clause.
    elif _is_subject(before) or (is_name and not before.endswith("of the ")):
        yield from predicated(term, "the" * is_name, text, 0.7, sentence)


def _apposed(term: str, before: str, rest: str, sentence: Sentence, notes: Notes) -> Iterator[Fact]:
    """They crossed the Rubicon, a river on the northern border of Italy."""
    text, lead = re.split(r"[,—;:]", rest, maxsplit=1)[0].rstrip("."), before + term
    is_object = is_clause(lead) and not _SUBORDINATE.match(lead.rpartition(", ")[2])
    is_placed = _is_subject(before) or (is_object and not _is_owner(before))
    acts = any(
        english.is_adverb(one) and verb in english.PLURAL_VERBS for one, verb in pairwise(text.split())
    )
    if is_placed and not _LIST_GOES_ON.match(rest) and not (acts or is_clause(text)):
        yield from described(term, text, MERIT, sentence, notes)


def _renamed(sentence: Sentence, notes: Notes) -> Iterator[Fact]:
    """Firms watch the money left after all costs, or net profit."""
    found = _OTHER_NAME.search(sentence.text) if ", or " in sentence.text else None
    if not found or ", " in sentence.text[max(0, found.start() - 30) : found.start()]:
        return
    term = without_article(found["name"], ENGLISH)[1]
    is_noun = is_term(term, ENGLISH) and not english.is_verb(term.partition(" ")[0]) and not has_verb(term)
    # In "variation, or differences", it is the first that is the term.
    is_coined = term.count(" ") == 1 or "-" in term + found["said"] or " of " in found["said"]
    if is_noun and is_coined and notes.count(term) > 1 and "either" not in sentence.text:
        yield from _gap(term, CARD_ONLY, sentence, notes)


def _glossed(sentence: Sentence, notes: Notes) -> Iterator[Fact]:
    """Lizards have osteoderms (bony plates in the skin)."""
    for aside in _BRACKETED.finditer(sentence.text):
        lead, text = sentence.text[: aside.start()], aside[1]
        term, head = term_at_end(lead, notes), head_of(text, ENGLISH)
        is_phrase = text.startswith(("a ", "an ", "the ")) and not is_clause(text)
        if term and is_phrase and english.is_plural(head) == english.is_plural(term):
            is_named = head == head_of(term, ENGLISH) or is_marked(term, sentence) or notes.count(term) > 1
            if is_named and len(term.split()) < 3 and not lead.endswith(f"of the {term}"):
                yield from described(term, text, MERIT, replace(sentence, is_torn=False), notes)


def _taken_up(sentence: Sentence, notes: Notes) -> Iterator[Fact]:
    """... what is called a tariff. It is a tax on imports."""
    found = _TAKES_UP.match(sentence.text)
    earlier = notes.before(sentence) if found else None
    if not found or not earlier or earlier.element is not sentence.element:
        return
    term = term_at_end(earlier.text.rstrip(".”"), notes)
    marked = (*earlier.element.bold, *earlier.element.italic)
    term = next((stretch for stretch in marked if term.endswith(f" {stretch}")), term)
    source = replace(sentence.source, quote=f"{earlier.source.quote} {sentence.source.quote}")
    if term and found["phrase"] and english.is_plural(term):
        text = re.sub(r", which ", " that ", found["phrase"])
        yield from (replace(fact, source=source) for fact in described(term, text, 0.6, sentence, notes))
    elif (
        term
        and not found["phrase"]
        and (term in marked or _NAMES.search(earlier.text.removesuffix(f"{term}.")))
    ):
        facts = described(term, sentence.text[found.end() :], 0.8, sentence, notes)
        yield from (replace(fact, source=source) for fact in facts)
