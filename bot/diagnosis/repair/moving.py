"""Edits that move statements: into or out of a block, or past one another."""

import ast
import textwrap
from collections.abc import Iterator

from bot.diagnosis.mistakes.kinds import Mistake
from bot.diagnosis.repair.edits import Bench, Edit, Splice, edit
from bot.diagnosis.shapes import LOOPS, block_of, is_docstring, is_elif


def moving_edits(bench: Bench, node: ast.AST) -> Iterator[Edit]:
    if not isinstance(node, ast.stmt) or is_docstring(node) or not bench.stands_alone(node):
        return
    if isinstance(node, ast.If):
        yield from _branches_exchanged(bench, node)
    if not is_elif(bench.source, node):
        yield from _moved(bench, node)
        yield from _reindented(bench, node)


def _moved(bench: Bench, node: ast.stmt) -> Iterator[Edit]:
    block, text = block_of(bench.source, node), bench.bare(node)
    place, gone = block.index(node), bench.instead(node, "")
    outer = [each for each in bench.source.above(node) if isinstance(each, (ast.If, *LOOPS))]
    for holder in (each for each in outer if not is_elif(bench.source, each)):
        early = isinstance(node, ast.Return) and isinstance(holder, LOOPS)
        out = gone if len(block) > 1 else _without_branch(bench, node) or bench.instead(node, "pass")
        untidy = 1.5 if "pass" in out[2] else 0
        fault = Mistake.EARLY_RETURN if early else Mistake.INDENTATION
        yield edit(
            node, fault, untidy + (1.3 if place == len(block) - 1 else 2.6), out, bench.after(holder, text)
        )
        yield edit(node, Mistake.INDENTATION, 2.5 + untidy, bench.before(holder, text), out)
    if place:
        yield from _moved_up(bench, node, block[place - 1], block[0])


def _moved_up(bench: Bench, node: ast.stmt, previous: ast.stmt, first: ast.stmt) -> Iterator[Edit]:
    text, gone = bench.bare(node), bench.instead(node, "")
    if isinstance(previous, ast.Assign) and isinstance(node, ast.Assign):  # a swap that lost a value
        names = ", ".join(bench.text(each.targets[0]) for each in (previous, node))
        both = f"{names} = {bench.text(previous.value)}, {bench.text(node.value)}"
        yield edit(previous, Mistake.WRONG_ORDER, 2.5, bench.instead(previous, both, node))
    if isinstance(previous, (ast.If, ast.For)) and not previous.orelse:
        otherwise = "else:\n" + textwrap.indent(text, "    ")
        yield edit(node, Mistake.INDENTATION, 2.4, bench.instead(node, otherwise))
    inner = previous
    while isinstance(inner, (ast.If, *LOOPS)) and bench.stands_alone(
        inner := (inner.orelse or inner.body)[-1]
    ):
        yield edit(node, Mistake.INDENTATION, 2, bench.after(inner, text), gone)
    for earlier in dict.fromkeys((previous, first)):
        yield edit(node, Mistake.WRONG_ORDER, 2.7, bench.before(earlier, text), gone)
    if isinstance(node, LOOPS) and isinstance(previous, ast.Assign):
        start = bench.before(node.body[0], bench.bare(previous))
        yield edit(previous, Mistake.INDENTATION, 2.5, bench.instead(previous, ""), start)


def _without_branch(bench: Bench, only: ast.stmt) -> Splice | None:
    """Removes a last `else` or `elif` together with its only statement."""
    parent = bench.source.parents[only]
    if not isinstance(parent, ast.If):
        return None
    if parent.orelse == [only]:
        return bench.lines_of(parent.body[-1])[1], bench.lines_of(only)[1], ""
    return bench.instead(parent, "") if is_elif(bench.source, parent) and not parent.orelse else None


def _reindented(bench: Bench, first: ast.stmt) -> Iterator[Edit]:
    """This statement with those after it, one level out or one level in."""
    block, holder = block_of(bench.source, first), bench.source.parents[first]
    place = block.index(first)
    if not place:
        return
    previous = block[place - 1]
    if first is not block[-1] and isinstance(holder, (ast.If, *LOOPS)) and not is_elif(bench.source, holder):
        out = bench.after(holder, bench.bare(first, block[-1]))
        yield edit(first, Mistake.INDENTATION, 1.9, bench.instead(first, "", block[-1]), out)
    if isinstance(previous, (ast.If, *LOOPS)) and bench.stands_alone(inner := previous.body[-1]):
        for last in block[place + 1 : place + 3]:
            inside = bench.after(inner, bench.bare(first, last))
            yield edit(first, Mistake.INDENTATION, 2.3, inside, bench.instead(first, "", last))


def _branches_exchanged(bench: Bench, first: ast.If) -> Iterator[Edit]:
    match first.orelse:
        case [ast.If() as second] if is_elif(bench.source, second):
            one, other = (
                (bench.source.span(each.test)[0], bench.source.span(each.body[-1])[1])
                for each in (first, second)
            )
            text = bench.source.text
            yield edit(
                first, Mistake.WRONG_ORDER, 2.5, (*one, text[slice(*other)]), (*other, text[slice(*one)])
            )
