"""Meaning, as features see it. It works with no encoder, so nothing has to wait for one to exist."""

import asyncio
import logging
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, Self, TypeVar

from bot.meaning.model import NONE, TOKENIZER, Model
from bot.meaning.process import Ended, Process, command
from memory import codec

T = TypeVar("T")
log = logging.getLogger(__name__)

IDLE_SECONDS = 600
# In the moments after a first start, a message waits for the download rather than be understood worse.
PATIENCE_SECONDS = 20
_FOR_THE_HUB = ("HF_", "HTTP", "ALL_PROXY", "NO_PROXY", "SSL_", "REQUESTS_", "HOME", "XDG_", "SYSTEMROOT")


class Meaning:
    """Calls are made in turn by one thread, so it belongs to no event loop."""

    def __init__(self, model: Model, idle_seconds: float = IDLE_SECONDS) -> None:
        self.model = model
        self.problem = ""  # why there is no encoder, in words for the operator
        self._idle_seconds = idle_seconds
        self._calls: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="meaning", daemon=True)
        self._process: Process | None = None
        self._download: subprocess.Popen[str] | None = None
        self._fetching: threading.Thread | None = None
        self._patient_until = 0.0
        self._closing = False

    def __enter__(self) -> Self:
        self._thread.start()
        if self.model.name == NONE or self.model.weights:
            return self
        if self.model.on_hub:
            self._start_download()
        else:
            self._lacks(f"{self.model.folder} should hold {TOKENIZER} and model.onnx")
        return self

    def __exit__(self, *_: object) -> None:
        self._closing = True
        for running in (self._download, self._process):
            if running:
                running.kill()
        if self._fetching:
            self._fetching.join()
        self._calls.put(None)
        self._thread.join()

    @property
    def running(self) -> bool:
        return self._process is not None

    @property
    def expected(self) -> bool:
        """Whether there is an encoder, as far as can be told without starting the process."""
        return not self.problem and self.model.weights is not None

    async def downloaded(self) -> None:
        if self._fetching:
            await asyncio.to_thread(self._fetching.join)

    async def encoder_id(self) -> str | None:
        """None while Studykin works on words alone."""
        return await self._in_turn(lambda: self._started().encoder_id)

    async def call(self, function: Callable[..., T], returns: type[T], /, **arguments: object) -> T:
        """Call `function(bench, **arguments)` in the meaning process. Both ways, values go as JSON.

        The bot imports the function's module too, so that module imports numpy late. People wait behind
        every call: keep each to about a tenth of a second.
        """

        def there() -> T:
            return codec.decode(
                returns, self._started().call(function.__module__, function.__name__, arguments)
            )

        return await self._in_turn(there)

    async def _in_turn(self, work: Callable[[], T]) -> T:
        done: Future[T] = Future()
        self._calls.put((work, done))
        return await asyncio.wrap_future(done)

    def _serve(self) -> None:
        while True:
            try:
                waiting = self._calls.get(timeout=self._idle_seconds if self._process else None)
            except queue.Empty:
                self._end()
                continue
            if waiting is None:
                return self._end()
            work, done = waiting
            if done.set_running_or_notify_cancel():
                try:
                    done.set_result(self._twice(work))
                except Exception as error:  # noqa: BLE001 - it is the caller's
                    done.set_exception(error)

    def _twice(self, work: Callable[[], T]) -> T:
        """The process may have been killed since the last call."""
        with suppress(Ended):
            return work()
        self._process = None
        try:
            return work()
        except Ended:
            self._process = None
            raise

    def _started(self) -> Process:
        if self._closing:
            raise Ended
        if self._fetching:
            self._fetching.join(max(0, self._patient_until - time.monotonic()))
        if self._process and not self._process.encoder_id and self.expected:  # it has arrived since
            self._end()
        if self._process is None:
            self._process = Process(self.model)
            if self._process.problem and not self.problem:
                self._lacks(f"the files in {self.model.folder} cannot be loaded: {self._process.problem}")
        return self._process

    def _end(self) -> None:
        if process := self._process:
            self._process = None
            process.end()

    def _start_download(self) -> None:
        log.info("Downloading the sentence encoder %s, once", self.model.name)
        self._patient_until = time.monotonic() + PATIENCE_SECONDS
        self._download = download = subprocess.Popen(
            command("bot.meaning.fetching", self.model),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=None if sys.stderr.isatty() else subprocess.DEVNULL,  # its progress bar
            env={name: value for name, value in os.environ.items() if name.upper().startswith(_FOR_THE_HUB)},
            text=True,
        )

        def await_it() -> None:
            cause, _ = download.communicate()
            if not download.returncode:
                log.info("The sentence encoder is ready")
            elif not self._closing:
                self._lacks(f"{self.model.name} could not be downloaded: {cause.strip().rstrip('.')}")

        self._fetching = threading.Thread(target=await_it, name="meaning download", daemon=True)
        self._fetching.start()

    def _lacks(self, cause: str) -> None:
        self.problem = f"Working on words alone, since {cause}."
        log.warning("%s", self.problem)
