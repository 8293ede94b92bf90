"""Gaps for the phrases that notes keep returning to: the last resort, for notes that define little."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.questions.rules import english
from bot.questions.rules.facts import Fact, Form
from bot.questions.rules.gaps import gapped
from bot.questions.rules.headings import is_example
from bot.questions.rules.language import ENGLISH
from bot.questions.rules.notes import Draft, Notes, Sentence
from bot.questions.rules.phrases import is_clause, is_term
from bot.questions.rules.words import capitalised, roots

FEWEST_USES = 3
MOST_PHRASES = 20
GAPS_EACH = 3
MERIT = 0.33


def recurring(known: Sequence[Fact], notes: Notes) -> Iterator[Draft]:
    """Cards with gaps for the known terms, and for pairs of words that behave like terms."""
    spellings = {roots(fact.term): fact.term for fact in known}
    pairs = Counter(pair for sentence in notes.sentences for pair in _pairs(sentence, notes))
    for pair, _ in pairs.most_common(MOST_PHRASES):
        if notes.count(pair) >= FEWEST_USES:
            spellings.setdefault(roots(pair), pair)
    # The longest phrase in a sentence takes its gap, and no sentence has two.
    wanted = sorted(spellings, key=len, reverse=True)[: 2 * MOST_PHRASES]
    gaps: Counter[tuple[str, ...]] = Counter()
    for sentence in (one for one in notes.sentences if _asserts(one, notes)):
        for key in wanted:
            term = (
                _spelling(key, sentence) if gaps[key] < GAPS_EACH and key and key[0] in sentence.roots else ""
            )
            if (
                term
                and _is_whole(term, sentence.text, notes)
                and (fact := gapped(term, MERIT, sentence, notes)).form is Form.GAP
            ):
                gaps[key] += 1
                yield fact.source.card(MERIT, fact.text, capitalised(fact.term))
                break


def _pairs(sentence: Sentence, notes: Notes) -> Iterator[str]:
    for first, second in pairwise(sentence.text.split()):
        pair = f"{first} {second.rstrip('.,;:')}"
        has_verb = any(word in english.SINGULAR_VERBS or word.endswith("ing") for word in pair.split())
        has_verb = has_verb or first in english.PLURAL_VERBS
        if min(map(len, pair.split())) > len("the") and not has_verb and is_term(pair, notes.language):
            yield pair


def _asserts(sentence: Sentence, notes: Notes) -> bool:
    is_statement = notes.language is not ENGLISH or is_clause(sentence.text)
    is_order = sentence.text.partition(" ")[0].lower() in english.INSTRUCTIONS
    return (
        is_statement
        and sentence.text[:1].isupper()
        and not is_order
        and not is_example(sentence.section.heading)
    )


def _is_whole(term: str, text: str, notes: Notes) -> bool:
    """Whether the gap takes a whole noun phrase, which stands in no list."""
    before, _, after = (part.split() for part in text.partition(term))
    last, following = before[-1].lower() if before else "", after[0] if after else "."
    if {last, following} & {"and", "or", "its", "their"} or (" " not in term and len(before) > 1):
        return False
    opens = not last or last in notes.language.function_words or english.is_verb(last) or last.endswith(",")
    return opens and (
        following in notes.language.function_words or english.is_verb(following) or not following.isalpha()
    )


def _spelling(key: tuple[str, ...], sentence: Sentence) -> str:
    """The phrase as this sentence inflects it."""
    tokens = [token.strip(".,;:()“”") for token in sentence.text.split()]
    phrases = (" ".join(tokens[start : start + len(key)]) for start in range(len(tokens)))
    return next((phrase for phrase in phrases if roots(phrase) == key), "")
