"""Embedding passages in the background: new ones, older ones, and all of them when the encoder changes."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.meaning.vectors import embed
from bot.study.ask.excerpts import spans
from bot.turn import Services
from memory.store.material import vectors

log = logging.getLogger(__name__)

LOOK_SECONDS = 2
LOOKS_FOR_A_SWEEP = 1800  # an hour's. An edited passage keeps its id, and a lower id may be committed later
PASSAGES_AT_ONCE = 24  # to a transaction
SENTENCES_AT_ONCE = 6  # to a call, behind which a learner's message may have to wait


@dataclass(slots=True)
class Embedder:
    services: Services
    encoder: str | None = None
    reached: int = 0  # every passage up to this one is done

    async def catch_up(self) -> None:
        store, meaning = self.services.store, self.services.meaning
        if not meaning.expected or (last := await store.read(vectors.last_passage)) <= self.reached:
            return
        # Read from its files, so that a library with nothing to do starts no process.
        encoder = self.encoder = self.encoder or await asyncio.to_thread(lambda: meaning.model.id) or ""
        while texts := await store.read(
            lambda tx: vectors.lacking(tx, encoder, self.reached, PASSAGES_AT_ONCE)
        ):
            if not await self._embed(texts):
                return
            self.reached = max(texts)
        self.reached = max(self.reached, last)

    async def _embed(self, texts: Mapping[int, str]) -> bool:
        sentences = [(key, text[start:end]) for key, text in texts.items() for start, end in spans(text)]
        made, encoder = dict.fromkeys(texts, (b"", b"")), self.encoder or ""
        for start in range(0, len(sentences), SENTENCES_AT_ONCE):
            keys, some = zip(*sentences[start : start + SENTENCES_AT_ONCE], strict=True)
            if not (embedded := await embed(self.services.meaning, some)):
                return False
            encoder = embedded.encoder
            for key, sketch, vector in zip(keys, embedded.sketches, embedded.vectors, strict=True):
                made[key] = (made[key][0] + sketch, made[key][1] + vector)
        await self.services.store.write(lambda tx: vectors.save(tx, encoder, texts, made))
        return True


@asynccontextmanager
async def embedding(services: Services, seconds: float = LOOK_SECONDS) -> AsyncIterator[None]:
    """It needs no outbox row: what is left to do is the passages that have no vectors."""

    async def keep_up() -> None:
        while True:
            embedder = Embedder(services)
            try:
                for _ in range(LOOKS_FOR_A_SWEEP):
                    await asyncio.sleep(seconds)
                    await embedder.catch_up()
            except Exception:
                log.exception("Passages could not be embedded, and will be tried again")
                await asyncio.sleep(20 * seconds)

    task = asyncio.create_task(keep_up())
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
