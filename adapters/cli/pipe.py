"""`studykin pipe`."""

import asyncio
import os
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import click

from adapters.cli import config, wiring
from adapters.cli.logs import start_logging
from adapters.cli.options import config_option
from adapters.cli.settings import Settings
from adapters.cli.stopping import listen_for_stop, unless_stopped
from adapters.pipe import PipeAdapter, PipeClock


@click.command("pipe")
@click.option("--seed", type=int, metavar="N", help="Make the tutor's random choices repeatable.")
@config_option
def command(seed: int | None, file: Path | None) -> None:
    """Talk to the same tutor in JSON lines.

    Each line of standard input, such as {"user": "ada", "text": "/quiz"}, gets one line of output.
    """
    settings = config.load(file)
    start_logging(settings.secrets)
    asyncio.run(_converse(settings, seed))


async def _converse(settings: Settings, seed: int | None) -> None:
    from bot.study.ask.embedding import embedding
    from memory.store import StoreError

    stop, clock = listen_for_stop(), PipeClock()
    # A reader of our own: Python aborts if it shuts down while a thread is waiting on sys.stdin.
    lines = os.fdopen(sys.stdin.fileno(), "rb", closefd=False)
    async with wiring.tutor(settings, clock=clock, seed=seed) as tutor, embedding(tutor.services):
        pipe = PipeAdapter(tutor, clock)
        await pipe.start()
        while not stop.is_set() and (line := await unless_stopped(stop, _read_line(lines))):
            click.echo(await pipe.exchange(line))
            with suppress(StoreError):  # the next line tries again
                await pipe.written()


async def _read_line(stream: BinaryIO) -> bytes:
    """On a daemon thread. An executor's thread would hold up the exit until another line came."""
    line: Future[bytes] = Future()
    line.set_running_or_notify_cancel()

    def read() -> None:
        try:
            line.set_result(stream.readline())
        except OSError as error:
            line.set_exception(error)

    threading.Thread(target=read, daemon=True).start()
    return await asyncio.wrap_future(line)
