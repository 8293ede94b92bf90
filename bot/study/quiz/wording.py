"""What learners read in a quiz."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.chat import Button, Refusal, Reply, Text, Tone, count, say
from bot.courses import scope
from bot.courses.illustrating import QUESTION, page_button
from bot.courses.posing import Posed, caption
from bot.courses.wording import FULL_QUIZ, citation
from bot.study.quiz.draw import Drawn, Reason
from bot.study.quiz.state import Quiz, QuizRound
from bot.turn import button, do
from memory.patterns.mastery import Mastery
from memory.store.people.rounds import Answer

ANSWER, REJECT, RESUME = "answer", "reject", "resume_quiz"
_NEW_QUIZ = do("Start a quiz", "quiz", action="start", tone=Tone.PRIMARY)
_REASONS = {
    Reason.MISSED: "you missed it last time",
    Reason.NEW: "you have not had it before",
    Reason.REVIEW: "it is a while since you got it right",
    Reason.JUST_ASKED: "you have had all the others too",
}


def progress_of(current: QuizRound) -> tuple[int, int]:
    """The open question's number, and how many there are."""
    skipped = len(current.state.skipped)
    return current.position + 1 - skipped, len(current.state.items) - skipped


def question(current: QuizRound) -> Reply:
    posed, (number, total) = current.state.items[current.position], progress_of(current)
    text = caption(f"Question {number} of {total}", posed.topic_shown) + posed.text
    if current.position == 0 and total < FULL_QUIZ:
        text += say("~ This quiz is short: I have only {few} on this.", few=count(total, "fair question"))
    options = (
        button(letter, ANSWER, current.id, current.position, choice, action="option", tone=Tone.PRIMARY)
        for choice, letter in enumerate(posed.letters)
    )
    return Reply("question", text, (*options, _bad_question(current)), data=posed.data)


def best_guess(current: QuizRound) -> Reply:
    asked = question(current)
    return replace(asked, text=say("Take your best guess, and I'll show you the answer.") + asked.text)


def verdict(current: QuizRound, choice: int) -> Reply:
    posed = current.state.items[current.position]
    asked, correct = posed.question, choice == posed.key
    if correct:
        text = say("✅ **Right:** {answer}", answer=asked.answer)
    else:
        text = say(
            "❌ Not quite: you chose *{chosen}*\nThe answer is **{letter}. {answer}**\n{belief}",
            chosen=posed.options[choice],
            letter=posed.letters[posed.key],
            answer=asked.answer,
            belief=_misconception(posed, choice),
        )
    return Reply(
        "verdict",
        text + say("{explanation}", explanation=asked.explanation) + citation(asked.source),
        (*page_button(QUESTION, asked.id, asked.source), _bad_question(current)),
        data={"correct": correct, "answer": asked.answer},
        tone=Tone.GOOD if correct else Tone.BAD,
        settles=True,
    )


def summary(quiz: Quiz, answers: Sequence[Answer]) -> Reply:
    missed = [quiz.items[given.position].question for given in answers if not given.correct]
    right, topics = len(answers) - len(missed), {each.topic_id: each.topic for each in missed}
    buttons = [do("Another quiz", "quiz", quiz.scope, action="next", tone=Tone.PRIMARY)]
    text = say("# You got {right} of {total}", right=right, total=len(answers))
    if not answers:
        text = say("That was the last question, and none counted.")
    elif missed and len({posed.question.topic_id for posed in quiz.items}) == 1:
        text += say("I'll bring what you missed back in a later quiz.")
    elif missed:
        text += say("I'll bring what you missed back in a later quiz. Worth another look:")
        text += sum((say("- {topic}", topic=topic) for topic in topics.values()), ())
        buttons.append(do("Work on what I missed", "quiz", scope.topic_key(*topics), action="review"))
    else:
        text += say("Every one right. Well done!")
    buttons += [
        do("Flashcards", "cards", quiz.scope),
        do("My progress", "progress"),
        do("Today's plan", "today"),
    ]
    return Reply("summary", text, tuple(buttons), data={"correct": right, "total": len(answers)})


def evidence(drawn: Sequence[Drawn], mastery: Mapping[int, Mastery]) -> Text:
    text = say("# Why I chose those questions")
    for number, each in enumerate(drawn, 1):
        known = mastery.get(each.question.topic_id)
        record = f"{known.correct} of {known.answers} right so far" if known and known.answers else "untested"
        text += say(
            "| {number}. **{topic}** ({record}): {reason}.",
            number=number,
            topic=each.question.topic,
            record=record,
            reason=_REASONS[each.reason],
        )
    return text + say("~ Missed questions come first, then your weakest and untested topics.")


def rejected(*, answered: bool, settles: bool) -> Reply:
    voided = "Your answer to it no longer counts." if answered else ""
    text = say("Thanks. I won't ask you that one again. {voided}", voided=voided)
    return Reply("question_retired", text, settles=settles)


def no_questions(wanted: scope.Scope) -> Refusal:
    text = say(
        "I have no questions to ask on **{name}**. Try its flashcards, or send me more notes.",
        name=wanted.name,
    )
    return Refusal("no_questions", text, do("Flashcards", "cards", wanted.key))


def over() -> Refusal:
    return Refusal("quiz_over", say("That quiz has ended, and the answers you gave are saved."), _NEW_QUIZ)


def already_answered() -> Refusal:
    text = say("You have already answered that one, and your first answer stands.")
    return Refusal("already_answered", text, button("Show the next question", RESUME, action="resume"))


def someone_elses() -> Refusal:
    return Refusal("not_yours", say("That is someone else's quiz. You can start your own."), _NEW_QUIZ)


def _misconception(posed: Posed, choice: int) -> str:
    beliefs = dict(zip(posed.question.distractors, posed.question.misconceptions, strict=False))
    return f"A common slip: {belief}" if (belief := beliefs.get(posed.options[choice])) else ""


def _bad_question(current: QuizRound) -> Button:
    return button("Bad question", REJECT, current.id, current.position, action="bad_question")
