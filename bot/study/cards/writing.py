"""A learner's own cards, and their edits to ours."""

import re
from dataclasses import replace

from bot.chat import Reply
from bot.courses import scope
from bot.study.cards import commands, wording
from bot.study.cards.state import DEALS
from bot.text import naming
from bot.turn import Args, Replies, Turn, numbers
from memory.material import Card
from memory.store import Tx
from memory.store.material import cards, courses, topics
from memory.store.material.items import Selection

OWN_TOPIC = "My cards"
MAX_SIDE = 1000
# Surest first.
_DIVIDERS = (r"\t", r"\n", r"\s\|\s", r"\s=\s", r"\s[–—-]\s", r"(?<=\?)\s", r":\s", "=", r"\|")


def parse(text: str) -> Args:
    for divider in _DIVIDERS:
        if len(sides := re.split(divider, text.strip(), maxsplit=1)) == 2:
            return {"front": sides[0].strip(), "back": sides[1].strip()}
    return {"front": text}


async def add(turn: Turn, args: Args) -> Replies:
    front, back = _sides(args)
    if not (front and back):
        raise wording.needs_two_sides()
    topic = naming.tidy(args.get("topic", "")) or OWN_TOPIC

    def store(tx: Tx) -> Reply:
        course = scope.own_course(tx, turn.learner, "", turn.now)
        name = next((each.name for each in naming.exactly(topic, topics.in_courses(tx, [course.id]))), topic)
        topic_id = topics.ensure(tx, course.id, [name])[name]
        there = cards.live(tx, Selection((course.id,), (topic_id,)))
        if not any((each.front, each.back) == (front, back) for each in there):
            cards.add(tx, None, topic_id, Card(topic=name, front=front, back=back, page=None, quote=""))
        return wording.added(front, back, name, scope.topic_key(topic_id))

    return [await turn.write(store)]


async def add_from_form(turn: Turn, _state: str) -> Replies:
    return await add(turn, turn.incoming.fields)


async def edit(turn: Turn, state: str) -> Replies:
    round_id, position = numbers(state, 2)
    front, back = _sides(turn.incoming.fields)

    def store(tx: Tx) -> Reply:
        current = commands.open_at(tx, turn, round_id, position)
        dealt = list(current.state.cards)
        old = dealt[position]
        if not any(c.id == old.course_id and not c.room_id for c in courses.of_learner(tx, turn.learner.id)):
            raise wording.shared_card()
        cards.edit(tx, old.id, front or old.front, back or old.back)
        dealt[position] = cards.get(tx, old.id) or old
        current = replace(current, state=replace(current.state, cards=tuple(dealt)))
        DEALS.restate(tx, round_id, current.state)
        return commands.back(tx, turn, current)

    return [await turn.write(store)]


def _sides(args: Args) -> tuple[str, str]:
    front, back = (args.get(side, "").strip() for side in ("front", "back"))
    if max(len(front), len(back)) > MAX_SIDE:
        raise wording.too_long(MAX_SIDE)
    return front, back
