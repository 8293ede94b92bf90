"""The real tutor, database and jail, with students who talk to it and a clock that tests move."""

import atexit
from collections import defaultdict
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from functools import cache

from bot.app.tutor import open_tutor
from bot.chat import Account, Incoming, Platform, Room, Undeliverable, Upload, plain
from bot.meaning.fetching import default_cache
from bot.meaning.model import DEFAULT, Model
from bot.meaning.service import Meaning
from memory.store.material import questions
from memory.store.material.courses import of_learner
from memory.store.material.items import Selection
from memory.store.people import learners, log

MONDAY = datetime(2027, 1, 4, 9, tzinfo=UTC)


@cache
def shared_meaning(name=DEFAULT):
    """One process for all the tests of a run. `shared_meaning("none")` works on words alone."""
    meaning = Meaning(Model(name, default_cache())).__enter__()
    atexit.register(meaning.__exit__)
    return meaning


def deck(topics=("Cells", "Genes", "Energy"), each=6):
    """A question file in which the answer to "Cells 2?" is "right Cells 2". Each topic has cards too."""
    rows = ["topic,question,answer,wrong1,wrong2,wrong3"]
    for topic in topics:
        for n in range(1, each + 1):
            rows.append(f"{topic},{topic} {n}?,right {topic} {n},wrong one,wrong two,wrong three")
            rows.append(f"{topic},{topic} front {n},{topic} back {n},,,")
    return "\n".join(rows).encode()


class Said(list):
    """The replies to one request."""

    @property
    def kinds(self):
        return [reply.kind for reply in self]

    @property
    def text(self):
        return "\n".join(plain(reply.text) for reply in self)

    @property
    def data(self):
        return self[-1].data

    @property
    def error(self):
        return self.one("error").data["code"]

    def one(self, kind):
        found = [reply for reply in self if reply.kind == kind]
        assert len(found) == 1, f"wanted one {kind} among {self.kinds}:\n{self.text}"
        return found[0]

    def button(self, name):
        """By action or label, in the last reply that has it."""
        buttons = [button for reply in reversed(self) for button in reply.buttons]
        found = [button for button in buttons if name in (button.action, button.label)]
        assert found, f"no {name} among {[button.label for button in buttons]}:\n{self.text}"
        return found[0]


class World:
    """It is also the platform, which keeps what is delivered unprompted."""

    platform = Platform.PIPE
    workspace = None

    def __init__(self, folder, sandbox, model=None, database=None):
        self.database = database or folder / "studykin.db"
        self.backups = folder / "backups"
        self.policy = None
        self.hindsight = None
        self.sandbox = sandbox
        self.model = model
        self.meaning = shared_meaning()
        self.now = MONDAY
        self.delivered = defaultdict(Said)  # by user or channel
        self.unreachable = set()
        self._running = AsyncExitStack()

    async def __aenter__(self):
        opening = open_tutor(
            database=self.database,
            sandbox=self.sandbox,
            model=self.model,
            meaning=self.meaning,
            clock=lambda: self.now,
            seed=1,
            policy=self.policy,
            backups=self.backups,
            hindsight=self.hindsight,
        )
        self.tutor = await self._running.enter_async_context(opening)
        self.store = self.tutor.services.store
        return self

    async def __aexit__(self, *_):
        await self._running.aclose()

    async def restart(self, **downtime):
        await self.__aexit__()
        self.now += timedelta(**downtime)
        await self.__aenter__()

    async def wait(self, **duration):
        """With the bot running, so that each thing happens at its moment."""
        end = self.now + timedelta(**duration)
        while (due := await self.tutor.next_due([self])) and due <= end:
            self.now = max(self.now, due)
            await self.tutor.tick([self])
        self.now = end

    async def deliver(self, to, reply, key, again=False):
        name = to.user if isinstance(to, Account) else to.channel
        if name in self.unreachable:
            raise Undeliverable
        self.delivered[name].append(reply)

    def student(self, name):
        return Student(self, name)


class Student:
    def __init__(self, world, name):
        self.world = world
        self.name = name
        self.account = Account(Platform.PIPE, "", name)
        self.last = Said()

    async def send(self, room=None, **incoming):
        """Without the welcome, which `world.tutor.handle` would show."""
        room = room and Room(Platform.PIPE, "", room)
        replies = await self.world.tutor.handle(
            Incoming(account=self.account, name=self.name, room=room, **incoming)
        )
        assert not any(reply.data.get("code") == "internal" for reply in replies), "see the log"
        self.last = Said(reply for reply in replies if reply.kind != "welcome")
        return self.last

    async def say(self, text="", files=None, **incoming):
        uploads = (Upload(name, c.encode() if isinstance(c, str) else c) for name, c in (files or {}).items())
        return await self.send(text=text, files=tuple(uploads), **incoming)

    async def press(self, button, **incoming):
        """A Button, or the action or label of one in the last replies."""
        return await self.send(
            press=(self.last.button(button) if isinstance(button, str) else button).id, **incoming
        )

    async def learn(self, course="", **shape):
        return await self.say(f"/learn {course}", {"deck.csv": deck(**shape)})

    async def answer(self, *, right):
        """The open question."""
        asked = self.last.one("question")
        key = next(each.answer for each in await self.questions() if each.stem == asked.data["stem"])
        wrong = min(option for option in asked.data["options"] if option != key)
        return await self.press(asked.buttons[asked.data["options"].index(key if right else wrong)])

    async def take_quiz(self, topic="", right=5):
        """Gets the first `right` questions right, and returns the data of each."""
        await self.say(f"/quiz {topic}")
        asked = []
        while "question" in self.last.kinds:
            asked.append(self.last.one("question").data)
            await self.answer(right=len(asked) <= right)
        return asked

    def inbox(self):
        """What came unprompted since the last look. Its buttons can then be pressed by name."""
        self.last = self.world.delivered.pop(self.name, Said())
        return self.last

    async def learner(self):
        return await self.world.store.read(lambda tx: learners.find(tx, Platform.PIPE, "", self.name))

    async def events(self, kind=None):
        learner = await self.learner()
        history = await self.world.store.read(lambda tx: log.history(tx, learner.id))
        return [logged.event for logged in history if kind in (None, logged.event.TYPE)]

    async def questions(self):
        learner = await self.learner()
        return await self.world.store.read(
            lambda tx: questions.live(
                tx, Selection(tuple(course.id for course in of_learner(tx, learner.id)))
            )
        )
