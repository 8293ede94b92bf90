"""Edits to an `if`: how its branches are chained, and one that is missing or too many."""

import ast
from collections.abc import Iterator
from itertools import permutations

from bot.diagnosis.mistakes.kinds import Mistake
from bot.diagnosis.names import used_in
from bot.diagnosis.repair.edits import Bench, Edit, edit
from bot.diagnosis.shapes import is_elif


def branch_edits(bench: Bench, node: ast.AST) -> Iterator[Edit]:
    if not isinstance(node, ast.If):
        return
    start, chained = bench.source.span(node)[0], is_elif(bench.source, node)
    if chained:
        yield edit(node, Mistake.WRONG_CONDITION, 2.2, (start, start + 4, "if"))
        yield edit(node, Mistake.WRONG_CONDITION, 3.4, (start, bench.source.span(node.test)[1], "else"))
    else:
        yield edit(node, Mistake.WRONG_CONDITION, 2.4, (start, start + 2, "elif"))
        yield edit(node, Mistake.MISSING_STEP, 2.6, (start, start + 2, "while"))
    if bench.source.loop_of(node) and bench.stands_alone(node.body[0]):
        yield from _updates(bench, node)
        for otherwise, fault in () if node.orelse else _otherwise(bench, node):
            yield edit(node, fault, 3, bench.after(node, f"else:\n    {otherwise}"))
    if node.orelse:
        ends = bench.lines_of(node.body[-1])[1], bench.lines_of(node)[1]
        early = isinstance(node.orelse[-1], (ast.Return, ast.Break)) and bench.source.loop_of(node)
        yield edit(node.orelse[0], Mistake.EARLY_RETURN if early else Mistake.EXTRA_STEP, 3, (*ends, ""))
    if (is_elif(bench.source, following := (node.orelse or [node])[0]) and following is not node) or chained:
        yield from _branch_dropped(bench, node, chained=chained)


def _updates(bench: Bench, node: ast.If) -> Iterator[Edit]:
    """A best so far that is compared with, and never brought up to date."""
    match node.test:
        case ast.Compare(left=left, ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], comparators=[right]):
            for best, rival in permutations((left, right)):
                if isinstance(best, ast.Name):
                    update = bench.after(node.body[-1], f"{best.id} = {bench.text(rival)}")
                    yield edit(node.body[-1], Mistake.MISSING_STEP, 2.6, update)


def _otherwise(bench: Bench, node: ast.If) -> Iterator[tuple[str, Mistake]]:
    """What a loop might do in the rounds that its `if` leaves out."""
    loop = bench.source.loop_of(node)
    items = sorted(used_in(loop.target)) if isinstance(loop, ast.For) else []
    if isinstance(loop, ast.While):
        yield "break", Mistake.ENDLESS_LOOP
    match node.body[0]:
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr="append") as method)):
            yield from ((f"{bench.text(method)}({item})", Mistake.MISSED_CASE) for item in items)
        case ast.AugAssign(target=target):
            for change in ("= 0", "= 1", *(f"+= {item}" for item in items)):
                yield f"{bench.text(target)} {change}", Mistake.MISSED_CASE


def _branch_dropped(bench: Bench, node: ast.If, *, chained: bool) -> Iterator[Edit]:
    start, end = bench.lines_of(node, node.body[-1])
    if chained:
        yield edit(node, Mistake.EXTRA_STEP, 3.5, (start, end, ""))
    else:
        yield edit(
            node,
            Mistake.EXTRA_STEP,
            3.5,
            (bench.source.span(node)[0], bench.source.span(node.orelse[0])[0] + 2, ""),
        )
