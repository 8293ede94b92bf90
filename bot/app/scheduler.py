"""APScheduler's tick. It has no job store: what is due is in the database, where every process sees it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.app import housekeeping
from bot.app.courier import Courier
from bot.app.tutor import Tutor
from bot.chat import Adapter
from memory.hindsight.mirror import Mirror
from memory.store.queue.outbox import Lane

log = logging.getLogger(__name__)

TICK_SECONDS = 1.0
DRAIN_SECONDS = 10  # then what is in hand is left to its lease, for the next start


@asynccontextmanager
async def ticking(
    tutor: Tutor, adapters: Sequence[Adapter], seconds: float = TICK_SECONDS
) -> AsyncIterator[None]:
    courier, crew = Courier(tutor.services, adapters), _Crew()
    tidy = partial(housekeeping.tidy, tutor.services)

    async def work(lane: Lane) -> None:
        while not crew.leaving and await courier.work_batch(lane):
            pass

    async def look() -> None:
        for lane in await courier.due_lanes():
            await crew.start(lane, partial(work, lane))

    async def keep_mirroring(mirror: Mirror) -> None:
        while not crew.leaving and await mirror.work_batch():
            pass

    # By default a job that is a second late is dropped.
    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})
    scheduler.add_job(
        crew.start, "interval", ("look", look), seconds=seconds, next_run_time=datetime.now(UTC)
    )
    scheduler.add_job(
        crew.start,
        "interval",
        ("tidy", tidy),
        seconds=housekeeping.EVERY.total_seconds(),
        next_run_time=datetime.now(UTC),
    )
    if hindsight := tutor.services.hindsight:
        scheduler.add_job(
            crew.start,
            "interval",
            ("mirror", partial(keep_mirroring, hindsight.mirror)),
            seconds=Mirror.EVERY.total_seconds(),
            next_run_time=datetime.now(UTC),
        )
    scheduler.start()
    watch = asyncio.create_task(_follow_the_clock(scheduler, seconds))
    try:
        yield
    finally:
        watch.cancel()
        scheduler.shutdown()
        await crew.leave()


async def _follow_the_clock(scheduler: AsyncIOScheduler, seconds: float) -> None:
    """APScheduler waits for a time of day, so a clock that is put back would stop it for that long."""
    while True:
        await asyncio.sleep(seconds)
        now = datetime.now(UTC)
        for job in scheduler.get_jobs():
            if job.next_run_time > now + job.trigger.interval:
                job.modify(next_run_time=now)


class _Crew:
    """At most one task of each name."""

    def __init__(self) -> None:
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self.leaving = False

    async def start(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        if name not in self._tasks and not self.leaving:
            self._tasks[name] = asyncio.create_task(self._run(name, work))

    async def leave(self) -> None:
        self.leaving = True
        if tasks := list(self._tasks.values()):
            await asyncio.wait(tasks, timeout=DRAIN_SECONDS)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _run(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except Exception:
            log.exception("The scheduler's %s task failed, and will be tried again", name)
        finally:
            del self._tasks[name]
