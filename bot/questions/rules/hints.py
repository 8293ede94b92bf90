"""Whether a name can be guessed from the words that describe it."""

from collections.abc import Sequence

from bot.questions.rules.language import content

_FEWEST = 4  # letters that two words share, when that is nearly all of one: "dropping" and "dropout"
_ENOUGH = 6  # letters, however long the words
_NEGATING = frozenset({"non"})


def gives_away(text: str, name: str, rivals: Sequence[str]) -> bool:
    """Whether the text spells out the whole name, or more of it than of any rival."""
    shown = hinted(text, name)
    if shown and shown == len(content(name) - _NEGATING):
        return True
    return shown > 0 and shown > max((hinted(text, rival) for rival in rivals), default=0)


def hinted(text: str, name: str) -> int:
    """How many words of the name can be read off the text."""
    said = content(text)
    return sum(
        word in said or any(_are_akin(word, other) for other in said if word[:_FEWEST] in other)
        for word in content(name) - _NEGATING
    )


def _are_akin(first: str, second: str) -> bool:
    if len(first) >= _FEWEST and second.endswith(first):
        return True  # "valves" and "bivalve"
    shared = min(_ENOUGH, max(_FEWEST, min(len(first), len(second)) - 1))
    return len(first) >= shared and first[:shared] == second[:shared]
