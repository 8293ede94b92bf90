"""The bot's side. What comes back is data checked against a type, never a pickle."""

import asyncio
import json
import logging
import os
import signal
import sys
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import TypeVar

from bot.documents.model import Cause, Unreadable
from memory import codec

T = TypeVar("T")
OnProgress = Callable[[int, int], Awaitable[None]]
log = logging.getLogger(__name__)

SECONDS = 300  # well inside the 15 minutes for which Discord lets us answer
MAX_RESULT_BYTES = 256 * 2**20
_PASSED_ON = ("PATH", "SYSTEMROOT", "TMPDIR", "TEMP", "TESSDATA_PREFIX")
_BOOT = """
import json, sys
sys.path[:] = json.loads(sys.argv[1])
from bot.worker.child import main
main(*sys.argv[2:])
"""


@dataclass(frozen=True, slots=True, kw_only=True)
class Caps:
    memory_bytes: int = 2 * 1024**3
    cpu_seconds: float = 0  # for each call; 0 leaves it to the wall clock
    niceness: int = 10  # a tenth of the bot's share of a contended processor


class Worker:
    """A process for one call at a time. It starts when it is needed, and is replaced after any failure."""

    def __init__(self, caps: Caps) -> None:
        self._caps = caps
        self._process: asyncio.subprocess.Process | None = None

    async def call(
        self,
        function: Callable[..., T],
        returns: type[T],
        content: bytes,
        /,
        *,
        on_progress: OnProgress | None = None,
        seconds: float = SECONDS,
        arguments: Mapping[str, str | int] | None = None,
    ) -> T:
        """`function(content, progress, **arguments)`. Raises Unreadable.

        The worker imports the function's module, so keep that module's imports lean.
        """
        if self._process is None or self._process.returncode is not None:
            self._process = await _start(self._caps)
        order = json.dumps([function.__module__, function.__name__, len(content), arguments or {}])
        result = None
        try:
            async with asyncio.timeout(seconds):
                result = await _converse(self._process, (f"{order}\n".encode(), content), on_progress)
        except TimeoutError:
            raise Unreadable(Cause.TOO_HEAVY) from None
        finally:
            if result is None:
                await self.end()
        return await asyncio.to_thread(codec.decode, returns, result)

    async def end(self) -> None:
        process, self._process = self._process, None
        if process:
            await _end(process)


async def in_worker(
    function: Callable[..., T],
    returns: type[T],
    content: bytes,
    /,
    *,
    on_progress: OnProgress | None = None,
    seconds: float = SECONDS,
    **arguments: str | int,
) -> T:
    """One call in a new process, so that a file meets nobody else's."""
    worker = Worker(Caps())
    try:
        return await worker.call(
            function, returns, content, on_progress=on_progress, seconds=seconds, arguments=arguments
        )
    finally:
        await worker.end()


async def _start(caps: Caps) -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-I", "-S", "-c", _BOOT, json.dumps(sys.path), json.dumps(asdict(caps))),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
        env={name: os.environ[name] for name in _PASSED_ON if name in os.environ},
        limit=MAX_RESULT_BYTES,
        # One group, so that a program which it started ends with it. Not a session: where Linux shares the
        # processors out by session, niceness counts only within one.
        process_group=0,
    )


async def _converse(
    worker: asyncio.subprocess.Process, order: tuple[bytes, bytes], on_progress: OnProgress | None
) -> str:
    assert worker.stdin
    assert worker.stdout
    worker.stdin.writelines(order)
    try:
        async for line in worker.stdout:
            kind, _, value = line.decode().partition(" ")
            if kind == "result":
                return value
            if kind == "unreadable":
                cause, detail = json.loads(value)
                raise Unreadable(Cause(cause), detail)
            if kind == "crashed":
                log.error("A worker failed: %s", value.strip())
                break
            if on_progress:
                await on_progress(*json.loads(value))
    except ValueError:  # a line over the limit
        raise Unreadable(Cause.TOO_HEAVY) from None
    raise Unreadable(Cause.BROKEN)


async def _end(worker: asyncio.subprocess.Process) -> None:
    if worker.returncode is None:
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                worker.kill()
            else:
                os.killpg(worker.pid, signal.SIGKILL)
    await worker.communicate(b"")
