"""Edits to names: one that is undefined, one that hides another, or the wrong one of two."""

import ast
import difflib
from collections.abc import Iterator, Sequence
from itertools import combinations

from bot.diagnosis.mistakes.kinds import Mistake
from bot.diagnosis.names import BUILT_IN, bound_in, parameters, used_as_functions, used_in
from bot.diagnosis.repair.edits import SURE, Bench, Edit, edit
from bot.diagnosis.shapes import ignored_parameters, taken_outside
from bot.diagnosis.source import within

MOST_SHARED = 5  # uses of a name with two meanings, of which every split is tried
_MODULES = frozenset(("math", "string", "itertools", "collections", "functools", "re", "sys", "heapq"))


def renamings(bench: Bench) -> Iterator[Edit]:
    """A name put right everywhere at once."""
    yield from _undefined(bench)
    yield from _hiding_a_function(bench)
    yield from _hiding_a_variable(bench)
    if isinstance(bench.function, ast.FunctionDef):
        for statement in filter(None, ignored_parameters(bench.function).values()):
            yield edit(statement, Mistake.IGNORED_INPUT, SURE, bench.instead(statement, ""))


def variable_edits(bench: Bench, node: ast.AST) -> Iterator[Edit]:
    if not (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)):
        return
    parent = bench.source.parents[node]
    if isinstance(parent, ast.Call) and parent.func is node:
        return
    for name in (each for each in bench.variables if each != node.id):
        yield bench.put(node, name, Mistake.WRONG_VARIABLE, 1.6)
    loops = [each for each in bench.source.above(node) if isinstance(each, ast.For)]
    if any(node.id in used_in(loop.target) for loop in loops):
        for sequence in sorted(
            {name for loop in loops for name in used_in(loop.iter)} & set(bench.variables)
        ):
            yield bench.put(node, f"{sequence}[{node.id}]", Mistake.INDEX_FOR_VALUE, 1.9)
            yield bench.put(node, f"{sequence}.index({node.id})", Mistake.INDEX_FOR_VALUE, 3.2)
    elif isinstance(parent, (ast.Compare, ast.Return, ast.BinOp)):
        for sequence in bench.sequences:
            yield bench.put(node, f"{sequence}[{node.id}]", Mistake.INDEX_FOR_VALUE, 2.4)
    if isinstance(parent, (ast.Compare, ast.Call, ast.Tuple, ast.Return)):
        for field in (0, 1):
            yield bench.put(node, f"{node.id}[{field}]", Mistake.WRONG_FIELD, 2.8)


def _undefined(bench: Bench) -> Iterator[Edit]:
    scopes = (
        each for each in bench.source.above(bench.function) if isinstance(each, (ast.FunctionDef, ast.Module))
    )
    known = {*BUILT_IN, *(name for scope in (bench.function, *scopes) for name in bound_in(scope))}
    inner = {each.arg for each in within(bench.function, ast.arg)}
    inner |= {each.id for each in within(bench.function, ast.Name) if isinstance(each.ctx, ast.Store)}
    reads = [name for name in within(bench.function, ast.Name) if isinstance(name.ctx, ast.Load)]
    unread = set(bench.variables) - {name.id for name in reads}
    for unknown in dict.fromkeys(name.id for name in reads if name.id not in known | inner):
        uses = [name for name in reads if name.id == unknown]
        own = [name for name in known if name not in BUILT_IN or name.lower() == unknown.lower()]
        close = difflib.get_close_matches(unknown, sorted(own), n=2)
        built_in = difflib.get_close_matches(unknown, sorted(BUILT_IN))
        for name in dict.fromkeys([*close, *bench.variables, *bench.source.functions, *built_in]):
            cost = 0.3 if name in close or name in unread else 0.9
            yield _renamed(bench, uses, name, Mistake.UNDEFINED_NAME, cost)
        if unknown in _MODULES:
            yield edit(uses[0], Mistake.UNDEFINED_NAME, 0.3, (0, 0, f"import {unknown}\n"))
        yield from _as_parameter(bench, unknown)


def _as_parameter(bench: Bench, name: str) -> Iterator[Edit]:
    own, model = bench.function, bench.model
    wanted = len(parameters(model)) if isinstance(model, ast.FunctionDef) else 0
    if isinstance(own, ast.FunctionDef) and len(bench.parameters) < wanted:
        end = bench.source.text.index(")", bench.source.span(own)[0])
        yield edit(own, Mistake.CALL_SYNTAX, 0.3, (end, end, f", {name}" if bench.parameters else name))


def _hiding_a_function(bench: Bench) -> Iterator[Edit]:
    """As in `max = max(items)`."""
    as_functions = set(used_as_functions(bench.function))
    for name in sorted(set(bound_in(bench.function)) & {*BUILT_IN, *bench.source.functions}):
        uses = _uses(bench.function, name)
        values = [use for use in uses if use not in as_functions]
        if 0 < len(values) < len(uses):
            header = [each for each in within(bench.function, ast.arg) if each.arg == name]
            yield _renamed(bench, [*header, *values], f"{name}_value", Mistake.SHADOWED_NAME, SURE)


def _hiding_a_variable(bench: Bench) -> Iterator[Edit]:
    """A loop takes the name of a parameter or of an outer loop. Each use inside may mean either."""
    for loop in within(bench.function, ast.For):
        taken = taken_outside(bench.source, loop, bench.parameters)
        for target in (each for each in within(loop.target, ast.Name) if each.id in taken):
            uses = [use for statement in loop.body for use in _uses(statement, target.id)]
            for size in range(len(uses) if len(uses) <= MOST_SHARED else 0):
                for some in combinations(uses, size):
                    yield _renamed(bench, [target, *some], f"{target.id}2", Mistake.SHADOWED_NAME, 1.5)


def _uses(scope: ast.AST, name: str) -> list[ast.Name]:
    return [each for each in within(scope, ast.Name) if each.id == name]


def _renamed(
    bench: Bench, uses: Sequence[ast.Name | ast.arg], name: str, fault: Mistake, cost: float
) -> Edit:
    first = next(each for each in uses if isinstance(each, ast.Name))
    return edit(first, fault, cost, *((*bench.source.span(use), name) for use in uses))
