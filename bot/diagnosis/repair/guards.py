"""Edits that add what a function lacks at either end: a guard, a starting value or a last answer."""

import ast
from collections.abc import Iterator

from bot.diagnosis.grading.calls import is_empty, literal
from bot.diagnosis.grading.cases import Case
from bot.diagnosis.mistakes.kinds import Mistake
from bot.diagnosis.names import used_in
from bot.diagnosis.repair.edits import Bench, Edit, edit
from bot.diagnosis.shapes import is_docstring
from bot.diagnosis.source import tokens, within

LONGEST_ANSWER = 4  # in tokens. A guard that returns more than this only recites a test


def guard_edits(bench: Bench) -> Iterator[Edit]:
    body = [each for each in bench.function.body if not is_docstring(each)]
    if not body or not bench.stands_alone(body[0]):
        return
    for name in _unset(bench):
        for blank in ("0", "[]", "''", "()", "{}", "1", "False", "True", "-1"):
            yield edit(body[0], Mistake.UNSET_VARIABLE, 3, bench.before(body[0], f"{name} = {blank}"))
    if not isinstance(bench.function, ast.FunctionDef):
        return
    cases = [case for case in bench.failing if case.call and case.call.function == bench.function.name][:3]
    answers = [text for case in cases if len(tokens(text := literal(case.expected))) <= LONGEST_ANSWER]
    for guard in dict.fromkeys(guard for case in cases for guard in _guards(bench, case)):
        cost = 3.6 if guard.startswith("if not") else 4.6
        yield edit(body[0], Mistake.MISSED_CASE, cost, bench.before(body[0], guard))
    options = {**dict.fromkeys(answers, 2.2), **dict.fromkeys(bench.variables, 2.0)}
    options |= {text: 2.4 for name in bench.variables for text in (f"len({name})", f"{name} + 1")}
    searches = [
        each
        for each in body
        if isinstance(each, ast.For) and not each.orelse and any(within(each, ast.Break))
    ]
    for answer, cost in options.items():
        if not isinstance(body[-1], ast.Return):
            yield edit(body[-1], Mistake.MISSING_RETURN, cost, bench.after(body[-1], f"return {answer}"))
        for loop in searches:
            yield edit(loop, Mistake.MISSED_CASE, cost + 1, bench.after(loop, f"else:\n    return {answer}"))


def _guards(bench: Bench, case: Case) -> Iterator[str]:
    assert case.call
    given = list(zip(bench.parameters, case.call.arguments, strict=False))
    answers = [literal(case.expected), *(name for name, value in given if value == case.expected)]
    for name, value in given:
        tests = []
        if is_empty(value) or value == 0:
            tests.append(f"not {name}")
        if type(value) is int and -1 <= value <= 2:
            tests += [f"{name} == {value}", f"{name} <= {value}", f"{name} < 0"]
        if isinstance(value, (str, list, tuple)) and len(value) <= 1:
            tests.append(f"len({name}) < 2")
        short = (answer for answer in answers if len(tokens(answer)) <= LONGEST_ANSWER)
        yield from (f"if {test}:\n    return {answer}" for answer in short for test in tests)


def _unset(bench: Bench) -> list[str]:
    """Names that are set or grown somewhere, and that no line at the function's top level starts off."""
    starts = (each for each in bench.function.body if isinstance(each, ast.Assign))
    settled = {name for each in starts for name in used_in(each.targets[0]) - used_in(each.value)}
    owners = (each.value for each in within(bench.function, ast.Attribute))
    names = [*bench.variables, *(owner.id for owner in owners if isinstance(owner, ast.Name))]
    return [name for name in dict.fromkeys(names) if name not in {*settled, *bench.parameters}]
