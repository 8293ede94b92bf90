"""For an adapter that accepts a delivery now and shows it later, as the pipe does with its next line."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.chat import Platform
from memory.store import Store
from memory.store.queue import outbox


@dataclass(frozen=True, slots=True)
class Receipts:
    store: Store

    async def expect(self, key: str) -> None:
        await self.store.write(lambda tx: outbox.park(tx, key))

    async def sign(self, keys: Sequence[str]) -> None:
        await self.store.write(lambda tx: outbox.finish_parked(tx, keys))

    async def resend_unsigned(self, platform: Platform) -> None:
        await self.store.write(lambda tx: outbox.unpark(tx, platform))
