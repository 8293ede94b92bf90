"""Pieces of the solution, put into the student's own names."""

import ast
import copy
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product

from bot.diagnosis.mistakes.kinds import Mistake
from bot.diagnosis.names import BUILT_IN, bound_in, called, parameters, used_in
from bot.diagnosis.repair.edits import Bench, Edit, edit
from bot.diagnosis.shapes import blocks, is_docstring
from bot.diagnosis.source import tokens, within

Scope = ast.FunctionDef | ast.Module

MOST_MAPPINGS = 3
MOST_PLACES = 150
LONGEST_PIECE = 24  # in tokens
_HOLE = "\0"


def translations(bench: Bench) -> list[Scope]:
    """The solution's function in the student's names, once for each likely way of matching them up."""
    if bench.model is None:
        return []
    fixed = dict(
        zip(
            parameters(bench.model) if isinstance(bench.model, ast.FunctionDef) else (),
            bench.parameters,
            strict=False,
        )
    )
    theirs, ours = _roles(bench.model), _roles(bench.function)
    free = [name for name in theirs if name not in fixed]

    def matches(name: str) -> list[str]:
        if name in ours and ours[name] == theirs[name]:
            return [name]
        alike = [other for other in ours if ours[other] == theirs[name] and other not in bench.parameters]
        rest = [
            other for other in ours if ours[other][0] == theirs[name][0] and other not in bench.parameters
        ]
        return alike or rest or [name]

    choices = sorted(islice(product(*map(matches, free)), 64), key=lambda names: -len(set(names)))
    return [
        _renamed(bench.model, fixed | dict(zip(free, names, strict=True)))
        for names in choices[:MOST_MAPPINGS]
    ]


def borrowed_edits(bench: Bench, model: Scope, ran: frozenset[int]) -> Iterator[Edit]:
    own = {ast.dump(node) for node in ast.walk(bench.function) if isinstance(node, (ast.expr, ast.stmt))}
    unknown = set(bound_in(model)) - {*bench.variables, *bound_in(bench.source.tree), *BUILT_IN}

    def fits(piece: ast.AST) -> bool:
        """It reads no variable that only the solution has."""
        set_here = {name.id for name in within(piece, ast.Name) if isinstance(name.ctx, ast.Store)}
        return not (used_in(piece) - set_here) & unknown

    places = [(slot, node) for slot, node in _slots(bench.function) if node.lineno in ran][:MOST_PLACES]
    for slot, piece in _slots(model):
        text, is_new = ast.unparse(piece), ast.dump(piece) not in own
        if len(tokens(text)) <= 2 * LONGEST_PIECE and fits(piece):
            for node in (node for place, node in places if place == slot):
                yield from _in_place_of(bench, node, text, slot, is_new=is_new)
    for statement in (inner for each in model.body for inner in within(each, ast.stmt)):
        if not is_docstring(statement) and ast.dump(statement) not in own and fits(statement):
            yield from _added(bench, statement, ran)
    values = [node for _, node in places if isinstance(node, (ast.Name, ast.Call, ast.Subscript, ast.BinOp))]
    yield from _wrapped(bench, model, values)


def _wrapped(bench: Bench, model: Scope, values: Sequence[ast.expr]) -> Iterator[Edit]:
    """One of the solution's calls, around a value or on a parameter before all else."""
    first = next((each for each in bench.function.body if not is_docstring(each)), None)
    for wrapper in dict.fromkeys(_wrappers(model)):
        for node in values:
            yield bench.put(node, wrapper.replace(_HOLE, bench.tight(node)), Mistake.MISSING_STEP, 3.8)
        if first and bench.stands_alone(first):
            for name in bench.parameters:
                prepared = f"{name} = {wrapper.replace(_HOLE, name)}"
                yield edit(first, Mistake.MISSING_STEP, 3.9, bench.before(first, prepared))


def _in_place_of(bench: Bench, node: ast.expr, text: str, slot: str, *, is_new: bool) -> Iterator[Edit]:
    old, new = set(tokens(bench.text(node))), set(tokens(text))
    if slot == "part" and not (is_new and old & new):
        return
    cost = (2 if slot == "answer" else 2.6) + 0.3 * len(old ^ new) + 0.04 * len(tokens(text))
    fault = {"test": Mistake.WRONG_CONDITION, "effect": Mistake.WRONG_FUNCTION}.get(slot)
    fault = fault or (Mistake.WRONG_VALUE if isinstance(node, ast.Constant) else None)
    yield (bench.put_loose if " " in text else bench.put)(node, text, fault, cost)
    if slot == "test" and is_new:
        for word in ("and", "or"):
            yield bench.put(node, f"{bench.text(node)} {word} {text}", Mistake.WRONG_CONDITION, cost + 1.5)


def _added(bench: Bench, piece: ast.stmt, ran: frozenset[int]) -> Iterator[Edit]:
    text = ast.unparse(piece)
    if (size := len(tokens(text))) > LONGEST_PIECE:
        return
    answers = isinstance(piece, ast.If) and isinstance(piece.body[-1], ast.Return)
    fault = (
        Mistake.MISSING_RETURN
        if isinstance(piece, ast.Return)
        else Mistake.MISSED_CASE
        if answers
        else Mistake.MISSING_STEP
    )
    cost = 3 + 0.12 * size
    for block in (block for node in ast.walk(bench.function) for block in blocks(node)):
        for each in (each for each in block if each.lineno in ran and bench.stands_alone(each)):
            if each is block[0] and not isinstance(piece, ast.Return):
                yield edit(each, fault, cost, bench.before(each, text))
            if not isinstance(each, (ast.Return, ast.Break, ast.Continue)):
                yield edit(each, fault, cost, bench.after(each, text))
            if not any(blocks(each)):
                yield edit(each, None, cost + 1, bench.instead(each, text))
                if isinstance(piece, ast.If):
                    guarded = f"if {ast.unparse(piece.test)}:\n    {bench.bare(each)}"
                    yield edit(each, Mistake.MISSING_STEP, cost + 0.5, bench.instead(each, guarded))


def _slots(scope: Scope) -> Iterator[tuple[str, ast.expr]]:
    """Expressions by the part that they play, since a condition is no use in place of a range."""
    return (
        (slot, each) for node in ast.walk(scope) for slot, parts in _parts(node).items() for each in parts
    )


def _parts(node: ast.AST) -> Mapping[str, Sequence[ast.expr]]:
    match node:
        case ast.If(test=test) | ast.While(test=test):
            return {"test": [test]}
        case ast.IfExp(test=test, body=one, orelse=other):
            return {"test": [test], **dict.fromkeys(("answer", "value", "part"), (one, other))}
        case ast.For() | ast.comprehension():
            return {"walk": [node.iter], "test": getattr(node, "ifs", [])}
        case ast.Return(value=ast.expr() as value):
            return {
                "answer": [value],
                "test": [value] if isinstance(value, (ast.Compare, ast.BoolOp)) else [],
            }
        case ast.Assign(value=value) | ast.AugAssign(value=value):
            return {"value": [value]}
        case ast.Expr(value=ast.Call() as call):
            return {"effect": [call]}
        case ast.BoolOp(values=values):
            return {"test": values}
        case ast.Call(args=parts) | ast.Tuple(elts=parts, ctx=ast.Load()):
            return {"part": parts}
        case ast.BinOp(left=left, right=right) | ast.Compare(left=left, comparators=[right]):
            return {"part": [left, right]}
    return {}


def _wrappers(model: Scope) -> Iterator[str]:
    """Calls such as abs(…) and ….lower(), with a hole where the value goes."""
    for call in within(model, ast.Call):
        if (
            isinstance(call.func, ast.Name)
            and len(call.args) == 1
            and called(call) not in ("range", "len", "print")
        ):
            yield f"{called(call)}({_HOLE})"
        elif isinstance(call.func, ast.Attribute) and all(
            isinstance(each, ast.Constant) for each in call.args
        ):
            yield f"{_HOLE}.{called(call)}({', '.join(map(ast.unparse, call.args))})"


def _roles(scope: Scope) -> dict[str, tuple[str, str]]:
    """What each variable is for, judged by how it first gets a value."""
    roles: dict[str, tuple[str, str]] = {}
    for node in ast.walk(scope):
        match node:
            case ast.For(target=target, iter=walked) | ast.comprehension(target=target, iter=walked):
                for place, name in enumerate(bound_in(ast.Expr(target))):
                    counts = called(walked) == "range" or (called(walked) == "enumerate" and place == 0)
                    roles.setdefault(name, ("loop", "position" if counts else "item"))
            case ast.Assign(targets=targets, value=value):
                sort = type(value.value if isinstance(value, ast.Constant) else value).__name__
                for name in bound_in(ast.Expr(targets[0])):
                    roles.setdefault(name, ("store", sort))
    return roles


def _renamed(scope: Scope, names: Mapping[str, str]) -> Scope:
    renamed = copy.deepcopy(scope)
    for node in ast.walk(renamed):
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = names.get(node.arg, node.arg)
    return renamed
