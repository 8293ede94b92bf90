"""Whether a long history slows the tutor: python -m benchmarks.history

Two learners have the same notes, and 5,000 and 50,000 events. Their presses and plans are timed in turns.
"""

import asyncio
import statistics
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from random import Random

from memory import answering
from sandbox import open_sandbox
from tests.world import World

SIZES = (5_000, 50_000)
TOPICS = tuple(f"Topic {letter}" for letter in "ABCDEFGHIJKL")
DAYS, ROUNDS = 500, 40


async def live(world, student, events):
    await student.learn(topics=TOPICS, each=20)
    learner, pool, random = await student.learner(), await student.questions(), Random(1)

    def a_day(tx, day):
        for number in range(events // DAYS):
            question = random.choice(pool)
            chosen = question.answer if random.random() < 0.7 else random.choice(question.distractors)
            at = world.now - timedelta(days=DAYS - day, seconds=-20 * number)
            answering.record(tx, learner.id, at, question, chosen)

    for day in range(DAYS):
        await world.store.write(lambda tx, day=day: a_day(tx, day))
    await student.say("/exam in 3 weeks 1h")


async def timed(request):
    start = time.perf_counter()
    await request
    return time.perf_counter() - start


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with open_sandbox() as sandbox, World(Path(folder), sandbox) as world:
            students = {size: world.student(str(size)) for size in SIZES}
            for size, student in students.items():
                await live(world, student, size)
            seconds = {(name, size): [] for name in ("press", "/plan") for size in SIZES}
            for _ in range(ROUNDS):
                for size, student in students.items():
                    seconds["/plan", size].append(await timed(student.say("/plan")))
                    await student.say("/quiz")
                    seconds["press", size] += [await timed(student.press("option")) for _ in range(4)]
    for name in ("press", "/plan"):
        short, long = (1000 * statistics.median(seconds[name, size]) for size in SIZES)
        print(f"{name}: {short:.1f} ms with {SIZES[0]:,} events, {long:.1f} ms with {SIZES[1]:,}")
        print(f"{name}: ratio {long / short:.2f}")


if __name__ == "__main__":
    asyncio.run(main())
