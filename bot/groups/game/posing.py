"""Questions made ready for a room, before any clock is running."""

from collections.abc import Sequence

from bot.courses.illustrating import typeset
from bot.courses.posing import pose
from bot.groups.game.state import Game, Phase
from bot.turn import Services
from memory.store.material.questions import StoredQuestion
from memory.store.queue.outbox import Owner


async def new_game(services: Services, asker: Owner, title: str, chosen: Sequence[StoredQuestion]) -> Game:
    items = tuple(pose(question, services.random) for question in chosen)
    pictures = [await typeset(services, asker, posed.text) for posed in items]
    return Game(title=title, items=items, phase=Phase.STARTING, pictures=tuple(pictures))
