"""Edits to comparisons, arithmetic and logic."""

import ast
from collections.abc import Iterator, Mapping

from bot.diagnosis.mistakes.kinds import Mistake
from bot.diagnosis.names import called
from bot.diagnosis.repair.edits import SURE, Bench, Edit, edit
from bot.diagnosis.shapes import shared_row

_COMPARISONS: Mapping[type, str] = {
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=",
    ast.In: "in", ast.NotIn: "not in", ast.Is: "is", ast.IsNot: "is not",
}  # fmt: skip
_SIGNS: Mapping[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**",
    ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.LShift: "<<", ast.RShift: ">>",
}  # fmt: skip
_ORDERINGS = ("<", "<=", ">", ">=", "==", "!=")
_RIVALS: Mapping[str, tuple[str, ...]] = {
    **dict.fromkeys(_ORDERINGS, _ORDERINGS),
    "==": (*_ORDERINGS, "in"),
    "!=": (*_ORDERINGS, "not in"),
    "in": ("not in", "=="),
    "not in": ("in", "!="),
    "is": ("==", "is not"),
    "is not": ("!=", "is"),
}
_BOUNDARIES = ({"<", "<="}, {">", ">="})
_OPPOSITES = ({"==", "!="}, {"in", "not in"}, {"is", "is not"})
_DIVISIONS = {"/", "//", "%"}
_ARITHMETIC = ("+", "-", "*", "/", "//", "%", "**")
_BITWISE = ("&", "|", "^", "<<", ">>", "**")


def operator_edits(bench: Bench, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Compare():
            yield from _comparison(bench, node)
        case ast.BinOp():
            yield from _other_signs(bench, node, node.left, node.right, "")
            yield from _regrouped(bench, node)
            if row := shared_row(node):
                rows = f"[{bench.text(row)} for _ in range({bench.text(node.right)})]"
                yield bench.put(node, rows, Mistake.ALIASING, SURE)
        case ast.AugAssign():
            yield from _other_signs(bench, node, node.target, node.value, "=")
            yield edit(node, Mistake.WRONG_OPERATOR, 2, bench.sign(node.target, node.value, "="))
        case ast.Assign(targets=[ast.Name() | ast.Subscript() as target]) if bench.source.loop_of(node):
            yield from _accumulated(bench, node, target)
        case ast.BoolOp():
            yield from _logic(bench, node)
        case ast.UnaryOp(op=ast.Not()):
            yield bench.put(node, bench.text(node.operand), Mistake.REVERSED_COMPARISON, 1.5)
        case ast.If(test=test) | ast.While(test=test) | ast.IfExp(test=test):
            if not isinstance(test, (ast.Compare, ast.UnaryOp)):
                yield bench.put(test, f"not {bench.tight(test)}", Mistake.REVERSED_COMPARISON, 2)


def _accumulated(bench: Bench, node: ast.Assign, target: ast.expr) -> Iterator[Edit]:
    """Built on what the earlier rounds left, where it takes the place of that."""
    value = node.value
    for sign in ("+=", "*="):
        yield edit(node, Mistake.OVERWRITTEN, 1.5, bench.sign(target, value, sign))
    if isinstance(target, ast.Subscript):
        earlier = f"{bench.text(target.value)}.get({bench.text(target.slice)}, "
        blank = "[]" if isinstance(value, ast.List) else "0"
        yield bench.put(value, f"{earlier}{blank}) + {bench.tight(value)}", Mistake.OVERWRITTEN, 3)
    for pick in ("max", "min"):
        yield bench.put(value, f"{pick}({bench.text(target)}, {bench.text(value)})", Mistake.OVERWRITTEN, 3)


def _comparison(bench: Bench, node: ast.Compare) -> Iterator[Edit]:
    for left, operator, right in zip(
        (node.left, *node.comparators), node.ops, node.comparators, strict=False
    ):
        old = _COMPARISONS[type(operator)]
        for new in (each for each in _RIVALS[old] if each != old):
            yield edit(node, *_comparison_fault(old, new), bench.sign(left, right, new))
    match node:
        case ast.Compare(ops=[ast.Eq() | ast.NotEq() | ast.Is() as operator], comparators=[other]):
            if bench.text(other).replace(" ", "") in ("[]", "()", "''", '""', "{}", "None", "False"):
                negation = "" if isinstance(operator, ast.NotEq) else "not "
                yield bench.put(
                    node,
                    negation + bench.tight(node.left),
                    Mistake.MISSED_CASE,
                    SURE if bench.on_empty and bench.text(node.left) in bench.parameters else 1.8,
                )
    if len(node.ops) > 1:
        for first, last in ((node.left, node.comparators[-2]), (node.comparators[0], node.comparators[-1])):
            part = bench.source.text[bench.source.span(first)[0] : bench.source.span(last)[1]]
            yield bench.put(node, part, Mistake.WRONG_CONDITION, 3)


def _comparison_fault(old: str, new: str) -> tuple[Mistake, float]:
    if {old, new} in _BOUNDARIES:
        return Mistake.BOUNDARY, 0.8
    if {old, new} in _OPPOSITES or {old[0], new[0]} == {"<", ">"}:
        return Mistake.REVERSED_COMPARISON, 1 if len(old) == len(new) else 1.2
    return Mistake.WRONG_CONDITION, 1.4


def _other_signs(
    bench: Bench, node: ast.BinOp | ast.AugAssign, left: ast.expr, right: ast.expr, suffix: str
) -> Iterator[Edit]:
    old = _SIGNS.get(type(node.op), "")
    idle = ("*", "/", "//", "%", "**") if bench.text(right) == "1" else ()
    for new in (
        each for each in (_ARITHMETIC if old in _ARITHMETIC else _BITWISE) if each not in (old, *idle)
    ):
        fault = Mistake.DIVISION if {old, new} <= _DIVISIONS else Mistake.WRONG_OPERATOR
        usual = fault is Mistake.DIVISION or {old, new} <= {"+", "-", "*"}
        yield edit(node, fault, 1.2 if usual else 2.4, bench.sign(left, right, new + suffix))


def _regrouped(bench: Bench, node: ast.BinOp) -> Iterator[Edit]:
    """Its operands exchanged, one of them alone, or brackets in the other place."""
    left, right, sign = node.left, node.right, _SIGNS.get(type(node.op), "@")
    spans = bench.source.span(left), bench.source.span(right)
    yield edit(
        node, Mistake.WRONG_ORDER, 2.2, (*spans[0], bench.tight(right)), (*spans[1], bench.tight(left))
    )
    for kept, dropped in ((left, right), (right, left)):
        by_one = sign in "+-" and bench.text(dropped) == "1"
        fault = Mistake.OFF_BY_ONE if by_one else Mistake.EXTRA_STEP
        yield bench.put(node, bench.text(kept), fault, 1 if by_one else 2.6)
    if isinstance(right, ast.BinOp) and (inner := _SIGNS.get(type(right.op))):
        text = f"({bench.text(left)} {sign} {bench.tight(right.left)}) {inner} {bench.tight(right.right)}"
        yield bench.put(node, text, Mistake.PRECEDENCE, 1.8)
    if isinstance(left, ast.BinOp) and (inner := _SIGNS.get(type(left.op))):
        text = f"{bench.tight(left.left)} {inner} ({bench.tight(left.right)} {sign} {bench.tight(right)})"
        yield bench.put(node, text, Mistake.PRECEDENCE, 1.8)


def _logic(bench: Bench, node: ast.BoolOp) -> Iterator[Edit]:
    word, other = ("and", "or") if isinstance(node.op, ast.And) else ("or", "and")
    pairs = list(zip(node.values, node.values[1:], strict=False))
    yield edit(node, Mistake.AND_OR, 1, *(bench.sign(left, right, other) for left, right in pairs))
    for value in node.values:
        rest = [
            bench.tight(v) if isinstance(v, ast.BoolOp) else bench.text(v)
            for v in node.values
            if v is not value
        ]
        yield bench.put(node, f" {word} ".join(rest), Mistake.WRONG_CONDITION, 3)
    for left, right in pairs:
        yield bench.exchanged(node, left, right, 1 if bench.on_empty else 3.5)
    first_value = node.values[0]
    if isinstance(first_value, ast.Compare):  # x == "a" or "b"
        stem = f"{bench.text(first_value.left)} {_COMPARISONS[type(first_value.ops[0])]} "
        bare = [v for v in node.values[1:] if not isinstance(v, (ast.Compare, ast.BoolOp)) and not called(v)]
        if bare:
            yield edit(
                node, Mistake.AND_OR, 0.9, *((*bench.source.span(v), stem + bench.text(v)) for v in bare)
            )
    match node.values:
        case [a, ast.BoolOp(values=[b, c])] | [ast.BoolOp(values=[a, b]), c]:
            one, two, three = map(bench.text, (a, b, c))
            inner_last = isinstance(node.values[1], ast.BoolOp)
            text = (
                f"({one} {word} {two}) {other} {three}"
                if inner_last
                else f"{one} {other} ({two} {word} {three})"
            )
            yield bench.put(node, text, Mistake.PRECEDENCE, 2)
