"""A Python program as text and as a tree. It is parsed here, within limits, and never run."""

import ast
import re
import warnings
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import TypeVar

N = TypeVar("N", bound=ast.AST)

MAX_CHARACTERS = 50_000
MAX_DEPTH = 100  # of the tree; keeps every recursive walk well inside Python's own limit
TOO_COMPLEX = "it is too long or too deeply nested"
_FILE = "<student>"
# A string that is left open runs to the end, so that no text is scanned twice.
_STRINGS = (rf"{q * 3}[\s\S]*?(?:{q * 3}|\Z)|{q}(?:\\.|[^{q}\\\n])*+{q}?" for q in "'\"")
_TOKEN = re.compile(
    rf"#.*|[rbfuRBFU]{{0,2}}(?:{'|'.join(_STRINGS)})"
    r"|\d++\.\d*|\w+|(?:\*\*|//|<<|>>|[-+*/%&|^<>=!:])=|\*\*|//|<<|>>|->|\S"
)


class Unparsable(Exception):
    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.line = line


def parse(text: str) -> "Source":
    """Raises Unparsable. It takes milliseconds, so call it on a thread."""
    if len(text) > MAX_CHARACTERS:
        raise Unparsable(TOO_COMPLEX)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    warnings.filterwarnings("ignore", module=_FILE)  # they would put students' code in the operator's log
    try:
        source = Source(text, ast.parse(text, _FILE))
        compile(text, _FILE, "exec", dont_inherit=True)  # finds what the parser lets by: a stray `return`
    except SyntaxError as error:
        raise Unparsable(error.msg, error.lineno) from None
    except (RecursionError, MemoryError):
        raise Unparsable(TOO_COMPLEX) from None
    except ValueError as error:
        raise Unparsable(str(error)) from None
    return source


def try_parse(text: str) -> "Source | None":
    try:
        return parse(text)
    except Unparsable:
        return None


def tokens(text: str) -> list[str]:
    """Without comments and layout. It also takes fragments and broken code, which `tokenize` does not."""
    return [token for token in _TOKEN.findall(text) if not token.startswith("#")]


def within(node: ast.AST, kind: type[N]) -> Iterator[N]:
    return (each for each in ast.walk(node) if isinstance(each, kind))


class Source:
    def __init__(self, text: str, tree: ast.Module) -> None:
        self.text = text
        self.tree = tree
        self.lines = text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.parents: dict[ast.AST, ast.AST] = {}
        level: list[ast.AST] = [tree]
        for _ in range(MAX_DEPTH):
            below = {child: node for node in level for child in ast.iter_child_nodes(node)}
            self.parents |= below
            if not (level := list(below)):
                return
        raise Unparsable(TOO_COMPLEX)

    @cached_property
    def functions(self) -> dict[str, ast.FunctionDef]:
        """Those at the top level. Of two with one name the later counts, as it does when they run."""
        return {node.name: node for node in self.tree.body if isinstance(node, ast.FunctionDef)}

    def span(self, node: ast.expr | ast.stmt | ast.arg) -> tuple[int, int]:
        end = self._offset(node.end_lineno or node.lineno, node.end_col_offset or 0)
        return self._offset(node.lineno, node.col_offset), end

    def of(self, node: ast.expr | ast.stmt) -> str:
        start, end = self.span(node)
        return self.text[start:end]

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def indent(self, node: ast.stmt) -> str:
        line = self.line(node.lineno)
        return line[: len(line) - len(line.lstrip())]

    def above(self, node: ast.AST) -> Iterator[ast.AST]:
        while parent := self.parents.get(node):
            yield (node := parent)

    def function_of(self, node: ast.AST) -> ast.FunctionDef | None:
        return next((each for each in self.above(node) if isinstance(each, ast.FunctionDef)), None)

    def loop_of(self, node: ast.AST) -> ast.For | ast.While | None:
        return next((each for each in self.above(node) if isinstance(each, (ast.For, ast.While))), None)

    def _offset(self, line: int, column: int) -> int:
        """The tree counts columns in bytes."""
        text = self.lines[line - 1]
        return self.starts[line - 1] + (column if text.isascii() else len(text.encode()[:column].decode()))
