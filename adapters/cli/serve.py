"""`studykin serve`."""

import asyncio
import gc
import logging
import sys
from contextlib import AsyncExitStack
from pathlib import Path

import click

from adapters.cli import config, wiring
from adapters.cli.logs import start_logging
from adapters.cli.options import config_option
from adapters.cli.settings import Settings
from adapters.cli.stopping import listen_for_stop, unless_stopped
from bot.chat import Adapter, Tutor, listing

log = logging.getLogger(__name__)


@click.command("serve")
@config_option
def command(file: Path | None) -> None:
    """Run on Discord and Slack, or on a local page.

    Each platform that has a token is started. With none, the chat page is served on this machine.
    """
    settings = config.load(file)
    wiring.slack_tokens(settings.slack)  # a slip there is told before any database is made
    start_logging(settings.secrets, logging.INFO, as_json=settings.log.format == "json")
    asyncio.run(_serve(settings))


async def _serve(settings: Settings) -> None:
    from bot.app.scheduler import ticking
    from bot.study.ask.embedding import embedding

    stop = listen_for_stop()
    async with wiring.tutor(settings) as tutor, AsyncExitStack() as running:
        adapters = await unless_stopped(stop, _start(settings, tutor, running))
        if adapters is None:
            return
        if settings.monitoring.enabled:
            from adapters.cli.watching import watch

            address = await running.enter_async_context(watch(tutor, adapters, settings.monitoring))
            click.echo(f"Its health is at {address}/health, and its metrics at {address}/metrics")
        _tune_interpreter()
        async with ticking(tutor, adapters), embedding(tutor.services):
            jail = await unless_stopped(stop, tutor.services.sandbox.check())
            if jail and jail.problem:
                log.warning("%s Code runs in: %s.", jail.problem, jail.backend or "nothing, so it is refused")
            await stop.wait()
            _aside(settings, "Finishing the requests in hand. Press Ctrl-C again to quit at once.")


async def _start(settings: Settings, tutor: Tutor, running: AsyncExitStack) -> list[Adapter]:
    if platforms := wiring.platforms(settings, tutor):
        for adapter in platforms:
            await adapter.start()
            running.push_async_callback(adapter.stop)
        click.echo(f"Studykin is running on {listing(each.platform.title() for each in platforms)}.")
        return platforms

    from adapters.web.adapter import WebAdapter

    page = WebAdapter(tutor, port=settings.web.port)
    await page.start()
    running.push_async_callback(page.stop)
    click.echo(f"Studykin is running. Open {page.url}")
    _aside(settings, "To bring it to a class: `studykin connect discord`, or `studykin connect slack`.")
    return [page]


def _tune_interpreter() -> None:
    # What is loaded by now lives to the end, and a request's garbage is gone within a moment.
    gc.freeze()
    gc.set_threshold(20_000)
    # After each call into SQLite the writer must win the interpreter back from a busy event loop, which
    # by default takes 5 ms. A press makes dozens of such calls.
    sys.setswitchinterval(0.0002)


def _aside(settings: Settings, line: str) -> None:
    """For a person. Where the log is JSON, a program is reading standard error."""
    if settings.log.format == "text":
        click.echo(line, err=True)
