"""Questions in words about one's own progress and plan."""

import re
from collections.abc import Sequence

from bot.chat import Reply, say
from bot.plan.coach import advising, wording
from bot.plan.planning.drafting import draft
from bot.plan.planning.situation import Standing
from bot.plan.showing import evidence
from bot.text.naming import folded, loosely
from bot.turn import Replies, Turn, do, why
from memory.store import Tx

LONGEST = 300
# "What should I know about osmosis?" and "why is glycolysis first?" may be about the notes instead, so
# every one of these speaks of the learner or of the plan.
_ABOUT_STUDYING = re.compile(
    r"""\b(my|this|today's)\ (study\ )?plan\b
    |\bmy\ (progress|weak\w*|strong\w*|best\ topic|worst)\b
    |\b(what|which)\b.{0,20}\b(should|do|must)\ i\ (study|revise|review|focus|work\ on|start\ with)\b
    |\bhow\ (am\ i|'?m\ i|i'?m|have\ i\ been)\ (doing|getting\ on)\b
    |\bam\ i\ (ready|improving|getting\ (better|worse)|on\ track|behind|weak|bad\ at|good\ at)\b
    |\bwhy\ (should|do|must|am)\ i\ ((have|need)\ to\ )?(study|revis|review|reread|start|keep\ getting|stuck)
    |\bwhere\ (should|do)\ i\ (start|begin)\W*$|\bi'?m\ (so\ )?(stressed|worried|nervous|behind)\b
    |\bwhy\ did\ you\ (pick|choose|put|plan|suggest|change|leave)\b|\bcan\ i\ skip\b""",
    re.IGNORECASE | re.VERBOSE,
)
_WHAT_NEXT = re.compile(r"\b(what|which|where)\b.*\bi\b", re.IGNORECASE)
_SUBJECT = re.compile(
    r"\b(?:on|in|with|at|skip|why is) (?:the )?(.+?)(?: first| today| again)?\W*$", re.IGNORECASE
)
_ABOUT_A_PLACE = re.compile(r"^why\b.*\b(first|today|again|at the top|left out)\W*$", re.IGNORECASE)


async def take_question(turn: Turn) -> Replies | None:
    question = turn.incoming.text.strip().replace("’", "'")
    sure = _ABOUT_STUDYING.search(question[:LONGEST])
    if len(question) > LONGEST or not (sure or _ABOUT_A_PLACE.search(question)):
        return None
    plan = (await draft(turn.services, turn.learner.id, turn.now)).plan
    named = _topic_in(question, plan.situation.standings)
    if not plan.situation.standings or not (sure or named):
        return None
    words = await advising.follow_up(turn.services, turn.learner.id, plan, question, named)
    text, starts = (
        wording.about_topic(plan, named)
        if named
        else wording.overall(
            plan,
            _of_course(question, plan.situation.standings),
            asks_what_next=bool(_WHAT_NEXT.search(question)),
        )
    )

    def remember(tx: Tx) -> None:
        why.remember(tx, turn.learner.id, evidence.behind(tx, turn.learner.id, plan, named), turn.now)

    await turn.write(remember)
    buttons = (*starts, do("Show the evidence", "why"), do("See my plan", "plan"))
    return [Reply("advice", say("{words}", words=words) or text, buttons)]


def _topic_in(question: str, topics: Sequence[Standing]) -> Standing | None:
    """By its whole name anywhere, or by a part of it at the end, as in "how am I doing on the nucleus?"."""
    if whole := [each for each in topics if _names(question, each.name)]:
        return max(whole, key=lambda each: len(each.name))
    subject = _SUBJECT.search(question)
    if subject is None or any(_names(question, each.course) for each in topics):
        return None
    return next(iter(loosely(subject[1], topics)), None)


def _of_course(question: str, topics: Sequence[Standing]) -> Sequence[Standing]:
    return [each for each in topics if _names(question, each.course)] or topics


def _names(question: str, name: str) -> bool:
    return f" {folded(name)} " in f" {folded(question)} "
