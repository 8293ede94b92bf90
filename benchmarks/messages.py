"""How many everyday messages are understood, with no language model.

python -m benchmarks.messages [FILE] [ENCODER]

Each line of the file has a situation, a message and what should be done, between tabs. That is an action of
the command table, with any values that its arguments must hold: `quiz:History,20`. Actions joined by ` + `
must all be done, and ` / ` parts ways that are equally right. `chat` is any reply in words alone.
"""

import asyncio
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

from bot.app import focus, opening
from bot.app.table import COMMANDS
from bot.chat import Incoming
from bot.intent.model import SAY, Content
from bot.intent.purposes import purposes
from bot.intent.service import understood
from bot.meaning.model import DEFAULT
from bot.turn import Turn
from sandbox import open_sandbox
from tests.world import World, shared_meaning

MESSAGES = Path(__file__).with_suffix(".tsv")
LIBRARY = {
    "French": ("Food", "Past tense"),
    "Statistics": ("Sampling", "Hypothesis testing"),
    "History": ("The Cold War", "Industrial Revolution"),
    "Biology": ("Cell membranes", "Genetics", "Enzymes"),
}
SITUATIONS = {
    "idle": [],
    "file": [],
    "question": ["/quiz"],
    "wrong": ["/quiz", "idk"],
    "ended": ["/quiz 1 question", "a"],
    "card": ["/cards"],
    "back": ["/cards", "idk"],
    "answer": ["/ask Genetics front 1"],
    "plan": ["/today"],
    "code": ["/practice sum-to-n", "/submit def sum_to_n(n):\n    return n"],
    "asked_date": ["/exam"],
    "asked_time": ["/remind"],
}


async def turn_in(world, situation):
    student = world.student(situation)
    for course, topics in LIBRARY.items():
        await student.learn(course, topics=topics)
    for text in SITUATIONS[situation]:
        await student.say(text)
    return Turn(
        world.tutor.services, Incoming(account=student.account), await student.learner(), world.now, None
    )


async def understand(turn, text, *, with_file):
    turn.incoming = replace(turn.incoming, text=text)
    message = replace(await opening.opened(turn), attachments=(Content.NOTES,) * with_file)
    return await understood(turn.services.meaning, message, await focus.of(turn), COMMANDS)


def does(intent, wanted):
    action, _, values = wanted.partition(":")
    given = " ".join((*intent.args.values(), intent.typed or "")).casefold()
    done = "chat" if intent.action in (SAY, "menu") else intent.action
    return done == action and all(value.strip().casefold() in given for value in values.split(","))


def judge(found, expected):
    intents = found.intents
    for way in expected.split(" / "):
        wanted = way.split(" + ")
        if len(wanted) == len(intents) and all(any(does(each, one) for each in intents) for one in wanted):
            return "right"
    if not intents:
        return "right" if found.doubted and "chat" in expected.split(" / ") else "buttons"
    asked = expected.replace(" + ", " / ").split(" / ")
    strays = [each for each in intents if not any(does(each, one) for one in asked)]
    if not strays and (found.offers or found.unused):
        return "buttons"
    records = {each.does for each in purposes().values() if each.changes} | {"choose", "give_up"}
    return "wrong record" if any(each.action in records for each in strays) else "wrong"


async def main(file=MESSAGES, encoder=DEFAULT):
    rows = [
        line.split("\t") for line in Path(file).read_text("utf-8").splitlines() if line and line[0] != "#"
    ]
    with tempfile.TemporaryDirectory() as folder:
        async with open_sandbox() as sandbox:
            world = World(Path(folder), sandbox)
            world.meaning = shared_meaning(encoder)
            async with world:
                turns = {name: await turn_in(world, name) for name in {row[0] for row in rows}}
                results = Counter()
                for situation, text, expected in rows:
                    found = await understand(turns[situation], text, with_file=situation == "file")
                    results[result := judge(found, expected)] += 1
                    if result != "right":
                        done = [(each.action, *each.args.values()) for each in found.intents or found.offers]
                        print(result, situation, text, expected, done, sep=" | ")
    for result in ("right", "buttons", "wrong", "wrong record"):
        print(f"{result}: {results[result]} of {len(rows)} ({results[result] / len(rows):.1%})")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
