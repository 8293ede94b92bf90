"""Putting a file and its material into a course, whole or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto
from itertools import count
from pathlib import PurePath

from bot.chat import Upload
from bot.notes import versions
from bot.notes.versions import Changes
from bot.text import naming
from memory import revision
from memory.material import FROM_MODEL, Material
from memory.store import Tx
from memory.store.groups import shared
from memory.store.material import cards, documents, passages, questions, topics
from memory.store.material.copies import Holder, Origin
from memory.store.material.courses import Course
from memory.store.material.documents import StoredFile
from memory.store.material.items import Selection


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
    rival: StoredFile | None = None  # a file much like it, which was kept too
    was_called: str = ""  # the version that it replaced, if that had another name
    changes: tuple[Changes, Changes] = (Changes(), Changes())  # to questions, and to cards
    ended: tuple[Holder, ...] = ()  # the sender's rounds, which held the old wording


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
    sent_as = naming.tidy(file.name) or "notes"
    likest = versions.likest(tx, others, sent_as, material)
    earlier = likest.file if likest and likest.is_earlier_version else None
    name = earlier.name if earlier and likest and likest.same_name else _unused(sent_as, others)
    before = versions.wordings(tx, earlier) if earlier else ({}, {})
    if earlier:
        material = _with_kept_questions(tx, earlier, material)
        material = material if name == earlier.name else _under_old_topic(tx, earlier, material)
    document_id = documents.save(
        tx,
        course.id,
        name,
        file.content,
        sent_as=sent_as,
        pages=material.pages,
        added_by=learner_id,
        now=now,
        replacing=earlier.id if earlier else None,
    )
    topic_ids = topics.ensure(tx, course.id, material.topics)
    passages.set_for_file(tx, document_id, material.passages, topic_ids)
    questions.set_for_file(tx, document_id, material.questions, topic_ids, now)
    cards.set_for_file(tx, document_id, material.cards, topic_ids, now)
    if course.room_id:
        shared.uphold(tx, course.room_id, now)
    stocked = {question.topic for question in material.questions} | {card.topic for card in material.cards}
    names = tuple(topic for topic in material.topics if topic in stocked)
    added = Shelved(
        Outcome.ADDED, course, document_id, name, names, len(material.questions), len(material.cards)
    )
    if earlier is None:
        return replace(added, rival=likest.file if likest else None)
    after = versions.wordings(tx, earlier)
    asked, shown = map(versions.changes, before, after)
    origin = Origin(course.id, document_id)
    ended = revision.supersede(tx, origin, now, questions=asked.outdated, cards=shown.outdated)
    return replace(
        added,
        outcome=Outcome.UPDATED,
        questions=len(after[0]),
        cards=len(after[1]),
        was_called="" if name == earlier.name else earlier.name,
        changes=(asked, shown),
        ended=tuple(each for each in ended if each.learner_id == learner_id),
    )


def _with_kept_questions(tx: Tx, old: StoredFile, material: Material) -> Material:
    """A model would not write the same questions again, so each stays for as long as its quote does."""
    stems, kept = {question.stem for question in material.questions}, []
    for stored in questions.live(tx, Selection((old.course_id,), document_id=old.id)):
        if stored.origin == FROM_MODEL and stored.stem not in stems:
            homes = [passage for passage in material.passages if stored.source.quote in passage.text]
            kept += [replace(stored.written, topic=home.topic, page=home.page) for home in homes[:1]]
    return replace(material, questions=(*kept, *material.questions))


def _under_old_topic(tx: Tx, old: StoredFile, material: Material) -> Material:
    """A file with no headings has one topic, named after it. What is known of that outlasts a renaming."""
    before = {each.topic for each in passages.of_file(tx, old.id)}
    if len(before) != 1 or len(material.topics) != 1:
        return material
    [topic] = before
    return replace(
        material,
        topics=(topic,),
        questions=tuple(replace(each, topic=topic) for each in material.questions),
        cards=tuple(replace(each, topic=topic) for each in material.cards),
        passages=tuple(replace(each, topic=topic) for each in material.passages),
    )


def _unused(name: str, others: Sequence[StoredFile]) -> str:
    taken, path = {file.name for file in others}, PurePath(name)
    numbered = (f"{path.stem} ({number}){path.suffix}" for number in count(2))
    return name if name not in taken else next(each for each in numbered if each not in taken)
