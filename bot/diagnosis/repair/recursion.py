"""Edits to a function that calls itself, or should: what a call is given, and what becomes of its answer."""

import ast
from collections.abc import Iterator

from bot.diagnosis.mistakes.kinds import Mistake
from bot.diagnosis.names import own_calls
from bot.diagnosis.repair.edits import Bench, Edit

_SMALLER = ("{} - 1", "{}[1:]", "{}[:-1]", "{}[1:-1]", "{} // 2", "{} // 10")


def recursion_edits(bench: Bench, node: ast.AST) -> Iterator[Edit]:
    function, model = bench.function, bench.model
    if not isinstance(function, ast.FunctionDef):
        return
    calls = own_calls(function)
    if isinstance(node, ast.Call) and node in calls:
        yield from _shrunk(bench, node)
        yield from _combined(bench, node, calls)
    should_recurse = calls or (isinstance(model, ast.FunctionDef) and own_calls(model))
    is_operand = isinstance(bench.source.parents[node], (ast.BinOp, ast.AugAssign, ast.Return, ast.Call))
    if should_recurse and is_operand and isinstance(node, (ast.Name, ast.Subscript, ast.BinOp)):
        for place in range(len(bench.parameters)):
            arguments = [*bench.parameters[:place], bench.text(node), *bench.parameters[place + 1 :]]
            yield bench.put(node, f"{function.name}({', '.join(arguments)})", Mistake.RECURSIVE_STEP, 3.4)


def _shrunk(bench: Bench, call: ast.Call) -> Iterator[Edit]:
    for argument, name in zip(call.args, bench.parameters, strict=False):
        cost = 2.2 if isinstance(argument, ast.Name) else 2.8
        for less in _SMALLER:
            yield bench.put(argument, less.format(name), Mistake.NOT_SHRINKING, cost)


def _combined(bench: Bench, call: ast.Call, calls: list[ast.Call]) -> Iterator[Edit]:
    """With this call's own share of the answer, or with another call's."""
    if isinstance(bench.source.parents[call], ast.Expr):
        return
    firsts = [f"{name}[0]" for name in bench.sequences]
    shares = ["1", *bench.variables, *firsts, *(f"[{first}]" for first in firsts)]
    own = bench.text(call)
    for share in dict.fromkeys([*shares, *(bench.text(each) for each in calls if each is not call)]):
        for text in (f"{share} + {own}", f"{own} + {share}", f"{share} * {own}"):
            yield bench.put_loose(call, text, Mistake.RECURSIVE_STEP, 2.9)
