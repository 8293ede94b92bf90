"""A question in words about the learner's last code. It is answered at the level of the last hint."""

import re
from datetime import timedelta

from bot.chat import Reply, Text, say
from bot.code.hints import ladder, modelled
from bot.code.hints import wording as hints
from bot.code.hints.lessons import lesson
from bot.code.tutoring import explaining, open_problem, wording
from bot.diagnosis.grading.verdict import Status
from bot.diagnosis.report import Diagnosis
from bot.turn import Replies, Turn, do
from memory.patterns.mistakes import EFFORTS

STILL_IN_MIND = timedelta(hours=6)
LONGEST = 60  # words; a longer message is notes
_ABOUT_CODE = re.compile(
    r"\b(my|the|this|that|your) (code|program|solution|loop|hint|bug|error|tests?|mistake|fix|recursion)\b"
    r"|\bmy (function|answer)\b|\blines? \d|\bbase case\b|\w+Error\b|\bNone\b|`"
    r"|\b(it|this|that|mine)( still)? (fail|crash|return|print|wrong|work|not work|doesn.t work)"
    r"|\b(i.?m|i am|still) (stuck|confused|lost)\b|\bdon.?t (get|understand)( it| this| that)?\W*$"
    r"|\bwhat(.s| is| did i do| am i doing) wrong\W*$|\bwhat do you mean\b"
    r"|\b(tell|give|show) me the answer\W*$",
    re.IGNORECASE,
)


async def take_question(turn: Turn) -> Replies | None:
    question = turn.incoming.text.strip()
    if turn.incoming.files or not 0 < len(question.split()) <= LONGEST:
        return None
    found = await turn.read(lambda tx: open_problem.look(tx, turn.learner.id))
    latest = found.latest
    if latest is None or latest.diagnosis.status is Status.PASSED or turn.now - latest.at > STILL_IN_MIND:
        return None
    diagnosis, problem = latest.diagnosis, found.problem if latest.problem else None
    if not _is_about(question, diagnosis):
        return None
    level = ladder.LINE  # a run's error has already shown its line
    if problem:
        effort = await turn.read(lambda tx: EFFORTS.one(tx, turn.learner.id, problem.id))
        level = min(max(effort.level, ladder.QUESTION), ladder.EXAMPLE)
    brief = modelled.Brief(problem.statement if problem else "", diagnosis, level)
    text = await modelled.answer(turn.services.model, turn.learner.id, brief, question)
    buttons = (do("Next hint", "hint"), *([wording.submit_button("Submit again")] if problem else []))
    ours = (() if problem else explaining.meaning(diagnosis)) or _recap(diagnosis, level)
    return [Reply("code_answer", text or ours, (*buttons, do("Trace it", "trace")), data={"level": level})]


def _is_about(question: str, diagnosis: Diagnosis) -> bool:
    functions = re.findall(r"\bdef (\w+)", diagnosis.code)
    names_one = any(f"{name}(" in question or ("_" in name and name in question) for name in functions)
    return names_one or bool(_ABOUT_CODE.search(question))


def _recap(diagnosis: Diagnosis, level: int) -> Text:
    text = say("I won't give the fix away, but here is what I know.")
    text += hints.observation(diagnosis) or hints.headline(diagnosis)
    if diagnosis.finding and level >= ladder.CONCEPT:
        text += say(
            "It looks like this kind of mistake: {title}.", title=lesson(diagnosis.mistake).title.lower()
        )
    if diagnosis.line and level >= ladder.LINE:
        text += say("The place to look is line {line}.", line=diagnosis.line)
    return text + say("A trace shows what each of your lines does, and the next hint goes a step further.")
