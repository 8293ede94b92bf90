"""/skills."""

from bot.career.history import catalog_of, history_of
from bot.career.skills import picture, wording
from bot.career.skills.confidence import assess
from bot.turn import Args, Replies, Turn, why

SHOWN = 15


async def skills(turn: Turn, _args: Args) -> Replies:
    history = await turn.read(lambda tx: history_of(tx, turn.learner.id))
    standings = list(assess(catalog_of(turn), history, turn.today).values())
    if not standings:
        return [wording.no_skills()]
    drawn = await turn.services.pictures.chart(turn.owner, picture.svg(standings[:SHOWN]))
    await turn.write(lambda tx: why.remember(tx, turn.learner.id, wording.evidence(standings), turn.now))
    return [wording.skills(standings, SHOWN, drawn)]
