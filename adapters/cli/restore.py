"""`studykin restore`."""

import asyncio
from pathlib import Path

import click

from adapters.cli import config, wiring
from adapters.cli.options import config_option


@click.command("restore")
@click.argument("backup", metavar="FILE", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@config_option
def command(backup: Path, file: Path | None) -> None:
    """Replace the database's contents with a backup's.

    The database may be SQLite or PostgreSQL. What it held is first saved in storage.dir.
    """
    from memory import backups
    from memory.store import StoreError
    from memory.store.engine.safety import KEPT

    storage = config.load(file).storage
    try:
        restored = asyncio.run(backups.restore(backup, wiring.database(storage), storage.backups))
    except StoreError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Restored {backup}.")
    if restored.kept:
        click.echo(f"What the database held before is in {restored.kept}, for {KEPT.days} days.")
    if restored.erased:
        click.echo(f"Learners who were erased after it was made, and stay erased: {restored.erased:,}.")
    if not restored.knew_erasures:
        click.echo(
            "There was no record here of who has been erased since it was made. Any who were are back."
        )
