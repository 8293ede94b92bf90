"""Shapes in a program's tree that both the repair search and the naming of mistakes look for."""

import ast
from collections.abc import Iterator, Sequence

from bot.diagnosis.names import called, own_calls, parameters, used_in
from bot.diagnosis.source import Source, within

LOOPS = (ast.For, ast.While)
IN_PLACE = frozenset("append extend insert remove sort reverse clear add update discard".split())  # noqa: SIM905
RESIZING = frozenset(("append", "extend", "insert", "remove", "pop"))


def is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def is_stub(function: ast.FunctionDef) -> bool:
    """It has nothing in it but `pass`, a bare `return` and the like."""

    def idle(statement: ast.stmt) -> bool:
        match statement:
            case ast.Pass() | ast.Return(value=None | ast.Constant(value=None)):
                return True
            case ast.Raise(exc=ast.expr() as error):
                return "NotImplemented" in ast.unparse(error)
        return is_docstring(statement)

    return all(map(idle, function.body))


def is_elif(source: Source, node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and source.text.startswith("elif", source.span(node)[0])


def is_in_place(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and called(node) in IN_PLACE


def shared_row(node: ast.AST) -> ast.expr | None:
    """The one row that `[[0] * width] * height` repeats."""
    match node:
        case ast.BinOp(left=ast.List(elts=[ast.List() | ast.BinOp(left=ast.List()) as row]), op=ast.Mult()):
            return row
    return None


def ignored_parameters(function: ast.FunctionDef) -> dict[str, ast.Assign | None]:
    """Those that are never read, or only after this statement has put something else in their place."""
    found: dict[str, ast.Assign | None] = {}
    for name in parameters(function):
        first = next((each for each in function.body if name in used_in(each)), None)
        match first:
            case None:
                found[name] = None
            case ast.Assign(targets=[ast.Name(id=target)], value=value) if (
                name == target not in used_in(value)
            ):
                found[name] = first
    return found


def taken_outside(source: Source, loop: ast.For, given: Sequence[str]) -> set[str]:
    """The names that a loop's variable would hide: the `given` parameters, and those of outer loops."""
    outer = (each.target for each in source.above(loop) if isinstance(each, ast.For))
    return {*given, *(name for target in outer for name in used_in(target))}


def blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    """The lists of statements directly inside a node."""
    for field in ("body", "orelse", "finalbody"):
        if isinstance(block := getattr(node, field, None), list) and block:
            yield block


def always_returns(block: list[ast.stmt]) -> bool:
    last = block[-1] if block else None
    if isinstance(last, ast.If):
        return always_returns(last.body) and always_returns(last.orelse)
    return isinstance(last, (ast.Return, ast.Raise))


def block_of(source: Source, statement: ast.stmt) -> list[ast.stmt]:
    return next((block for block in blocks(source.parents[statement]) if statement in block), [statement])


def statement_of(source: Source, node: ast.AST) -> ast.stmt:
    return next(each for each in (node, *source.above(node)) if isinstance(each, ast.stmt))


def base_cases(function: ast.FunctionDef | None) -> list[ast.If | ast.IfExp]:
    """In a recursive function, the branches that answer with no further call."""
    if function is None or not (calls := set(own_calls(function))):
        return []

    def parts(side: ast.expr | list[ast.stmt]) -> Sequence[ast.AST]:
        return side if isinstance(side, list) else [side]

    def recurses(side: Sequence[ast.AST]) -> bool:
        return any(calls.intersection(ast.walk(part)) for part in side)

    def answers(side: Sequence[ast.AST], other: Sequence[ast.AST]) -> bool:
        returns = any(isinstance(part, (ast.Return, ast.expr)) for part in side)
        assigns = any(isinstance(part, ast.Assign) for part in side) and recurses(other)
        return (returns or assigns) and not recurses(side)

    branches = (node for node in ast.walk(function) if isinstance(node, (ast.If, ast.IfExp)))
    sides = {each: (parts(each.body), parts(each.orelse)) for each in branches}
    return [each for each, (one, other) in sides.items() if answers(one, other) or answers(other, one)]


def resized_while_looping(function: ast.AST) -> Iterator[tuple[ast.For, ast.stmt, str]]:
    """Each loop over a list, or its positions, with a statement in it that changes that list's length."""
    for loop in within(function, ast.For):
        walked = _walked(loop.iter)
        for block in (block for node in ast.walk(loop) for block in blocks(node) if block is not loop.orelse):
            if not isinstance(block[-1], (ast.Break, ast.Return)):
                yield from ((loop, each, walked) for each in block if walked and _resized(each) == walked)


def _walked(iterable: ast.expr) -> str:
    match iterable:
        case ast.Name(id=name) | ast.Call(func=ast.Name(id="enumerate"), args=[ast.Name(id=name)]):
            return name
        case ast.Call(func=ast.Name(id="range"), args=[end] | [_, end]):
            lengths = (call.args[0] for call in within(end, ast.Call) if called(call) == "len" and call.args)
            return next((each.id for each in lengths if isinstance(each, ast.Name)), "")
    return ""


def _resized(statement: ast.stmt) -> str:
    match statement:
        case ast.Delete(targets=[ast.Subscript(value=ast.Name(id=name))]):
            return name
        case ast.Expr(value=call) | ast.Assign(value=call):
            match call:
                case ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr=method)) if method in RESIZING:
                    return name
    return ""
