"""Fits bot/study/ask/weights.toml, after any change to the signs: python -m benchmarks.ask_weights

A conditional logit: for each question the choice is among its finalists and "none", whose score is 0.
"""

import asyncio

import numpy as np

from benchmarks.ask import every_library, reader_of, running
from bot.meaning.model import DEFAULT, NONE
from bot.study.ask.finalists import finalists
from bot.study.ask.query import Query
from bot.study.ask.signs import text_of
from bot.study.ask.weighing import WEIGHTS

# What a covered and an uncovered question count for. XQuAD's are many, and least like a student's.
WORTH = {"XQuAD en": (0.7, 2.1), "XQuAD es": (0.4, 1.6), "XQuAD de": (0.4, 1.6)}
OWN_WORDS = (3, 3)
RIDGE, STEPS = 0.2, 30


async def choices(encoder):
    """The signs of each finalist, which of them and of "none" are right, and the question's worth."""
    async with running(encoder) as world:
        for number, library in enumerate(every_library()):
            if not (questions := [each for each in library.questions if each.fit]):
                continue
            learner = await (await reader_of(world, str(number), library.files)).learner()
            for question in questions:
                read = await finalists(world.tutor.services, [learner.course_id], Query.of(question.text))
                right = right_ones(question, [each.sentence for each in read])
                if any(right):
                    worth = WORTH.get(library.name, OWN_WORDS)[not question.answers]
                    yield [each.signs for each in read], right, worth


def right_ones(question, sentences):
    alone = [question.is_answered_by(each.text) for each in sentences]
    quoted = [question.is_answered_by(text_of(each.home)[slice(*each.excerpt)]) for each in sentences]
    return [*(alone if any(alone) else quoted), not question.answers]


def fitted(examples):
    names = list(examples[0][0][0])
    tables = [
        np.array([*([each[n] for n in names] for each in signs), [0] * len(names)]) for signs, *_ in examples
    ]
    weights = np.zeros(len(names))
    for _ in range(STEPS):  # Newton's, halved
        slope, curvature = RIDGE * weights, RIDGE * np.eye(len(names))
        for table, (_, right, worth) in zip(tables, examples, strict=True):
            chances = np.exp(table @ weights)
            wanted, chances = chances * right / (chances @ right), chances / chances.sum()
            centred = table - chances @ table
            slope += worth * (chances - wanted) @ table
            curvature += worth * centred.T * chances @ centred
        weights -= np.linalg.solve(curvature, slope) / 2
    return dict(zip(names, weights, strict=True))


async def main():
    text = "# What each sign adds to a sentence's log odds. Written by `python -m benchmarks.ask_weights`.\n"
    for table, encoder in (("meaning", DEFAULT), ("words", NONE)):
        weights = fitted([each async for each in choices(encoder)])
        text += f"\n[{table}]\n" + "".join(f"{name} = {weight:.2f}\n" for name, weight in weights.items())
    WEIGHTS.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
