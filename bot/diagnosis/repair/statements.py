"""Edits that remove, add or recast whole statements."""

import ast
import textwrap
from collections.abc import Iterator

from bot.diagnosis.mistakes.kinds import Mistake
from bot.diagnosis.names import called, used_in
from bot.diagnosis.repair.edits import SURE, Bench, Edit, edit
from bot.diagnosis.shapes import LOOPS, block_of, is_docstring, is_elif, is_in_place
from bot.diagnosis.source import tokens, within


def statement_edits(bench: Bench, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.stmt) and node is not bench.function and not is_docstring(node):
        yield from _recast(bench, node)
        if bench.stands_alone(node) and not is_elif(bench.source, node):
            yield from _removed(bench, node)
            yield from _loop_control(bench, node)


def _recast(bench: Bench, node: ast.stmt) -> Iterator[Edit]:
    match node:
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[*_, shown])):
            yield bench.put(node, f"return {bench.text(shown)}", Mistake.PRINT_FOR_RETURN, 1)
        case ast.Expr(value=ast.Compare(ops=[ast.Eq()], left=left, comparators=[right])):
            yield edit(node, Mistake.WRONG_OPERATOR, SURE, bench.sign(left, right, "="))
        case ast.Expr():
            yield from _kept(bench, node)
        case ast.Assign(value=value) | ast.AugAssign(value=value) if is_in_place(value):
            yield bench.put(node, bench.text(value), Mistake.IN_PLACE_NONE, 0.6)
        case ast.Return(value=ast.Call(func=ast.Attribute(value=owner)) as call) if is_in_place(call):
            lines = f"{bench.text(call)}\nreturn {bench.text(owner)}"
            yield edit(node, Mistake.IN_PLACE_NONE, 0.6, bench.instead(node, lines))
        case ast.Assign(targets=[ast.Subscript(value=owner)], value=value):
            yield bench.put(
                node, f"{bench.text(owner)}.append({bench.text(value)})", Mistake.OUT_OF_RANGE, 1.9
            )
        case ast.Return(value=None):
            for answer in (*bench.variables, "0", "True", "False", "[]"):
                yield bench.put(node, f"return {answer}", Mistake.MISSING_RETURN, 1.6)


def _kept(bench: Bench, node: ast.Expr) -> Iterator[Edit]:
    """A value that is worked out and dropped."""
    value, text = node.value, bench.text(node.value)
    yield bench.put(node, f"return {text}", Mistake.MISSING_RETURN, 1.4)
    for name in sorted(used_in(value) & set(bench.variables)) if not is_in_place(value) else ():
        yield bench.put(node, f"{name} = {text}", Mistake.DISCARDED_RESULT, 1.3)
    for name in bench.variables if called(value) in bench.source.functions else ():
        yield bench.put(node, f"{name} += {text}", Mistake.DISCARDED_RESULT, 1.5)


def _exits(bench: Bench, node: ast.stmt, loop: ast.stmt) -> Iterator[Edit]:
    """Ways of leaving a loop."""
    if isinstance(node, (ast.Break, ast.Continue, ast.Pass)):
        fault = Mistake.EARLY_RETURN if isinstance(node, ast.Break) else Mistake.MISSING_STEP
        yield from (bench.put(node, word, fault, 1.8) for word in ("break", "continue"))
    elif isinstance(node, ast.Return) and node.value:
        value, is_last = bench.text(node.value), block_of(bench.source, loop)[-1] is loop
        for name in (each for each in bench.variables if each not in bench.parameters):
            yield bench.put(node, f"{name} += {value}", Mistake.EARLY_RETURN, 2.4)
        yield bench.put(node, value if called(node.value) else "continue", Mistake.EARLY_RETURN, 2.9)
        # Only one of the two answers is settled by a single item.
        for found in () if isinstance(node.value, ast.Constant) else (True, False):
            test = bench.instead(node, f"if {'' if found else 'not '}{value}:\n    return {found}")
            last = [bench.after(loop, f"return {not found}")] if is_last else []
            yield edit(node, Mistake.EARLY_RETURN, 3, test, *last)
    elif isinstance(bench.source.parents[node], ast.If) and block_of(bench.source, node)[-1] is node:
        yield edit(node, Mistake.MISSING_STEP, 2.3, bench.after(node, "break"))


def _removed(bench: Bench, node: ast.stmt) -> Iterator[Edit]:
    leaves_loop = isinstance(node, (ast.Return, ast.Break)) and bench.source.loop_of(node)
    fault = Mistake.EARLY_RETURN if leaves_loop else Mistake.EXTRA_STEP
    cost = 2.2 + 0.1 * len(tokens(bench.text(node)))
    yield edit(
        node, fault, cost, bench.instead(node, "" if len(block_of(bench.source, node)) > 1 else "pass")
    )
    if isinstance(node, (ast.If, *LOOPS)) and not node.orelse and bench.stands_alone(node.body[0]):
        yield edit(
            node, Mistake.EXTRA_STEP, 3.6, bench.instead(node, bench.bare(node.body[0], node.body[-1]))
        )


def _loop_control(bench: Bench, node: ast.stmt) -> Iterator[Edit]:
    if isinstance(node, ast.While):
        for name in sorted(used_in(node.test) & set(bench.variables)):
            for step in ("+= 1", "-= 1", "//= 10"):
                yield edit(node, Mistake.ENDLESS_LOOP, 2.5, bench.after(node.body[-1], f"{name} {step}"))
        start = bench.source.span(node)[0]
        yield edit(node, Mistake.EXTRA_STEP, 2.2, (start, start + len("while"), "if"))
    if isinstance(node, ast.For):
        yield from _more_rounds(bench, node)
    if loop := bench.source.loop_of(node):
        yield from _exits(bench, node, loop)


def _more_rounds(bench: Bench, loop: ast.For) -> Iterator[Edit]:
    """One pass where it takes many, or nothing done with an item for which a search finds no place."""
    outer = bench.source.loop_of(loop)
    if outer is None:
        for name in sorted(used_in(loop.iter) & set(bench.variables)):
            repeated = f"for _ in range(len({name})):\n{textwrap.indent(bench.bare(loop), '    ')}"
            yield edit(loop, Mistake.MISSING_STEP, 3.4, bench.instead(loop, repeated))
    elif not loop.orelse:
        for call in within(loop, ast.Call):
            match call:
                case ast.Call(func=ast.Attribute(value=owner, attr="insert"), args=[_, item]):
                    last = f"else:\n    {bench.text(owner)}.append({bench.text(item)})"
                    yield edit(loop, Mistake.MISSED_CASE, 2.5, bench.after(loop, last))
