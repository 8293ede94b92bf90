"""What long text costs the bot's process: python -m benchmarks.long_input [WAY ...]

Long runs of spaces, newlines, signs and letters go to every command, form and kind of file, and as plain
messages in each state: at the limit, and at a tenth of it. Times are CPU, so a busy machine changes little.
Workers and jails have caps of their own, and are not counted.
"""

import asyncio
import gc
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from bot.turn.policy import Policy
from sandbox import open_sandbox
from tests.bot.app.long_inputs import RUNS, STATES, begin, enter, run_of, ways
from tests.world import World

MOST_GROWTH, LONGEST_HOLD = 12, 0.1


@dataclass(frozen=True)
class Cost:
    cpu: float
    hold: float  # the most that went by while the event loop could serve nobody else


async def cost(student, state, request):
    await enter(student, state)
    started = last = time.process_time()
    hold, work = 0, asyncio.create_task(student.say(**request))
    while not work.done():
        await asyncio.wait([work], timeout=0.01)
        hold, last = max(hold, time.process_time() - last), time.process_time()
    work.result()
    return Cost(last - started, hold)


async def measure(student, state, limit, request, unit):
    """A figure that is over is taken again, since the first use of anything pays for its imports."""
    for _ in range(2):
        short, long = [
            await cost(student, state, request(run_of(unit, size))) for size in (limit // 10, limit)
        ]
        growth, hold = long.cpu / short.cpu, max(short.hold, long.hold)
        if growth <= MOST_GROWTH and hold < LONGEST_HOLD:
            break
    return growth, hold


async def main(*chosen):
    found = []
    with tempfile.TemporaryDirectory() as folder:
        async with open_sandbox() as sandbox:
            world = World(Path(folder), sandbox)
            world.policy = Policy(requests_an_hour=0, uploads_a_day=0, runs_an_hour=0)
            async with world:
                gc.freeze()
                for way, (limit, request) in ways().items():
                    if chosen and not way.startswith(chosen):
                        continue
                    for state in STATES if way == "message" else ["idle"]:
                        await begin(student := world.student(f"{way} {state}"))
                        for unit in RUNS:
                            growth, hold = await measure(student, state, limit, request, unit)
                            found.append((growth, hold, f"{way}, {state}, {unit!r}"))
                            if growth > MOST_GROWTH or hold >= LONGEST_HOLD:
                                print(f"{found[-1][2]}: {growth:.0f} times, holds {hold:.3f} s", flush=True)
    steepest, longest = max(found), max(found, key=lambda each: each[1])
    print(f"{len(found)} inputs. Ten times the length costs at most {steepest[0]:.1f} times ({steepest[2]}).")
    print(f"The loop is held for at most {longest[1]:.3f} s ({longest[2]}).")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
