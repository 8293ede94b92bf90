"""The quiz and the run of cards that a learner has open."""

from bot.chat import Text, say
from bot.intent.model import Focus, Held
from bot.study.cards import commands as cards
from bot.study.cards.state import DEALS
from bot.study.quiz import commands as quizzes
from bot.study.quiz.state import QUIZZES
from bot.study.quiz.wording import progress_of
from bot.turn import Args, Replies, Turn
from memory.store import Tx
from memory.store.people import rounds


def in_hand(tx: Tx, turn: Turn, *, just_now: bool) -> Focus:
    """Our part of the focus. A verdict and an ending count only if they were the last thing said."""
    quiz, dealt = QUIZZES.in_hand(tx, turn.owner), DEALS.in_hand(tx, turn.owner)
    if dealt:
        if dealt.state.face_up == dealt.position:
            return Focus(today=turn.today, held=(Held.BACK,))
        return Focus(
            today=turn.today, held=(Held.CARD,), answers_card=cards.is_right(dealt, turn.incoming.text)
        )
    last = QUIZZES.latest(tx, turn.owner) if just_now else None
    verdict = (Held.VERDICT,) if last and rounds.answers_in(tx, last.id) else ()
    if quiz:
        return Focus(
            today=turn.today, held=(*verdict, Held.QUESTION), options=quiz.state.items[quiz.position].options
        )
    return Focus(today=turn.today, held=(*verdict, Held.ENDED) if just_now else ())


async def again(turn: Turn, _args: Args) -> Replies:
    """Another of what has just ended."""
    last, dealt = await turn.read(lambda tx: (QUIZZES.latest(tx, turn.owner), DEALS.latest(tx, turn.owner)))
    if dealt:
        return await cards.start(turn, {"topic": dealt.state.scope})
    return await quizzes.quiz(turn, {"topic": last.state.scope} if last else {})


def stop(tx: Tx, turn: Turn) -> Text:
    return _end_quiz(tx, turn) + _put_cards_away(tx, turn)


def status(tx: Tx, turn: Turn) -> Text:
    text: Text = ()
    if quiz := QUIZZES.open_one(tx, turn.owner):
        number, total = progress_of(quiz)
        text += say("- Open quiz: question {number} of {total}", number=number, total=total)
    if dealt := DEALS.open_one(tx, turn.owner):
        text += say("- Open cards: {at} of {total}", at=dealt.position + 1, total=len(dealt.state.cards))
    return text


def _end_quiz(tx: Tx, turn: Turn) -> Text:
    was_open = QUIZZES.end_open(tx, turn.owner, turn.now)
    return say("I ended the quiz. The answers you gave are saved.") if was_open else ()


def _put_cards_away(tx: Tx, turn: Turn) -> Text:
    were_open = DEALS.end_open(tx, turn.owner, turn.now)
    return say("I put the cards away. Your ratings are saved.") if were_open else ()
