"""Files that hold students' data: private, and never left half written."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memory.store.engine.protocol import StoreError


def create_privately(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise StoreError(f"Cannot open {path}: {error.strerror}. Check storage.dir.") from error


@contextmanager
def drafting(file: Path) -> Iterator[Path]:
    """An empty file that takes the place of `file` once it is complete and on disk."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with tempfile.TemporaryDirectory(dir=file.parent) as private:
            draft = Path(private, "draft.db")
            draft.touch(mode=0o600)
            yield draft
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            draft.replace(file)
    except OSError as error:
        raise StoreError(f"Cannot write {file}: {error.strerror}. Name another place.") from error
