"""A channel of the `world`, with a teacher who manages it and students who play in it."""

from datetime import timedelta

from bot.chat import Platform, Upload
from bot.notes.extract import material_of
from bot.notes.saving import shelve
from memory.store.groups import rooms
from tests.world import Said, deck

SIX = ("ada", "bob", "cat", "dan", "eve", "fay")


class Classroom:
    def __init__(self, world, name="bio"):
        self.world, self.name = world, name
        self.teacher = world.student(f"teacher of {name}")

    async def open(self, **shape):
        await self.manage(f"/room setup {self.name.title()}")
        await self.stock(deck(**shape))
        return self

    async def stock(self, content, name="deck.csv"):
        """The deck is read here and shelved as /share would, which saves each test a worker process."""
        file, teacher = Upload(name, content), await self.teacher.learner()
        material = material_of(file.content, lambda *_: None, name=file.name)

        def share(tx):
            course = rooms.find(tx, (Platform.PIPE, "", self.name)).course
            shelve(tx, course, file, material, teacher.id, self.world.now)

        await self.world.store.write(share)

    async def manage(self, text, files=None):
        return await self.teacher.say(text, files, room=self.name, manager=True)

    async def manager_presses(self, button, **fields):
        return await self.teacher.press(button, room=self.name, manager=True, fields=fields)

    async def say(self, name, text, files=None, **incoming):
        return await self.world.student(name).say(text, files, room=self.name, **incoming)

    async def press(self, name, button, **incoming):
        """A Button, or the action or label of one on the latest post."""
        button = self.latest.button(button) if isinstance(button, str) else button
        return await self.world.student(name).press(button, room=self.name, **incoming)

    @property
    def posts(self):
        """All that the channel was sent unprompted, each state of an edited message included."""
        return self.world.delivered[self.name]

    @property
    def latest(self):
        return Said(self.posts[-1:])

    async def until(self, kind):
        """Let time pass until the next post of this kind."""
        seen, latest = len(self.posts), self.world.now + timedelta(days=2)
        while kind not in Said(self.posts[seen:]).kinds:
            due = await self.world.tutor.next_due([self.world])
            assert (due or latest) < latest, f"no {kind} is coming after {self.posts.kinds}"
            self.world.now = max(self.world.now, due)
            await self.world.tutor.tick([self.world])
        return self.posts[-1]

    async def answer(self, name, *, right, asked=None):
        asked = asked or self.posts[-1]
        wanted = "right" if right else "wrong one"
        choice = next(n for n, option in enumerate(asked.data["options"]) if option.startswith(wanted))
        return await self.press(name, asked.buttons[choice])

    async def play(self, players, topic=""):
        """A whole game. Each player is right always, never, or when a function of the question says."""
        await self.say(next(iter(players)), f"/groupquiz {topic}")
        asked = []
        for _ in range((await self.until("countdown")).data["questions"]):
            asked.append((await self.until("question")).data)
            for name, knows in players.items():
                await self.answer(name, right=knows(asked[-1]) if callable(knows) else knows)
        await self.until("scores")
        return asked

    @property
    def scores(self):
        return {each["name"]: (each["correct"], each["points"]) for each in self.latest.data["players"]}
