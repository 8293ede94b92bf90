"""Edits to constants, look-ups and the values that stand in a place."""

import ast
from collections.abc import Iterator

from bot.diagnosis.mistakes.kinds import Mistake
from bot.diagnosis.names import BUILT_IN, called
from bot.diagnosis.repair.edits import Bench, Edit

_BLANKS = ("0", "1", "[]", "''", "()", "{}", "True", "False", "None")


def value_edits(bench: Bench, node: ast.AST) -> Iterator[Edit]:
    if not isinstance(node, ast.expr) or isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del)):
        return
    parent = bench.source.parents[node]
    if isinstance(parent, ast.Expr) or (isinstance(parent, ast.Call) and parent.func is node):
        return
    if _is_constant(node):
        yield from _other_constants(bench, node, parent)
    elif isinstance(node, (ast.Name, ast.Call, ast.BinOp, ast.Subscript)):
        yield from _nudged(bench, node, parent)
    if isinstance(node, ast.Subscript):
        yield from _lookups(bench, node)
    if not isinstance(node, (ast.Compare, ast.BoolOp, ast.Slice)):
        yield from _converted(bench, node, parent)
    if isinstance(parent, (ast.Return, ast.Assign)):
        yield from _whole_values(bench, node)
    if isinstance(parent, ast.Return) and not _is_constant(node):
        yield from _finished(bench, node)


def _is_constant(node: ast.expr) -> bool:
    match node:
        case ast.Constant() | ast.UnaryOp(op=ast.USub(), operand=ast.Constant()):
            return True
        case ast.List(elts=[]) | ast.Tuple(elts=[]) | ast.Dict(keys=[]):
            return True
    return False


def _other_constants(bench: Bench, node: ast.expr, parent: ast.AST) -> Iterator[Edit]:
    if isinstance(parent, ast.UnaryOp):
        return
    try:
        value = ast.literal_eval(node)
    except ValueError:  # -"text"
        return
    is_index = isinstance(parent, ast.Subscript)
    if type(value) is bool:
        yield bench.put(node, str(not value), Mistake.WRONG_VALUE, 1.2)
    if type(value) is int:
        yield from _other_numbers(bench, node, parent, value)
    for constant in bench.model_constants:
        alike = type(constant) is type(value) or {type(constant), type(value)} == {int, float}
        if alike and not _does_nothing(constant, parent):
            yield bench.put(
                node, repr(constant), Mistake.WRONG_FIELD if is_index else Mistake.WRONG_VALUE, 1.3
            )
    if isinstance(value, str) and (value.isdigit() or value in BUILT_IN):  # "7", "True" or "list"
        fault = Mistake.RETURN_TYPE if isinstance(parent, (ast.Return, ast.IfExp)) else Mistake.MIXED_TYPES
        yield bench.put(node, value, fault, 1)
    for name in bench.variables:
        yield bench.put(node, name, Mistake.WRONG_VALUE, 1 if name == value else 2.7)


def _other_numbers(bench: Bench, node: ast.expr, parent: ast.AST, value: int) -> Iterator[Edit]:
    counts = isinstance(parent, (ast.Slice, ast.BinOp, ast.Compare)) or called(parent) == "range"
    fault = (
        Mistake.WRONG_FIELD
        if isinstance(parent, ast.Subscript)
        else Mistake.OFF_BY_ONE
        if counts
        else Mistake.WRONG_VALUE
    )
    for other in (each for each in (value + 1, value - 1) if not _does_nothing(each, parent)):
        yield bench.put(node, str(other), fault, 1.1)
    yield bench.put(node, str(-value), Mistake.WRONG_VALUE, 2)
    for extreme in ("float('-inf')", "float('inf')") if isinstance(parent, ast.Assign) else ():
        yield bench.put(node, extreme, Mistake.WRONG_VALUE, 2.8)


def _does_nothing(operand: object, parent: ast.AST) -> bool:
    """As in `x - 0`. Leaving the operation out is another edit, and reads better."""
    return isinstance(parent, ast.BinOp) and operand == (
        0 if isinstance(parent.op, (ast.Add, ast.Sub)) else 1
    )


def _nudged(bench: Bench, node: ast.expr, parent: ast.AST) -> Iterator[Edit]:
    """One more or one less, wherever a number could stand."""
    is_bound = isinstance(parent, ast.Slice) or called(parent) == "range"
    is_index = isinstance(parent, ast.Subscript) and parent.slice is node
    if is_bound or is_index or isinstance(parent, (ast.Return, ast.Compare, ast.Assign, ast.Call, ast.BinOp)):
        cost = 1.4 if is_bound or is_index else 2.3 if isinstance(parent, (ast.Return, ast.Compare)) else 3
        for sign in "+-":
            yield bench.put_loose(node, f"{bench.text(node)} {sign} 1", Mistake.OFF_BY_ONE, cost)


def _lookups(bench: Bench, node: ast.Subscript) -> Iterator[Edit]:
    whole, part = bench.text(node.value), node.slice
    if not isinstance(part, ast.Slice):
        fault = Mistake.WRONG_FIELD if isinstance(part, ast.Constant) else Mistake.INDEX_FOR_VALUE
        yield bench.put(node, whole, fault, 2.6)
        yield bench.put(node, bench.text(part), Mistake.INDEX_FOR_VALUE, 2)
        yield bench.put(node, f"{whole}({bench.text(part)})", Mistake.CALL_SYNTAX, 1.5)
        yield bench.put(node, f"{whole}.get({bench.text(part)}, 0)", Mistake.MISSED_CASE, 3.5)
        yield bench.put(part, f"{bench.text(part)}:", Mistake.ITEM_FOR_LIST, 2.5)
        yield bench.put(part, f":{bench.text(part)}", Mistake.ITEM_FOR_LIST, 2.5)
        if isinstance(row := node.value, ast.Subscript):
            yield bench.exchanged(node, row.slice, part, 1.5)
        return
    yield bench.put(node, whole, Mistake.OFF_BY_ONE, 2.8)
    if part.step is None:
        lower, upper = (bench.text(end) if end else "" for end in (part.lower, part.upper))
        for other in dict.fromkeys(
            (f"{upper}:{lower}", f"{lower or 1}:{upper}", f"{lower}:{upper or -1}", f"{lower}:", "1:", ":-1")
        ):
            yield bench.put(node, f"{whole}[{other}]", Mistake.OFF_BY_ONE, 2.4)


def _converted(bench: Bench, node: ast.expr, parent: ast.AST) -> Iterator[Edit]:
    text = bench.text(node)
    if isinstance(node, (ast.List, ast.Tuple)) and node.elts:
        inside = ", ".join(map(bench.text, node.elts))
        other = f"[{inside}]" if isinstance(node, ast.Tuple) else f"({inside},)"
        yield bench.put(node, other, Mistake.MIXED_TYPES, 2)
        yield bench.put(node, inside, Mistake.ITEM_FOR_LIST, 2.2)
        yield bench.put(node, f"[{text}]", Mistake.ITEM_FOR_LIST, 2.3)
    elif isinstance(parent, (ast.For, ast.comprehension)) and parent.iter is node:
        yield bench.put(node, f"range({text})", Mistake.ITERATING_NUMBER, 1.5)
        yield bench.put(node, f"range(len({text}))", Mistake.INDEX_FOR_VALUE, 2.2)
        yield bench.put(node, f"enumerate({text})", Mistake.INDEX_FOR_VALUE, 2.2)
        yield bench.put(node, f"{bench.tight(node)}[:]", Mistake.MUTATING_WHILE_LOOPING, 1.7)
        yield bench.put(node, f"reversed({text})", Mistake.WRONG_ORDER, 3.2)
        yield bench.put(node, f"{bench.tight(node)}.items()", Mistake.INDEX_FOR_VALUE, 2.2)
        yield bench.put(node, f"{bench.tight(node)}.values()", Mistake.INDEX_FOR_VALUE, 2.2)
    elif isinstance(parent, ast.Return):
        for kind in ("list", "tuple", "int", "str", "bool", "''.join"):
            yield bench.put(node, f"{kind}({text})", Mistake.RETURN_TYPE, 2.5)
        yield bench.put(node, f"[{text}]", Mistake.ITEM_FOR_LIST, 2.6)
        yield bench.put(node, f"not {bench.tight(node)}", Mistake.REVERSED_COMPARISON, 3)
    elif not _is_constant(node) and isinstance(
        parent, (ast.BinOp, ast.AugAssign, ast.Assign, ast.Call, ast.Compare)
    ):
        if isinstance(parent, (ast.BinOp, ast.AugAssign, ast.Assign)):
            yield bench.put(node, f"[{text}]", Mistake.ITEM_FOR_LIST, 2.1)
            yield bench.put(node, f"({text},)", Mistake.ITEM_FOR_LIST, 2.4)
        if isinstance(parent, ast.Assign) and isinstance(node, ast.Name):
            yield bench.put(node, f"{text}[:]", Mistake.ALIASING, 1.8)
        yield bench.put(node, f"len({text})", Mistake.MIXED_TYPES, 2.9)
        for kind in ("int", "str", "list"):
            yield bench.put(node, f"{kind}({text})", Mistake.MIXED_TYPES, 3.3)
    elif isinstance(parent, ast.Attribute):
        yield bench.put(node, f"list({text})", Mistake.MIXED_TYPES, 3.3)


def _whole_values(bench: Bench, node: ast.expr) -> Iterator[Edit]:
    """Something else altogether as what is returned or assigned."""
    extra = 0 if _is_constant(node) else 1.5
    for blank in _BLANKS:
        yield bench.put(node, blank, Mistake.WRONG_VALUE, 1.7 + extra)
    for name in bench.variables:
        yield bench.put(node, f"len({name})", Mistake.WRONG_VALUE, 3.1 + extra)
        if not isinstance(node, ast.Name):
            yield bench.put(node, name, Mistake.WRONG_VALUE, 2.4 + extra)
    for name in bench.parameters if _is_constant(node) else ():
        yield bench.put(node, f"{name}[0]", Mistake.WRONG_VALUE, 2.9)


def _finished(bench: Bench, answer: ast.expr) -> Iterator[Edit]:
    """A last step that the answer lacks."""
    text = bench.tight(answer)
    yield bench.put(answer, f"{text}[::-1]", Mistake.WRONG_ORDER, 3)
    yield bench.put(answer, f"{text}[:-1]", Mistake.EXTRA_STEP, 3.3)
    for name in bench.parameters:
        yield bench.put(answer, f"{text}[:{name}]", Mistake.MISSING_STEP, 2.8)
    for name in bench.variables:
        yield bench.put(answer, f"{text} + {name}", Mistake.MISSING_STEP, 3.2)
