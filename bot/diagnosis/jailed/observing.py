"""Runs one program on many cases and reports what happened. It is never told the right answers."""

from __future__ import annotations

from .values import encode
from .watching import PRELUDE, PROGRAM, Flooded, Meter, Stopped, attempt, call_of, compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

PATIENCE = 1.0  # CPU seconds for one case. Only the first runaway gets it, or every case would cost as much
HURRY = 0.05


def observe(request: dict[str, Any]) -> Iterator[object]:
    program = [compiled(request["prelude"], PRELUDE), compiled(request["source"])]
    ran_away = False
    for case in request["cases"]:
        patient = case["patient"] and not ran_away
        meter = Meter(case["steps"], patient=patient)
        call = call_of(case)
        value, error, printed = attempt(program, call, case["stdin"], meter, PATIENCE if patient else HURRY)
        ran_away |= patient and isinstance(error, (Stopped, MemoryError))
        ending = {"value": encode(value)} if error is None else describe(error, call is not None)
        path = {"steps": meter.steps, "lines": sorted(meter.lines), "last_line": meter.last_line}
        yield {"printed": printed[:300], **path, **ending}


def describe(error: BaseException, is_call: bool) -> dict[str, object]:
    frames, traceback = [], error.__traceback__
    while traceback:
        if traceback.tb_frame.f_code.co_filename == PROGRAM:
            frames.append((traceback.tb_frame.f_code.co_name, traceback.tb_lineno))
        traceback = traceback.tb_next
    place = {"line": frames[-1][1]} if frames else {}
    if is_call and frames and frames[0][0] == "<module>":
        place["trial_line"] = frames[0][1]
    if isinstance(error, (Stopped, MemoryError)):
        limit = "output" if isinstance(error, Flooded) else "time" if isinstance(error, Stopped) else "memory"
        return {"limit": limit, **place}
    return {"error": type(error).__name__[:60], "message": str(error)[:200], **place}
