"""A manager edits, retires or keeps a question. Questions never change, so an edit swaps one for another."""

from collections.abc import Mapping
from dataclasses import replace

from bot.chat import Reply
from bot.courses.illustrating import with_formulas
from bot.groups import access
from bot.groups.curating import reports, wording
from bot.text.naming import folded
from bot.turn import Replies, Turn, numbers, stale
from memory import homework, revision
from memory.material import FROM_FILE, Question
from memory.store import Tx
from memory.store.groups import assignments, rooms, shared
from memory.store.groups.rooms import Correction, StoredRoom
from memory.store.material import questions
from memory.store.material.copies import Origin
from memory.store.material.items import Selection
from memory.store.material.questions import StoredQuestion

MOST_WRONG = 4


async def find(turn: Turn, room: StoredRoom, typed: str) -> Replies:
    def search(tx: Tx) -> Reply:
        words, live = folded(typed).split(), questions.live(tx, Selection((room.course.id,)))
        texts = ((each, folded(f"{each.topic} {each.stem} {each.answer}")) for each in live)
        matches = [each for each, text in texts if all(word in text for word in words)]
        return wording.found(room, typed, matches)

    return await with_formulas(turn, [await turn.read(search)])


async def show(turn: Turn, state: str) -> Replies:
    return await with_formulas(turn, [await turn.write(lambda tx: wording.question(*_live(tx, turn, state)))])


async def keep(turn: Turn, state: str) -> Replies:
    def approve(tx: Tx) -> Reply:
        room, question = _live(tx, turn, state)
        rooms.change(
            tx, room.id, kept={**room.settings.kept, question.id: 0} | reports.counts(tx, [question])
        )
        return wording.kept(room)

    return [await turn.write(approve)]


async def retire(turn: Turn, state: str) -> Replies:
    def strike(tx: Tx) -> Reply:
        room, old = _live(tx, turn, state)
        shared.strike(tx, room.course.id, old.id, turn.now)
        revision.supersede(tx, Origin(room.course.id), turn.now, questions={old.id})
        rooms.change(tx, room.id, corrections=(*room.settings.corrections, Correction(old.id)))
        return wording.retired(room, old)

    return [await turn.write(strike)]


async def restore(turn: Turn, state: str) -> Replies:
    def revive(tx: Tx) -> Reply:
        room, old = _managed(tx, turn, state)
        others = tuple(each for each in room.settings.corrections if each != Correction(old.id))
        if others == room.settings.corrections:
            raise stale()
        shared.revive(tx, old.id)
        rooms.change(tx, room.id, corrections=others)
        return wording.restored(room, old)

    return await with_formulas(turn, [await turn.write(revive)])


async def edit(turn: Turn, state: str) -> Replies:
    def swap(tx: Tx) -> Reply:
        room, old = _live(tx, turn, state)
        written = _edited(old.written, turn.incoming.fields)
        assert old.source.document_id
        untouched = _untouched_assignments(tx, room, old)
        shared.strike(tx, room.course.id, old.id, turn.now)
        written = replace(written, quote=shared.requote(tx, old, written))
        revision.supersede(tx, Origin(room.course.id), turn.now, questions={old.id})
        new_id = questions.add(tx, old.source.document_id, old.topic_id, written, old.rank)
        rooms.change(tx, room.id, corrections=(*room.settings.corrections, Correction(old.id, new_id)))
        for assignment in untouched:
            assignments.swap_question(tx, assignment, old.id, new_id)
        return wording.edited(room, questions.get(tx, [new_id])[new_id])

    return await with_formulas(turn, [await turn.write(swap)])


def _edited(old: Question, fields: Mapping[str, str]) -> Question:
    """An empty box keeps what was there. Naming a wrong option as the answer swaps the two."""
    stem, answer, wrong, explanation = (fields.get(field.name, "").strip() for field in wording.EDIT.fields)
    if not (stem or answer or wrong or explanation):
        raise wording.nothing_changed()
    answer = answer or old.answer
    case_counts = len({each.casefold() for each in (old.answer, *old.distractors)}) <= len(old.distractors)
    fold = str if case_counts else str.casefold  # as among AA, Aa and aa
    distractors = tuple(filter(None, map(str.strip, wrong.splitlines()))) or tuple(
        old.answer if fold(each) == fold(answer) else each for each in old.distractors
    )
    options = {fold(each) for each in (answer, *distractors)}
    if len(distractors) > MOST_WRONG or len(options) <= len(distractors):
        raise wording.bad_options(MOST_WRONG)
    place, order = old.place, [*map(fold, old.options)]
    if place is not None and not wrong and fold(answer) in order:  # the order stays, and the key moves
        place = order.index(fold(answer))
        distractors = old.options[:place] + old.options[place + 1 :]
    same_key = answer == old.answer  # otherwise the old explanation is for another answer
    return replace(
        old,
        stem=stem or old.stem,
        answer=answer,
        distractors=distractors,
        misconceptions=old.misconceptions if distractors == old.distractors else (),
        explanation=explanation or old.explanation * same_key,
        origin=FROM_FILE,
        place=place,
    )


def _untouched_assignments(tx: Tx, room: StoredRoom, old: StoredQuestion) -> list[assignments.Assignment]:
    """Those that can take its new version. In any other it would undo someone's finished work."""
    holding = (each for each in assignments.of_course(tx, room.course.id) if old.id in each.task.question_ids)
    return [each for each in holding if not homework.finishers(tx, each)]


def _live(tx: Tx, turn: Turn, state: str) -> tuple[StoredRoom, StoredQuestion]:
    room, question = _managed(tx, turn, state)
    if not shared.still_live(tx, [question.id]):
        raise wording.already_changed(room)
    return room, question


def _managed(tx: Tx, turn: Turn, state: str) -> tuple[StoredRoom, StoredQuestion]:
    room_id, question_id = numbers(state, 2)
    room = rooms.lock(tx, access.behind(tx, turn, room_id).managed().id)
    question = questions.get(tx, [question_id]).get(question_id)
    if question is None or question.course_id != room.course.id:
        raise stale()
    return room, question
