"""Every rule, run over some notes."""

from bot.questions.rules.asides import asides
from bot.questions.rules.causes import agents, causes
from bot.questions.rules.claims import claims, named_claims, plain_claims
from bot.questions.rules.cloze import recurring
from bot.questions.rules.completions import completions
from bot.questions.rules.contrasts import contrasts
from bot.questions.rules.dates import dates, named_years, timeline
from bot.questions.rules.definitions import definitions
from bot.questions.rules.directions import directions
from bot.questions.rules.entries import entries_of
from bot.questions.rules.formulas import formulas, letters
from bot.questions.rules.glossary import Glossary
from bot.questions.rules.headwords import headwords
from bot.questions.rules.layout import emphasised, glosses
from bot.questions.rules.members import members
from bot.questions.rules.notes import Draft, Notes
from bot.questions.rules.outlines import outlines
from bot.questions.rules.parallels import parallels
from bot.questions.rules.peers import Peers
from bot.questions.rules.people import deeds, mentions, people_of
from bot.questions.rules.quantities import quantities, units
from bot.questions.rules.recall import recall
from bot.questions.rules.statements import statements
from bot.questions.rules.subjects import clauses_of, later_parts, later_subjects, remarks_of
from bot.questions.rules.tables import tables
from bot.questions.rules.titles import titled

_TERM_RULES = (titled, emphasised, asides)
_ENTRY_RULES = (timeline, tables, formulas)
_SENTENCE_RULES = (
    dates,
    named_years,
    quantities,
    units,
    letters,
    causes,
    agents,
    directions,
    contrasts,
    members,
)


def drafts_of(notes: Notes, *, is_thin: bool = False) -> list[Draft]:
    """Notes that have proved thin get the plainer rules as well."""
    entries, people, clauses = entries_of(notes), people_of(notes), clauses_of(notes)
    parts = list(later_parts(notes))
    facts = [
        *glosses(entries, notes),
        *definitions(parts, notes),
        *(fact for rule in _TERM_RULES for fact in rule(notes)),
        *statements([*clauses, *later_subjects(parts, notes)], notes),
        *mentions(people),
    ]
    clauses = [*clauses, *remarks_of(clauses, notes)]
    subjects = (clause.subject for clause in clauses if notes.count(clause.subject) > 1)
    peers = Peers([*(fact.term for fact in facts), *subjects], notes)
    glossary = Glossary(facts, frozenset(people), peers, notes)
    return [
        *recall(glossary, notes),
        *headwords(facts, notes),
        *claims(clauses, glossary, notes),
        *named_claims(clauses, notes),
        *parallels(clauses, frozenset(people), glossary, notes),
        *outlines(peers, notes),
        *deeds(people, notes),
        *(draft for rule in _ENTRY_RULES for draft in rule(entries, notes)),
        *(draft for rule in _SENTENCE_RULES for draft in rule(notes)),
        *((*recurring(facts, notes), *plain_claims(clauses, notes), *completions(notes)) if is_thin else ()),
    ]
