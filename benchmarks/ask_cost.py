"""The CPU of /ask and of a plain message, with 20,000 cards against 2,000.

python -m benchmarks.ask_cost [POSTGRESQL_URL_OF_2000 POSTGRESQL_URL_OF_20000]

The two libraries are asked in turns, once they are embedded. CPU is that of the bot's own process: the
meaning process reads as many sentences in either, and counting it would flatter the ratio. The time to the
reply includes that process, and any database server.
"""

import asyncio
import statistics
import sys
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from random import Random

from benchmarks.ask import reader_of, running
from bot.meaning.model import DEFAULT

SIZES = (2_000, 20_000)
IN_A_FILE, IN_A_TOPIC, ROUNDS = 2_000, 100, 15
MESSAGES = {
    "/ask": ("/ask what is osmosis", "/ask which enzyme binds the membrane", "/ask who won at Hastings"),
    "A plain message": ("thx bye", "why does the protein carry water", "blorp"),
}
NOUNS = [
    "enzyme",
    "membrane",
    "protein",
    "acid",
    "gene",
    "cell",
    "water",
    "hormone",
    "tissue",
    "nerve",
    "sugar",
    "ion",
    "muscle",
    "blood",
]
VERBS = ["binds", "carries", "blocks", "makes", "stores", "splits", "signals", "moves"]


def files(cards):
    """Each word of a back is in hundreds of others, which is the worst for an index."""
    random = Random(1)

    def row(number):
        (one, other, place), verb = random.sample(NOUNS, 3), random.choice(VERBS)
        front = "".join(random.choices("bdklmnprst")[0] + random.choice("aeiou") for _ in range(4))
        return f"Unit {number // IN_A_TOPIC},{front},The {one} that {verb} the {other} in the {place}"

    return {
        f"deck{start}.csv": "\n".join(["topic,front,back", *map(row, range(start, start + IN_A_FILE))])
        for start in range(0, cards, IN_A_FILE)
    } | {"notes.csv": "front,back\nOsmosis,The diffusion of water through a membrane"}


async def main(*urls):
    cpu, waits = defaultdict(list), defaultdict(list)
    async with AsyncExitStack() as stack:
        students = {}
        for size, url in zip(SIZES, urls or (None, None), strict=True):
            world = await stack.enter_async_context(running(DEFAULT, url))
            students[size] = await reader_of(world, "ada", files(size))
        for _ in range(ROUNDS):
            for name, texts in MESSAGES.items():
                for size, student in students.items():
                    used, began = time.process_time(), time.perf_counter()
                    for text in texts:
                        await student.say(text)
                    cpu[name, size].append((time.process_time() - used) / len(texts))
                    waits[name, size].append((time.perf_counter() - began) / len(texts))
    for name in MESSAGES:
        for measure, seconds in (("CPU", cpu), ("time to the reply", waits)):
            few, many = (1000 * statistics.median(seconds[name, size]) for size in SIZES)
            print(f"{name}, {measure}: {many:.0f} ms against {few:.0f} ms, {many / few:.2f} times")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
