"""What a function is given when it is called in the meaning process."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.meaning.encoder import Encoder


@dataclass(frozen=True, slots=True)
class Bench:
    encoder: "Encoder | None"  # None where there is none to be had: work on words alone
    encoder_id: str | None
    cache: Path  # for what is costly to work out, and holds nothing of any learner's
