"""What the notes say about a term."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.questions.rules.notes import Sentence, Source

CARD_ONLY = 0.52  # a merit too low for a question


class Form(Enum):
    PHRASE = auto()  # a noun phrase that could stand for the term: "the movement of water"
    GLOSS = auto()  # whatever the author wrote beside the term
    PREDICATE = auto()  # what it does, in English: "carries oxygen to the tissues"
    GAP = auto()  # a sentence with a gap where the term stood
    MENTION = auto()  # says too little to ask about, but the term may serve as a wrong answer


@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    term: str
    form: Form
    text: str
    merit: float  # about 0.95 for a plain definition, 0.7 for a telling remark, 0.5 for a passing one
    sentence: Sentence
    source: Source
    article: str = ""
    aliases: tuple[str, ...] = ()
    genus: str = ""  # the noun for its kind: "organelle" in "an organelle that ..."
    rank: str = ""  # of the title that it stands under; titles of one rank tend to be alternatives
    passage: str = ""  # of a mention: the words that introduce the term, which may serve as a card's back
