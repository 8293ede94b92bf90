"""Records a program's lines, variables and calls on one case."""

from __future__ import annotations

import reprlib

from .watching import PRELUDE, PROGRAM, TEST, Meter, Stopped, attempt, call_of, compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import FrameType
    from typing import Any

MOST_STEPS = 400
_GENERATOR = 0x20  # inspect.CO_GENERATOR, without that slow import


class _Short(reprlib.Repr):
    def repr_instance(self, x: object, level: int) -> str:
        """An object with no repr of its own, such as a tree's node, by its fields and not its address."""
        if type(x).__repr__ is not object.__repr__:
            return super().repr_instance(x, level)
        fields = list(getattr(x, "__dict__", {}).items())[: self.maxdict]
        inside = ", ".join(f"{k}={self.repr1(v, 0)}" for k, v in fields) if level > 0 else "…"
        return f"{type(x).__name__}({inside})"


_SHORT = _Short()
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxset = 8


def _variables(frame: FrameType) -> dict[str, str]:
    return {
        name: _SHORT.repr(value)[:80]
        for name, value in frame.f_locals.items()
        if name.isidentifier() and not name.startswith("__") and not callable(value)
        if type(value).__name__ != "module"
    }


def _answers(frame: FrameType) -> bool:
    """Whether leaving the frame hands back a result that a student would think of as one."""
    code = frame.f_code
    return code.co_name not in ("<module>", "__init__") and not code.co_flags & _GENERATOR


class Recorder(Meter):
    def __init__(self, *, whole_program: bool) -> None:
        super().__init__(MOST_STEPS)
        self.whole_program = whole_program
        self.record: list[dict[str, Any]] = []
        self.calls: list[dict[str, Any]] = []
        self.stack: list[dict[str, Any]] = []

    def enter(self, frame: FrameType, _event: str, _value: object) -> Any:  # noqa: ANN401 - a trace function
        code = frame.f_code
        if not self.whole_program and code.co_filename == TEST:
            self.record, self.calls, self.steps = [], [], 0  # forget the student's own trial calls
        if code.co_filename != PROGRAM:
            return None
        if code.co_name.startswith("<") and not (self.whole_program and code.co_name == "<module>"):
            return super().step  # a comprehension is one step of the line that holds it
        known = _variables(frame)
        call = {"name": code.co_name, "arguments": list(known.values()), "depth": len(self.stack)}
        self.calls.append(call)
        self.stack.append({"call": call, "known": known, "last": None, "raising": False})
        return self.note

    def note(self, frame: FrameType, event: str, value: object) -> Any:  # noqa: ANN401
        top, now = self.stack[-1], _variables(frame)
        if top["last"] is not None:  # what differs now is the work of the line before
            top["last"]["changed"].update({k: v for k, v in now.items() if top["known"].get(k) != v})
        top["known"] = now
        if event == "line":
            arguments = dict(now) if top["last"] is None else {}
            top["last"] = {"line": frame.f_lineno, "changed": arguments}
            self.record.append(top["last"])
            self.step(frame, event, value)
        elif event == "return":
            self.stack.pop()
            if not top["raising"]:
                top["call"]["returned"] = _SHORT.repr(value)[:80]
                if top["last"] is not None and _answers(frame):
                    top["last"]["returned"] = top["call"]["returned"]
        top["raising"] = event == "exception"
        return self.note


def trace(request: dict[str, Any]) -> Iterator[object]:
    program = [compiled(request["prelude"], PRELUDE), compiled(request["source"])]
    [case] = request["cases"]
    call = call_of(case)
    recorder = Recorder(whole_program=call is None)
    _, error, _ = attempt(program, call, case["stdin"], recorder, 1.0)
    cut_short = isinstance(error, (Stopped, MemoryError))
    yield {"steps": recorder.record, "calls": recorder.calls, "cut_short": cut_short}
