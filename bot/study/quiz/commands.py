"""Starting a quiz, and its buttons."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat import Reply
from bot.courses import scope
from bot.courses.illustrating import with_formulas
from bot.courses.posing import pose
from bot.courses.wording import FULL_QUIZ
from bot.notes import sample
from bot.study import typed
from bot.study.quiz import wording
from bot.study.quiz.draw import draw
from bot.study.quiz.state import QUIZZES, Quiz, QuizRound
from bot.turn import Args, Replies, Turn, numbers, stale, why
from memory import answering
from memory.events import QuestionRejected
from memory.patterns.mastery import MASTERY
from memory.patterns.questions import ASKED
from memory.store import Tx
from memory.store.material import questions
from memory.store.material.questions import StoredQuestion
from memory.store.people import rounds
from memory.store.people.rounds import Answer


def subject(args: Args) -> str:
    return typed.subject(args.get("topic", ""))


async def quiz(turn: Turn, args: Args) -> Replies:
    asked = subject(args)

    def begin(tx: Tx) -> list[Reply]:
        named = sample.lend(tx, turn.learner, turn.now) if asked.casefold() == sample.WORD else asked
        wanted = scope.resolve(tx, turn.learner, named)
        return start(tx, turn, wanted, questions.live(tx, wanted.selection))

    return await with_formulas(turn, await turn.write(begin))


def start(tx: Tx, turn: Turn, wanted: scope.Scope, pool: Sequence[StoredQuestion]) -> list[Reply]:
    """A quiz drawn from `pool`. Its "Another quiz" button draws on the whole scope."""
    learner, random = turn.learner, turn.services.random
    mastery = MASTERY.by_id(tx, learner.id)
    drawn = draw(pool, ASKED.by_id(tx, learner.id), mastery, turn.now, random, FULL_QUIZ)
    if not drawn:
        raise wording.no_questions(wanted)
    why.remember(tx, learner.id, wording.evidence(drawn, mastery), turn.now)
    state = Quiz(wanted.key, tuple(pose(each.question, random) for each in drawn))
    return [wording.question(QUIZZES.start(tx, turn.owner, state, turn.now))]


async def answer(turn: Turn, state: str) -> Replies:
    round_id, position, choice = numbers(state, 3)
    replies = await turn.write(lambda tx: _answer(tx, turn, _at(tx, turn, round_id, position), choice))
    return await with_formulas(turn, replies)


async def take_typed_choice(turn: Turn) -> Replies | None:
    """While a quiz is open."""
    text = turn.incoming.text
    if not typed.could_answer(text) or not (
        current := await turn.read(lambda tx: QUIZZES.in_hand(tx, turn.owner))
    ):
        return None
    if (choice := typed.choice_in(text, current.state.items[current.position].options)) is not None:
        return await answer(turn, f"{current.id}:{current.position}:{choice}")
    if turn.now - current.started_at > typed.STILL_AT_IT:
        return None
    if typed.gives_up(text):
        return await with_formulas(turn, [wording.best_guess(current)])
    return await with_formulas(turn, [wording.question(current)]) if typed.goes_on(text) else None


async def resume(turn: Turn, _state: str) -> Replies:
    if current := await turn.read(lambda tx: QUIZZES.open_one(tx, turn.owner)):
        return await with_formulas(turn, [wording.question(current)])
    raise wording.over()


async def reject(turn: Turn, state: str) -> Replies:
    round_id, position = numbers(state, 2)
    return await with_formulas(turn, await turn.write(lambda tx: _reject(tx, turn, round_id, position)))


def _answer(tx: Tx, turn: Turn, current: QuizRound, choice: int) -> list[Reply]:
    posed = current.state.items[current.position]
    if choice >= len(posed.options):
        raise stale()
    seq = answering.record(tx, turn.learner.id, turn.now, posed.question, posed.options[choice])
    given = Answer(
        position=current.position,
        learner_id=turn.learner.id,
        choice=choice,
        correct=choice == posed.key,
        seq=seq,
        at=turn.now,
    )
    rounds.add_answer(tx, current.id, given)
    return [wording.verdict(current, choice), _advance(tx, turn, current)]


def _advance(tx: Tx, turn: Turn, current: QuizRound) -> Reply:
    moved = replace(current, position=current.position + 1)
    finished = moved.position == len(current.state.items)
    rounds.move(tx, current.id, moved.position, turn.now if finished else None)
    return (
        wording.summary(current.state, rounds.answers_in(tx, current.id))
        if finished
        else wording.question(moved)
    )


def _reject(tx: Tx, turn: Turn, round_id: int, position: int) -> list[Reply]:
    """Any answer to it stops counting. If it is the open question, another takes its place."""
    current = _own(tx, turn, round_id)
    if position >= len(current.state.items) or position > current.position:
        raise stale()
    question = current.state.items[position].question
    if not ASKED.one(tx, turn.learner.id, question.id).rejected:
        turn.log(tx, QuestionRejected(topic_id=question.topic_id, question_id=question.id))
    given = next((each for each in rounds.answers_in(tx, round_id) if each.position == position), None)
    if given:
        answering.retract(tx, turn.learner.id, turn.now, given.seq)
        rounds.drop_answer(tx, round_id, given)
    if current.ended or position < current.position:
        return [wording.rejected(answered=bool(given), settles=False)]
    items = current.state.items + tuple(
        pose(spare, turn.services.random) for spare in _spare(tx, turn, current)
    )
    current = replace(
        current, state=replace(current.state, items=items, skipped=(*current.state.skipped, position))
    )
    QUIZZES.restate(tx, round_id, current.state)
    return [wording.rejected(answered=False, settles=True), _advance(tx, turn, current)]


def _spare(tx: Tx, turn: Turn, current: QuizRound) -> list[StoredQuestion]:
    used = {posed.question.id for posed in current.state.items}
    selection = scope.selection_of(tx, turn.learner, current.state.scope)
    pool = [each for each in questions.live(tx, selection) if each.id not in used]
    asked, mastery = ASKED.by_id(tx, turn.learner.id), MASTERY.by_id(tx, turn.learner.id)
    return [each.question for each in draw(pool, asked, mastery, turn.now, turn.services.random, 1)]


def _own(tx: Tx, turn: Turn, round_id: int) -> QuizRound:
    if (found := QUIZZES.get(tx, round_id)) is None:
        raise wording.over()
    if found.owner != turn.owner:
        raise wording.someone_elses()
    return found


def _at(tx: Tx, turn: Turn, round_id: int, position: int) -> QuizRound:
    current = _own(tx, turn, round_id)
    if current.ended:
        raise wording.over()
    if position != current.position:
        raise wording.already_answered()
    return current
