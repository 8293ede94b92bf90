"""What English prose says that a term does, without defining it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from bot.questions.rules import english
from bot.questions.rules.descriptions import aliases_after, is_marked, shortened
from bot.questions.rules.facts import CARD_ONLY, Fact, Form
from bot.questions.rules.headings import is_example
from bot.questions.rules.language import ENGLISH, content, listed
from bot.questions.rules.notes import Notes, Sentence
from bot.questions.rules.phrases import head_of, without_article
from bot.questions.rules.prose import impersonal, is_shared, stands_alone
from bot.questions.rules.subjects import Clause
from bot.questions.rules.words import holds, pattern, roots

FEWEST_IDEAS = 4  # content words; a shorter predicate is true of too many things
MOST_USES = 0.12  # of the sentences; a word used more is the course's subject, and no term in it
FEW_USES = 12

# These say what a thing is for. Other verbs may report a passing event.
_TELLING = pattern(
    r"""(?:shows?|results?~from|describes?|measures?|represents?|indicates?|states?~that|(?:occurs?|happens?)~when
    |consists?~of|keeps?|converts?|controls?|regulates?|carr(?:y|ies)|transports?|stores?|produces?
    |prevents?|protects?|allows?|connects?|separates?|returns?|creates?|determines?|specify|specifies
    |serves?|functions?~(?:as|to|in)|(?:is|are)~(?:used~(?:to|for)|responsible~for|made~(?:up~)?of
    |composed~(?:\w+~)?of|characteri[sz]ed~by)|takes?~place|brings?|divides?|removes?|binds?|breaks?~down
    |absorbs?|secretes?|filters?|pumps?|involves?|requires?|provides?)~"""
)
_WORKED = re.compile(
    r"\$\d|\d,\d{3}|\b(?:he|his|him|she|her|examples?)\b|^(?:is|are) (?:\w+ly (?:known|called)|then)"
)
_ENACTED = listed(
    """imposed required prohibited forbade established created lowered raised placed granted ended banned
    closed declared asserted expanded allowed gave abolished guaranteed organized organised promoted
    ruled restricted limited extended protected divided provided authorized taxed repealed stated
    disbanded"""
)
_CONDITION = re.compile(r"(?:occur|happen|arise|exist|result)s? when |(?:states|holds|asserts) that\b")
_INSTANCE = re.compile(r"(?i)\bfor (?:example|instance)|\bin this case|\d")
_DRIFTING = listed("was were tend tends play plays")
_HEDGES = listed("may might would could should must will can cannot do does did had")


def statements(clauses: Sequence[Clause], notes: Notes) -> Iterator[Fact]:
    subjects = Counter(roots(clause.subject) for clause in clauses)
    kinds = Counter(name[-1] for name in subjects if len(name) > 1)
    for clause in clauses if notes.language is ENGLISH else ():
        name = roots(clause.subject)
        is_studied = subjects[name] > 1 or (len(name) > 1 and kinds[name[-1]] > 1)
        yield from _deed(clause, notes, is_studied=is_studied)


def _deed(clause: Clause, notes: Notes, *, is_studied: bool) -> Iterator[Fact]:
    """Haemoglobin carries oxygen from the lungs to the tissues."""
    term, text, sentence = clause.subject, clause.predicate, clause.sentence
    if clause.lead and not (clause.article and term[0].isupper()):
        return  # "In birds, the heart ..." says nothing of hearts at large
    merit = _merit(term, text, bool(clause.aside), sentence, notes)
    if merit < CARD_ONLY and is_studied and _is_worth_a_card(clause, notes):
        merit = CARD_ONLY
    if merit:
        merit = min(merit, CARD_ONLY) if is_shared(sentence.source.quote) else merit
        yield from predicated(term, clause.article, text, merit, sentence, aliases_after(clause.aside, notes))


def _is_worth_a_card(clause: Clause, notes: Notes) -> bool:
    """Whether it is a general truth about something that the notes return to."""
    term, verb = clause.subject, clause.predicate.partition(" ")[0]
    if verb in _HEDGES or english.is_past(verb) or verb in _DRIFTING or notes.is_subject(term):
        return False
    if is_example(clause.sentence.section.heading) or _INSTANCE.search(clause.sentence.source.quote):
        return False
    if term.partition(" ")[0].lower() in english.INSTRUCTIONS or "means" in clause.predicate.split()[:2]:
        return False
    head = head_of(term, ENGLISH)
    is_thing = " " in term or not (clause.article == "the" or {head, head[:-1]} & english.FAMILY_OF.keys())
    is_thing = is_thing and " of " not in term and head not in english.VAGUE and not head.endswith("ists")
    return is_thing and (notes.count(term) > 2 or (" " in term and clause.article == ""))


def _merit(term: str, text: str, has_alias: bool, sentence: Sentence, notes: Notes) -> float:
    uses, verb = notes.count(term), text.partition(" ")[0]
    is_name = notes.is_proper(term.rsplit(maxsplit=1)[-1]) and " " in term
    if _CONDITION.match(text):
        return 0.85
    if uses > max(FEW_USES, MOST_USES * len(notes.sentences)) or verb in _HEDGES:
        return 0
    if english.is_past(verb):  # or a participle: "Cells treated with ..."
        is_actor = is_name and " of the " not in term and f"he {term}" in sentence.text
        return (0.72 if verb in _ENACTED else 0.46) * is_actor
    if re.fullmatch(r"[A-Z]\d|\w+ [A-Z]", term) or (
        term.split(maxsplit=1)[0] in english.POSITIONS and uses < 4
    ):
        return 0  # a figure's label, or a part of something named earlier
    is_telling = _TELLING.match(text) is not None
    if has_alias or is_marked(term, sentence) or roots(term) in notes.headings:
        return 0.78 if is_telling else 0.66 if has_alias else 0.56
    if without_article(term, ENGLISH)[1] in english.FAMILY_OF or head_of(term, ENGLISH) in english.VAGUE:
        return 0
    if is_telling and (uses > 1 or sentence.element.level or not notes.is_long):
        # "The foot" is some creature's, named earlier.
        return 0.55 if sentence.text.startswith("The ") and " " not in term and len(term) < 7 else 0.7
    is_plain = not notes.is_long and uses > 1 and verb not in english.AUXILIARIES
    return 0.45 * is_plain


def _is_general(predicate: str) -> bool:
    said = impersonal(predicate) if _CONDITION.match(predicate) else predicate
    is_whole = not predicate.endswith((" and", " or"))
    return is_whole and not _WORKED.search(predicate) and stands_alone(f"One {said}", ENGLISH)


def predicated(
    term: str,
    article: str,
    text: str,
    merit: float,
    sentence: Sentence,
    aliases: tuple[str, ...] = (),
) -> Iterator[Fact]:
    text = shortened(text, ENGLISH).removeprefix("actually ")
    verb = next((word for word in text.split() if not english.is_adverb(word)), "")
    if not english.is_verb(verb) or re.match(
        r"(?:is|are|was|were) (?:an?|the|not|also|called|one) |(?:has|have) no ", text
    ):
        return
    if (
        len(content(text)) + bool(_TELLING.match(text)) >= FEWEST_IDEAS
        and not holds(text, term)
        and not sentence.is_torn
        and _is_general(text)
    ):
        merit -= 0.12 * (len(content(text)) < FEWEST_IDEAS)
        yield Fact(term, Form.PREDICATE, text, merit, sentence, sentence.source, article, aliases)
