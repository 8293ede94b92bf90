"""What the talk is about, and what we last asked."""

from dataclasses import dataclass

from bot.intent.model import Held
from memory import codec
from memory.store.people.learners import Learner


@dataclass(frozen=True, slots=True)
class Kept:
    """It is in the learner's row, which every request reads anyway, and is written only when it changes."""

    matter: Held | None = None
    form: str = ""  # the button whose form the next message may fill


def kept(learner: Learner) -> Kept:
    return codec.decode(Kept, learner.focus) if learner.focus else Kept()
