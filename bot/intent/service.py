"""Understanding, as the router calls it. What is not evident is worked out in the meaning process."""

from collections.abc import Collection
from functools import partial

from bot.intent.evident import evident
from bot.intent.model import Focus, Message, Understood
from bot.meaning.bench import Bench
from bot.meaning.service import Meaning
from memory import codec


async def understood(
    meaning: Meaning, message: Message, focus: Focus, commands: Collection[str]
) -> Understood:
    return evident(message, focus, commands) or await meaning.call(
        _there, Understood, message=codec.encode(message), focus=codec.encode(focus), commands=list(commands)
    )


def _there(bench: Bench, message: str, focus: str, commands: list[str]) -> Understood:
    from bot.intent.classifier import fitted
    from bot.intent.understanding import understand

    classify = partial(fitted(bench).chances, encoder=bench.encoder)
    return understand(codec.decode(Message, message), codec.decode(Focus, focus), commands, classify)
