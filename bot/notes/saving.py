"""Putting a file and its material into a course, whole or not at all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto
from itertools import count
from pathlib import PurePath

from bot.chat import Upload
from bot.text import naming
from memory.material import FROM_MODEL, Material
from memory.store import Tx
from memory.store.material import cards, documents, passages, questions, topics
from memory.store.material.courses import Course
from memory.store.material.documents import StoredFile
from memory.store.material.items import Selection

# Of the old file's wording, and of its answers. Lectures that are both called notes.pdf may share a header.
SAME_FILE_SHARE = 0.5


class Outcome(Enum):
    ADDED = auto()
    UPDATED = auto()
    UNCHANGED = auto()


@dataclass(frozen=True, slots=True)
class Shelved:
    outcome: Outcome
    course: Course
    document_id: int
    name: str
    topics: tuple[str, ...]
    questions: int
    cards: int


def already_there(tx: Tx, course: Course, digest: str) -> Shelved | None:
    same = next((file for file in documents.in_courses(tx, [course.id]) if file.digest == digest), None)
    if same is None:
        return None
    selection = Selection((course.id,), document_id=same.id)
    asked, shown = questions.live(tx, selection), cards.live(tx, selection)
    names = {each.topic_id: each.topic for each in asked} | {each.topic_id: each.topic for each in shown}
    ordered = tuple(names[topic_id] for topic_id in sorted(names))
    return Shelved(Outcome.UNCHANGED, course, same.id, same.name, ordered, len(asked), len(shown))


def shelve(
    tx: Tx, course: Course, file: Upload, material: Material, learner_id: int, now: datetime
) -> Shelved:
    if same := already_there(tx, course, documents.digest_of(file.content)):
        return same
    others = documents.in_courses(tx, [course.id])
    name = naming.tidy(file.name) or "notes"
    earlier = next((old for old in others if _is_earlier_version(tx, old, name, material)), None)
    name = earlier.name if earlier else _unused(name, others)
    material = _with_kept_questions(tx, earlier, material) if earlier else material
    document_id = documents.save(
        tx,
        course.id,
        name,
        file.content,
        pages=material.pages,
        added_by=learner_id,
        now=now,
        replacing=earlier.id if earlier else None,
    )
    topic_ids = topics.ensure(tx, course.id, material.topics)
    passages.set_for_file(tx, document_id, material.passages, topic_ids)
    questions.set_for_file(tx, document_id, material.questions, topic_ids, now)
    cards.set_for_file(tx, document_id, material.cards, topic_ids, now)
    stocked = {question.topic for question in material.questions} | {card.topic for card in material.cards}
    return Shelved(
        Outcome.UPDATED if earlier else Outcome.ADDED,
        course,
        document_id,
        name,
        tuple(topic for topic in material.topics if topic in stocked),
        len(material.questions),
        len(material.cards),
    )


def _is_earlier_version(tx: Tx, old: StoredFile, name: str, material: Material) -> bool:
    """A name alone is not enough to replace a file: most of it must live on. In doubt, both are kept."""
    if _without_copy_number(old.name) != _without_copy_number(name):
        return False
    selection = Selection((old.course_id,), document_id=old.id)
    asked, shown = questions.live(tx, selection), cards.live(tx, selection)
    text = [each.source.quote for each in passages.of_file(tx, old.id)]
    quotes = [each.source.quote for each in asked] + [each.source.quote for each in shown]
    after = _phrases([passage.text for passage in material.passages])
    after |= _phrases([each.quote for each in material.questions] + [each.quote for each in material.cards])
    return all(
        len(before & after) >= SAME_FILE_SHARE * len(before) for before in map(_phrases, (text, quotes))
    )


def _with_kept_questions(tx: Tx, old: StoredFile, material: Material) -> Material:
    """A model would not write the same questions again, so each stays for as long as its quote does."""
    stems, kept = {question.stem for question in material.questions}, []
    for stored in questions.live(tx, Selection((old.course_id,), document_id=old.id)):
        if stored.origin == FROM_MODEL and stored.stem not in stems:
            homes = [passage for passage in material.passages if stored.source.quote in passage.text]
            kept += [replace(stored.written, topic=home.topic, page=home.page) for home in homes[:1]]
    return replace(material, questions=(*kept, *material.questions))


def _phrases(texts: Sequence[str]) -> set[tuple[str, ...]]:
    lines = (text.split() for text in texts)
    return {tuple(words[start : start + 3]) for words in lines for start in range(max(1, len(words) - 2))}


def _without_copy_number(name: str) -> str:
    return re.sub(r" ?\(\d+\)(?=\.\w+$|$)", "", name.casefold())


def _unused(name: str, others: Sequence[StoredFile]) -> str:
    taken, path = {file.name for file in others}, PurePath(name)
    numbered = (f"{path.stem} ({number}){path.suffix}" for number in count(2))
    return name if name not in taken else next(each for each in numbered if each not in taken)
