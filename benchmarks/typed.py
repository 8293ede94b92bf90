"""How many right and wrong typed answers the judge accepts: python -m benchmarks.typed

Real students' answers are split by assignment, so that no question is in both parts. The thresholds were
set on the tuning part and on typed_cards.tsv, whose answers are model-written and model-labelled.
"""

import asyncio
import csv
import json
from collections import Counter
from pathlib import Path

from bot.judging import Grade, judge
from bot.meaning.fetching import default_cache
from bot.meaning.model import DEFAULT, NONE, Model
from bot.meaning.service import Meaning

ANSWERS = Path(__file__).parents[2] / "shared" / "data" / "typed" / "answers.jsonl"
CARDS = Path(__file__).with_name("typed_cards.tsv")
TUNING = {"2", "6", "10"}
RIGHT, WRONG = 4.5, 2.5  # the graders' mean, of 5


def cards():
    rows = csv.DictReader(CARDS.read_text(encoding="utf-8").splitlines(), delimiter="\t")
    return [
        (row["front"], row["back"], answer, label == "right")
        for row in rows
        for label in ("right", "wrong")
        for answer in row[label].split("|")
    ]


def students(*, tuning):
    rows = map(json.loads, ANSWERS.read_text(encoding="utf-8").splitlines())
    return [
        (row["question"], row["reference"], row["answer"], row["score"] >= RIGHT)
        for row in rows
        if not WRONG < row["score"] < RIGHT and (row["id"].partition(".")[0] in TUNING) == tuning
    ]


async def figures(meaning, answers):
    counts = {True: Counter(), False: Counter()}
    for question, key, answer, right in answers:
        verdict = await judge(meaning, question, key, answer)
        counts[right].update(all=1, accepted=verdict.correct, partly=verdict.grade is Grade.PARTLY)
    return "; ".join(
        f"of {count['all']} {name}, {count['accepted'] / count['all']:.1%} accepted"
        f" and {count['partly'] / count['all']:.0%} partly right"
        for name, count in zip(("right", "wrong"), counts.values(), strict=True)
    )


async def main():
    parts = {"cards": cards()}
    if ANSWERS.exists():
        parts |= {"tuning": students(tuning=True), "held out": students(tuning=False)}
    else:
        print("The sample data in ../shared/data is absent.")
    for name in (DEFAULT, NONE):
        with Meaning(Model(name, default_cache())) as meaning:
            await meaning.downloaded()
            print(await meaning.encoder_id() or "Words alone")
            for part, answers in parts.items():
                print(f"  {part}: {await figures(meaning, answers)}")


if __name__ == "__main__":
    asyncio.run(main())
