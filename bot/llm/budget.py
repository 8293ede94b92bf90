"""The model as learners get it: answers are stored and reused, and each day's tokens are shared."""

import hashlib
from collections.abc import Callable
from datetime import datetime

from bot.llm.fallback import Models
from bot.llm.model import A, OverBudget, Prompt
from memory.store import Store, Tx
from memory.store.people import model_use

# Of what everyone else has left. However many came first, some always remains for the next learner.
SHARE = 0.2


def affordable(tokens: int, *, mine: int, others: int, daily: int) -> bool:
    return not daily or mine + tokens <= SHARE * (daily - others)


class Budgeted:
    def __init__(self, models: Models, store: Store, clock: Callable[[], datetime]) -> None:
        self._models = models
        self._store = store
        self._clock = clock

    async def ask(self, prompt: Prompt[A], learner_id: int) -> A:
        now, reserved = self._clock(), prompt.most_tokens
        whole = f"{prompt.answer.model_json_schema()}\n{prompt.system}\n{prompt.user}"
        key = hashlib.sha256(whole.encode(errors="replace")).hexdigest()

        def reuse_or_reserve(tx: Tx) -> str | None:
            if stored := model_use.answer_to(tx, key):
                return stored
            mine, everyone = model_use.spent(tx, learner_id, now.date())
            if not affordable(reserved, mine=mine, others=everyone - mine, daily=self._models.daily_tokens):
                raise OverBudget
            model_use.spend(tx, learner_id, now.date(), reserved)
            return None

        if stored := await self._store.write(reuse_or_reserve):
            return prompt.answer.model_validate_json(stored)
        answered = None

        def settle(tx: Tx) -> None:
            model_use.spend(tx, learner_id, now.date(), (answered.tokens if answered else 0) - reserved)
            if answered:
                model_use.keep(tx, learner_id, key, answered.answer.model_dump_json(by_alias=True), now)

        try:
            answered = await self._models.complete(prompt)
            return answered.answer
        finally:
            await self._store.write(settle)
