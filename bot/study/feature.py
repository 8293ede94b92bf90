"""Studying's rows in the command table."""

from bot.chat import CommandSpec, Option
from bot.courses import scope
from bot.study import opened
from bot.study.ask import commands as ask
from bot.study.ask import following
from bot.study.ask import wording as ask_wording
from bot.study.cards import commands as cards
from bot.study.cards import wording as card_wording
from bot.study.cards import writing
from bot.study.quiz import commands as quiz
from bot.study.quiz import wording as quiz_wording
from bot.turn import Command, Feature, Press

_TOPIC = Option("topic", "A course, a topic or a file", suggests=True)
_NAME_WORDS = 8
_VERBS = ("is", "was", "are", "were", "has", "have", "keeps", "don't")


def _names_a_topic(text: str) -> bool:
    """Not so in "cards are due when?" or "quiz was too hard"."""
    words = text.lower().split()
    starts_a_sentence = bool(words) and words[0] in _VERBS
    return len(words) <= _NAME_WORDS and "?" not in text and "=" not in text and not starts_a_sentence


FEATURE = Feature(
    title="Study",
    commands=(
        Command(
            CommandSpec("quiz", "Five questions, weakest topics first", "[COURSE or TOPIC]", (_TOPIC,)),
            quiz.quiz,
            fits=_names_a_topic,
            suggest={"topic": scope.names},
        ),
        Command(
            CommandSpec(
                "cards", "Ten flashcards, each just before you forget it", "[COURSE or TOPIC]", (_TOPIC,)
            ),
            cards.start,
            fits=_names_a_topic,
            suggest={"topic": scope.names},
        ),
        Command(
            CommandSpec(
                "addcard",
                "Write a flashcard of your own",
                "FRONT = BACK",
                (Option("front", "The prompt"), Option("back", "The answer"), Option("topic", "Its topic")),
                form=card_wording.ADD.id,
            ),
            writing.add,
            parse=writing.parse,
            fits=lambda _text: True,
        ),
        Command(
            CommandSpec(
                "ask",
                "Find the answer in your notes",
                "QUESTION",
                (Option("question", "What you want to know", required=True),),
            ),
            ask.ask,
            fits=lambda text: "\n" not in text and not text.lower().startswith("me "),
        ),
    ),
    presses=(
        Press(quiz_wording.ANSWER, quiz.answer),
        Press(quiz_wording.REJECT, quiz.reject),
        Press(quiz_wording.RESUME, quiz.resume),
        Press(ask_wording.MORE, following.press_more),
        Press(card_wording.SHOW, cards.show),
        Press(card_wording.TYPE.id, cards.show, form=card_wording.TYPE),
        Press(card_wording.RATE, cards.rate),
        Press(card_wording.RESUME, cards.resume),
        Press(card_wording.ADD.id, writing.add_from_form, form=card_wording.ADD),
        Press(card_wording.EDIT.id, writing.edit, form=card_wording.EDIT),
    ),
    stop=opened.stop,
    status=opened.status,
)
