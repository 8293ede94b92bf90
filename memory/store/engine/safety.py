"""The copies of the database that Studykin makes by itself, before an upgrade or a restore."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

KEPT = timedelta(days=30)  # long enough to notice a bad upgrade. Erased data must not live on for ever


def new_copy(folder: Path, occasion: str) -> Path:
    return folder / f"before-{occasion}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db"


def expiries(folder: Path) -> dict[Path, datetime]:
    """An operator's own backups may be in the same folder, and are not among them."""
    ours = folder.glob("before-*-????????-??????-??????.db*")
    return {file: datetime.fromtimestamp(file.stat().st_mtime, UTC) + KEPT for file in ours}


def drop_expired(folder: Path, now: datetime) -> None:
    for file, expiry in expiries(folder).items():
        if expiry <= now:
            file.unlink(missing_ok=True)
