"""One question a day, at the room's local time. Its answer comes with the next."""

from dataclasses import replace
from datetime import datetime

from bot.groups import choosing
from bot.groups.game import board, flow
from bot.groups.game.posing import new_game
from bot.groups.game.state import DAILY, Game, Phase
from bot.turn import Chore, send
from memory.store import Tx
from memory.store.groups import games, rooms, shared
from memory.store.groups.rooms import StoredRoom
from memory.store.material import questions
from memory.store.material.items import Selection
from memory.store.material.questions import StoredQuestion

CHORE = "daily_question"


async def ask(chore: Chore) -> None:
    now, random = chore.now, chore.services.random

    def pick(tx: Tx) -> tuple[StoredRoom, list[StoredQuestion]]:
        room = rooms.of(tx, chore.entry.owner)
        pool = choosing.for_play(tx, room, questions.live(tx, Selection((room.course.id,))))
        return room, choosing.choose(tx, room, pool, 1, now, random)

    def post(tx: Tx) -> None:
        reveal(tx, room, now)
        if picked:
            question = board.daily_question(DAILY.start(tx, room.owner, game, now))
            send(tx, room.owner, question, key=chore.entry.key, due=now, expires=chore.entry.expires_at)

    room, picked = await chore.services.store.read(pick)
    ready = await new_game(chore.services, room.owner, room.course.name, picked)
    game = replace(ready, phase=Phase.OPEN, opened=(now,))
    await chore.finish(post)


def reveal(tx: Tx, room: StoredRoom, now: datetime) -> None:
    """The open question, if there is one."""
    if (found := DAILY.open_one(tx, room.owner)) and (current := games.locked(tx, Game, found.id)):
        flow.close(tx, current, now)
        stands = bool(shared.still_live(tx, [current.state.items[0].question.id]))
        answer = board.daily_answer(current, games.split(tx, current.id, 0), stands=stands)
        send(tx, room.owner, answer, key=f"{CHORE}:{current.id}:answer", due=now)
