"""The quiz and the run of cards that a learner has open."""

from bot.chat import Text, say
from bot.study.cards.state import DEALS
from bot.study.quiz.state import QUIZZES
from bot.study.quiz.wording import progress_of
from bot.turn import Turn
from memory.store import Tx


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
