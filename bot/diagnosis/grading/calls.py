"""A test's call, taken apart so that its arguments can be measured and varied."""

import ast
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from bot.diagnosis.source import Source, try_parse, within

_NOT_LITERAL = (ValueError, TypeError, SyntaxError, RecursionError, MemoryError)


@dataclass(frozen=True, slots=True)
class Call:
    function: str
    arguments: tuple[object, ...]
    before: str = ""  # what surrounds it, as in `list(flatten([]))`
    after: str = ""

    @property
    def text(self) -> str:
        return f"{self.before}{self.function}({', '.join(map(literal, self.arguments))}){self.after}"

    @property
    def is_numeric(self) -> bool:
        return all(isinstance(each, (int, float)) for each in self.arguments)

    @property
    def size(self) -> float:
        return sum(map(size_of, self.arguments))


def read_call(text: str, functions: Collection[str], constants: Mapping[str, object]) -> Call | None:
    """None unless it calls one of `functions` with plain values, or with the prelude's `constants`."""
    if (source := try_parse(text)) is None:
        return None
    for node in within(source.tree, ast.Call):
        if isinstance(node.func, ast.Name) and node.func.id in functions and not node.keywords:
            try:
                arguments = tuple(_value(argument, constants) for argument in node.args)
            except _NOT_LITERAL:
                continue
            start, end = source.span(node)
            return Call(node.func.id, arguments, source.text[:start], source.text[end:])
    return None


def constants_of(prelude: Source) -> dict[str, object]:
    found: dict[str, object] = {}
    for statement in prelude.tree.body:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)]):
                try:
                    found[name] = _value(statement.value, found)
                except _NOT_LITERAL:
                    found.pop(name, None)
    return found


def literal(value: object) -> str:
    """`repr`, with a set in the same order on every run."""
    if isinstance(value, set) and value:
        return "{" + ", ".join(sorted(map(repr, value))) + "}"
    return repr(value)


def size_of(value: object) -> float:
    """About how hard it is to follow by hand: an item counts 1, and a number a little for its magnitude."""
    match value:
        case str():
            return len(value)
        case dict():
            return size_of(list(value.items()))
        case list() | tuple() | set():
            return sum(1 + size_of(item) / (4 if isinstance(item, str) else 1) for item in value)
        case int() | float() if abs(value) < 1e300:
            return math.log2(1 + abs(value)) / 8 + (0.05 if value < 0 else 0)
    return 0


def size_of_text(text: str) -> float:
    return len(text) / 2


def is_empty(value: object) -> bool:
    return isinstance(value, (str, list, tuple, set, dict)) and not value


def _value(node: ast.expr, constants: Mapping[str, object]) -> object:
    if isinstance(node, ast.Name) and node.id in constants:
        return constants[node.id]
    return ast.literal_eval(node)
