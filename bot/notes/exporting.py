"""/export anki [COURSE or TOPIC]."""

import asyncio

from bot.courses import scope
from bot.notes import wording
from bot.turn import Args, Replies, Turn
from memory.material import Card, Question
from memory.patterns.questions import ASKED
from memory.store import Tx
from memory.store.material import cards, questions


async def anki(turn: Turn, args: Args) -> Replies:
    def gather(tx: Tx) -> tuple[str, list[Card], list[Question]]:
        wanted = scope.resolve(tx, turn.learner, args.get("what", ""))
        rejected = {number for number, asked in ASKED.by_id(tx, turn.learner.id).items() if asked.rejected}
        return (
            wanted.name,
            [each.written for each in cards.live(tx, wanted.selection)],
            [each.written for each in questions.live(tx, wanted.selection) if each.id not in rejected],
        )

    name, own_cards, own_questions = await turn.read(gather)
    package = await asyncio.to_thread(_package, name, own_cards, own_questions)
    return [wording.anki_deck(name, package, len(own_cards) + len(own_questions))]


def _package(name: str, own_cards: list[Card], own_questions: list[Question]) -> bytes:
    from bot.notes.anki import write_deck

    return write_deck(name, own_cards, own_questions)
