"""Keeping the fix out of hints."""

import re
from collections.abc import Iterator
from hashlib import blake2s

from bot.diagnosis.source import tokens

LONGEST_LINE = 40  # in tokens; a longer line is known by its start
_QUOTED = re.compile(r"`+([^`]+)`+")
_CODE_LIKE = re.compile(
    r"[\w.]+[(\[][^()\[\]]*[)\]]"  # a call or a look-up
    r"|[<>=!+*/%-]=|//|\*\*|[<>=%]"
    r"|\w+ [-+*/] \w+"
    r"|\breturn (?:-?\d+|True|False|None|\[\]|['\"])"
)
_DICTATES = re.compile(
    r"\b(replace|change|swap|switch)\b[^.?!]{1,60}\b(with|to|for)\b|\bthe (fix|solution) is\b|\bjust add\b",
    re.IGNORECASE,
)


def seal(code: str, *right_versions: str) -> frozenset[str]:
    """Digests of the lines that a right version has and the student's code lacks. These can be stored."""
    own = set(_lines(code))
    return frozenset(
        _digest(line) for version in right_versions for line in _lines(version) if line not in own
    )


def shows_sealed(text: str, sealed: frozenset[str]) -> bool:
    found = tokens(re.sub(r"[`#]|(?<=\w)'(?=\w)", " ", text))
    runs = (tuple(found[i : i + n]) for i in range(len(found)) for n in range(2, LONGEST_LINE + 1))
    return any(_digest(run) in sealed for run in runs)


def leaks(text: str, known: str, sealed: frozenset[str]) -> bool:
    """For a model's words: they may quote only code that is `known` to the student, and dictate no edit."""
    if "```" in text or _DICTATES.search(text) or shows_sealed(text, sealed):
        return True
    allowed = f" {' '.join(tokens(known))} "
    fragments = (*_QUOTED.findall(text), *_CODE_LIKE.findall(text))
    return any(f" {' '.join(tokens(fragment))} " not in allowed for fragment in fragments)


def _lines(code: str) -> Iterator[tuple[str, ...]]:
    """Without a closing colon, which prose would leave out. A lone word gives nothing away."""
    for line in code.splitlines():
        found = tokens(line)
        if len(found := found[:-1] if found[-1:] == [":"] else found) > 1:
            yield tuple(found[:LONGEST_LINE])


def _digest(line: tuple[str, ...]) -> str:
    return blake2s(" ".join(line).replace('"', "'").encode(errors="replace"), digest_size=6).hexdigest()
