"""Takes away what stands to the left of copied code: prompts, line numbers and indentation."""

import re
from itertools import pairwise
from textwrap import dedent

from bot.paste.syntax import bare, is_python

_PROMPT = re.compile(r"\s*(?:>>>|In ?\[[\d ]*\]:|jshell>|js>|>(?= |$)) ?")
_CONTINUATION = re.compile(r"\s*(?:\.\.\.[:>]?|…)(?: |$)")
_BANNER = re.compile(r"Python \d\.\d|Type [\"']|IPython \d|Welcome to Node|\|  |\[(GCC|Clang)")
_SHELL = re.compile(
    r"(?:\(\S+\) )?(?:\[?[\w.-]+@[\w.-]+[: ][^$%#\n]{0,80}[$%#]|(?:PS )?[A-Z]:\\[^>\n]*>|[$%❯])"
    r" ?(?:(?:python[\d.]*|py|ipython|node|jshell|cat|type|gcc|g\+\+|javac?)(?: [-\w].*)?|\./\S+)? *$"
)
_NUMBER = re.compile(r"\s*(\d{1,5})(?:[.:)]| *[|│])?(?=\s|$|[A-Za-z#}])")


def without_shell(source: str, language: str) -> str:
    """A command above the code showed it or started its interpreter. What follows a later one is output."""
    lines = source.split("\n")
    commands = [n for n, line in enumerate(bare(source, language).split("\n")) if _SHELL.match(line)]
    for start, end in pairwise([-1, *commands, len(lines)]):
        if (part := "\n".join(lines[start + 1 : end])).strip():
            return part
    return source


def is_session(source: str) -> bool:
    lines = (line for line in source.split("\n") if line.strip() and not _BANNER.match(line))
    return bool(_PROMPT.match(next(lines, "")))


def without_prompts(source: str) -> str:
    """Of a session at an interpreter, what was typed."""
    if not is_session(source):
        return source
    lines = source.split("\n")
    unmarked = not any(map(_CONTINUATION.match, lines))  # IDLE and notebooks put nothing before later lines
    typed: list[str] = []
    in_block = False
    for line in lines:
        if prompt := _PROMPT.match(line) or _CONTINUATION.match(line):
            typed.append(line[prompt.end() :])
            in_block = unmarked and line.rstrip().endswith((":", "{", "(", "[", ","))
        elif in_block and line.startswith((" ", "\t", "}", ")", "]", "else", "elif", "except", "finally")):
            typed.append(line)
        else:
            in_block = False
    return "\n".join(typed)


def without_numbers(source: str) -> str:
    lines = source.split("\n")
    found = [_NUMBER.match(line) for line in lines if line.strip()]
    numbers = [int(number[1]) for number in found if number]
    if len(numbers) < max(2, len(found)) or any(not 0 < b - a <= 3 for a, b in pairwise(numbers)):
        return source
    # The code starts either right after each number, or in one column whatever the number's width.
    cut = [_NUMBER.sub("", line, count=1) for line in lines]
    padded = [rest.rjust(len(line)) for line, rest in zip(lines, cut, strict=True)]
    return min((dedent("\n".join(each)) for each in (cut, padded)), key=_raggedness)


def without_indent(source: str, *, trimmed: bool) -> str:
    """`trimmed` says that a chat app may have taken the first line's indentation, and left the others'."""
    source = dedent(source)
    rest = source.partition("\n")[2]
    if trimmed and "\n" in rest and not is_python(source):
        margin = re.match(r"[ \t]*", rest.lstrip("\n"))
        for width in range(1, len(margin[0]) + 1 if margin else 0)[:16]:
            if is_python(whole := dedent(rest.lstrip("\n")[:width] + source)):
                return whole
    return source


def _raggedness(source: str) -> int:
    return sum((len(line) - len(line.lstrip(" "))) % 2 for line in source.split("\n"))
