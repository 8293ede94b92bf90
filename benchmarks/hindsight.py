"""A student's day against a real Hindsight server: python -m benchmarks.hindsight URL"""

import asyncio
import statistics
import sys
import tempfile
import time
from pathlib import Path

from memory.hindsight.notes import Area
from memory.hindsight.server import open_server
from memory.store.people import banks
from sandbox import open_sandbox
from tests.world import World

NOTES = """topic,question,answer,wrong1,wrong2,wrong3
Cells,What moves across a membrane in osmosis?,Water,Salt,Protein,Sugar
Cells,Which organelle makes most of a cell's ATP?,Mitochondrion,Nucleus,Ribosome,Vacuole
Cells,Where does photosynthesis take place?,Chloroplast,Nucleus,Ribosome,Vacuole
Cells,Which base pairs with adenine in DNA?,Thymine,Guanine,Cytosine,Uracil
Cells,How many cells does meiosis produce?,Four,Two,One,Eight
"""
# Each with a word of the one answer that should be recalled, or None if none should.
ASKED = {
    "what is osmosis": "osmosis",
    "how does water get into a cell": "osmosis",
    "what is the powerhouse of the cell": "ATP",
    "what do mitochondria do": "ATP",
    "how do plants make food from sunlight": "photosynthesis",
    "explain base pairing": "adenine",
    "how are gametes formed": "meiosis",
    "what is meiosis": "meiosis",
    "who won the battle of Hastings": None,
    "what is a linked list": None,
    "how does inflation affect wages": None,
    "what is the Krebs cycle": None,
    "what is a covalent bond": None,
    "how do vaccines work": None,
}
ATTEMPTS = (
    ("factorial", "def factorial(n):\n    return n * factorial(n - 1)"),
    ("sum-to-n", "def total(n):\n    return n + total(n - 1)"),
    (
        "power",
        "def power(base, exponent):\n    return 1 if exponent == 0 else bse * power(base, exponent - 1)",
    ),
    ("count-vowels", "def count_vowels(text):\n    print(sum(letter in 'aeiou' for letter in text.lower()))"),
)
CAREER = (
    "/project Recipe site: a REST API in Flask and PostgreSQL, where classmates share recipes",
    "/project Churn model: predicts which customers leave, with pandas and scikit-learn",
    "/applied Backend intern at Acme: rejected",
)


async def timed(work):
    started = time.perf_counter()
    result = await work
    return result, 1000 * (time.perf_counter() - started)


async def mirror(world):
    while await world.tutor.services.hindsight.mirror.work_batch():
        pass


async def day(world, server):
    ada = world.student("ada")
    await ada.say("/learn Biology", {"biology.csv": NOTES})
    await ada.take_quiz(right=2)
    alone = [(await timed(ada.say(f"/ask {question}")))[1] for question in ASKED]
    print(f"Mirrored {len(await ada.events())} events in {(await timed(mirror(world)))[1]:.0f} ms")

    took, marks = [], []
    for question, word in ASKED.items():
        said, milliseconds = await timed(ada.say(f"/ask {question}"))
        recalled = said[0].data.get("recalled", [])
        took.append(milliseconds)
        marks.append((bool(word), any(word in each for each in recalled) if word else bool(recalled)))
        print(f"{milliseconds:5.0f} ms  {question}: {recalled}")
    for related, name in ((True, "related"), (False, "unrelated")):
        hits = [hit for kind, hit in marks if kind == related]
        print(f"Recalled for {sum(hits)} of {len(hits)} {name} questions")
    print(f"Median /ask: {statistics.median(took):.0f} ms, and {statistics.median(alone):.0f} with no bank")

    for problem, code in ATTEMPTS:
        await ada.say(f"/practice {problem}")
        said = await ada.say(f"/submit {code}")
        print(f"{problem}, {said.data.get('mistake')}: {said.data.get('recalled')}")
        await mirror(world)

    for text in CAREER:
        await ada.say(text)
    await mirror(world)
    for text in ("backend developer", "data scientist", "iOS developer", "why did Acme turn me down?"):
        print(f"{text}: {(await ada.say(f'/career {text}')).data.get('recalled')}")

    learner = await ada.learner()
    bank = await world.store.read(lambda tx: banks.name_of(tx, learner.id))
    before = await server.related(bank, Area.STUDY, "osmosis")
    await ada.say("/forget")
    await ada.press("confirm")
    await mirror(world)
    print(
        f"Events found before /forget: {before}. After: {await server.related(bank, Area.STUDY, 'osmosis')}"
    )


async def main(url):
    with tempfile.TemporaryDirectory() as folder:
        async with open_server(url) as server, open_sandbox() as box:
            print("Hindsight", await server.check())
            world = World(Path(folder), box)
            world.hindsight = server
            async with world:
                await day(world, server)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
