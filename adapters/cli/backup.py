"""`studykin backup`."""

import asyncio
from pathlib import Path

import click

from adapters.cli import config, wiring
from adapters.cli.options import config_option


@click.command("backup")
@click.argument("backup", metavar="FILE", type=click.Path(dir_okay=False, path_type=Path))
@config_option
def command(backup: Path, file: Path | None) -> None:
    """Copy the whole database to one file. Safe while the bot runs."""
    from memory import backups
    from memory.store import StoreError

    try:
        asyncio.run(backups.back_up(wiring.database(config.load(file).storage), backup))
    except StoreError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Backed up to {backup}. It holds students' data: keep it private.")
