"""Writes a small database of this schema, for later versions to open: python -m tests.memory.releases.make

Run it once for each release that has a new migration. Never write an earlier one again.
"""

import asyncio
import tempfile
from pathlib import Path

from memory.store.engine import migrate
from sandbox import open_sandbox
from tests.world import World, deck

ADA = (
    "/exam 2027-02-01 1h",
    "/remind 08:00 Europe/Berlin",
    "/practice sum-to-n",
    "/submit def total(n): return n + total(n - 1)",
    "/hint",
    "/project Weather: a Django service with PostgreSQL",
    "/skill React",
    "/applied backend intern at Acme: interview",
    "/addcard la mer = the sea",
    "/cards",
)


async def live_a_little(world):
    ada, bob = world.student("ada"), world.student("bob")
    await bob.say("/room setup", room="biology", manager=True)
    await bob.say("/share", {"class.csv": deck(["Energy"], each=5)}, room="biology", manager=True)
    await bob.say("/assign quiz 2027-01-20", room="biology", manager=True)
    await ada.say("/join", room="biology")
    await ada.say("/groupquiz", room="biology")
    await world.wait(seconds=11)
    await ada.press(world.delivered["biology"].button("option"), room="biology")
    await world.wait(minutes=10)
    await ada.learn("Biology", topics=["Cells", "Genes"], each=5)
    await ada.take_quiz(right=3)
    await ada.press("bad_question")
    for text in ADA:
        assert "error" not in (await ada.say(text)).kinds, text
    await ada.press("show")
    await ada.press("good")
    await world.wait(days=1)
    await ada.say("/quiz Genes")


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with open_sandbox() as sandbox, World(Path(folder), sandbox) as world:
            await live_a_little(world)
            schema = await world.store.read(migrate.current)
            await world.store.back_up(Path(__file__).with_name(f"{schema}.sqlite"))


if __name__ == "__main__":
    asyncio.run(main())
