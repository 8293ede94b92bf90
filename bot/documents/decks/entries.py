"""What every kind of deck comes down to."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.documents.decks import wording
from bot.documents.model import Cause, Unreadable
from bot.documents.spans import tidy
from memory.material import Card, Material, Passage, Question

MAX_ENTRIES = 20_000


@dataclass(frozen=True, slots=True)
class Entry:
    front: str
    back: str
    topic: str = ""
    explanation: str = ""
    wrong: tuple[str, ...] = ()  # with any, it is a question
    needs_picture: bool = False


PICTURED = Entry("", "", needs_picture=True)  # counted, so that the student can be told


def cleaned(cell: str) -> str:
    """Line breaks and the indentation after them stay, since a card may hold code."""
    lines = [line.expandtabs(4) for line in cell.strip().splitlines() if line.strip()]
    return "\n".join(" " * (len(line) - len(line.lstrip())) + tidy(line) for line in lines)


def check_size(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise Unreadable(Cause.TOO_LARGE, wording.TOO_MANY.format(limit=MAX_ENTRIES))


def material_of(entries: Sequence[Entry], default_topic: str) -> Material:
    check_size(len(entries))
    pictured = sum(entry.needs_picture for entry in entries)
    entries = [entry for entry in entries if not entry.needs_picture]
    if not entries:
        raise Unreadable(Cause.EMPTY, wording.ONLY_PICTURES if pictured else wording.NO_CARDS)
    topics: dict[str, str] = {}  # by the name in any letter case
    questions, cards, passages = [], [], []
    for entry in dict.fromkeys(entries):
        name = tidy(entry.topic) or default_topic
        topic = topics.setdefault(name.casefold().rstrip("."), name)
        quote = tidy(f"{entry.front} — {entry.back}")
        passages.append(Passage(topic=topic, page=None, text=f"{quote} {tidy(entry.explanation)}".strip()))
        if distractors := tuple(dict.fromkeys(option for option in entry.wrong if option != entry.back)):
            questions.append(
                Question(
                    topic=topic,
                    stem=entry.front,
                    answer=entry.back,
                    distractors=distractors,
                    page=None,
                    quote=quote,
                    origin="file",
                    explanation=entry.explanation,
                )
            )
        else:
            cards.append(Card(topic=topic, front=entry.front, back=entry.back, page=None, quote=quote))
    return Material(
        topics=tuple(topics.values()),
        questions=tuple(questions),
        cards=tuple(cards),
        passages=tuple(passages),
        left_out=(f"{pictured} card{'s' * (pictured > 1)} with a picture: I can only show text.",)
        if pictured
        else (),
    )
