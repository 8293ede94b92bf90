"""An edit to a program's text, and the means of making one. Edits keep the student's own layout."""

import ast
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from bot.diagnosis.grading.cases import Case
from bot.diagnosis.mistakes.kinds import Mistake
from bot.diagnosis.names import bound_in, parameters
from bot.diagnosis.shapes import block_of, is_docstring
from bot.diagnosis.source import Source, within

Splice = tuple[int, int, str]  # a start, an end, and the text that takes the place of what is between
Node = ast.expr | ast.stmt

SURE = 0.6  # the cost up to which an edit mends what is wrong on its face, whatever the tests say
_ATOMS = (ast.Name, ast.Constant, ast.Call, ast.Subscript, ast.Attribute, ast.List, ast.Dict, ast.ListComp)


@dataclass(frozen=True, slots=True)
class Edit:
    splices: tuple[Splice, ...]  # in order
    node: Node  # where the fault would lie
    suggests: Mistake | None  # what the fault would be, before its context is looked at
    cost: float  # low for what is small and often the real fault; about 1 for a changed sign


@dataclass(frozen=True)
class Bench:
    """One function that is being repaired, and the material at hand."""

    source: Source
    function: ast.FunctionDef | ast.Module
    model: ast.FunctionDef | ast.Module | None  # its counterpart in the solution
    failing: Sequence[Case]  # smallest first

    @cached_property
    def parameters(self) -> list[str]:
        return parameters(self.function) if isinstance(self.function, ast.FunctionDef) else []

    @cached_property
    def variables(self) -> list[str]:
        """Its own, then those of a function around it."""
        scopes = filter(None, (self.function, self.source.function_of(self.function)))
        functions = {each.name for each in within(self.source.tree, ast.FunctionDef)}
        names = dict.fromkeys(name for scope in scopes for name in bound_in(scope))
        return [name for name in names if name not in functions][:12]

    @cached_property
    def model_constants(self) -> Sequence[object]:
        body = [each for each in (self.model.body if self.model else ()) if not is_docstring(each)]
        found = (constant.value for each in body for constant in within(each, ast.Constant))
        return list({repr(value): value for value in found}.values())[:10]

    @cached_property
    def sequences(self) -> list[str]:
        """The parameters that are given a list or the like."""
        calls = (case.call for case in self.failing[:1] if case.call)
        given = (pair for call in calls for pair in zip(self.parameters, call.arguments, strict=False))
        return [name for name, value in given if isinstance(value, (list, tuple, str, dict))]

    @property
    def on_empty(self) -> bool:
        return any(case.has_empty for case in self.failing[:1])

    def text(self, node: Node) -> str:
        return self.source.of(node)

    def tight(self, node: ast.expr) -> str:
        """Fit to be an operand."""
        return self.text(node) if isinstance(node, _ATOMS) else f"({self.text(node)})"

    def put(self, node: Node, text: str, suggests: Mistake | None, cost: float) -> Edit:
        return Edit(((*self.source.span(node), text),), node, suggests, cost)

    def put_loose(self, node: ast.expr, text: str, suggests: Mistake | None, cost: float) -> Edit:
        """For a sum or the like, which needs brackets where its place binds more tightly."""
        match self.source.parents[node]:
            case ast.BinOp(op=ast.Add()) | ast.UnaryOp(op=ast.Not()):
                pass
            case ast.BinOp(op=ast.Sub(), left=left) if left is node:
                pass
            case ast.BinOp() | ast.UnaryOp() | ast.Attribute():
                text = f"({text})"
            case ast.Subscript(value=value) if value is node:
                text = f"({text})"
        return self.put(node, text, suggests, cost)

    def exchanged(self, node: Node, first: ast.expr, second: ast.expr, cost: float) -> Edit:
        one, other = self.source.span(first), self.source.span(second)
        return edit(node, Mistake.WRONG_ORDER, cost, (*one, self.text(second)), (*other, self.text(first)))

    def sign(self, left: Node, right: Node, sign: str) -> Splice:
        """Puts another operator between two operands, inside any brackets."""
        start, end = self.source.span(left)[1], self.source.span(right)[0]
        found = re.search(r"[^\s()\\](?:[^()\n]*[^\s()\\])?", self.source.text[start:end])
        assert found
        padded = f" {sign} " if sign[0].isalpha() and found.start() == 0 else sign
        return start + found.start(), start + found.end(), padded

    def lines_of(self, first: ast.stmt, last: ast.stmt | None = None) -> tuple[int, int]:
        """From the start of a statement's first line to the start of the line after it."""
        return self.source.starts[first.lineno - 1], self.source.starts[(last or first).end_lineno or 0]

    def stands_alone(self, statement: ast.stmt) -> bool:
        return len(self.source.indent(statement)) == statement.col_offset

    def bare(self, first: ast.stmt, last: ast.stmt | None = None) -> str:
        """The statements' lines, without their common indentation."""
        start, end = self.lines_of(first, last)
        margin = self.source.indent(first)
        return "\n".join(line.removeprefix(margin) for line in self.source.text[start:end].splitlines())

    def before(self, statement: ast.stmt, lines: str) -> Splice:
        start = self.lines_of(statement)[0]
        return start, start, self._indented(lines, statement)

    def after(self, statement: ast.stmt, lines: str) -> Splice:
        block = block_of(self.source, statement)
        remarks = takewhile(is_docstring, block[block.index(statement) + 1 :])  # not to be left unreachable
        end = self.lines_of([statement, *remarks][-1])[1]
        return end, end, self._indented(lines, statement)

    def instead(self, statement: ast.stmt, lines: str, last: ast.stmt | None = None) -> Splice:
        return *self.lines_of(statement, last), self._indented(lines, statement) if lines else ""

    def _indented(self, lines: str, like: ast.stmt) -> str:
        return textwrap.indent(lines, self.source.indent(like)) + "\n"


def edit(node: Node, suggests: Mistake | None, cost: float, *splices: Splice) -> Edit:
    return Edit(tuple(sorted(splices, key=lambda splice: splice[:2])), node, suggests, cost)
