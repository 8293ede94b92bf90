"""The judge's two questions: is this the answer, and which of these points does this explanation make?"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.judging.spelling import TERM_WORDS, spelt
from bot.judging.verdict import Verdict, best
from bot.judging.weighing import weigh
from bot.text.sentences import sentences
from bot.text.words import language_of, stems

if TYPE_CHECKING:  # the meaning process loads this package too
    from bot.meaning.service import Meaning

MOST_TRIES = 4  # sentences that are weighed against one point


async def judge(meaning: "Meaning", question: str, key: str, answer: str) -> Verdict:
    return spelt(question, key, answer) or await meaning.call(
        weigh, Verdict, question=question, key=key, answer=answer
    )


async def judge_explanation(
    meaning: "Meaning", points: Sequence[tuple[str, str]], text: str
) -> list[Verdict]:
    """A verdict for each question and key, on what the text says of that one."""
    verdicts = []
    for (question, key), tries in zip(points, _said_of(points, text), strict=True):
        found = [await judge(meaning, question, key, each) for each in tries]
        verdicts.append(best(found))
    return verdicts


def _said_of(points: Sequence[tuple[str, str]], text: str) -> list[list[str]]:
    """A sentence is about the terms that it names, or else the last ones named, or else any point."""
    language = language_of(text)
    terms = [set(stems(question, language)) for question, _ in points]
    passages: list[list[str]] = [[] for _ in points]
    parts = sentences(text, language)
    about: list[int] = []
    words = {part: set(stems(part, language)) for part in parts}
    for part in parts:
        named = [at for at, term in enumerate(terms) if 0 < len(term) <= TERM_WORDS and term <= words[part]]
        for at in (about := named or about):
            passages[at].append(part)

    def tries(passage: list[str], point: tuple[str, str]) -> list[str]:
        if passage:
            return list(dict.fromkeys([" ".join(passage), passage[0]]))
        wanted = set(stems(" ".join(point), language))
        free = [part for part in parts if not any(part in each[:1] for each in passages)]
        return sorted(free, key=lambda part: -len(wanted & words[part]))[:MOST_TRIES]

    return list(map(tries, passages, points))
