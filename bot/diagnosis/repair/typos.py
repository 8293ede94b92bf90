"""Ways of making a program parse: small changes to the line that Python complains of, or the one above."""

import re
from collections.abc import Iterator

from bot.diagnosis.source import Unparsable, parse

MOST_TYPOS = 8
MOST_KEPT = 4  # versions, at each step
LONGEST_LINE = 200
_NONE = 0, ""
_OPENER = r"\s*(?:def|if|elif|else|for|while|try|except|finally|class|with)\b"
# A pattern and what takes its place, likeliest first. Each match is tried by itself, then all together.
_SLIPS = (
    (rf"^({_OPENER}[^#]*?)[\s;]*(#.*)?$", r"\1:\2"),
    (r"=>", ">="),
    (r"=<", "<="),
    (r"=!|<>", "!="),
    (r"(?<![=<>!+*/%-])=(?!=)|===", "=="),
    (r"\belse\s*if\b", "elif"),
    (r"\belse\b(?=\s*[^:\s].*:)", "elif"),
    (r"\belif\s*:", "else:"),
    (r"\s*&&\s*", " and "),
    (r"\s*\|\|\s*", " or "),
    (r"!(?!=)\s*", "not "),
    (r"\s*([+-])\1\s*;?$", r" \1= 1"),
    (r"([-+*/<>!=]) =", r"\1="),
    (r"\bprint (.+)", r"print(\1)"),
    (r"\b(\w+)( (?:[<>=!]=|[<>]|in|not in) .+? (?:and|or)) (?=[<>=!]|in |not in )", r"\1\2 \1 "),
    (r"\bis (not in|in|[<>=!]=?)", r"\1"),
    (r"^(\w+\(.*\) *:)", r"def \1"),
    (r"\s*:\s*$", ""),
)
_KEYWORD = re.compile(r"^\s*(def|if|elif|else|for|while|return)\b", re.IGNORECASE)
_BETWEEN_TOKENS = re.compile(r"(?<=[\w)\]}'\"])(?!\w)")


def parsing_versions(code: str) -> list[str]:
    """Likeliest first. None of them is known to be right."""
    versions = {code: _complaint(code)}
    for _ in range(MOST_TYPOS):
        tried = [
            (each, before, _complaint(each))
            for version, before in versions.items()
            for each in dict.fromkeys(_variants(version, before[0]))
        ]
        if done := [text for text, _, after in tried if after == _NONE]:
            return list(dict.fromkeys(done))[:MOST_KEPT]
        further = [(text, after) for text, before, after in tried if after[0] > before[0]]
        changed = [
            (text, after) for text, before, after in tried if after[0] == before[0] and after != before
        ]
        versions = dict(
            (further or changed)[:MOST_KEPT]
        )  # a new complaint may be of a second slip on the line
    return []


def _complaint(code: str) -> tuple[int, str]:
    """Its line and its words."""
    try:
        parse(code)
    except Unparsable as error:
        return error.line or 0, error.message
    return _NONE


def _variants(code: str, stuck: int) -> Iterator[str]:
    lines = code.split("\n")
    written = [index for index, line in enumerate(lines[:stuck]) if line.strip()]
    for index in (each for each in written[::-1][:2] if len(lines[each]) <= LONGEST_LINE):
        for line in _retyped(lines[index]):
            yield "\n".join([*lines[:index], line, *lines[index + 1 :]])
        yield from ("\n".join(moved) for moved in _reindented(lines, index))
    yield code.expandtabs(4)


def _retyped(line: str) -> Iterator[str]:
    for pattern, instead in _SLIPS:
        for found in re.finditer(pattern, line):
            yield line[: found.start()] + found.expand(instead) + line[found.end() :]
        yield re.sub(pattern, instead, line)
    yield _KEYWORD.sub(lambda found: found[0].lower(), line)
    gaps = [found.start() for found in _BETWEEN_TOKENS.finditer(line)][::-1]
    for opening, closing in ("()", "[]", "{}"):
        if line.count(opening) > line.count(closing):
            yield from (line[:gap] + closing + line[gap:] for gap in gaps)
        elif line.count(opening) < line.count(closing):
            yield from (line[: gap - 1] + line[gap:] for gap in gaps if line[gap - 1] == closing)
    for mark in (*(quote for quote in "'\"" if line.count(quote) % 2), ","):
        yield from (line[:gap] + mark + line[gap:] for gap in gaps)


def _reindented(lines: list[str], index: int) -> Iterator[list[str]]:
    """The line alone, with its block, or with all that follows, at each margin that could be meant."""
    own = _margin(lines[index])
    above = [_margin(line) for line in lines[:index] if line.strip()] or [0]
    after = range(index + 1, len(lines))
    end = next((n for n in after if lines[n].strip() and _margin(lines[n]) < own), len(lines))
    for margin in dict.fromkeys((*reversed(above), above[-1] + 4)):
        for stop in dict.fromkeys((index + 1, end, len(lines))):
            moved = [" " * (_margin(line) + margin - own) + line.lstrip() for line in lines[index:stop]]
            yield [*lines[:index], *moved, *lines[stop:]]


def _margin(line: str) -> int:
    return len(line) - len(line.lstrip())
