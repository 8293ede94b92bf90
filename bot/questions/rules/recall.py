"""A card for each term, and a question: the term for its description, or the other way round."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

from bot.questions.rules.descriptions import is_marked, is_vague
from bot.questions.rules.facts import CARD_ONLY, Fact, Form
from bot.questions.rules.glossary import DISTRACTORS, LEAST_MERIT, Glossary, fairness
from bot.questions.rules.hints import gives_away, hinted
from bot.questions.rules.notes import Draft, Notes
from bot.questions.rules.terms import Sort, Term, shown
from bot.questions.rules.wording import WHICH_DOES, WHO_DID, WORDING
from bot.questions.rules.words import BLANK, capitalised, holds, roots

LONGEST_OPTION = 130  # characters; four longer ones do not fit a phone's screen
TURN = 3  # every third term is asked the other way round, for variety
_LIKE_ENOUGH = 4.5  # the likeness at which distractors are as good as they get
_SOUND = 0.7  # the merit of a description that may be shown as a wrong answer
_INNER_QUOTES = str.maketrans("“”", "‘’")
_GOOD = 0.88  # of the fact's merit, left after allowing for weak distractors
_ONCE = 0.8  # likeness; a name that long notes use only once needs better distractors to be worth a gap
_IN_PASSING = 0.7  # of its merit, for someone who is only introduced

_Ask = Callable[[Term, Fact, Glossary, Notes], Iterator[Draft]]


def recall(glossary: Glossary, notes: Notes) -> Iterator[Draft]:
    for index, term in enumerate(glossary.terms):
        if term.best.merit <= CARD_ONLY and (named := next((one for one in term.facts if one.passage), None)):
            yield named.source.card(CARD_ONLY, shown(named.term, term.sort), named.passage)
            continue
        if term.best.form is Form.MENTION:
            continue
        weight = _weight(term, notes)
        # A question is shown under its topic's name.
        is_reversed = index % TURN == TURN - 1 or holds(term.best.source.section.topic, term.name)
        turns = (_meaning, _term) if is_reversed else (_term, _meaning)
        for draft in (_card(term, term.best), *_question(term, turns, glossary, notes)):
            yield replace(draft, merit=draft.merit * weight)


def _question(term: Term, turns: Sequence[_Ask], glossary: Glossary, notes: Notes) -> list[Draft]:
    """The first good question, or else the best."""
    drafts: list[Draft] = []
    if term.is_fragment and term.is_incidental:
        return drafts
    telling = (fact for fact in term.facts[:2] if fact.merit >= LEAST_MERIT and not is_vague(fact))
    for fact, ask in product(telling, turns):
        for draft in ask(term, fact, glossary, notes):
            if draft.merit >= _GOOD * fact.merit:
                return [max([*drafts, draft], key=lambda one: one.merit)]
            drafts.append(draft)
    return sorted(drafts, key=lambda one: -one.merit)[:1]


def _weight(term: Term, notes: Notes) -> float:
    """Terms that the notes return to or name a section after matter most; those met in a procedure, least."""
    uses = notes.count(term.name) + 4 * (roots(term.name) in notes.headings)
    is_step = term.best.sentence.element.marker[:1].isdigit() and term.best.form is not Form.GLOSS
    if term.sort is Sort.PERSON and term.best.form is Form.PHRASE and not _is_remembered(term, notes):
        return _IN_PASSING
    return 0.9 + 0.1 * min(1, math.log1p(uses) / math.log(12)) - 0.1 * is_step


def _is_remembered(person: Term, notes: Notes) -> bool:
    return notes.count(person.name.split()[-1]) > 2 or " who " in person.best.text


def _card(term: Term, fact: Fact) -> Draft:
    name = shown(fact.term, term.sort)
    if fact.form is Form.GAP:
        return fact.source.card(fact.merit, fact.text, name)
    return fact.source.card(fact.merit, name, capitalised(fact.text))


def _term(term: Term, fact: Fact, glossary: Glossary, notes: Notes) -> Iterator[Draft]:
    wording = WORDING[notes.language.code]
    names, likeness = glossary.distractors(term, fact)
    if len(names) < DISTRACTORS - 1 or any(holds(fact.text, alias) for alias in fact.aliases):
        return
    if gives_away(fact.text, fact.term, names):
        return
    if fact.form is Form.GAP:
        origin, stem = "cloze", wording.gap
    elif fact.form is Form.PREDICATE:
        origin, stem = ("person", WHO_DID) if term.sort is Sort.PERSON else ("term", WHICH_DOES)
    elif term.sort is Sort.PERSON:
        origin, stem = "person", wording.who
    else:
        is_word = fact.form is Form.PHRASE and term.sort is not Sort.NAME
        origin, stem = "term", wording.term_for if is_word else wording.matches
    options = [shown(name, term.sort) for name in (fact.term, *names)]
    if fact.form is Form.GAP and not fact.text.startswith(BLANK) and term.sort in (Sort.IDEA, Sort.QUALITY):
        options = _in_mid_sentence(options, notes)
    text = fact.text if fact.form in (Form.GAP, Form.PREDICATE) else fact.text.translate(_INNER_QUOTES)
    is_passing = fact.form is Form.GAP and notes.is_long and notes.count(fact.term) < 2
    likeness -= _ONCE * (is_passing and not is_marked(fact.term, fact.sentence))
    yield fact.source.question(_merit(fact, likeness), origin, stem.format(text=text), options)


def _in_mid_sentence(options: list[str], notes: Notes) -> list[str]:
    """In lower case if all can be, so that a capital marks none out."""
    lowered = [option[0].lower() + option[1:] for option in options]
    return lowered if all(option.split()[0] in notes.spellings for option in lowered) else options


def _meaning(term: Term, fact: Fact, glossary: Glossary, notes: Notes) -> Iterator[Draft]:
    if fact.form in (Form.GAP, Form.PREDICATE) or len(fact.text) > LONGEST_OPTION:
        return
    fair = (
        (likeness, other.best.text)
        for likeness, other in islice(glossary.rivals(term, fact), 10)
        if other.best.form in (Form.PHRASE, Form.GLOSS)
        and len(fact.text) * 0.6 <= len(other.best.text) <= min(LONGEST_OPTION, len(fact.text) * 2)
        and other.best.merit >= _SOUND
        and not holds(other.best.text, term.name)
        and not is_vague(other.best)
    )
    chosen = list(islice(fair, DISTRACTORS))
    texts = [text for _, text in chosen]
    if len(texts) < DISTRACTORS - 1 or gives_away(fact.text, fact.term, [fact.term]):
        return
    if hinted(fact.text, fact.term) > max(hinted(text, fact.term) for text in texts):
        return
    if len(fact.text) > 1.25 * max(map(len, texts)):
        return
    stem = WORDING[notes.language.code].meaning_of.format(term=fact.term)
    likeness = fairness([score for score, _ in chosen]) + 1  # a description hides its type better than a name
    options = [capitalised(text) for text in (fact.text, *texts)]
    yield fact.source.question(_merit(fact, likeness), "definition", stem, options)


def _merit(fact: Fact, likeness: float) -> float:
    return fact.merit * (0.45 + 0.55 * min(1, likeness / _LIKE_ENOUGH))
