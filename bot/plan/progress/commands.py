"""/progress."""

from bot.plan.planning.gathering import standings
from bot.plan.progress import wording
from bot.plan.progress.chart import chart
from bot.plan.progress.rows import rows
from bot.turn import Args, Replies, Turn, numbers
from memory.patterns.rhythm import RHYTHM


async def progress(turn: Turn, _args: Args) -> Replies:
    return await _page(turn, 0)


async def more(turn: Turn, state: str) -> Replies:
    return await _page(turn, *numbers(state, 1))


async def _page(turn: Turn, skip: int) -> Replies:
    learner = turn.learner
    topics, rhythm = await turn.read(
        lambda tx: (standings(tx, learner, turn.now), RHYTHM.one(tx, learner.id).as_of(turn.now))
    )
    ranked = rows(topics, turn.now)
    drawn = wording.tested(ranked)[skip : skip + wording.PAGE]
    picture = await turn.services.pictures.chart(turn.owner, chart(drawn)) if drawn else None
    return [wording.progress(ranked, skip, picture, wording.habit(rhythm, learner.tz, turn.today))]
