"""Which sentences of the notes answer a question, if any do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.courses.illustrating import CARD, PASSAGE
from bot.study.ask.excerpts import LONGEST, Span
from bot.study.ask.finalists import Finalist, finalists
from bot.study.ask.query import AKIN, Query
from bot.study.ask.signs import Home, Sentence, text_of
from bot.study.ask.weighing import odds
from bot.text.words import tokens
from bot.turn import Services
from memory.store.material.items import Source
from memory.store.material.passages import StoredPassage

# Log odds that a sentence is the answer, against there being none.
SURE = -0.5  # over three in four of the questions that notes do not cover are below it
SURE_IN_SPITE_OF_A_GAP = 2
WORTH_A_GUESS = -3.5
# And how far below the best another may be, to be quoted too or named.
AS_GOOD, NEARLY_AS_GOOD, IF_IT_HAS_THE_NOUN = 1, 2, 3.5
_BETWEEN = 120  # characters that may part two sentences of one quote


@dataclass(frozen=True, slots=True)
class Finding:
    kind: int  # PASSAGE or CARD
    id: int
    topic_id: int
    topic: str
    source: Source  # its quote is what is shown
    start: int = 0  # characters into the passage

    @property
    def end(self) -> int:
        return self.start + len(self.source.quote)

    def overlaps(self, other: "Finding") -> bool:
        return (
            (self.kind, self.id) == (other.kind, other.id)
            and self.start < other.end
            and other.start < self.end
        )

    @classmethod
    def at(cls, home: Home, span: Span) -> "Finding":
        kind = PASSAGE if isinstance(home, StoredPassage) else CARD
        source = replace(home.source, quote=text_of(home)[slice(*span)])
        return cls(kind, home.id, home.topic_id, home.topic, source, span[0])


@dataclass(frozen=True, slots=True)
class Found:
    answers: Sequence[Finding] = ()  # two, where things are compared or there is little to choose
    others: Sequence[Finding] = ()  # that answer it too
    closest: Finding | None = None  # a guess, where there is no answer
    respelt: Mapping[str, str] = field(default_factory=dict)
    passages: Sequence[StoredPassage] = ()  # the likeliest first


async def find(services: Services, course_ids: Sequence[int], query: Query) -> Found:
    whole = await _find_one(services, course_ids, query)
    if not query.sides or any(query.is_all_in(each.source.quote) for each in whole.answers):
        return whole
    sides = [await _find_one(services, course_ids, side) for side in query.sides]
    if not all(side.answers for side in sides):
        return whole
    one, other = sides
    return Found(
        answers=list(dict.fromkeys((one.answers[0], other.answers[0]))),
        respelt={**one.respelt, **other.respelt},
        passages=list(dict.fromkeys((*one.passages[:1], *other.passages[:1], *whole.passages))),
    )


async def _find_one(services: Services, course_ids: Sequence[int], query: Query) -> Found:
    """A misspelt word means nothing to the encoder, so it gets a second try as the notes spell it."""
    found = decide(query, await finalists(services, course_ids, query))
    if not (found.closest and (respelt := _respelt(query, found.closest.source.quote))):
        return found
    query = query.with_words(respelt)
    return replace(decide(query, await finalists(services, course_ids, query)), respelt=respelt)


def decide(query: Query, read: Sequence[Finalist]) -> Found:
    ranked = sorted(((odds(each.signs), each.sentence) for each in read), key=lambda each: -each[0])
    if not ranked:
        return Found()
    (merit, best), homes = ranked[0], dict.fromkeys(sentence.home for _, sentence in ranked)
    passages = [home for home in homes if isinstance(home, StoredPassage)]
    rivals = [sentence for each, sentence in ranked[1:] if each >= merit - NEARLY_AS_GOOD]
    shown = Finding.at(best.home, _joined(best, rivals))
    has_a_gap = any(_has_a_gap(query, each.signs) for each in read if each.sentence is best)
    if merit < (SURE_IN_SPITE_OF_A_GAP if has_a_gap else SURE):
        return Found(closest=shown if merit >= WORTH_A_GUESS else None, passages=passages)

    def unquoted(least: float) -> list[Sentence]:
        good = (sentence for each, sentence in ranked if each >= least)
        return [
            each for each in good if each.text not in shown.source.quote and not shown.overlaps(_alone(each))
        ]

    answers = [shown, *map(_alone, unquoted(max(SURE, merit - AS_GOOD))[:1])]
    if (pair := query.compound) and best.held.keys() == {pair[0]}:
        # Notes that are about a thing often give only its last noun.
        nouns = [each for each in unquoted(merit - IF_IT_HAS_THE_NOUN) if pair[1] in each.held]
        answers = [_alone(nouns[0]), shown] if nouns else answers
    others = list(map(_alone, unquoted(max(SURE, merit - NEARLY_AS_GOOD))))
    return Found(answers, others, respelt=_respelt(query, shown.source.quote), passages=passages)


def _has_a_gap(query: Query, signs: Mapping[str, float]) -> bool:
    """A rare word of the question is nowhere in the notes, or the number that it wants is in doubt."""
    may_be_anothers = len(query.subject) <= 2 and signs["number_of_another"] > 1 - AKIN
    return bool(signs.get("unheard_of")) or may_be_anothers


def _alone(sentence: Sentence) -> Finding:
    return Finding.at(sentence.home, sentence.excerpt)


def _joined(best: Sentence, rivals: Sequence[Sentence]) -> Span:
    """Its excerpt, with those nearby that are nearly as good."""
    start, end = best.excerpt
    for begins, ends in (each.places[each.at] for each in rivals if each.home is best.home):
        if max(begins - end, start - ends) <= _BETWEEN and max(end, ends) - min(start, begins) <= LONGEST:
            start, end = min(start, begins), max(end, ends)
    return start, end


def _respelt(query: Query, quote: str) -> dict[str, str]:
    words = tokens(quote)
    lacking = (term for term in query.subject if all(term.match(w, query.language) < 1 for w in words))
    return {term.typed: word for term in lacking for word in words if term.is_slip_for(word)}
