"""A particular claim about one of several alternatives: of which is it true?"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from bot.questions.rules import english
from bot.questions.rules.alternatives import Mentions, wrong_subjects
from bot.questions.rules.descriptions import ideas_in, shortened
from bot.questions.rules.glossary import Glossary
from bot.questions.rules.headings import is_example
from bot.questions.rules.hints import gives_away
from bot.questions.rules.language import ENGLISH, content, listed
from bot.questions.rules.notes import Draft, Notes
from bot.questions.rules.phrases import is_clause, with_article
from bot.questions.rules.prose import is_shared, stands_alone
from bot.questions.rules.subjects import Clause
from bot.questions.rules.wording import WORDING
from bot.questions.rules.words import BLANK, capitalised, holds, pattern, roots

FEWEST_IDEAS = 5  # content words; a shorter claim is true of too many things
RARE = 5  # uses; a claim needs words that the notes do not say of everything
LONGEST = 220  # characters
MOST_EACH = 3  # claims about one thing
MERIT = 0.68
NAMED = 0.5
PLAIN = 0.36
NEIGHBOURS = 12

# These say that it holds of others too, or only sometimes, or only in the case at hand.
_LOOSE = pattern(
    r"""\b(?=\w)(?:also|too|may|might|would|could|should|sometimes|similar(?:ly)?|likewise|as~well|another|now|then
    |still|essential|dependent|believed|among|example|not|shown|important|however|there|auch|ebenfalls|nicht|aussi|également|pas|también
    |Beispiel|exemple|ejemplo)\b|[$€=]|\b[A-Z][\d₀-₉]\b""",
    re.IGNORECASE,
)
# An author's reading of events is true of their neighbours as well.
_INTERPRETING = listed(
    """signaled signalled suggested meant reinforced seemed appeared represented showed came proved remained
    marked highlighted revealed reflected caused provoked angered generated had did continued helped played
    seem seems appear appears play plays vary varies differ differs remain remains can will do does
    produced triggered returned sparked gained exerted became got kept saw"""
)
_PASSING = re.compile(
    r"(?:is|are|was|were) \w+ing |(?:is|are) (?:divided|classified|found|present|grouped|one of) |\w+s that "
)


def claims(clauses: Sequence[Clause], glossary: Glossary, notes: Notes) -> Iterator[Draft]:
    mentions = Mentions(notes)
    asked: Counter[tuple[str, ...]] = Counter()
    for clause in clauses:
        if asked[roots(clause.subject)] >= MOST_EACH or not _is_general(clause, glossary, notes):
            continue
        claim = _claim(clause, notes)
        groups = glossary.alternatives(clause.subject) if claim else []
        pools = [*groups, list(dict.fromkeys(chain(*groups)))] if len(groups) > 1 else groups
        found = (wrong_subjects(clause, claim, pool, mentions, notes) for pool in pools)
        others = next((names for names in found if len(names) > 1), [])
        if others and not gives_away(clause.lead + claim, clause.subject, others):
            asked[roots(clause.subject)] += 1
            yield from about_subject(clause, claim, others, notes, MERIT)


def plain_claims(clauses: Sequence[Clause], notes: Notes) -> Iterator[Draft]:
    """The last resort, for notes that name no alternatives: any other subject may be a wrong answer."""
    mentions = Mentions(notes)
    about = [one for one in clauses if _is_particular(one.subject, notes)]
    for index, clause in enumerate(about):
        if claim := _claim(clause, notes):
            near = about[max(0, index - NEIGHBOURS) : index + NEIGHBOURS]
            alike = (
                one.subject for one in near if notes.is_name(one.subject) == notes.is_name(clause.subject)
            )
            others = wrong_subjects(clause, claim, list(dict.fromkeys(alike)), mentions, notes)
            card, question = about_subject(clause, claim, others, notes, PLAIN)
            yield card
            if not gives_away(clause.lead + claim, clause.subject, others):
                yield replace(question, merit=PLAIN)


def named_claims(clauses: Sequence[Clause], notes: Notes) -> Iterator[Draft]:
    """A card for each name that the notes return to. Unlike a question, it needs no alternatives."""
    done = set()
    for clause in clauses:
        name = clause.subject
        is_name = (
            clause.article == "the" and " " in name and notes.is_name(name) and not notes.is_subject(name)
        )
        if is_name and name not in done and notes.count(name) > 2 and (claim := _claim(clause, notes)):
            done.add(name)
            yield replace(next(about_subject(clause, claim, (), notes, NAMED)), merit=NAMED)


def _is_general(clause: Clause, glossary: Glossary, notes: Notes) -> bool:
    """ "The eyes are large" speaks of some creature that was named earlier."""
    name = clause.subject
    if not glossary.knows(name) or notes.is_subject(name) or name[0].isdigit():
        return False
    if clause.article != "the" or notes.is_name(name):
        return True
    is_part = " " not in name or name.split()[0] in english.POSITIONS or name.endswith(" system")
    return not is_part or holds(clause.sentence.section.heading, name)


def _is_particular(name: str, notes: Notes) -> bool:
    """ "Parents" and "differences" are subjects of sentences, but not of the course."""
    is_term = (
        " " in name or notes.is_name(name) or roots(name) in notes.headings or notes.language is not ENGLISH
    )
    return is_term and not re.search("[’']s ", name) and notes.count(name) > 1 and not notes.is_subject(name)


def _claim(clause: Clause, notes: Notes) -> str:
    """The predicate, if it is firm and particular, and can be read on its own."""
    sentence, claim = clause.sentence, shortened(clause.predicate, notes.language)
    verb = next((word for word in claim.split() if not english.is_adverb(word)), "")
    is_firm = is_clause(claim) if clause.is_setting else english.is_verb(verb) and verb not in _INTERPRETING
    if notes.language is ENGLISH and (not is_firm or _PASSING.match(claim)):
        return ""
    if sentence.is_torn or is_example(sentence.section.heading) or len(clause.lead + claim) > LONGEST:
        return ""
    if is_hedged(sentence.text.partition(claim)[0] + claim) or holds(clause.lead + claim, clause.subject):
        return ""
    if is_shared(sentence.source.quote):
        return ""
    ideas = content(claim) - content(clause.subject)
    if notes.is_name(clause.subject) and clause.subject.split()[-1] in claim.split()[:2]:
        return ""  # "It empowered Congress" was not said of the Continental Congress
    # What a law or an empire did is its own. What a fern has, a moss may have too.
    is_name = notes.is_name(clause.subject)
    rare = sum(notes.uses[word] <= RARE * (1 + is_name) for word in ideas)
    is_particular = ideas_in(claim, clause.subject) >= FEWEST_IDEAS - is_name and rare > 1
    is_clear = is_particular and stands_alone(
        f"{clause.lead}{clause.subject}{',' * clause.is_setting} {claim}", notes.language
    )
    return claim if is_clear else ""


def is_hedged(text: str) -> bool:
    return _LOOSE.search(text) is not None


def about_subject(
    clause: Clause, claim: str, others: Sequence[str], notes: Notes, merit: float
) -> Iterator[Draft]:
    """A card and a question with a gap for the subject."""
    names = [clause.subject, *others]
    if notes.language is ENGLISH:
        article = {"a": "a(n) ", "an": "a(n) ", "the": "the "}.get(clause.article, "")
        opening = clause.lead + article if clause.lead else article.capitalize()
        names = [name if notes.is_name(name) else notes.spelt(name) for name in names]
    else:
        opening, names = clause.lead, [with_article(name, notes) for name in names]
    options = names if opening else [capitalised(name) for name in names]
    text, source = f"{opening}{BLANK}{',' * clause.is_setting} {claim}.", clause.sentence.source
    merit -= len(text) / 4000 + 0.02 * (len(others) < 3)
    yield source.card(max(PLAIN, merit - 0.25), text, capitalised(names[0]))
    yield source.question(merit, "claim", WORDING[notes.language.code].gap.format(text=text), options)
