"""A list of models, tried in order. One that is gone or told us to wait is passed over."""

import asyncio
import json
import logging
import re
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Generic

from bot.llm.clients import Client, CompatibleClient, GroqClient, Response, request_for
from bot.llm.model import A, Prompt, RateLimited, TooLarge, Unavailable

log = logging.getLogger(__name__)

USUAL_WAIT = timedelta(minutes=1)  # for a 429 that names none
OUTAGE_WAIT = timedelta(minutes=1)  # so that one learner, not each of them, waits on a dead server
_GONE = re.compile("model_not_found|model_decommissioned")
_TOO_LARGE = re.compile("context_length_exceeded|exceed_context_size|request_too_large")


@dataclass(frozen=True, slots=True)
class Answered(Generic[A]):
    answer: A
    tokens: int


@asynccontextmanager
async def open_models(
    *,
    provider: str,
    api_key: str,
    base_url: str,
    names: Sequence[str],
    clock: Callable[[], datetime],
    daily_tokens: int = 0,
) -> AsyncIterator["Models"]:
    client = (GroqClient if provider == "groq" else CompatibleClient)(api_key, base_url)
    async with aclosing(client):
        yield Models(client, names, clock, daily_tokens)


class Models:
    def __init__(
        self, client: Client, names: Sequence[str], clock: Callable[[], datetime], daily_tokens: int
    ) -> None:
        self.daily_tokens = daily_tokens  # 0 for no limit
        self._client = client
        self._names = list(names)
        self._clock = clock
        self._resting: dict[str, tuple[datetime, bool]] = {}  # until when, and whether for a rate limit
        self._warned: set[str] = set()

    async def ask(self, prompt: Prompt[A], learner_id: int = 0) -> A:  # noqa: ARG002
        """With no budget and no memory, for the command line."""
        return (await self.complete(prompt)).answer

    async def complete(self, prompt: Prompt[A]) -> Answered[A]:
        failures: list[Unavailable] = []
        for name in list(self._names):
            try:
                return await self._try(name, prompt)
            except Unavailable as failure:
                failures.append(failure)
        # The failure that the caller can do most about.
        waits = sorted(
            (each for each in failures if isinstance(each, RateLimited)), key=lambda each: each.wait
        )
        sizes = [each for each in failures if isinstance(each, TooLarge)]
        raise next(iter([*sizes, *waits, *failures]), Unavailable("no model is left"))

    async def _try(self, name: str, prompt: Prompt[A]) -> Answered[A]:
        until, limited = self._resting.get(name, (self._clock(), False))
        if (wait := until - self._clock()) > timedelta() and name in self._resting:
            raise RateLimited(wait) if limited else Unavailable("resting after an outage")
        try:
            async with asyncio.timeout(prompt.seconds):
                response = await self._client.post(request_for(name, prompt))
        except OSError as error:  # a timeout too
            raise self._outage(name, f"did not answer ({type(error).__name__})") from None
        if response.status != 200:
            raise self._refused(name, response)
        try:
            body = json.loads(response.body)
            answer = prompt.answer.model_validate_json(_object_in(body["choices"][0]["message"]["content"]))
            return Answered(answer, int((body.get("usage") or {}).get("total_tokens", prompt.most_tokens)))
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self._warn_once(name, "gave an answer that does not follow the schema") from None

    def _refused(self, name: str, response: Response) -> Unavailable:
        if response.status == 413 or _TOO_LARGE.search(response.body):
            return TooLarge()
        if response.status == 429:
            seconds = re.fullmatch(r"\d{1,6}(\.\d+)?", response.retry_after)
            wait = timedelta(seconds=max(1, float(seconds[0]))) if seconds else USUAL_WAIT
            self._resting[name] = self._clock() + wait, True
            return RateLimited(wait)
        if _GONE.search(response.body):
            self._names = [other for other in self._names if other != name]
            return self._warn_once(name, "is not offered. Take it out of [llm] models")
        if response.status in (401, 403):
            return self._outage(name, "refused the key. Check [llm] api_key")
        if response.status >= 500:
            return self._outage(name, f"failed with HTTP {response.status}")
        return self._warn_once(name, f"answered HTTP {response.status}")

    def _outage(self, name: str, what: str) -> Unavailable:
        self._resting[name] = self._clock() + OUTAGE_WAIT, False
        return self._warn_once(name, what)

    def _warn_once(self, name: str, what: str) -> Unavailable:
        """The server's own words are left out: they may quote a student."""
        if (warning := f"The model {name} {what}.") not in self._warned:
            self._warned.add(warning)
            log.warning(warning)
        return Unavailable(warning)


def _object_in(content: str) -> str:
    """A server that ignores the schema may put the object in a fence."""
    return content[content.index("{") : content.rindex("}") + 1]
