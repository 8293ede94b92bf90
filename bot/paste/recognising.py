"""Whether text is code, and in which language."""

import ast
import re

from bot.paste.syntax import bare, is_python, python_tree

_SAMPLE = 20_000  # characters; the start of a program tells as much as the whole
_LONGEST_LINE = 300
_CODE_SHARE = 0.7  # of the lines. The rest may be a question, or lines too broken to recognise

# The first that matches wins, so a language comes before those that it resembles.
_MARKS = {
    "cpp": r"^ *# *include *<(\w+|bits/.*)>|\bstd::|\busing namespace\b|\bcout *<<|\bcin *>>|^template *<",
    "java": r"\bSystem\.(out|err|in)\b|^import (static )?javax?\.|\bpublic (final )?(class|interface)\b"
    r"|\bstatic void main\b|^ *(public|private) static \w",
    "c": r"^ *# *include\b|\b(int|void) main *\(|^(int|void|char|double|float|long) \**\w+\(.*\)\s*\{"
    r"|^ *printf\(.*;",
    "javascript": r"\bconsole\.\w+\(|^ *(const|let|var) +[\w\[{].*=|\bfunction\b[ *\w]*\(|\) *=>|\brequire\("
    r"|\bprocess\.(stdout|stdin|exit)|^import .* from |^export ",
}
_PYTHON_MARK = re.compile(r"^[ \t]*(def \w+ ?\(|elif |from [\w.]+ import |print\(.*[^;]$)", re.MULTILINE)
# Lines that prose does not have.
_SURE = re.compile(
    r"""(async\ )?def\ \w+\ ?\(.* | class\ \w+(\(.*\):?|:|[\w\ <>,]*\{.*) | \#\ ?include\ ?[<"].*
    | import\ [\w.]+(\ as\ \w+|(,\ ?[\w.]+)+|\*?;) | from\ [\w.]+\ import\ .+
    | for\ [\w,\ ()]+\ in\ (\S+|.*[(\[].*):(\ .*[(=].*)? | while\ (True|.*[<>=(].*):.*
    | if\ .*[<>=%(].*:(\ *\S+\(.*)?
    | (\w+\ ?=\ ?(\w+\()?)?(print|input|printf|console\.log|System\.out\.print\w*)(\(.*|\ \(.*\)|\ ["'].*)
    | (const|let|var)\ \w+\ ?=.+ | function\ \w+\ ?\(.* | (std::)?cout\ ?<<.* | .*\)\ ?\{(.*[;}])?""",
    re.VERBOSE,
)
_LIKELY = re.compile(
    r"""[\w.\[\],\ *]+\ ?([-+*/%|&]|//)?=\ ?(\S+|.*[-+*/(\[{"'].*) | [\w.]+\(.* | .*[;{}(\[]
    | [)\]}].* | @\w.*
    | (return|yield|raise|assert|del|global|import|await|using)\b.* | pass | break | continue
    | (if|elif|else|for|while|try|except|finally|with|case|match|default|public|private)\b.*: | \S+,""",
    re.VERBOSE,
)
_STATEMENTS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.For, ast.While, ast.With, ast.Try)
_LONG_COMMENT = re.compile(r'""".*?(?:"""|\Z)|/\*.*?(?:\*/|\Z)', re.DOTALL)
_HEADING_OR_COMMENT = re.compile(r"#(?! ?include)|//|/?\*")


def language_of(source: str) -> str:
    sample = _sample(source)
    if not _PYTHON_MARK.search(sample):
        marked = (name for name, mark in _MARKS.items() if re.search(mark, sample, re.MULTILINE))
        # `console.log(1)` is well-formed Python too, but a mark inside a Python string is no mark.
        if (name := next(marked, None)) and (
            not is_python(source) or re.search(_MARKS[name], bare(sample, "python"), re.MULTILINE)
        ):
            return name
    return "python"


def is_program(source: str) -> bool:
    """It may be broken. Formulas, lists of terms and one-word answers are not programs, though they parse."""
    if (tree := python_tree(source)) and any(isinstance(node, _STATEMENTS) for node in tree.body):
        return True
    lines = [line.strip() for line in _LONG_COMMENT.sub("", _sample(source)).splitlines() if line.strip()]
    lines = [line for line in lines if not _HEADING_OR_COMMENT.match(line)]
    if not any(map(_SURE.fullmatch, lines)):
        return False
    return tree is not None or sum(map(is_code_line, lines)) >= _CODE_SHARE * len(lines)


def is_code_line(line: str) -> bool:
    line = re.sub(r"\s+(#|//) .*", "", line.strip()[:_LONGEST_LINE])
    return bool(_SURE.fullmatch(line) or _LIKELY.fullmatch(line))


def _sample(source: str) -> str:
    return "\n".join(line[:_LONGEST_LINE] for line in source[:_SAMPLE].splitlines())
