"""Mistakes that are likely from the way of failing. These rules speak when no repair does."""

import ast
from collections.abc import Iterator

from bot.diagnosis.mistakes.kinds import Finding, Mistake
from bot.diagnosis.mistakes.scene import Rule, Scene
from bot.diagnosis.names import called, own_calls
from bot.diagnosis.shapes import always_returns, base_cases
from bot.diagnosis.source import within


def _runaway(scene: Scene) -> Iterator[Finding]:
    if scene.overflowed and scene.recursive:
        ends_sometimes = any(trial.outcome.finished and trial.case.size > 0.3 for trial in scene.peers)
        yield Finding(Mistake.MISSING_BASE_CASE if ends_sometimes else Mistake.NOT_SHRINKING, scene.line)
    elif scene.outcome.limit in ("time", "memory", "output"):
        for loop in reversed(list(within(scene.scope, ast.While))):
            if loop.lineno <= (scene.line or 0) <= (loop.end_lineno or 0):
                yield Finding(Mistake.ENDLESS_LOOP, loop.lineno)


def _edges(scene: Scene) -> Iterator[Finding]:
    error = scene.outcome.error
    falls_off = scene.outcome.symptom == "nothing"
    if error == "IndexError" and scene.recursive and not base_cases(scene.function):
        yield Finding(Mistake.MISSING_BASE_CASE, scene.line)
    elif scene.on_empty and (
        error in ("IndexError", "ValueError", "ZeroDivisionError") or (falls_off and scene.peculiar)
    ):
        yield Finding(Mistake.EMPTY_INPUT, scene.line)
    elif error == "IndexError":
        yield Finding(Mistake.OUT_OF_RANGE, scene.line)
    elif error == "KeyError":
        yield Finding(Mistake.MISSING_KEY, scene.line)
    elif error in ("ZeroDivisionError", "ValueError") and scene.peculiar:
        yield Finding(Mistake.MISSED_CASE, scene.line)
    elif falls_off and not scene.source.line(scene.line or 0).strip().startswith("return "):
        yield Finding(
            Mistake.MISSED_CASE if scene.sometimes_right and not scene.recursive else Mistake.MISSING_RETURN,
            scene.line,
        )


def _silent_calls(scene: Scene) -> Iterator[Finding]:
    """A None was used, which came from a function of theirs that can reach its end."""
    for call in within(scene.scope, ast.Call) if "NoneType" in scene.outcome.message else ():
        function = scene.source.functions.get(called(call))
        if function and scene.ran(call) and not always_returns(function.body):
            yield Finding(Mistake.MISSING_RETURN, function.end_lineno)


def _reordering(scene: Scene) -> Iterator[Finding]:
    """The right items in another order, after a step that is known to change the order."""
    got, expected = scene.outcome.value, scene.failing.case.expected
    if (
        isinstance(got, list)
        and isinstance(expected, list)
        and sorted(map(repr, got)) == sorted(map(repr, expected))
    ):
        for call in filter(scene.ran, within(scene.scope, ast.Call)):
            if called(call) in ("sort", "sorted", "set") and not call.keywords and scene.sometimes_right:
                yield Finding(Mistake.EXTRA_STEP, call.lineno)


def _types(scene: Scene) -> Iterator[Finding]:
    if scene.of_another_type and scene.failing.case.expected is not None:
        yield Finding(Mistake.RETURN_TYPE, scene.line)


def _halves_of_a_recursion(scene: Scene) -> Iterator[Finding]:
    """Which half is wrong shows in the inputs that need no further call."""
    if not (scene.function and scene.outcome.finished and (calls := own_calls(scene.function))):
        return
    lines = {call.lineno for call in calls}
    if lines.isdisjoint(scene.outcome.lines):
        if scene.on_empty or scene.on_zero:
            yield Finding(Mistake.BASE_VALUE, scene.line)
    elif all(each.right for each in scene.peers if lines.isdisjoint(each.outcome.lines)):
        yield Finding(Mistake.RECURSIVE_STEP, min(lines & scene.outcome.lines))


BY_FAILURE: tuple[Rule, ...] = (_runaway, _edges, _types, _silent_calls)
BY_ANSWER: tuple[Rule, ...] = (_reordering, _halves_of_a_recursion)
