"""A quiz as it is stored. It holds its questions whole, so that a press needs no other row."""

from dataclasses import dataclass

from bot.courses.posing import Posed
from memory.store.people.rounds import Round, Rounds


@dataclass(frozen=True, slots=True)
class Quiz:
    scope: str  # its key, for "another quiz"
    items: tuple[Posed, ...]
    skipped: tuple[int, ...] = ()  # positions that were called bad before they were answered


QuizRound = Round[Quiz]
QUIZZES = Rounds("quiz", Quiz)
