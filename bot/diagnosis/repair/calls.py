"""Edits to calls: what is called, how, and with what."""

import ast
from collections.abc import Iterator
from itertools import combinations

from bot.diagnosis.mistakes.kinds import Mistake
from bot.diagnosis.names import called
from bot.diagnosis.repair.edits import SURE, Bench, Edit, edit
from bot.diagnosis.source import within

_CONFUSED = (
    ("min", "max"),
    ("any", "all"),
    ("sum", "len"),
    ("int", "float", "round", "str"),
    ("list", "tuple", "sorted", "set"),
    ("floor", "ceil"),
    ("range", "enumerate"),
    ("append", "extend", "add"),
    ("pop", "remove"),
    ("lower", "upper", "swapcase"),
    ("index", "count", "find", "rfind"),
    ("keys", "values", "items"),
    ("strip", "lstrip", "rstrip", "split"),
    ("startswith", "endswith"),
    ("isupper", "islower", "isalpha", "isdigit"),
    ("sort", "reverse"),
)


def call_edits(bench: Bench, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Call):
        yield from _other_callees(bench, node)
        yield from _other_arguments(bench, node)
        yield from _other_orderings(bench, node)
        yield from _unwrapped(bench, node)
    elif isinstance(node, ast.Attribute) and getattr(bench.source.parents[node], "func", None) is not node:
        yield from _uncalled(bench, node)


def _uncalled(bench: Bench, method: ast.Attribute) -> Iterator[Edit]:
    cost = SURE if any(hasattr(kind, method.attr) for kind in (list, str, dict)) else 1
    match bench.source.parents[method]:
        case ast.Subscript(value=owner, slice=argument) as lookup if owner is method:
            yield bench.put(
                lookup, f"{bench.text(method)}({bench.text(argument)})", Mistake.CALL_SYNTAX, cost
            )
        case ast.keyword():  # as in `key=str.lower`
            pass
        case _:
            yield bench.put(method, f"{bench.text(method)}()", Mistake.CALL_SYNTAX, cost)


def _other_callees(bench: Bench, call: ast.Call) -> Iterator[Edit]:
    if not (name := called(call)):
        return
    end = bench.source.span(call.func)[1]
    same_form = (each for each in within(bench.model or call, ast.Call) if type(each.func) is type(call.func))
    rivals = dict.fromkeys(map(called, same_form), 2.4)
    rivals |= dict.fromkeys(bench.source.functions if name in bench.source.functions else (), 1.5)
    rivals |= {other: 1.3 for group in _CONFUSED if name in group for other in group}
    for other, cost in rivals.items():
        if other and other != name:
            nests = {name, other} == {"append", "extend"}
            fault = Mistake.ITEM_FOR_LIST if nests else Mistake.WRONG_FUNCTION
            yield edit(call, fault, cost, (end - len(name), end, other))
    arguments = [bench.text(each) for each in call.args]
    match call.func, arguments:
        case ast.Name(), [argument] if name in bench.variables:
            yield bench.put(call, f"{name}[{argument}]", Mistake.CALL_SYNTAX, 1)
        case ast.Name(), [first, *rest]:
            for variable in bench.variables if hasattr([], name) or hasattr("", name) else ():
                yield bench.put(call, f"{variable}.{bench.text(call)}", Mistake.CALL_SYNTAX, 1)
            yield bench.put(call, f"{first}.{name}({', '.join(rest)})", Mistake.CALL_SYNTAX, 3)
        case ast.Attribute(value=owner), _:
            for function in (name, *(other for other in ("len", "sorted", "list") if not arguments)):
                text = f"{function}({', '.join([bench.text(owner), *arguments])})"
                yield bench.put(call, text, Mistake.WRONG_FUNCTION, 3)


def _other_arguments(bench: Bench, call: ast.Call) -> Iterator[Edit]:
    if call.keywords or len(call.args) > 4:
        return
    arguments = [bench.text(each) for each in call.args]

    def with_arguments(texts: list[str], fault: Mistake, cost: float) -> Edit:
        return bench.put(call, f"{bench.text(call.func)}({', '.join(texts)})", fault, cost)

    for first, second in combinations(call.args, 2):
        yield bench.exchanged(call, first, second, 1.5)
    is_range = called(call) == "range"
    for place in range(len(arguments)):
        fault = Mistake.OFF_BY_ONE if is_range else Mistake.CALL_SYNTAX
        yield with_arguments(arguments[:place] + arguments[place + 1 :], fault, 2.5)
    if is_range and len(arguments) == 1:
        for start in ("1", *(f"{name} + 1" for name in bench.variables if bench.source.loop_of(call))):
            yield with_arguments([start, *arguments], Mistake.OFF_BY_ONE, 1.5 if start == "1" else 3.4)
    if called(call) in bench.source.functions or not arguments:
        for name in bench.variables:
            yield with_arguments([*arguments, name], Mistake.CALL_SYNTAX, 2.6)
            yield with_arguments([name, *arguments], Mistake.CALL_SYNTAX, 2.7)


def _other_orderings(bench: Bench, call: ast.Call) -> Iterator[Edit]:
    """What `sorted` and the like go by, and which way."""
    if called(call) not in ("sorted", "sort", "min", "max"):
        return
    theirs = (each.value for each in within(bench.model or call, ast.keyword) if each.arg == "key")
    keys = dict.fromkeys((*map(ast.unparse, theirs), "len", "lambda x: x[1]", "lambda x: x[0]"))
    changes = [
        *(("key", key, Mistake.WRONG_FIELD, 2.2) for key in keys),
        *(("reverse", flag, Mistake.WRONG_ORDER, 1.8) for flag in ("True", "False")),
    ]
    for unnamed in (each for each in call.args if isinstance(each, ast.Lambda)):
        yield bench.put(unnamed, f"key={bench.text(unnamed)}", Mistake.CALL_SYNTAX, SURE)
    own = {each.arg: bench.text(each.value) for each in call.keywords}
    for name, value, fault, cost in changes:
        named = (f"{key}={text}" for key, text in (own | {name: value}).items())
        arguments = ", ".join([*map(bench.text, call.args), *named])
        yield bench.put(call, f"{bench.text(call.func)}({arguments})", fault, cost)


def _unwrapped(bench: Bench, call: ast.Call) -> Iterator[Edit]:
    if isinstance(call.func, ast.Attribute):
        yield bench.put(call, bench.text(call.func.value), Mistake.EXTRA_STEP, 2.8)
    if len(call.args) != 1:
        return
    [argument] = call.args
    yield bench.put(
        call, bench.tight(argument), Mistake.EXTRA_STEP, 1.2 if called(call) in ("sorted", "set") else 2.6
    )
    if isinstance(argument, ast.Call) and len(argument.args) == 1:
        outer, inner, core = bench.text(call.func), bench.text(argument.func), bench.text(argument.args[0])
        yield bench.put(call, f"{inner}({outer}({core}))", Mistake.CALL_SYNTAX, 1.8)
        if (outer, inner) == ("range", "len"):
            yield bench.put(call, core, Mistake.INDEX_FOR_VALUE, 2.3)
    if isinstance(argument, ast.BinOp):  # len(items - 1)
        end, left_end = bench.source.span(call)[1], bench.source.span(argument.left)[1]
        yield edit(call, Mistake.PRECEDENCE, 2, (left_end, left_end, ")"), (end - 1, end, ""))
