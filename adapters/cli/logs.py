"""Logging to standard error, as text or as JSON lines, with no token and nothing that a student wrote.

Our own messages are written with that in mind. Anything else may quote a student: a KeyError names its key,
pydantic and asyncpg repeat the value, and a library prints the request that it could not handle.
"""

import json
import logging
import os
import sys
import threading
import traceback
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from types import TracebackType
from typing import Any

_OURS = ("adapters", "bot", "memory", "sandbox")
# Their messages are written for the operator. By name, so that a sandbox worker need not load the database.
_SAFE = frozenset(
    {
        "bot.chat.protocols.SetupError",
        "memory.hindsight.server.HindsightError",
        "memory.store.engine.protocol.StoreError",
        "sandbox.jobs.NoJail",
    }
)
_WITHHELD = "…"

Entry = dict[str, Any]


class Discreet(logging.Formatter):
    def __init__(self, secrets: Iterable[str], *, as_json: bool = False) -> None:
        super().__init__()
        self._secrets = sorted(secrets, key=len, reverse=True)  # one may contain another
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        entry: Entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": self._redacted(_message(record)),
        }
        if record.exc_info and (error := record.exc_info[1]):
            entry["errors"] = [
                {"type": _kind(each), "message": self._redacted(_detail(each)), "frames": _frames(each)}
                for each in _causes(error, set())
            ]
        return json.dumps(entry) if self._as_json else "\n".join(_lines(entry))

    def _redacted(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[secret]")
        return text


def start_logging(secrets: Iterable[str], level: int = logging.WARNING, *, as_json: bool = False) -> None:
    """Also takes over what Python would print by itself: warnings, and exceptions that nothing caught."""
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(secrets, as_json=as_json))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for name in _OURS:
        logging.getLogger(name).setLevel(level)
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # or a record that cannot be written is printed whole
    sys.excepthook = _uncaught
    sys.unraisablehook = lambda lost: _uncaught(lost.exc_type, lost.exc_value, None)
    threading.excepthook = lambda lost: _uncaught(lost.exc_type, lost.exc_value, None)


def _uncaught(_kind: type[BaseException], error: BaseException | None, _at: TracebackType | None) -> None:
    logging.getLogger(__name__).critical("Nothing caught this error", exc_info=error)


def _message(record: logging.LogRecord) -> str:
    """Of a library's, only a template and its numbers. One with no arguments may have been filled in."""
    ours = record.name.partition(".")[0] in _OURS
    place = f"{record.pathname}:{record.lineno} in {record.funcName}"
    if isinstance(record.msg, str) and not isinstance(record.args, Mapping) and (ours or record.args):
        shown = tuple(_argument(each, ours=ours) for each in record.args or ())
        with suppress(TypeError, ValueError):
            return record.msg % shown if shown else record.msg
    return f"Its words are withheld. See {place}"


def _argument(value: object, *, ours: bool) -> object:
    if isinstance(value, BaseException):
        return _detail(value) or _kind(value)
    return value if ours or isinstance(value, int | float) else _WITHHELD


def _kind(error: BaseException) -> str:
    return f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")


def _detail(error: BaseException) -> str:
    """Its message if that is safe, or else the code that the system, a server or a database gave."""
    if _kind(error) in _SAFE:
        return str(error)
    if isinstance(error, OSError) and isinstance(error.errno, int) and error.errno > 0:
        return os.strerror(error.errno) if type(error).__module__ != "ssl" else ""
    codes = {name: getattr(error, name, None) for name in ("status", "sqlstate", "sqlite_errorname")}
    return ", ".join(
        f"{name} {code}" for name, code in codes.items() if code and (name != "status" or type(code) is int)
    )


def _causes(error: BaseException, seen: set[int]) -> Iterator[BaseException]:
    if id(error) not in seen:
        seen.add(id(error))
        yield error
        behind = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
        for each in filter(None, (*members, behind)):
            yield from _causes(each, seen)


def _frames(error: BaseException) -> list[str]:
    walk = traceback.walk_tb(error.__traceback__)
    return [f"{frame.f_code.co_filename}:{line} in {frame.f_code.co_name}" for frame, line in walk]


def _lines(entry: Entry) -> Iterator[str]:
    yield "{time} {level} {logger}: {message}".format_map(entry)
    for number, error in enumerate(entry.get("errors", ())):
        yield f"  {'from ' if number else ''}{error['type']}: {error['message']}".removesuffix(": ")
        yield from (f"    {frame}" for frame in error["frames"])
