"""/export data, and /export files."""

import asyncio
import gzip
import io
import json
import tempfile
import weakref
import zipfile
from datetime import datetime
from functools import partial
from pathlib import PurePath
from typing import Any

from bot.chat import File, SpooledFile
from bot.privacy import wording
from bot.turn import Args, Replies, Turn
from memory.store.material import documents
from memory.store.people import personal

FORMAT = 1
PART_BYTES = 9 * 2**20  # Discord takes 10 MB in a message
_HOLDS_JSON = ("payload", "state", "value")


async def data(turn: Turn, _args: Args) -> Replies:
    tables = await turn.read(lambda tx: dict(personal.rows_of(tx, turn.learner.id)))
    file, spool = await asyncio.to_thread(_as_file, tables, turn.now), _Spool()
    await asyncio.to_thread(spool.file.write, file.content)
    return wording.data(spool.parts(file.name), events=len(tables["events"]), files=len(tables["documents"]))


async def files(turn: Turn, _args: Args) -> Replies:
    """Only one of them is in memory at a time."""
    if not (stored := await turn.read(lambda tx: documents.added_by(tx, turn.learner.id))):
        raise wording.no_files()
    spool = _Spool()
    with zipfile.ZipFile(spool.file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for file in stored:
            name = f"{file.id}-{PurePath(file.name).name}".replace("\\", "-")
            content = await turn.read(partial(documents.original, document_id=file.id))
            await asyncio.to_thread(archive.writestr, name, content)
    return wording.files(spool.parts("studykin-files.zip"), len(stored))


class _Spool:
    """A temporary file with no name, which lasts for as long as any of its parts is held."""

    def __init__(self) -> None:
        self.file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self.file.close)

    def parts(self, name: str) -> list[File]:
        """Numbered as 7-Zip expects."""
        starts = range(0, self.file.seek(0, io.SEEK_END), PART_BYTES)
        if len(starts) == 1:
            return [File(name, self._part(0))]
        return [
            SpooledFile(f"{name}.{n:03}", partial(self._part, start)) for n, start in enumerate(starts, 1)
        ]

    def _part(self, start: int) -> bytes:
        self.file.seek(start)
        return self.file.read(PART_BYTES)


def _as_file(tables: dict[str, list[dict[str, Any]]], now: datetime) -> File:
    opened = {name: list(map(_opened, rows)) for name, rows in tables.items()}
    whole = {"format": FORMAT, "exported_at": now, **opened}
    content = json.dumps(whole, indent=1, ensure_ascii=False, default=lambda when: when.isoformat()).encode()
    if len(content) > PART_BYTES:
        return File("studykin-data.json.gz", gzip.compress(content, mtime=0))
    return File("studykin-data.json", content)


def _opened(row: dict[str, Any]) -> dict[str, Any]:
    return row | {name: _parsed(row[name]) for name in _HOLDS_JSON if name in row}


def _parsed(value: Any) -> object:  # noqa: ANN401
    try:
        return json.loads(value)
    except (ValueError, TypeError):
        return value
