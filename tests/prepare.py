"""Done once before the tests, so that their workers do not each do it."""

import asyncio

from bot.intent.fitting import prepare
from bot.meaning.model import DEFAULT, NONE
from tests.world import shared_meaning

if __name__ == "__main__":
    for name in (DEFAULT, NONE):
        asyncio.run(prepare(shared_meaning(name)))
