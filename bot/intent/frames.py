"""What a purpose's examples show of how it is put: the words around its slots."""

import re
from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from bot.intent.purposes import purposes
from bot.text.languages import FUNCTION_WORDS
from bot.text.words import fold

GRAMMAR = frozenset[str]().union(*FUNCTION_WORDS.values())
_NAMING = ("{subject}", "{course}")
_PIECE = re.compile(r"\{\w+\}|[^\W_]+[+#]*")


@dataclass(frozen=True, slots=True)
class Frame:
    words: Set[str]  # none of them is a name
    before: Set[str]  # a name
    after: Set[str]


def plain(word: str) -> str:
    """As a frame holds it: "What's" is "whats"."""
    return "".join(_PIECE.findall(fold(word)))


@cache
def frame_of(purpose: str) -> Frame:
    sides: Mapping[bool, set[str]] = defaultdict(set)
    for words in _worded(purpose):
        for first, second in pairwise(words):
            if (first in _NAMING) != (second in _NAMING):
                sides[first in _NAMING].add(second if first in _NAMING else first)
    return Frame(own_words(purpose) | GRAMMAR | _courtesies(), sides[False], sides[True])


@cache
def own_words(purpose: str) -> Set[str]:
    return {word for words in _worded(purpose) for word in words if not word[0].isdigit()}


@cache
def own_pairs(purpose: str) -> Set[tuple[str, str]]:
    return {pair for words in _worded(purpose) for pair in pairwise([*words, ""])}


@cache
def _courtesies() -> Set[str]:
    return {word for each in purposes().values() if each.courtesy for word in own_words(each.name)}


def _worded(purpose: str) -> list[list[str]]:
    return [
        [bare for word in template.split() if (bare := plain(word))]
        for template in purposes()[purpose].templates
    ]
