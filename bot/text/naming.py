"""Finding a course, a topic or a file from what someone typed."""

import re
from collections.abc import Sequence
from typing import Protocol, TypeVar

from bot.text.words import closest, tokens

MAX_NAME = 80


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def tidy(name: str) -> str:
    printable = "".join(c if c.isprintable() else " " for c in name)
    return " ".join(printable.split()).strip('"“”')[:MAX_NAME].strip()


def folded(text: str) -> str:
    """Without case, accents or punctuation. C++ and C# stay apart from C."""
    return " ".join(tokens(text)) or text.strip()


def exactly(typed: str, things: Sequence[N]) -> list[N]:
    return [thing for thing in things if folded(thing.name) == folded(typed)]


def loosely(typed: str, things: Sequence[N]) -> list[N]:
    """Those named so; else those with every typed word, whole or begun; else the nearest misspelling."""
    words = folded(typed).split()

    def has_all(name: str) -> bool:
        theirs = folded(name).split()
        return all(any(own == w or (own.startswith(w) and w.isalpha()) for own in theirs) for w in words)

    # "Week 3" is no misspelling of "Week 2".
    alike = {folded(t.name): t for t in things if re.findall(r"\d+", t.name) == re.findall(r"\d+", typed)}
    return (
        exactly(typed, things)
        or [thing for thing in things if words and has_all(thing.name)]
        or [alike[name] for name in closest(folded(typed), alike)]
    )
