"""What share of a real model's questions the gate drops.

python -m benchmarks.model http://127.0.0.1:8080/v1 NOTES... [--model NAME] [--chunks N] [--passages N]
"""

import argparse
import asyncio
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from bot.llm import Unavailable
from bot.llm.fallback import open_models
from bot.notes.reading import read_notes
from bot.questions.writing import checked, chunks_of, draft


class Patient:
    """A small model on a processor takes minutes where a hosted one takes seconds."""

    def __init__(self, models):
        self.models = models

    async def ask(self, prompt, learner_id):
        return await self.models.ask(replace(prompt, seconds=1800))


async def measure(options):
    kept, dropped, failed = [], Counter(), 0
    where = {"provider": "openai", "api_key": "", "base_url": options.url, "names": [options.model]}
    async with open_models(**where, clock=lambda: datetime.now(UTC)) as models:
        for file in options.notes:
            material = await read_notes(file.name, file.read_bytes())
            for whole in chunks_of(material.passages)[: options.chunks]:
                chunk = whole[: options.passages]
                try:
                    drafts = await draft(Patient(models), 0, chunk)
                except Unavailable:
                    failed += 1
                    continue
                written = checked(drafts, chunk, (*material.questions, *kept), material.cards)
                kept += written.questions
                dropped += written.dropped
                print(f"{file.name}: kept {len(written.questions)} of {len(drafts.questions)}", flush=True)
    for question in kept:
        print(f"\n{question.stem}\n  [x] {question.answer}", *question.distractors, sep="\n  [ ] ")
    total = len(kept) + dropped.total()
    print(f"\n{failed} answers were unusable. Of {total} questions, the gate dropped {dropped.total()}:")
    print(*(f"  {fault}: {times}" for fault, times in dropped.most_common()), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("notes", nargs="+", type=Path)
    parser.add_argument("--model", default="local")
    parser.add_argument("--chunks", type=int, default=3, help="of each file")
    parser.add_argument("--passages", type=int, help="of each chunk, for a model that is slow")
    asyncio.run(measure(parser.parse_args()))
