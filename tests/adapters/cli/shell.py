"""Running `studykin` as an operator would: another process, in a folder of its own."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE

from bot.meaning.fetching import default_cache

ROOT = Path(__file__).parents[3]
PATIENCE = 120  # only so that a hang ends


@dataclass
class Ran:
    status: int
    out: str
    err: str


@dataclass
class Shell:
    folder: Path

    @property
    def environment(self):
        """None of the developer's own tokens, proxies or data."""
        home = {"HOME": str(self.folder), "STUDYKIN_STORAGE__DIR": str(self.folder / "data")}
        home["XDG_CACHE_HOME"] = str(default_cache().parents[1])  # where the encoder already is
        return {"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT), **home}

    @asynccontextmanager
    async def start(self, *arguments, stdin=PIPE, **variables):
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "adapters.cli", *arguments),
            cwd=self.folder,
            env=self.environment | variables,
            stdin=stdin,
            stdout=PIPE,
            stderr=PIPE,
            start_new_session=True,  # so that no prompt reaches the terminal of whoever runs the tests
        )
        try:
            async with asyncio.timeout(PATIENCE):
                yield process
        finally:
            if process.returncode is None:
                process.kill()
            if process.stdin:
                process.stdin.close()
            await process.communicate()

    async def run(self, *arguments, typed="", **variables):
        async with self.start(*arguments, **variables) as process:
            out, err = await process.communicate(typed.encode())
        return Ran(process.returncode, out.decode(), err.decode())
