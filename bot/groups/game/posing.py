"""Questions made ready for a room, before any clock is running."""

from collections.abc import Sequence
from random import Random

from bot.chat import Reply
from bot.courses.illustrating import with_formulas
from bot.courses.posing import pose
from bot.groups.game.state import Game, Phase
from memory.store.material.questions import StoredQuestion


async def new_game(title: str, chosen: Sequence[StoredQuestion], random: Random) -> Game:
    items = tuple(pose(question, random) for question in chosen)
    typeset = await with_formulas([Reply("question", posed.text) for posed in items])
    return Game(
        title=title, items=items, phase=Phase.STARTING, pictures=tuple(each.files for each in typeset)
    )
