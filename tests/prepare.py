"""Done once before the tests, so that their workers do not each do it."""

import asyncio

from bot.intent.fitting import prepare
from bot.meaning.model import DEFAULT, NONE
from tests.world import shared_meaning


async def main():
    await asyncio.gather(*(prepare(shared_meaning(name)) for name in (DEFAULT, NONE)))


if __name__ == "__main__":
    asyncio.run(main())
