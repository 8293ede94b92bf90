"""Runs one case of one program in a fresh namespace, and stops it if it runs away."""

from __future__ import annotations

import _signal as signal  # type: ignore[import-not-found]  # without the wrapper, which is slow to import
import builtins
import io
import sys

from .values import tidy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import CodeType, FrameType
    from typing import Any

PROGRAM = "program.py"  # the file name that marks the frames of the program under test
PRELUDE, TEST = "prelude.py", "test.py"
MOST_PRINTED = 20_000
UNTRACED_STEPS = 3_000_000  # stands in for the clock where there are no timers, as in WebAssembly
HAS_CLOCK = hasattr(signal, "setitimer")


class Stopped(BaseException):
    """Not an Exception, so that the program's own `except Exception` lets it through."""


class Flooded(Stopped):
    """The program printed too much."""


class Screen(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() + len(text) > MOST_PRINTED:
            raise Flooded
        return super().write(text)


class Meter:
    """Counts the lines that run. Unlike a clock, a count gives the same verdict on a busy machine.

    When its steps are spent, a patient meter stops counting and leaves the rest to the clock.
    """

    def __init__(self, steps: int, *, patient: bool = False) -> None:
        self.allowed = max(steps, UNTRACED_STEPS) if patient and not HAS_CLOCK else steps
        self.patient = patient and HAS_CLOCK
        self.steps = 0
        self.lines: set[int] = set()
        self.last_line: int | None = None
        self.crash = ""  # an error that a single slip can cause, if one ended the run

    def enter(self, frame: FrameType, _event: str, _value: object) -> Any:  # noqa: ANN401 - a trace function
        return self.step if frame.f_code.co_filename == PROGRAM else None

    def step(self, frame: FrameType, event: str, _value: object) -> Any:  # noqa: ANN401
        if event == "line":
            self.steps += 1
            self.last_line = frame.f_lineno
            self.lines.add(frame.f_lineno)
            if self.steps > self.allowed:
                if not self.patient:
                    raise Stopped
                sys.settrace(None)
        return self.step


def start_clock() -> None:
    if HAS_CLOCK:
        signal.signal(signal.SIGPROF, _out_of_time)


def _out_of_time(_signal: int, frame: FrameType | None) -> None:
    while frame is not None:
        if frame.f_code.co_filename == PROGRAM:
            raise Stopped
        frame = frame.f_back


def _set_clock(seconds: float) -> None:
    if HAS_CLOCK:
        # It keeps ringing, for the program that swallows the first alarm in a bare `except:`.
        signal.setitimer(signal.ITIMER_PROF, seconds, 0.002 if seconds else 0)


def _read_line(_prompt: object = "") -> str:
    """`input()` without its prompt, which is no part of an answer."""
    line = sys.stdin.readline()
    if not line:
        raise EOFError("there is no more input to read")
    return str(line.removesuffix("\n"))


_BUILTINS = {**vars(builtins), "input": _read_line}


def compiled(source: str, name: str = PROGRAM, mode: str = "exec") -> CodeType:
    """As Python itself would, without this file's `__future__` import."""
    return compile(source, name, mode, dont_inherit=True)


def call_of(case: dict[str, Any]) -> CodeType | None:
    return compiled(case["call"], TEST, "eval") if case["call"] else None


def attempt(
    program: Sequence[CodeType], call: CodeType | None, stdin: str, meter: Meter, seconds: float
) -> tuple[object, BaseException | None, str]:
    """What the call returned, what it raised, and what it printed. With no call, the output is the value."""
    namespace = {"__name__": "submission" if call else "__main__", "__builtins__": _BUILTINS}
    sys.stdin = io.StringIO() if call else io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8")
    sys.stdout = sys.stderr = screen = Screen()
    if call is None:
        sys.stderr = Screen()
    value = error = None
    try:
        _set_clock(seconds)
        sys.settrace(meter.enter)
        for part in program:
            exec(part, namespace)
        if call:
            sys.stdout = screen = Screen()  # a student's own trial calls are not the answer
            value = eval(call, namespace)
    except BaseException as caught:  # noqa: BLE001 - any end of the program is a result
        error = caught
    finally:
        sys.settrace(None)
        _set_clock(0)
    printed = "" if screen.closed else screen.getvalue()
    if call is None:
        value = tidy(printed)
        if isinstance(error, SystemExit) and not error.code:
            error = None
    return value, error, printed
