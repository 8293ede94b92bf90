"""/export data, and /export files."""

import asyncio
import gzip
import io
import json
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import PurePath
from typing import Any

from bot.chat import File
from bot.privacy import wording
from bot.turn import Args, Replies, Turn
from memory.store import Tx
from memory.store.material import documents
from memory.store.people import personal

FORMAT = 1
PART_BYTES = 9 * 2**20  # Discord takes 10 MB in a message
_HOLDS_JSON = ("payload", "state", "value")


async def data(turn: Turn, _args: Args) -> Replies:
    tables = await turn.read(lambda tx: dict(personal.rows_of(tx, turn.learner.id)))
    file = await asyncio.to_thread(_as_file, tables, turn.now)
    return wording.data(list(_in_parts(file)), events=len(tables["events"]), files=len(tables["documents"]))


async def files(turn: Turn, _args: Args) -> Replies:
    def originals(tx: Tx) -> list[tuple[str, bytes]]:
        stored = documents.added_by(tx, turn.learner.id)
        return [(f"{file.id}-{PurePath(file.name).name}", documents.original(tx, file.id)) for file in stored]

    if not (found := await turn.read(originals)):
        raise wording.no_files()
    return wording.files(list(_in_parts(await asyncio.to_thread(_zipped, found))), len(found))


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


def _zipped(found: Iterable[tuple[str, bytes]]) -> File:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in found:
            archive.writestr(name.replace("\\", "-"), content)
    return File("studykin-files.zip", buffer.getvalue())


def _in_parts(file: File) -> Iterator[File]:
    """Numbered as 7-Zip expects."""
    if len(file.content) <= PART_BYTES:
        yield file
        return
    for number, start in enumerate(range(0, len(file.content), PART_BYTES), 1):
        yield File(f"{file.name}.{number:03}", file.content[start : start + PART_BYTES])
