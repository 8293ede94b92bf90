"""The few lines of a right program that are enough to mend the student's."""

import ast
import difflib
from collections.abc import Iterator, Sequence
from itertools import combinations

from bot.diagnosis.repair.edits import Edit, Splice, edit
from bot.diagnosis.repair.size import distance
from bot.diagnosis.shapes import is_docstring
from bot.diagnosis.source import Source, tokens, within

MOST_CHANGES = 12
MOST_TOGETHER = 4
MOST_SUBSETS = 150


def towards(
    source: Source, scope: ast.FunctionDef | ast.Module, target: Sequence[ast.stmt], most: int
) -> list[Edit]:
    """Subsets of the changed lines that turn `scope` into `target`, each within `most` tokens."""
    body = [each for each in scope.body if not is_docstring(each)]
    if not body or len(source.indent(body[0])) != body[0].col_offset:
        return []
    changes = list(_changes(source, body, target))
    if len(changes) > MOST_CHANGES:
        return []
    sizes = (*range(1, min(MOST_TOGETHER + 1, len(changes))), len(changes))
    subsets = (
        (sum(size for size, _, _ in some), some) for n in sizes if n for some in combinations(changes, n)
    )
    statements = sorted(within(scope, ast.stmt), key=lambda each: each.lineno)

    def holder(line: int) -> ast.stmt:
        return next((each for each in reversed(statements) if each.lineno <= line), body[0])

    return [
        edit(holder(some[0][1]), None, 4 + 0.25 * size + 0.2 * len(some), *(splice for _, _, splice in some))
        for size, some in sorted((each for each in subsets if each[0] <= most), key=lambda each: each[0])[
            :MOST_SUBSETS
        ]
    ]


def _changes(
    source: Source, body: Sequence[ast.stmt], target: Sequence[ast.stmt]
) -> Iterator[tuple[int, int, Splice]]:
    """Each with its size in tokens and its line."""
    numbers = [n for n in range(body[0].lineno, (body[-1].end_lineno or 0) + 1) if tokens(source.line(n))]
    margins = sorted({source.indent(each) for s in body for each in within(s, ast.stmt)}, key=len)
    wanted = [
        _reindented(line, margins)
        for each in target
        if not is_docstring(each)
        for line in ast.unparse(each).splitlines()
        if line.strip()
    ]
    own = [source.line(number) for number in numbers]
    matcher = difflib.SequenceMatcher(None, list(map(_key, own)), list(map(_key, wanted)), autojunk=False)
    for kind, start, end, first, last in matcher.get_opcodes():
        if kind == "equal":
            continue
        shared = min(end - start, last - first)
        pairs = [(start + n, start + n + 1, wanted[first + n : first + n + 1]) for n in range(shared)]
        for low, high, new in (*pairs, (start + shared, end, wanted[first + shared : last])):
            if high > low or new:
                begin = (
                    source.starts[numbers[low] - 1]
                    if high > low or not low
                    else source.starts[numbers[low - 1]]
                )
                stop = source.starts[numbers[high - 1]] if high > low else begin
                size = distance("\n".join(own[low:high]), "\n".join(new))
                yield (
                    size,
                    numbers[low if high > low else max(low - 1, 0)],
                    (begin, stop, "".join(f"{line}\n" for line in new)),
                )


def _reindented(line: str, margins: Sequence[str]) -> str:
    depth = (len(line) - len(line.lstrip())) // 4
    known = min(depth, len(margins) - 1)
    return margins[known] + "    " * (depth - known) + line.lstrip()


def _key(line: str) -> tuple[object, ...]:
    return len(line) - len(line.lstrip()), *(token.replace('"', "'") for token in tokens(line))
