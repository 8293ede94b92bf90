"""`studykin doctor`."""

import asyncio
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import click

from adapters.cli import config, groq_key, wiring
from adapters.cli.logs import start_logging
from adapters.cli.options import config_option
from adapters.cli.settings import Settings
from bot.chat import SetupError, count, listing


class State(StrEnum):
    OK = "ok"
    OFF = "off"  # Studykin works without it
    FAIL = "FAIL"


@dataclass(frozen=True, slots=True)
class Finding:
    state: State
    detail: str


Findings = AsyncIterator[Finding]
_COLOURS = {State.OK: "green", State.OFF: "yellow", State.FAIL: "red"}


@click.command("doctor")
@config_option
def command(file: Path | None) -> None:
    """Check the set-up, and print the fix for each failure.

    It covers the config, database, sandbox, models, tokens and Hindsight, and exits with 1 if any fails.
    """
    try:
        settings = config.load(file)
    except SetupError as error:
        _show("config", Finding(State.FAIL, str(error)))
        raise SystemExit(1) from None
    _show("config", Finding(State.OK, str(config.config_file(file) or "No file; the defaults apply.")))
    start_logging(settings.secrets)
    failures = sum(asyncio.run(_examine(part, check, settings)) for part, check in CHECKS.items())
    click.echo(
        f"\n{count(failures, 'problem')} to fix." if failures else "\nReady. Start it with `studykin`."
    )
    raise SystemExit(1 if failures else 0)


async def _examine(part: str, check: Callable[[Settings], Findings], settings: Settings) -> bool:
    """Whether it failed."""
    try:
        async for finding in check(settings):
            _show(part, finding)
    except SetupError as error:
        _show(part, Finding(State.FAIL, str(error)))
        return True
    return False


def _show(part: str, finding: Finding) -> None:
    click.echo(f"{click.style(f'{finding.state:<5}', _COLOURS[finding.state])} {part:<9} {finding.detail}")


async def _database(settings: Settings) -> Findings:
    async with wiring.tutor(settings):
        where = wiring.database(settings.storage)
    yield Finding(State.OK, str(where) if isinstance(where, Path) else "PostgreSQL")  # its URL is a secret


async def _sandbox(settings: Settings) -> Findings:
    async with wiring.sandbox(settings) as box:
        health = await box.check()
    if health.backend is None:
        raise SetupError(f"No code can be run. {health.problem}")
    yield Finding(State.OK, f"{health.backend} runs {listing(health.languages)}.")
    if health.problem:
        yield Finding(State.OFF, health.problem)
    for layer in health.layers:
        yield Finding(State.OK if layer.in_force else State.OFF, f"{layer.name}: {layer.detail}".rstrip(": "))


async def _model(settings: Settings) -> Findings:
    if not (llm := settings.llm).enabled:
        yield Finding(State.OFF, f"Rules write the questions. For a model, get a key at {groq_key.KEYS_PAGE}")
    elif llm.provider == "groq":
        yield Finding(State.OK, f"Groq takes the key, and offers {await groq_key.first_usable_model(llm)}.")
    else:
        yield Finding(State.OFF, "Only a Groq key is checked, and the provider is not Groq.")


async def _meaning(settings: Settings) -> Findings:
    async with wiring.meaning(settings) as meaning:
        await meaning.downloaded()
        works = await meaning.encoder_id()
    if works:
        yield Finding(State.OK, f"{settings.meaning.model} finds and judges by meaning.")
    else:
        yield Finding(State.OFF, meaning.problem or "Working on words alone, as [meaning] model says.")


async def _discord(settings: Settings) -> Findings:
    if not (discord := settings.discord).token:
        yield Finding(State.OFF, "To add it: `studykin connect discord`")
        return
    from adapters.discord.setup import check_token

    me = await check_token(discord.token.get_secret_value(), api_url=discord.api_url)
    yield Finding(State.OK, f"Signed in as {me.name}. Invite it with {me.invite_url}")


async def _slack(settings: Settings) -> Findings:
    if not (tokens := wiring.slack_tokens(settings.slack)):
        yield Finding(State.OFF, "To add it: `studykin connect slack`")
        return
    from adapters.slack.setup import check_tokens

    me = await check_tokens(*tokens, api_url=settings.slack.api_url)
    if me.missing_scopes:
        raise SetupError(me.scope_advice)
    yield Finding(State.OK, f"Signed in as {me.name} in {me.team_name}.")


async def _hindsight(settings: Settings) -> Findings:
    async with wiring.hindsight(settings.hindsight) as server:
        version = await server.check() if server else None
    if version is None:
        yield Finding(State.OFF, "To recall related past work, set [hindsight] url.")
    else:
        yield Finding(State.OK, f"Version {version} answers.")


CHECKS = {
    "database": _database,
    "sandbox": _sandbox,
    "model": _model,
    "meaning": _meaning,
    "discord": _discord,
    "slack": _slack,
    "hindsight": _hindsight,
}
