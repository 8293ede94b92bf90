"""The bot's end of the meaning process. It blocks, and is used by one thread at a time."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress

from bot.meaning.model import Model

CALL_SECONDS = 180  # the longest call fits the classifier, once
_BOOT = """
import json, sys
sys.path[:] = json.loads(sys.argv[1])
from importlib import import_module
sys.exit(import_module(sys.argv[2]).main(*sys.argv[3:]))
"""
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}


class Ended(Exception):
    """The process ended before it answered."""


def command(module: str, model: Model) -> list[str]:
    return [sys.executable, "-I", "-c", _BOOT, json.dumps(sys.path), module, model.name, str(model.cache)]


class Process:
    def __init__(self, model: Model) -> None:
        kept = {name: os.environ[name] for name in ("PATH", "HOME", "SYSTEMROOT") if name in os.environ}
        self._child = subprocess.Popen(
            command("bot.meaning.child", model),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # a traceback may quote a learner
            env=kept | _ONE_THREAD,  # and no token
            process_group=0,  # Ctrl-C is the bot's to handle
        )
        self.encoder_id: str | None
        self.problem: str
        self.encoder_id, self.problem = json.loads(self._answer())

    def call(self, module: str, function: str, arguments: Mapping[str, object]) -> str:
        assert self._child.stdin
        with suppress(BrokenPipeError):
            self._child.stdin.write(json.dumps([module, function, arguments]).encode() + b"\n")
            self._child.stdin.flush()
        return self._answer()

    def kill(self) -> None:
        """From any thread."""
        self._child.kill()

    def end(self) -> None:
        with suppress(BrokenPipeError), self._child:
            self._child.kill()

    def _answer(self) -> str:
        assert self._child.stdout
        deadline = threading.Timer(CALL_SECONDS, self.kill)
        deadline.start()
        line: bytes = self._child.stdout.readline()
        deadline.cancel()
        if not line.endswith(b"\n"):
            self.end()
            raise Ended
        return line.decode()
