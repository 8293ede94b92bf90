"""Comparing a learner's explanation with their notes. It is feedback, and changes no rating."""

from contextlib import suppress

from pydantic import BaseModel

from bot.judging import Grade, Verdict, judge_explanation
from bot.llm.model import Prompt, Unavailable
from bot.plan.coach.checking import acceptable
from bot.plan.lessons.state import Lesson
from bot.turn import Turn


class Comparison(BaseModel):
    covered: list[bool]
    comment: str


async def compare(turn: Turn, lesson: Lesson, words: str) -> tuple[list[Verdict], str]:
    """A verdict on each point, and a model's comment if there is one."""
    asked = [(each.question, each.answer) for each in lesson.points]
    ours = await judge_explanation(turn.services.meaning, asked, words)
    if model := turn.services.model:
        points = [{"question": each.question, "answer": each.answer} for each in lesson.points]
        prompt = Prompt(
            instructions="""
                A student explains a topic in their own words. For each of the points, in order, say in
                `covered` whether the explanation conveys its answer, in any words. In `comment`, tell the
                student in one or two kind sentences what is best and what is missing or wrong. Use plain
                text, and no facts but those in the points.
            """,
            data={"topic": lesson.topic, "points": points, "explanation": words},
            answer=Comparison,
        )
        with suppress(Unavailable):
            found = await model.ask(prompt, turn.learner.id)
            if len(found.covered) == len(points) and (comment := acceptable(found.comment, prompt.user)):
                agreed = list(map(_second_opinion, ours, found.covered))
                return agreed, comment if [each.correct for each in agreed] == found.covered else ""
    return ours, ""


def _second_opinion(ours: Verdict, covered: bool) -> Verdict:
    """A model knows more ways to say a thing, but cannot tick a point that the learner contradicted."""
    if covered == ours.correct or (ours.clash and ours.grade is Grade.WRONG):
        return ours
    return Verdict(Grade.RIGHT if covered else Grade.WRONG)
