"""What is said beside a card: a clue, "skip", and "why?"."""

from dataclasses import replace

from bot.chat import Reply
from bot.courses.illustrating import with_formulas
from bot.study.ask.commands import best_passage
from bot.study.cards import wording
from bot.study.cards.state import DEALS, CardRound
from bot.turn import Args, Replies, Turn
from memory.store import Tx
from memory.store.people import rounds


async def clue(turn: Turn, _args: Args) -> Replies:
    return [wording.clue(await turn.read(lambda tx: _open(tx, turn)))]


async def skip(turn: Turn, _args: Args) -> Replies:
    """It is not rated, so it stays due."""

    def move_on(tx: Tx) -> Reply:
        current = _open(tx, turn)
        moved = replace(current, position=current.position + 1)
        finished = moved.position == len(current.state.cards)
        rounds.move(tx, current.id, moved.position, turn.now if finished else None)
        return (
            wording.summary(current.state, rounds.answers_in(tx, current.id))
            if finished
            else wording.front(moved)
        )

    return await with_formulas(turn, [await turn.write(move_on)])


async def explain(turn: Turn, _args: Args) -> Replies:
    current = await turn.read(lambda tx: _open(tx, turn))
    card = current.state.cards[current.position]
    found = None if card.source.quote else await best_passage(turn, card.course_id, card.front)
    return await with_formulas(turn, [wording.explanation(current, found.source if found else card.source)])


def _open(tx: Tx, turn: Turn) -> CardRound:
    if current := DEALS.open_one(tx, turn.owner):
        return current
    raise wording.over()
