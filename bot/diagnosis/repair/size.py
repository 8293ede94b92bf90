"""How far a repair is from the student's program, and whether it leaves any of it dead."""

import ast
import difflib
from collections.abc import Collection
from itertools import zip_longest

from bot.diagnosis.names import used_in
from bot.diagnosis.shapes import blocks, is_docstring
from bot.diagnosis.source import Source, tokens, within

SMALL_SHARE, SMALL_TOKENS = 0.3, 6
ANY_BASE_CASE = 14  # tokens. In a three-line recursion the right repair is more than a small share


def distance(first: str, second: str) -> int:
    """The edit distance in tokens."""
    a, b = tokens(first), tokens(second)
    while a and b and a[-1] == b[-1]:
        del a[-1], b[-1]
    same = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    a, b = a[same:], b[same:]
    row = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        diagonal, row[0] = row[0], i
        for j, y in enumerate(b, 1):
            diagonal, row[j] = row[j], min(row[j] + 1, row[j - 1] + 1, diagonal + (x != y))
    return row[-1]


def small_limit(code: str) -> int:
    return max(SMALL_TOKENS, int(SMALL_SHARE * len(tokens(code))))


def limit(code: str) -> int:
    """Beyond this it is no longer the student's own program."""
    return max(small_limit(code), ANY_BASE_CASE)


def original_lines(original: str, changed: str) -> dict[int, int]:
    """For each line of `changed`, the line of `original` that it was, or that it now follows."""
    before, after = ([line.strip() for line in text.split("\n")] for text in (original, changed))
    found = {}
    for kind, start, end, first, last in difflib.SequenceMatcher(
        None, before, after, autojunk=False
    ).get_opcodes():
        for offset in range(last - first):
            found[first + offset + 1] = max(1, start if kind == "insert" else min(start + offset + 1, end))
    return found


def deadens(
    original: Source, ran_before: Collection[int], repaired: Source, ran_after: Collection[int]
) -> bool:
    """Whether a statement never runs now that did before, or is new: the mark of a patch that goes around."""
    if _waste(repaired) > _waste(original):
        return True
    already = {original.line(line).strip() for line in idle_lines(original, ran_before)}
    return any(repaired.line(line).strip() not in already for line in idle_lines(repaired, ran_after))


def _waste(source: Source) -> int:
    """Statements that can have no effect."""

    def is_wasted(statement: ast.stmt, following: ast.stmt | None) -> bool:
        match statement, following:
            case ast.Return() | ast.Break() | ast.Continue(), ast.stmt():
                return True
            case ast.Expr(value=ast.Name() | ast.Subscript()), _:
                return True
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Name(id=same)), _ if name == same:
                return True
            case ast.Assign(targets=[ast.Name(id=name)]), ast.Assign(targets=again, value=value):
                return name not in used_in(value) and name in map(ast.unparse, again)
        return False

    every = (block for node in ast.walk(source.tree) for block in blocks(node))
    return sum(is_wasted(*pair) for block in every for pair in zip_longest(block, block[1:]))


def idle_lines(source: Source, ran: Collection[int]) -> list[int]:
    silent = (ast.Global, ast.Nonlocal, ast.Pass)
    statements = (
        s for s in within(source.tree, ast.stmt) if not is_docstring(s) and not isinstance(s, silent)
    )
    return [
        s.lineno for s in statements if not any(n in ran for n in range(s.lineno, (s.end_lineno or 0) + 1))
    ]
