"""The conversation as a stream of entries, which every open page follows.

The browser keeps the history, as Discord and Slack keep theirs. The server holds only the latest entries, in
memory, for a page that was reloading or closed while they were written.
"""

import asyncio
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

Json = dict[str, Any]
Follower = asyncio.Queue[Json | None]  # None ends it

BACKLOG = 200  # a long study session; entries hold their files, so not more
FAREWELL_SECONDS = 2  # for pages to take their last entries; a frozen tab must not hold up a stop


class _Kept(NamedTuple):
    entry: Json
    key: str | None


class Feed:
    def __init__(self) -> None:
        self._backlog: deque[_Kept] = deque(maxlen=BACKLOG)
        self._followers: set[Follower] = set()
        self._unwatched = asyncio.Event()
        self._working: dict[str, list[Json]] = {}
        self._last_id = 0
        self._learner: str | None = None

    @property
    def is_watched(self) -> bool:
        return bool(self._followers)

    def has(self, key: str) -> bool:
        return any(kept.key == key for kept in self._backlog)

    def add(self, entry: Json, key: str | None = None) -> None:
        """Add an entry, unless one with this key is there already."""
        if key is not None and self.has(key):
            return
        # The time in microseconds, so that ids keep their order across restarts.
        self._last_id = max(self._last_id + 1, time.time_ns() // 1000)
        entry = entry | {"id": self._last_id, "learner": self._learner}
        self._backlog.append(_Kept(entry, key))
        self._broadcast(entry)

    def clear(self) -> None:
        self._backlog.clear()
        self.add({"type": "cleared"})

    def belongs_to(self, learner: str | None) -> None:
        """When the one whose conversation this was has been erased, it goes too."""
        earlier, self._learner = self._learner, learner
        if earlier not in (None, learner):
            self.clear()

    def show_work(self, request: str, line: list[Json]) -> None:
        self._working[request] = line
        self._broadcast(self._work())

    def end_work(self, request: str) -> None:
        self._working.pop(request, None)
        self._broadcast(self._work())

    @contextmanager
    def follow(self, after: int, learner: str | None) -> Iterator[Follower]:
        """The entries since the id `after`, the work in hand, and then all that happens.

        `learner` is whose entries the page has. It may have been closed when they were erased.
        """
        follower = Follower()
        if learner and learner != self._learner:
            follower.put_nowait({"type": "cleared", "id": after + 1})
        for kept in self._backlog:
            if kept.entry["id"] > after:
                follower.put_nowait(kept.entry)
        follower.put_nowait(self._work())
        self._followers.add(follower)
        self._unwatched.clear()
        try:
            yield follower
        finally:
            self._followers.remove(follower)
            if not self._followers:
                self._unwatched.set()

    async def close(self) -> None:
        self._broadcast(None)
        if self._followers:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._unwatched.wait(), FAREWELL_SECONDS)

    def _work(self) -> Json:
        return {"type": "working", "lines": list(self._working.values())}

    def _broadcast(self, event: Json | None) -> None:
        for follower in self._followers:
            follower.put_nowait(event)
