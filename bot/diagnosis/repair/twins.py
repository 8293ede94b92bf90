"""One edit made in several places at once. A misconception repeats itself, and half a cure shows nothing."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.diagnosis.repair.edits import Edit, edit
from bot.diagnosis.source import Source

MOST_COST = 3  # of an edit that is repeated; beyond it lie guesses
SURCHARGE = 0.2  # so that one place is preferred where one is enough


def twinned(source: Source, edits: Sequence[Edit]) -> Iterator[Edit]:
    groups: dict[object, dict[ast.AST, Edit]] = defaultdict(dict)
    for each in (each for each in edits if each.cost <= MOST_COST and len(each.splices) == 1):
        change = each.suggests, each.cost, _change(source, each)
        for likeness in _likenesses(source, each.node):
            groups[change, likeness].setdefault(each.node, each)
    for first, *others in (group.values() for group in groups.values() if len(group) > 1):
        splices = (each.splices[0] for each in (first, *others))
        whole = edit(first.node, first.suggests, first.cost + SURCHARGE, *splices)
        if all(earlier[1] < later[0] for earlier, later in pairwise(whole.splices)):
            yield whole


def _likenesses(source: Source, node: ast.expr | ast.stmt) -> Sequence[object]:
    """Statements and operations of one sort; the same value in like places; both sides of a comparison."""
    parent = source.parents[node]
    if isinstance(node, (ast.stmt, ast.BinOp, ast.Compare)):
        return [type(node)]
    return [(source.of(node), type(parent)), *([parent] if isinstance(parent, ast.Compare) else [])]


def _change(source: Source, single: Edit) -> tuple[str, str]:
    """What is taken out and what is put in, without what the two share at either end."""
    [(start, end, new)] = single.splices
    old = source.text[start:end]
    if old and old in new:
        return "", new.replace(old, "…", 1)
    while old and new and old[0] == new[0]:
        old, new = old[1:], new[1:]
    while old and new and old[-1] == new[-1]:
        old, new = old[:-1], new[:-1]
    return old, new
