"""Just enough of each language's grammar to tell code from its strings and comments."""

import ast
import re
import threading
import warnings
from functools import lru_cache

MAX_PARSED = 40_000  # characters: a thousand lines. Parsing holds up every thread, for 20 ms at this size
_PARSING = threading.Lock()  # the warnings' filters belong to the whole process

_QUOTED = r"""(?<!\\)(?:"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+')"""
_TRIPLE = r'"""(?:\\.|[^\\])*?(?:"""|\Z)'
_SLASHED = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
_REGEX = r"(?:(?<=[(=,:\[!&|?])|(?<=[(=,:\[!&|?>n] ))/(?:\\.|\[[^\]\n]{0,99}\]|[^/\\\n])++/"
# Patterns of a string or a comment, for re.DOTALL. One that is left open runs to the end, so no text is
# scanned twice.
LITERALS = {
    "python": "|".join((r"#[^\n]*", _TRIPLE, _TRIPLE.replace('"', "'"), _QUOTED)),
    "javascript": "|".join((_SLASHED, r"`(?:\\.|[^`\\])*+`?", _REGEX, _QUOTED)),
    "c": "|".join((_SLASHED, _QUOTED)),
    "cpp": "|".join((_SLASHED, r'R"(?P<mark>\w*)\(.*?(?:\)(?P=mark)"|\Z)', r"\b\d[\w']*+", _QUOTED)),
    "java": "|".join((_SLASHED, _TRIPLE, _QUOTED)),
}


def bare(source: str, language: str) -> str:
    """With its strings and comments blanked out, and all else where it was."""
    return re.sub(LITERALS[language], lambda found: re.sub(r".", " ", found[0]), source, flags=re.DOTALL)


def python_tree(source: str) -> ast.Module | None:
    if len(source) > MAX_PARSED:
        return None
    with _PARSING, warnings.catch_warnings(action="ignore"):  # they would put a student's code in the log
        try:
            return ast.parse(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None


@lru_cache(maxsize=8)  # each step of mending asks, mostly about the same text
def is_python(source: str) -> bool:
    return python_tree(source) is not None
