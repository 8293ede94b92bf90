"""A message's words, pairs of words and runs of letters, as a sparse vector."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise

from bot.text.when.phrasebook import MONTHS, WEEKDAYS, in_english
from bot.text.words import fold

Sparse = dict[int, float]
Known = Mapping[str, tuple[int, float]]  # by feature: its place, and how rare it is

LETTERS_SHARE = 0.6  # runs of letters forgive typos, and carry the languages that the encoder lacks
_UNSEEN = 5  # the rarity of what no example has
_WORD = re.compile(r"[^\W_]+|[?=:]")
_OF_TIME = dict.fromkeys((*WEEKDAYS, *MONTHS, "tomorrow"), "date") | {"hours": "length", "minutes": "length"}


def rarities(texts: Iterable[str]) -> dict[str, float]:
    listed = [_features(text) for text in texts]
    counts = Counter(feature for kinds in listed for kind in kinds for feature in kind)
    return {feature: math.log(1 + len(listed) / count) for feature, count in counts.items()}


def vector(text: str, known: Known) -> Sparse:
    """Of length one. What no example has counts towards that, so a strange text is like none."""
    found: Sparse = {}
    for kind, share in zip(_features(text), (1 - LETTERS_SHARE, LETTERS_SHARE), strict=True):
        seen = dict(known[each] for each in kind if each in known)
        squares = sum(each**2 for each in seen.values()) + (len(kind) - len(seen)) * _UNSEEN**2
        found |= {place: each * math.sqrt(share / squares) for place, each in seen.items()}
    return found


def _features(text: str) -> tuple[list[str], list[str]]:
    """Its words and pairs of words, and its runs of letters."""
    plain = [word[:20] for word in _WORD.findall(fold(text).replace("'", "").replace("’", ""))]
    words = ["^", *(re.sub(r"\d+", "0", word) for word in plain), "$"]
    kinds = [f"<{_OF_TIME[word]}>" for word in in_english(plain) if word in _OF_TIME]
    whole = [*words[1:-1], *kinds, *map(" ".join, pairwise(words)), f"<{min(len(plain), 12) // 3}>"]
    padded = [f"[{word}]" for word in words[1:-1]]
    runs = [f"~{word[at : at + n]}" for word in padded for n in (3, 4) for at in range(len(word) - n + 1)]
    return list(dict.fromkeys(whole)), list(dict.fromkeys(runs))
