"""/prereq: seeing, stating and denying that one topic builds on another."""

import asyncio
import re
from collections.abc import Sequence

from bot.chat import Refusal, Reply, Text, Tone, say
from bot.courses import wording as courses_wording
from bot.plan.names import clipped
from bot.plan.planning.gathering import gather
from bot.plan.planning.situation import Situation
from bot.text import naming
from bot.turn import Args, Replies, Turn, button, do, numbers, stale
from memory.events import PrerequisiteStated
from memory.store import Tx
from memory.store.material import courses, topics
from memory.store.material.topics import Topic

DENY = "deny_prereq"
LISTED = 8
_NEEDS = re.compile(r"(.+?)\s+(?:needs|requires|builds on|depends on|after)\s+(.+)", re.IGNORECASE)
_BEFORE = re.compile(r"(.+?)\s+before\s+(.+)", re.IGNORECASE)
_HOW = say("~ To add one, write `/prereq Genetics needs Cell division`.")


def parse(text: str) -> Args:
    text = " ".join(text.split())[: 3 * naming.MAX_NAME]
    if found := _NEEDS.fullmatch(text):
        return {"topic": found[1], "needs": found[2]}
    found = _BEFORE.fullmatch(text)
    return {"topic": found[2], "needs": found[1]} if found else {"topic": text}


async def prereq(turn: Turn, args: Args) -> Replies:
    if not args:
        return [await _listed(turn)]
    if len(args) == 1:
        raise Refusal(
            "bad_prerequisite", say("I need two topics: one, and the one that it builds on.") + _HOW
        )

    def state(tx: Tx) -> Text:
        known = _topics(tx, turn)
        topic, needs = (_named(args.get(option, ""), known) for option in ("topic", "needs"))
        if topic == needs:
            raise Refusal("bad_prerequisite", say("Those are both **{name}**.", name=topic.name) + _HOW)
        turn.log(tx, PrerequisiteStated(topic_id=topic.id, needs_id=needs.id))
        return say("Noted. While **{a}** is shaky, I'll plan it before **{b}**.", a=needs.name, b=topic.name)

    return [await _listed(turn, await turn.write(state))]


async def deny(turn: Turn, state: str) -> Replies:
    topic_id, needs_id = numbers(state, 2)

    def record(tx: Tx) -> None:
        if not {topic_id, needs_id} <= {topic.id for topic in _topics(tx, turn)}:
            raise stale()
        turn.log(tx, PrerequisiteStated(topic_id=topic_id, needs_id=needs_id, holds=False))

    await turn.write(record)
    return [await _listed(turn, say("Noted. I'll plan those two apart."))]


def _topics(tx: Tx, turn: Turn) -> list[Topic]:
    if known := topics.in_courses(tx, [course.id for course in courses.of_learner(tx, turn.learner.id)]):
        return known
    raise courses_wording.no_notes()


def _named(typed: str, known: Sequence[Topic]) -> Topic:
    if found := naming.loosely(typed, known):
        return found[0]
    raise courses_wording.no_such_topic(typed, [topic.name for topic in known])


async def _listed(turn: Turn, first: Text = ()) -> Reply:
    gathered = await turn.read(lambda tx: gather(tx, turn.learner.id, turn.now))
    situation, _ = await asyncio.to_thread(gathered.linked)
    return _links(situation, first)


def _links(situation: Situation, first: Text) -> Reply:
    names = {each.id: each.name for each in situation.standings}
    links = [link for link in situation.links if link.topic_id in names and link.needs_id in names]
    text = first + (
        say("# What builds on what") if links else say("I know of no topic that builds on another.")
    )
    buttons = [do("See my plan", "plan", tone=Tone.PRIMARY)]
    for number, link in enumerate(links[:LISTED], 1):
        text += say(
            "| {number}. **{topic}** needs **{needs}** ({why})",
            number=number,
            topic=clipped(names[link.topic_id], 40),
            needs=clipped(names[link.needs_id], 40),
            why=f"it uses “{link.term}”" if link.term else "you said so",
        )
        buttons.append(button(f"Remove {number}", DENY, link.topic_id, link.needs_id, action="remove"))
    text += say("And {more} more.", more=len(links) - LISTED) if len(links) > LISTED else ()
    data = {"links": [{"topic": names[link.topic_id], "needs": names[link.needs_id]} for link in links]}
    return Reply("prerequisites", text + _HOW, tuple(buttons), data=data)
